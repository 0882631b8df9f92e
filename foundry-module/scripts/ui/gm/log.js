import { canUndo, undoButton } from "../cards/actions.js";
import { describeEntry } from "../cards/summary.js";
import { h } from "../dom.js";
import { userName } from "../lookup.js";
import { button, muted } from "../widgets.js";
import { clock, dotted } from "../words.js";

/**
 * @import { EntryView } from "../../client/protocol.js"
 * @import { View } from "../view.js"
 */

const PAGE = 50;

/**
 * The latest entries that pass a test, paging back for them as needed.
 * @param {View} ui
 * @param {(entry: EntryView) => boolean} [isShown]
 */
export function latestEntries(ui, isShown = () => true) {
  const { entries, status } = ui.client;
  const paging = ui.local("paging", { wanted: PAGE, busy: false });
  const held = entries.all().filter((entry) => entry.seq >= entries.floor && isShown(entry));
  const isShort = held.length < paging.wanted && !entries.complete;
  if (isShort && !paging.busy && status.state === "connected") {
    paging.busy = true;
    const done = () => Object.assign(paging, { busy: false });
    entries.older().then(() => done() && ui.redraw(), done);
  }
  const more = () => Object.assign(paging, { wanted: paging.wanted + PAGE });
  const hasMore = held.length > paging.wanted || !entries.complete;
  return {
    shown: held.slice(-paging.wanted),
    older: hasMore && button(ui.t("Log.older"), more, { look: "quiet" }),
  };
}

/** @param {View} ui */
export function logTab(ui) {
  const { shown, older } = latestEntries(ui);
  const line = (/** @type {EntryView} */ entry) => {
    const isUndone = ui.client.entries.isUndone(entry.seq);
    const about = dotted([
      `#${entry.seq}`,
      userName(ui, entry.by),
      entry.at && clock(entry.at),
      entry.reason,
    ]);
    return h(
      "li",
      { key: entry.seq, "data-seq": entry.seq },
      h("div.grow", null, h(isUndone ? "s" : "span", null, describeEntry(ui, entry)), muted(about)),
      !isUndone && canUndo(entry) && undoButton(ui, entry.seq),
    );
  };
  return [h("ul.list", null, shown.map(line).reverse()), !shown.length && muted(ui.t("Log.empty")), older];
}
