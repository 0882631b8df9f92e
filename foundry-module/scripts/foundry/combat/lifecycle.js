/** How a fight that begins or ends on one side does so on the other. */

import { Fight } from "./fight.js";
import { tokenFor } from "./mirror.js";
import { placeIn } from "./order.js";
import { pushPlaces } from "./push.js";
import { followed, rowsOf, setFollowed, stamp, turnOf } from "./records.js";
import { goTo } from "./turns.js";

/** @import { CombatView } from "../../client/protocol.js" */
/** @import { Session } from "../session.js" */
/** @import { Entrants } from "./entrants.js" */

/**
 * The bridge rolls initiative for an encounter that was begun in the tracker.
 * @param {Session} session
 * @param {Combat} combat
 * @param {Entrants} entrants
 */
export async function startFight(session, combat, entrants) {
  const link = combat.id ?? "";
  const actors = await entrants.admit([...rowsOf(combat).values()]);
  if (!actors.length) return session.notify("info", session.t("Tracker.empty"));
  await setFollowed([...followed(), link]);
  await session.send({ type: "combat.start", actors, link });
}

/**
 * Pairs a fight with its encounter. Numbers already in the tracker stand, and so does a turn in progress.
 * @param {Session} session
 * @param {CombatView} view
 * @param {Combat} combat
 */
export async function pair(session, view, combat) {
  const fight = new Fight(session, view.id);
  const turn = turnOf(combat);
  const underWay = combat.round > 1 || Boolean(combat.turn);
  const rows = rowsOf(combat);
  await pushPlaces(fight, combat, rows, new WeakSet());
  const first = fight.view?.order.find(({ actor }) => !rows.get(actor)?.isDefeated)?.actor ?? null;
  const reordered = fight.view !== view;
  if (view.round === 1 && (underWay || reordered))
    await goTo(fight, underWay ? turn : { round: 1, actor: first });
  if (!fight.view || !game.combats.has(combat.id ?? "")) return;
  const actors = [...rows.keys()].filter((actor) => placeIn(view, actor));
  await combat.update(stamp({ table: session.tableId, fight: view.id, turn, actors }));
}

/**
 * An empty encounter for a fight that was begun elsewhere, if any of its actors has a token.
 * @param {Session} session
 * @param {CombatView} view
 * @param {string} _id
 */
export async function createEncounter(session, view, _id) {
  const scenes = new Set(view.order.flatMap(({ actor }) => tokenFor(actor)?.parent?.id ?? []));
  if (!scenes.size) return;
  const agreed = { table: session.tableId, fight: view.id, turn: { round: 0, actor: null }, actors: [] };
  const [scene = null] = scenes.size === 1 ? scenes : [];
  const inTheWay = game.combats.active?.started;
  const combat = await Combat.create({ _id, scene, ...stamp(agreed) }, { keepId: true });
  if (!inTheWay) await combat?.activate();
}

/**
 * Back to before Begin Combat, with everyone still listed.
 * @param {Combat} combat
 */
export async function resetEncounter(combat) {
  await combat.update({ round: 0, turn: null, ...stamp(null) });
  const rows = combat.turns.map((row) => ({ _id: row.id ?? "", initiative: null, ...stamp(null) }));
  await combat.updateEmbeddedDocuments("Combatant", rows);
}
