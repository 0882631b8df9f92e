// Read by the language, or by Playwright when it copies a value out of the page.
const PROBED = new Set(["then", "toJSON"]);

function trap(name, base) {
  return new Proxy(typeof base === "function" ? base : Object.create(base), {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBED.has(key) || key.startsWith("__")) {
        return Reflect.get(target, key, receiver);
      }
      throw new Error(`The Foundry stand-in has no ${name ?? receiver.constructor.name}.${key}`);
    },
  });
}

/** Makes reading an unknown member throw, so that a mistyped or invented API cannot pass as undefined. */
export function strict(name, object) {
  return Object.setPrototypeOf(object, trap(name, Object.getPrototypeOf(object)));
}

/** The same for a class, its subclasses and their instances. */
export function strictClass(type) {
  strict(null, type.prototype);
  return strict(type.name, type);
}
