import { randomToken, sha256Hex } from "../../client/index.js";
import { same } from "../../client/merge.js";
import { blankBaseline, readBaseline } from "./baseline.js";
import { actorFor, marksOf } from "./documents.js";
import { HandEdits } from "./edits.js";
import { iconsFor, showIcons } from "./icons.js";
import { pick, planWrite, write } from "./mirror.js";
import { putSheet, updateSheet, viewOf } from "./sheets.js";
import { correction, project } from "./tracks.js";

/** @import { Baseline } from "./baseline.js" */

/** Keeps one Foundry actor and its bridge actor in step, one pass at a time. */
export class Link {
  edits = new HandEdits();
  #session;
  #id;
  #complain;
  #last = Promise.resolve();
  /** The pass that has not begun, which further requests can share. @type {Promise<void> | null} */
  #queued = null;
  #mayPut = false;

  /**
   * @param {import("../session.js").Session} session
   * @param {string} id
   * @param {(error: Error) => void} complain Hears of a refusal that the link carries on from.
   */
  constructor(session, id, complain) {
    this.#complain = complain;
    this.#session = session;
    this.#id = id;
  }

  /** @param {boolean} mayPut Whether to put the actor on the bridge if it is not there. */
  sync(mayPut) {
    this.#mayPut ||= mayPut;
    this.#queued ??= this.#last.then(() => {
      const put = this.#mayPut;
      this.#queued = null;
      this.#mayPut = false;
      return this.#pass(put);
    });
    // A failed pass is reported by whoever asked for it, and must not block the next.
    this.#last = this.#queued.catch(() => {});
    return this.#queued;
  }

  get #view() {
    return viewOf(this.#session, this.#id);
  }

  /**
   * @param {boolean} mayPut
   * @returns {Promise<void>}
   */
  async #pass(mayPut) {
    const actor = actorFor(this.#id);
    const table = this.#session.tableId;
    if (!actor || !table || !this.#session.isWriter || !(this.#view || mayPut)) return;
    const stored = readBaseline(actor, table);
    const baseline = this.#view ? await this.#reconcile(actor, stored) : await this.#adopt(actor, stored);
    if (this.#session.tableId === table) await this.#mirror(baseline, stored);
  }

  /**
   * @param {Baseline} baseline
   * @param {Baseline} stored As it was when this pass began.
   */
  async #mirror(baseline, stored) {
    const actor = actorFor(this.#id);
    const view = this.#view;
    if (!actor || !view) return;
    // While this pass waited for the bridge, another tab may have taken over and done its work.
    if (readBaseline(actor, stored.table).stamp !== stored.stamp) return this.#pass(false);
    const { due, next } = planWrite(actor, view, baseline, this.edits.owed);
    if (Object.keys(due).length === 0 && same(next, stored)) return;
    next.stamp = randomToken(8);
    this.edits.writing(due);
    await write(actor, due, next);
    this.edits.written(next.stamp, marksOf(this.#fresh(actor).toObject()).figures);
    const isNews = Object.keys(due).length > 0 || !same(next.icons, baseline.icons);
    if (isNews) await showIcons(this.#fresh(actor), next.icons, baseline.icons);
  }

  /** Foundry may build a token's actor anew at any time. @param {Actor} actor */
  #fresh(actor) {
    return actorFor(this.#id) ?? actor;
  }

  /**
   * @param {Actor} actor
   * @param {Baseline} stored
   * @returns {Promise<Baseline>}
   */
  async #adopt(actor, { table, stamp }) {
    const marks = marksOf(actor.toObject());
    this.edits.start(stamp, marks.figures);
    const baseline = { ...blankBaseline(actor, table), ...(await putSheet(this.#session, actor)) };
    const view = this.#view;
    return view
      ? { ...baseline, marks: marks.figures, shown: project(view, marks), icons: iconsFor(view) }
      : baseline;
  }

  /**
   * Points are capped by the sheet's maximum, so a loss is sent before the sheet, and a gain after it.
   * @param {Actor} actor
   * @param {Baseline} stored
   * @returns {Promise<Baseline>}
   */
  async #reconcile(actor, stored) {
    const marks = marksOf(actor.toObject());
    const view = this.#view;
    if (view) this.edits.resume(stored, marks.figures, project(view, marks));
    const owed = Object.values(this.edits.owed);
    const isLoss = owed.length > 0 && owed.every((by) => by < 0);
    const early = isLoss ? await this.#correct(actor, stored) : null;
    const sent = await updateSheet(this.#session, actor, stored).catch((error) => this.#keep(stored, error));
    return { ...(early ?? (await this.#correct(actor, stored))), ...sent };
  }

  /**
   * A sheet that the bridge refuses must not stop hits from showing on it.
   * @param {Baseline} stored
   * @param {Error & {code?: string}} error
   */
  #keep({ sheet, source }, error) {
    if (error.code !== "invalid" && error.code !== "refused") throw error;
    this.#complain(error);
    return { sheet, source };
  }

  /**
   * Sends the hand edits, and the figures that are new to the link, such as the rounds in a new gun.
   * @param {Actor} actor
   * @param {Baseline} baseline
   * @returns {Promise<Baseline>}
   */
  async #correct(actor, baseline) {
    const view = this.#view;
    if (!view) return baseline;
    const marks = marksOf(this.#fresh(actor).toObject());
    const shown = project(view, marks);
    const owed = this.edits.take();
    const fresh = pick(marks.figures, (key) => key in shown && !(key in baseline.shown));
    const edited = Object.entries(pick(owed, (key) => key in shown && key in baseline.shown));
    // The sheet may have begun with more than the bridge could adopt; an edit counts from the sheet's figure.
    const wanted = edited.map(([key, by]) => [
      key,
      shown[key] + by + baseline.marks[key] - baseline.shown[key],
    ]);
    const values = correction(view, marks, { ...Object.fromEntries(wanted), ...fresh });
    if (Object.keys(values).length) await this.#adjust(values, baseline.stamp, owed);
    const adopted = pick(project(this.#view ?? view, marks), (key) => key in fresh);
    return {
      ...baseline,
      // A stamp serves for one correction. Dropping it makes sure that a new one is written.
      stamp: Object.keys(values).length ? "" : baseline.stamp,
      marks: { ...baseline.marks, ...fresh },
      shown: { ...baseline.shown, ...adopted },
    };
  }

  /**
   * The id follows from the edit, so a writer that reloads or takes over cannot make it count twice.
   * @param {Record<string, number>} values
   * @param {string} stamp
   * @param {Record<string, number>} owed
   */
  async #adjust(values, stamp, owed) {
    const edit = JSON.stringify([stamp || randomToken(8), this.edits.sent, Object.entries(owed).sort()]);
    const id = `edit-${sha256Hex(edit).slice(0, 32)}`;
    const reason = this.#session.t("Systems.handEdit");
    try {
      await this.#session.send({ type: "adjust", id, actor: this.#id, values, relative: true, reason });
      this.edits.sent += 1;
    } catch (error) {
      if (/** @type {{code?: string}} */ (error).code === "invalid")
        this.#complain(/** @type {Error} */ (error));
      else {
        this.edits.add(owed);
        throw error;
      }
    }
  }
}
