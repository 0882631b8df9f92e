/**
 * What the sheet and the bridge last agreed on, kept in a flag of the actor. It tells which of the two has
 * changed since, also after a reload and for an edit made while the bridge was off.
 * @typedef {object} Baseline
 * @property {string} actor A copied actor or token brings along a flag that is not its own.
 * @property {string} table
 * @property {string} stamp New with every write.
 * @property {import("../../systems/types.js").Figures} marks The sheet's figures.
 * @property {import("../../systems/types.js").Figures} shown The bridge's, in the sheet's units.
 * @property {string[]} icons
 * @property {string} source A hash of what `sheet` was converted from.
 * @property {Record<string, unknown>} sheet As last sent to the bridge.
 */

import { actorIdOf } from "./documents.js";

export const BASELINE_PATH = "flags.tenagain.baseline";

/**
 * @param {Actor} actor
 * @param {string} table
 * @returns {Baseline}
 */
export function blankBaseline(actor, table) {
  return {
    actor: actorIdOf(actor),
    table,
    stamp: "",
    marks: {},
    shown: {},
    icons: [],
    source: "",
    sheet: {},
  };
}

/**
 * It is stored as text, since Foundry would split keys at their dots and merge the old into the new.
 * @param {Actor} actor
 * @param {string} table
 * @returns {Baseline}
 */
export function readBaseline(actor, table) {
  const blank = blankBaseline(actor, table);
  try {
    const stored = JSON.parse(`${foundry.utils.getProperty(actor, BASELINE_PATH)}`);
    const isWhole = Object.entries(blank).every(
      ([key, like]) => stored[key]?.constructor === like.constructor,
    );
    return isWhole && stored.actor === blank.actor && stored.table === table ? stored : blank;
  } catch {
    return blank;
  }
}
