/** Reads the bridge's turn order in the tracker's terms. */

/** @import { CombatView } from "../../client/protocol.js" */
/** @typedef {{round: number, actor: string | null}} Turn */

/** @param {CombatView} fight @returns {Turn} */
export function currentTurn({ round, current }) {
  return { round, actor: current };
}

/** @param {Turn} a @param {Turn} b */
export function sameTurn(a, b) {
  return a.round === b.round && a.actor === b.actor;
}

/** @param {CombatView} fight @param {string | null} actor */
export function placeIn({ order }, actor) {
  return order.find((place) => place.actor === actor);
}

/**
 * Turns from the bridge's present one to this one: negative if it is past.
 * @param {CombatView} fight
 * @param {Turn} turn
 */
export function turnsUntil({ order, round, current }, turn) {
  const index = (/** @type {string | null} */ actor) => order.findIndex((place) => place.actor === actor);
  return (turn.round - round) * order.length + index(turn.actor) - index(current);
}

/**
 * Foundry breaks ties by id, so the bridge's order goes in the decimals: 12.02, 12.01, 12.
 * @param {CombatView} fight
 * @returns {Map<string, number>}
 */
export function trackerInitiatives({ order }) {
  const scale = order.length > 100 ? 10_000 : 100;
  return new Map(
    order.map(({ actor, initiative }, index) => {
      const tiedBehind = order.slice(index + 1).filter((place) => place.initiative === initiative).length;
      return [actor, (initiative * scale + tiedBehind) / scale];
    }),
  );
}
