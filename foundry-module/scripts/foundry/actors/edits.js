/** Hand edits to wounds and points, counted as changes so that they add to a hit and never replace it. */

import { same } from "../../client/merge.js";
import { UnreadableSheet } from "../../systems/index.js";
import { actorIdOf, marksOf } from "./documents.js";
import { difference, WOUND_KEYS } from "./tracks.js";

/** @import { Figures } from "../../systems/types.js" */
/** @typedef {{tenagain?: boolean, tenagainEdits?: {actor: string, by: Figures}[]}} UpdateOptions */

/**
 * Runs in the editor's browser. Only there is it known what the sheet showed when they changed it: a hit may
 * be written before their change arrives.
 * @param {Actor} actor
 * @param {string | null} itemId The item that is about to change, if the actor is not.
 * @param {object} changes
 * @param {UpdateOptions} options
 */
export function declareEdit(actor, itemId, changes, options) {
  if (options.tenagain || !("system" in changes)) return;
  const data = actor.toObject();
  const before = readable(data);
  const target = itemId ? data.items.find((item) => item._id === itemId) : data;
  if (!before || !target) return;
  foundry.utils.mergeObject(target, { system: foundry.utils.deepClone(changes.system) });
  const by = difference(readable(data) ?? before, before);
  options.tenagainEdits = [...(options.tenagainEdits ?? []), { actor: actorIdOf(actor), by }];
}

/** One actor's edits that the bridge has not yet heard of. */
export class HandEdits {
  /** @type {Figures} */
  owed = {};
  /** Corrections sent since the baseline was written. */
  sent = 0;
  /** The baseline that this count began from. Another one means that another tab has been the writer. */
  #stamp = /** @type {string | null} */ (null);
  /** @type {Figures} */
  #seen = {};
  /** This tab's own write, under way. Taken for an edit, it would come back round for ever. @type {Figures} */
  #expected = {};

  /**
   * @param {import("./baseline.js").Baseline} baseline
   * @param {Figures} figures The sheet's.
   * @param {Figures} shown The bridge's.
   */
  resume(baseline, figures, shown) {
    if (this.#stamp === baseline.stamp) {
      this.#see(figures, [this.#found(figures)]);
      return;
    }
    // Where sheet and bridge agree, a writer stopped between writing the figure and writing the baseline.
    const apart = withAllWounds(Object.keys(difference(figures, shown)));
    const edits = Object.entries(difference(figures, baseline.marks));
    this.start(baseline.stamp, figures);
    this.owed = Object.fromEntries(edits.filter(([key]) => apart.has(key)));
  }

  /**
   * @param {string} stamp
   * @param {Figures} figures
   */
  start(stamp, figures) {
    this.#rebase(stamp);
    this.#seen = figures;
    this.owed = {};
  }

  /** @param {Figures} figures That this tab is about to write. */
  writing(figures) {
    this.#expected = figures;
  }

  /**
   * @param {string} stamp Of the baseline that this tab has just written.
   * @param {Figures} figures The sheet's, afterwards.
   */
  written(stamp, figures) {
    this.#see(figures, [this.#found(figures)]);
    this.#rebase(stamp);
  }

  /**
   * @param {Actor} actor Just updated.
   * @param {UpdateOptions} options
   * @param {string} userId
   */
  observe(actor, options, userId) {
    const figures = readable(actor.toObject());
    if (!figures) return;
    const declared = Array.isArray(options.tenagainEdits) ? options.tenagainEdits : [];
    const edits = declared.filter((edit) => edit?.actor === actorIdOf(actor)).map((edit) => edit.by ?? {});
    const isMirror = options.tenagain && game.users.get(userId)?.isGM;
    if (isMirror || same(figures, this.#seen)) this.#see(figures, []);
    else this.#see(figures, edits.length ? edits : [this.#found(figures)]);
  }

  take() {
    const { owed } = this;
    this.owed = {};
    return owed;
  }

  /** @param {Figures} edit */
  add(edit) {
    for (const key of Object.keys(this.#seen).filter((it) => Number.isInteger(edit[it]))) {
      this.owed[key] = (this.owed[key] ?? 0) + edit[key];
      if (this.owed[key] === 0) delete this.owed[key];
    }
  }

  /** @param {string} stamp */
  #rebase(stamp) {
    this.#stamp = stamp;
    this.#expected = {};
    this.sent = 0;
  }

  /** @param {Figures} figures */
  #found(figures) {
    const changes = Object.entries(difference(figures, this.#seen));
    return Object.fromEntries(changes.filter(([key]) => figures[key] !== this.#expected[key]));
  }

  /**
   * @param {Figures} figures
   * @param {Figures[]} edits
   */
  #see(figures, edits) {
    this.#seen = figures;
    for (const edit of edits) this.add(edit);
  }
}

/**
 * The kinds of wound share one track, so they are written together or not at all.
 * @param {string[]} keys
 */
export function withAllWounds(keys) {
  return new Set(keys.some((key) => WOUND_KEYS.includes(key)) ? [...keys, ...WOUND_KEYS] : keys);
}

/**
 * The writer reports a sheet that cannot be read; editing one must stay possible.
 * @param {object} stored
 */
function readable(stored) {
  try {
    return marksOf(stored).figures;
  } catch (error) {
    if (error instanceof UnreadableSheet) return null;
    throw error;
  }
}
