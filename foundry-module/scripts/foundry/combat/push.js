/** Tells the bridge what was done by hand in the tracker. */

import { currentTurn, placeIn, sameTurn } from "./order.js";
import { agreedOn, placeOf, rowsOf, shows, stamp, turnOf } from "./records.js";
import { goTo, inFight, pushTurn } from "./turns.js";

/** @import { Entrants } from "./entrants.js" */
/** @import { Fight } from "./fight.js" */
/** @import { Place } from "./records.js" */

/**
 * Each change is read, sent, and then recorded as it was read. One made meanwhile still differs from the
 * record, so it is neither overwritten nor lost.
 * @param {Fight} fight
 * @param {Combat} combat
 * @param {Entrants} entrants
 * @param {WeakSet<Combat | Combatant>} overruled Changed by a player who may not: recorded, but not sent.
 */
export async function push(fight, combat, entrants, overruled) {
  const agreed = agreedOn(combat);
  if (!agreed) return;
  const turn = turnOf(combat);
  const trusted = !overruled.delete(combat);
  const rows = rowsOf(combat);
  const removed = agreed.actors.filter((actor) => !rows.has(actor));
  await pushJoiners(fight, rows, entrants);
  await pushPlaces(fight, combat, rows, overruled);
  for (const actor of removed) {
    if (fight.view && placeIn(fight.view, actor)) await fight.send({ type: "combat.leave", actor });
  }
  const moved = !sameTurn(turn, agreed.turn) && (!trusted || !combat.started || inFight(fight, turn));
  // Removing whoever is up moves Foundry's marker, and the bridge has just done the same by itself.
  const byHand = trusted && !removed.includes(agreed.turn.actor ?? "");
  if (moved && byHand)
    await pushTurn(fight, agreed.turn, turn, Boolean(rows.get(turn.actor ?? "")?.isDefeated));
  if (!fight.view || !game.combats.has(combat.id ?? "")) return;
  const actors = agreed.actors.filter((actor) => rows.has(actor));
  await combat.update(stamp({ ...agreed, actors, turn: moved ? turn : agreed.turn }));
}

/**
 * @param {Fight} fight
 * @param {Map<string, Combatant>} rows
 * @param {Entrants} entrants
 */
async function pushJoiners(fight, rows, entrants) {
  const joiners = [...rows].filter(
    ([actor, row]) => fight.view && !placeOf(row) && !placeIn(fight.view, actor),
  );
  const actors = await entrants.admit(joiners.map(([, row]) => row));
  if (!actors.length || (await fight.send({ type: "combat.join", actors }))) return;
  for (const [, row] of joiners) entrants.bar(row);
}

/**
 * @param {Fight} fight
 * @param {Combat} combat
 * @param {Map<string, Combatant>} rows
 * @param {WeakSet<Combat | Combatant>} overruled
 */
export async function pushPlaces(fight, combat, rows, overruled) {
  const records = [];
  for (const [actor, row] of rows) {
    const before = placeOf(row);
    const now = { fight: fight.id, actor, initiative: row.initiative ?? null, defeated: row.defeated };
    if (shows(row, before) || !fight.view || !placeIn(fight.view, actor)) continue;
    if (!overruled.delete(row)) {
      await pushPlace(fight, before, now);
      if (now.initiative !== before?.initiative) await pushTie(fight, rows, now.initiative);
    }
    records.push({ _id: row.id ?? "", ...stamp(now) });
  }
  const remaining = records.filter(({ _id }) => combat.combatants.has(_id));
  if (fight.view && remaining.length) await combat.updateEmbeddedDocuments("Combatant", remaining);
}

/**
 * @param {Fight} fight
 * @param {Place | null} before
 * @param {Place} now
 */
async function pushPlace(fight, before, { actor, initiative, defeated }) {
  const held = fight.view && placeIn(fight.view, actor);
  const whole = initiative === null || initiative === before?.initiative ? null : Math.floor(initiative);
  const changes = {
    ...(whole !== null && whole !== held?.initiative && { initiative: whole }),
    ...(defeated !== (before?.defeated ?? false) && defeated !== held?.defeated && { defeated }),
  };
  if (Object.keys(changes).length) await fight.send({ type: "combat.place", actor, ...changes });
}

/**
 * The bridge keeps whole numbers. Someone who types 12.5 wants a place among the twelves, and a delay gives it.
 * @param {Fight} fight
 * @param {Map<string, Combatant>} rows In the tracker's order.
 * @param {number | null} typed
 */
async function pushTie(fight, rows, typed) {
  const { view } = fight;
  if (!view || typed === null || Number.isInteger(typed)) return;
  const tied = [...rows.keys()].filter((actor) => placeIn(view, actor)?.initiative === Math.floor(typed));
  const index = (/** @type {string} */ actor) => fight.view?.order.findIndex((it) => it.actor === actor) ?? 0;
  for (const [position, actor] of tied.entries()) {
    const after = tied[position - 1];
    if (after && index(actor) < index(after)) await fight.send({ type: "combat.delay", actor, after });
  }
  // A delay passes the turn on, which was not asked for.
  if (fight.view?.current !== view.current) await goTo(fight, currentTurn(view));
}
