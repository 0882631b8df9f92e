/** Reads and writes the actors of Foundry game systems. What the figures mean is for the bridge to say. */

import { Field, UnreadableSheet } from "./fields.js";
import { mta } from "./mta.js";
import { worldbuilding } from "./worldbuilding.js";
import { worldofdarkness } from "./worldofdarkness.js";

/** @import { Adapter, Figures, Source, Writes } from "./types.js" */

export { UnreadableSheet };

const ADAPTERS = [mta, worldofdarkness, worldbuilding];

/** One actor's data, live or stored, seen through its system's adapter. */
export class SystemActor {
  #actor;
  #adapter;

  /**
   * @param {Field} actor
   * @param {Adapter} adapter
   */
  constructor(actor, adapter) {
    this.#actor = actor;
    this.#adapter = adapter;
  }

  /**
   * @param {unknown} data
   * @param {string} systemId
   * @returns {SystemActor | null} Null under a system that no adapter knows by name or by shape.
   */
  static of(data, systemId) {
    const actor = rootOf(data);
    const named = ADAPTERS.find((adapter) => adapter.id === systemId.toLowerCase());
    const adapter = named ?? ADAPTERS.find((other) => other.fits(actor));
    return adapter ? new SystemActor(actor, adapter) : null;
  }

  /** @throws {UnreadableSheet} */
  source() {
    return this.#adapter.read(this.#actor);
  }

  /** @param {Figures} figures */
  writes(figures) {
    /** @type {Writes} */
    const writes = { actor: {}, items: {}, newItems: [] };
    this.#adapter.write(this.#actor, figures, writes);
    return writes;
  }
}

/**
 * @param {unknown} data The parsed file that Foundry's Export Data saves.
 * @returns {Source}
 * @throws {UnreadableSheet}
 */
export function readExport(data) {
  const root = rootOf(data);
  if (!root.at("name").text() || !root.at("system").exists) throw new UnreadableSheet("notActor");
  const system = root.at("_stats.systemId").text() || root.at("flags.exportSource.system").text();
  const actor = SystemActor.of(data, system);
  if (!actor) throw new UnreadableSheet("unknownSystem", { name: root.owner, system: system || "?" });
  return actor.source();
}

/**
 * @param {Source} source
 * @returns {Figures} Only those that the sheet has a place for.
 */
export function figuresOf({ health, willpower, vampire, experience, beats, weapons }) {
  const { max: _, ...wounds } = health;
  const figures = {
    ...wounds,
    willpower: willpower?.current,
    vitae: vampire?.blood?.current,
    humanity: vampire?.humanity,
    experience,
    beats,
    ...Object.fromEntries(weapons.map((weapon) => [`ammo.${weapon.id}`, weapon.loaded])),
  };
  return /** @type {Figures} */ (
    Object.fromEntries(Object.entries(figures).filter(([, it]) => it !== undefined))
  );
}

/**
 * @param {Source} source
 * @returns {unknown} What is left of it that a wound, a shot or a spent point does not change.
 */
export function withoutFigures({ health, willpower, vampire, experience: _, beats: __, weapons, ...rest }) {
  const guns = weapons.map((weapon) => ({ ...weapon, loaded: null }));
  return [rest, health.max, willpower?.max, { ...vampire, blood: vampire?.blood?.max }, guns];
}

/** @param {unknown} data */
function rootOf(data) {
  return new Field(data, new Field(data, "").at("name").text());
}
