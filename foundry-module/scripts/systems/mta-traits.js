/** @import { Field } from "./fields.js" */

const POWER_TRAITS = new Map([
  ["vampire", "vampire_traits.bloodPotency"],
  ["ghoul", "vampire_traits.bloodPotency"],
  ["mage", "mage_traits.gnosis"],
  ["changeling", "changeling_traits.wyrd"],
  ["werewolf", "werewolf_traits.primalUrge"],
  ["demon", "demon_traits.primum"],
  ["sin-eater", "sineater_traits.synergy"],
]);

/** Ratings as the system would roll them. A live actor has them as `final`; an export has only their parts. */
export class Traits {
  #system;
  #effects;
  #cap;

  /** @param {Field} actor */
  constructor(actor) {
    this.#system = actor.at("system");
    this.kind = this.#system.at("characterType").word();
    this.powerPath = POWER_TRAITS.get(this.kind);
    const power = this.powerPath ? this.#system.at(`${this.powerPath}.value`).number(0) : 0;
    this.#cap = this.kind ? Math.max(5, power) : Infinity;
    this.#effects = actor
      .items()
      .filter((item) => item.at("system.effectsActive").flag() || item.at("system.equipped").flag())
      // Every character is given the werewolf forms, which work for werewolves alone.
      .filter((item) => item.at("type").word() !== "form" || this.kind === "werewolf")
      .flatMap((item) => item.at("system.effects").children());
  }

  /**
   * @param {Field} trait
   * @param {number} [fallback]
   */
  rating(trait, fallback) {
    if (trait.at("final").isNumber) return trait.at("final").number();
    const dots = trait.at("value").number(fallback);
    const effects = this.#effectsOn(trait);
    const capped = effects.filter((effect) => !effect.at("overFive").flag() && change(effect) > 0);
    const free = effects.filter((effect) => !capped.includes(effect));
    return Math.max(0, Math.min(dots + total(capped), Math.max(dots, this.#cap)) + total(free));
  }

  /**
   * @param {Field} group
   * @returns {[string, number][]}
   */
  ratings(group) {
    return group.children().map((trait) => [trait.key, this.rating(trait, 0)]);
  }

  /** @param {string} derived What the sheet and its items add to this derived trait. */
  modifier(derived) {
    const trait = this.#system.at(`derivedTraits.${derived}`);
    return trait.at("mod").number(0) + total(this.#effectsOn(trait));
  }

  /** @param {Field} trait */
  #effectsOn(trait) {
    return this.#effects.filter(
      (effect) => `system.${effect.at("name").word()}` === trait.path.toLowerCase(),
    );
  }
}

/** @param {Field} effect */
function change(effect) {
  return effect.at("value").number(0);
}

/** @param {Field[]} effects */
function total(effects) {
  return effects.reduce((sum, effect) => sum + change(effect), 0);
}
