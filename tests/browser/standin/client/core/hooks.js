import { strict } from "./strict.js";

const events = {};
let lastId = 0;

function run(name, entry, args) {
  if (entry.once) Hooks.off(name, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    console.error(`Error thrown in hooked function for hook '${name}': ${error.stack}`);
  }
}

/** Handlers are never awaited, and one that throws does not stop the rest. */
export const Hooks = strict("Hooks", {
  events,
  on(name, fn, { once = false } = {}) {
    events[name] = [...(events[name] ?? []), { id: ++lastId, fn, once }];
    return lastId;
  },
  once: (name, fn) => Hooks.on(name, fn, { once: true }),
  off(name, which) {
    events[name] = (events[name] ?? []).filter(({ id, fn }) => id !== which && fn !== which);
  },
  call: (name, ...args) => (events[name] ?? []).every((entry) => run(name, entry, args) !== false),
  callAll(name, ...args) {
    for (const entry of events[name] ?? []) run(name, entry, args);
    return true;
  },
});
