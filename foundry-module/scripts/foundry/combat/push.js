/** Tells the bridge what was done by hand in the tracker. */

import { currentTurn, placeIn, sameTurn, turnsUntil } from "./order.js";
import { agreedOn, placeOf, rowsOf, stamp, turnOf } from "./records.js";

/** @import { Entrants } from "./entrants.js" */
/** @import { Fight } from "./fight.js" */
/** @import { Turn } from "./order.js" */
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
  if (moved && byHand) await pushTurn(fight, agreed.turn, turn);
  if (!fight.view || !game.combats.has(combat.id ?? "")) return;
  const actors = agreed.actors.filter((actor) => rows.has(actor));
  await combat.update(stamp({ ...agreed, actors, turn: moved ? turn : agreed.turn }));
}

/**
 * @param {Fight} fight
 * @param {Turn} turn
 */
function inFight({ view }, turn) {
  return Boolean(view && turn.round > 0 && placeIn(view, turn.actor));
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
    const unchanged = before?.initiative === now.initiative && before.defeated === now.defeated;
    if (unchanged || !fight.view || !placeIn(fight.view, actor)) continue;
    if (!overruled.delete(row)) await pushPlace(fight, before, now);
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
 * @param {Fight} fight
 * @param {Turn} from
 * @param {Turn} to
 */
async function pushTurn(fight, from, to) {
  const { view } = fight;
  if (!view || !inFight(fight, to)) return;
  const steps = turnsUntil(view, to);
  // The bridge has moved on as well: two people ended the same turn, and it must end only once.
  if (steps <= 0 && !sameTurn(currentTurn(view), from)) return;
  if (steps === 1) return void (await next(fight));
  await goTo(fight, to);
  // By default Foundry stops at the defeated, which the bridge passes over.
  if (steps > 0 && fight.view?.current === to.actor && placeIn(view, to.actor)?.defeated) await next(fight);
}

/** @param {Fight} fight */
function next(fight) {
  return fight.send({ type: "combat.next", from_round: fight.view?.round, from_actor: fight.view?.current });
}

/**
 * One round at a time, so that each round's effects run.
 * @param {Fight} fight
 * @param {Turn} turn
 */
export async function goTo(fight, turn) {
  while (fight.view && inFight(fight, turn) && !sameTurn(currentTurn(fight.view), turn)) {
    const round = Math.min(turn.round, fight.view.round + 1);
    const accepted = await fight.send({ type: "combat.goto", actor: turn.actor, round });
    if (!accepted || round === turn.round) return;
  }
}
