import { Entrants } from "./entrants.js";
import { Fight } from "./fight.js";
import { createEncounter, pair, resetEncounter, startFight } from "./lifecycle.js";
import { mirror } from "./mirror.js";
import { push } from "./push.js";
import { agreedOn, encounterId, followed, setFollowed } from "./records.js";

/** @import { CombatView } from "../../client/protocol.js" */

/** Compares every encounter with the bridge whenever either may have changed. Only the writer acts. */
export class Keeper {
  /** Changed by a player who may not. @type {WeakSet<Combat | Combatant>} */
  overruled = new WeakSet();
  /** Encounters in play, as opposed to old ones that nobody ended. Only these start a fight. @type {WeakSet<Combat>} */
  played = new WeakSet();
  /** Fights that a GM ended on purpose. @type {Set<string>} */
  ended = new Set();

  #session;
  #entrants;
  #queue = Promise.resolve();
  #queued = false;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#entrants = new Entrants(session);
  }

  takeOver() {
    this.#entrants.giveAnotherChance();
    const combat = game.combats.active;
    if (combat?.round === 1 && !combat.turn) this.played.add(combat);
    this.schedule();
  }

  /** One pass runs at a time, and one more follows for whatever happened during it. */
  schedule() {
    if (this.#queued || !this.#session.isWriter) return;
    this.#queued = true;
    this.#queue = this.#queue.then(() => {
      this.#queued = false;
      return this.#attempt(() => this.#pass());
    });
  }

  async #pass() {
    for (const { id } of this.#fights().values()) await this.#attempt(() => this.#keep(id));
    for (const combat of game.combats.contents) await this.#attempt(() => this.#settleAlone(combat));
    const fights = this.#fights();
    if (this.#session.isWriter) await setFollowed(followed().filter((id) => fights.has(id)));
  }

  /** @returns {Map<string, CombatView>} By the id of their encounter. */
  #fights() {
    const { state, tableId } = this.#session;
    return new Map(Object.values(state?.combats ?? {}).map((view) => [encounterId(tableId, view), view]));
  }

  /** @param {string} fightId */
  async #keep(fightId) {
    const fight = new Fight(this.#session, fightId);
    const { view } = fight;
    if (!view) return;
    const id = encounterId(this.#session.tableId, view);
    const combat = game.combats.get(id);
    if (!combat && followed().includes(id)) return void (await fight.send({ type: "combat.end" }));
    if (!combat) return createEncounter(this.#session, view, id);
    await setFollowed([...followed(), id]);
    if (this.#fightOf(combat) !== fightId) await pair(this.#session, view, combat);
    await push(fight, combat, this.#entrants, this.overruled);
    await mirror(fight, combat);
  }

  /** @param {Combat} combat It may have no fight: not yet, or no longer. */
  async #settleAlone(combat) {
    const id = combat.id ?? "";
    if (this.#fights().has(id) || !game.combats.has(id)) return;
    const lost = this.#fightOf(combat);
    const played = this.played.delete(combat);
    // After an undo, or a restored backup, the GM will want the line-up again.
    if (lost) await (this.ended.delete(lost) ? combat.delete() : resetEncounter(combat));
    else if (played && combat.started) await startFight(this.#session, combat, this.#entrants);
  }

  /** @param {Combat} combat */
  #fightOf(combat) {
    const agreed = agreedOn(combat);
    return agreed?.table === this.#session.tableId ? agreed.fight : null;
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    const session = this.#session;
    try {
      if (session.isWriter) await work();
    } catch (error) {
      // The status light speaks for a lost connection, and the next writer does what was missed.
      const { message } = /** @type {Error} */ (error);
      if (session.isWriter) session.notify("warn", session.t("Tracker.failed", { message }));
    }
  }
}
