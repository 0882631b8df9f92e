/**
 * What the tracker and the bridge last agreed on. It is kept in Foundry's documents, so a tracker that differs
 * from it was changed by hand, even if that happened before a reload or while the bridge was off.
 */

import { sha256Hex } from "../../client/index.js";
import { actorIdOf } from "../actors/index.js";

/** @import { CombatView } from "../../client/protocol.js" */
/** @import { Turn } from "./order.js" */
/** @typedef {{table: string, fight: string, turn: Turn, actors: string[]}} Agreed On a Combat. */
/** @typedef {{fight: string, actor: string, initiative: number | null, defeated: boolean}} Place On a Combatant. */

const FOUNDRY_ID = /^[A-Za-z0-9]{16}$/;

export function registerRecords() {
  game.settings.register("tenagain", "encounters", {
    scope: "world",
    config: false,
    type: String,
    default: "",
  });
}

/** The ids of the encounters that we keep in step. One that is listed here and gone was ended by a GM. */
export function followed() {
  return game.settings.get("tenagain", "encounters").split(" ").filter(Boolean);
}

/** @param {string[]} ids */
export async function setFollowed(ids) {
  const text = [...new Set(ids)].join(" ");
  if (text !== followed().join(" ")) await game.settings.set("tenagain", "encounters", text);
}

/**
 * A fight begun outside Foundry always gets the same id, so two writers cannot make two encounters for it.
 * @param {string} table
 * @param {CombatView} fight
 */
export function encounterId(table, { id, link }) {
  return link && FOUNDRY_ID.test(link) ? link : sha256Hex(`${table}/${id}`).slice(0, 16);
}

/** @param {Combat} combat @returns {Agreed | null} */
export function agreedOn(combat) {
  return recordOf(combat);
}

/** @param {Combatant} combatant @returns {Place | null} */
export function placeOf(combatant) {
  const place = recordOf(combatant);
  return place && combatant.parent && place.fight === agreedOn(combatant.parent)?.fight ? place : null;
}

/**
 * @param {Combatant} row
 * @param {Place | null} place
 */
export function shows(row, place) {
  return place?.initiative === (row.initiative ?? null) && place.defeated === row.defeated;
}

/**
 * The fields that store a record, to go in the same write as the values that it describes.
 * @param {Agreed | Place | null} record
 * @returns {{}}
 */
export function stamp(record) {
  return { flags: { tenagain: { agreed: record } } };
}

/**
 * Each bridge actor's combatant, in the tracker's order. A combatant with no actor, or an actor's second one,
 * is Foundry's alone.
 * @param {Combat} combat
 * @returns {Map<string, Combatant>}
 */
export function rowsOf(combat) {
  const placed = new Set(combat.turns.map((combatant) => placeOf(combatant)?.actor));
  const rows = new Map();
  for (const combatant of combat.turns) {
    const place = placeOf(combatant);
    const actor = place?.actor ?? (combatant.actor && actorIdOf(combatant.actor));
    if (actor && !rows.has(actor) && (place || !placed.has(actor))) rows.set(actor, combatant);
  }
  return rows;
}

/** @param {Combat} combat @returns {Turn} With no actor on the turn of a combatant that is Foundry's alone. */
export function turnOf(combat) {
  const [actor = null] = [...rowsOf(combat)].find(([, row]) => row === combat.combatant) ?? [];
  return { round: combat.round, actor };
}

/** @param {{flags: object}} document */
function recordOf({ flags }) {
  return /** @type {any} */ (flags).tenagain?.agreed ?? null;
}
