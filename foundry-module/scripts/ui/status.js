import { h } from "./dom.js";
import { button } from "./widgets.js";

/**
 * @import { Status } from "../client/connection.js"
 * @import { View } from "./view.js"
 * @import { Speaker } from "./words.js"
 */

/** @param {Speaker} ctx @param {Status} status */
export function describeStatus(ctx, { state, reason, message }) {
  const fix = [message, reason && ctx.t(`Status.${reason}`)].filter(Boolean).join(" ");
  return { label: ctx.t(`Status.${state}`), fix };
}

/** @param {View} ui */
export function statusLight(ui) {
  const { status } = ui.client;
  return h("span.status", { role: "status", "data-state": status.state }, describeStatus(ui, status).label);
}

/** @param {View} ui */
export function statusFix(ui) {
  const { status } = ui.client;
  const { fix } = describeStatus(ui, status);
  const retry = status.reason !== "unauthorized" && button(ui.t("Status.retry"), () => ui.client.retry());
  return fix && h("div.fix", null, h("p", { role: "alert" }, fix), retry);
}
