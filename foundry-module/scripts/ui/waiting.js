import { h } from "./dom.js";
import { nameOf } from "./lookup.js";
import { openWindow } from "./view.js";
import { button, muted } from "./widgets.js";
import { dotted, kindName } from "./words.js";

/**
 * @import { Outbox, Waiting } from "../client/outbox.js"
 * @import { Context } from "./context.js"
 * @import { View } from "./view.js"
 */

/** @param {View | Context} either */
const isConnected = ({ client }) => client.status.state === "connected";

/** @param {Outbox} outbox */
const isAnythingWaiting = (outbox) => outbox.waiting.length > 0 || outbox.restSeconds > 0;

/** The commands that wait for the bridge to come back, or to answer. @param {View} ui */
export function waitingList(ui) {
  const { outbox } = ui.client;
  const line = (/** @type {Waiting} */ { id, command, wasSent }) => {
    const names = [command.actor, command.target].filter((actor) => ui.state.actors[actor]);
    const kind = kindName(ui, /** @type {any} */ ({ kind: command.type }));
    const text = dotted([kind, ...names.map((actor) => nameOf(ui, actor)), command.pool]);
    const withdraw = button(ui.t("Status.withdraw"), () => outbox.withdraw(id));
    const inDoubt = !outbox.restSeconds && muted(ui.t("Status.sent"));
    return h("li", { key: id }, h("span.grow", null, text), wasSent ? inDoubt : withdraw);
  };
  const title = ui.t(isConnected(ui) ? "Status.waiting" : "Status.unsent");
  return (
    isAnythingWaiting(outbox) &&
    h(
      "div.prompt",
      { key: "waiting", role: "group", "aria-label": title },
      h("p.title", null, title),
      outbox.restSeconds > 0 && h("p", null, ui.t("Status.resting", { seconds: outbox.restSeconds })),
      outbox.waiting.length > 0 && h("ul.list", null, outbox.waiting.map(line)),
    )
  );
}

/** For a host with no place of its own for that list: a window, open while anything waits. @param {Context} ctx */
export function watchWaiting(ctx) {
  /** @type {View | undefined} */
  let view;
  let listed = 0;
  const { outbox } = ctx.client;
  return outbox.on("change", () => {
    // Once closed by hand, it comes back for another command, and not for each second of a rest.
    const hasMore = outbox.waiting.length > listed;
    listed = outbox.waiting.length;
    if (!isAnythingWaiting(outbox)) {
      view?.close();
      view = undefined;
    } else if (!view || (view.closed && hasMore)) {
      const title = ctx.t(isConnected(ctx) ? "Status.waiting" : "Status.offline");
      view = openWindow(ctx, { name: "waiting", title, width: 380 }, waitingList);
    }
  });
}
