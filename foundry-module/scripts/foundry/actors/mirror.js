/** Writes the bridge's figures to a sheet, as absolute values, so that writing twice does no harm. */

import { BASELINE_PATH } from "./baseline.js";
import { marksOf, storedSheet } from "./documents.js";
import { withAllWounds } from "./edits.js";
import { iconsFor } from "./icons.js";
import { difference, project } from "./tracks.js";

/** @import { ActorView } from "../../client/protocol.js" */
/** @import { Figures } from "../../systems/types.js" */
/** @import { Baseline } from "./baseline.js" */

/**
 * A figure is written only once either side has changed it. So linking leaves a sheet as it was, even one
 * that holds more than the rules allow.
 * @param {Actor} actor
 * @param {ActorView} view
 * @param {Baseline} baseline
 * @param {Figures} owed Edits that are still on their way to the bridge, and must stay on the sheet.
 * @returns {{due: Figures, next: Baseline}}
 */
export function planWrite(actor, view, baseline, owed) {
  const marks = marksOf(actor.toObject());
  const shown = pick(project(view, marks), (key) => key in baseline.shown);
  const waiting = withAllWounds(Object.keys(owed));
  const moved = withAllWounds([
    ...Object.keys(difference(shown, baseline.shown)),
    ...Object.keys(difference(marks.figures, baseline.marks)),
  ]);
  const due = pick(shown, (key) => moved.has(key) && !waiting.has(key));
  const next = { ...baseline, marks: { ...marks.figures, ...due }, shown, icons: iconsFor(view) };
  for (const key of Object.keys(shown).filter((it) => waiting.has(it))) {
    next.marks[key] -= owed[key] ?? 0;
    next.shown[key] = next.marks[key];
  }
  return { due, next };
}

/**
 * The baseline goes in one update with the actor's own figures, so that no reload can come between them.
 * @param {Actor} actor
 * @param {Figures} due
 * @param {Baseline} next
 */
export async function write(actor, due, next) {
  const writes = storedSheet(actor.toObject())?.writes(due) ?? { actor: {}, items: {}, newItems: [] };
  const items = Object.entries(writes.items).map(([_id, changes]) => ({ _id, ...changes }));
  // Paths into a system's data, and options of our own, are beyond Foundry's declared types.
  const document = /** @type {any} */ (actor);
  if (items.length) await document.updateEmbeddedDocuments("Item", items, { tenagain: true });
  if (writes.newItems.length) {
    await document.createEmbeddedDocuments("Item", writes.newItems, { tenagain: true, keepId: true });
  }
  const render = Object.keys(writes.actor).length > 0;
  await document.update(
    { ...writes.actor, [BASELINE_PATH]: JSON.stringify(next) },
    { tenagain: true, render },
  );
}

/**
 * @param {Figures} figures
 * @param {(key: string) => boolean} wanted
 */
export function pick(figures, wanted) {
  return Object.fromEntries(Object.entries(figures).filter(([key]) => wanted(key)));
}
