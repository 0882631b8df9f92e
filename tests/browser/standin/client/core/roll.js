import { strictClass } from "./strict.js";
import { duplicate } from "./utils.js";

export class Die {
  constructor({ number, faces, modifiers = [], results = [], options = {} }) {
    Object.assign(this, { number, faces, modifiers, results, options });
  }
}

/** Only rolls that were made elsewhere: the stand-in has no dice of its own. */
export class Roll {
  #data;

  static fromJSON(json) {
    return Roll.fromData(JSON.parse(json));
  }

  static fromData(data) {
    if (data.class && data.class !== "Roll") throw new Error(`Unable to recreate ${data.class} instance`);
    if (typeof data.formula !== "string") throw new Error("A Roll's formula must be a string");
    const roll = new Roll();
    roll.#data = duplicate(data);
    const terms = data.terms.map((term) => (term.class === "Die" ? new Die(term) : term));
    const dice = terms.filter((term) => term instanceof Die);
    const { formula, total, options = {}, evaluated = true } = data;
    return Object.assign(roll, { formula, total, options, terms, dice, _evaluated: evaluated });
  }

  toJSON() {
    return this.#data;
  }
}

strictClass(Die);
strictClass(Roll);
