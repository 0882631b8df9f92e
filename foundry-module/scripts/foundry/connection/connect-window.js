/** The window behind the status light: how things stand and, for a GM, where the link is pasted. */

import { element } from "../element.js";
import { worldAddress } from "../settings.js";
import { messageOf, t } from "../text.js";
import { openWindow } from "../windows.js";
import { checkLink } from "./link-check.js";
import { adoptLink } from "./route.js";
import { userInSeat } from "./seats.js";

/** @typedef {import("../session.js").Session} Session */

const LINK_MAX = 2000;

/** @type {{close(): void} | null} */
let opened = null;

/** @param {Session} session */
export function openConnectWindow(session) {
  opened?.close();
  const standing = element("div", { className: "ta-stack", role: "status" });
  const root = element("div", { className: "tenagain ta-window ta-window-connect ta-stack" }, standing);
  if (game.user.isGM) root.append(linkForm(session));
  const draw = () => standing.replaceChildren(...describe(session), ...shutOut(session));
  const stops = [session.on("status", draw), session.on("changed", draw)];
  draw();
  opened = openWindow({
    id: "connect",
    title: t("Foundry.Connect.title"),
    element: root,
    width: 460,
    onClose() {
      for (const stop of stops) stop();
    },
  });
}

/** @param {Session} session */
function describe(session) {
  const settings = session.state?.table.settings;
  if (session.online && settings) {
    return [
      element("strong", {}, t("Foundry.Connect.connected", { table: settings.name })),
      element(
        "p",
        { className: "ta-muted" },
        t(`Foundry.Route.${session.route}`, { address: worldAddress() }),
      ),
    ];
  }
  if (!session.client && game.user.isGM) return [element("p", {}, t("Foundry.Connect.intro"))];
  const { label, fix } = session.describe();
  const retry = element("button", { type: "button", onclick: () => session.client?.retry() });
  retry.append(t("Foundry.Connect.retry"));
  const lines = [element("strong", {}, label), element("p", {}, fix)];
  return session.client ? [...lines, element("div", { className: "ta-row" }, retry)] : lines;
}

/**
 * Revoked players come back only by a GM's click.
 * @param {Session} session
 */
function shutOut(session) {
  const seats = Object.values(session.state?.users ?? {});
  return seats
    .filter((seat) => seat.revoked && userInSeat(session, seat.id))
    .map(({ id, name }) => {
      const onclick = () => session.send({ type: "key.rotate", user: id }).catch(session.report);
      const readmit = element("button", { type: "button", onclick }, t("Foundry.Connect.readmit", { name }));
      return element("div", { className: "ta-row" }, readmit);
    });
}

/** @param {Session} session */
function linkForm(session) {
  // GMs share their screens, and the link holds their key.
  const input = element("input", { type: "password", autocomplete: "off", required: true, autofocus: true });
  Object.assign(input, { maxLength: LINK_MAX, placeholder: "http://127.0.0.1:…/t/…#…" });
  const problem = element("p", { className: "ta-problem", role: "alert", hidden: true });
  const submit = element("button", { type: "submit", className: "ta-primary" }, t("Foundry.Connect.connect"));
  const form = element(
    "form",
    { className: "ta-stack" },
    element("label", { className: "ta-field" }, element("span", {}, t("Foundry.Connect.link")), input),
    element("p", { className: "ta-muted" }, t("Foundry.Connect.hint")),
    problem,
    element("div", { className: "ta-row" }, submit, ...(session.client ? [forgetButton(session)] : [])),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = problem.hidden = true;
    try {
      await adoptLink(session, await checkLink(input.value));
      opened?.close();
      session.notify("info", t("Foundry.Connect.done"));
    } catch (error) {
      problem.textContent = messageOf(error);
      submit.disabled = problem.hidden = false;
    }
  });
  return form;
}

/** @param {Session} session */
function forgetButton(session) {
  const onclick = async () => {
    const sure = await foundry.applications.api.DialogV2.confirm({
      window: { title: "TENAGAIN.Foundry.Connect.disconnect" },
      content: `<p>${t("Foundry.Connect.disconnectWarning")}</p>`,
    });
    if (!sure) return;
    await adoptLink(session, null);
    opened?.close();
  };
  return element(
    "button",
    { type: "button", className: "ta-quiet", onclick },
    t("Foundry.Connect.disconnect"),
  );
}
