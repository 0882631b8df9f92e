import { cleanHTML, element } from "../core/html.js";
import { strict } from "../core/strict.js";
import { escapeHTML } from "../core/utils.js";

const LIFETIME_MS = 5000;
const rows = new Map();
let lastId = 0;

/** A message is HTML. `escape` covers only the values given in `format`. */
function notify(message, type = "info", { localize, permanent, format, escape: escapes = true } = {}) {
  const safe = ([key, value]) => [key, escapes ? escapeHTML(value) : value];
  let html = message instanceof Error ? message.message : String(message);
  if (format) html = game.i18n.format(html, Object.fromEntries(Object.entries(format).map(safe)));
  else if (localize) html = game.i18n.localize(html);
  const id = ++lastId;
  const remove = () => notifications.remove(id);
  const row = element(`li.notification.${type}`, { html: cleanHTML(html), onclick: remove });
  rows.set(id, document.getElementById("notifications").appendChild(row));
  standin.notified.push({ type, message: row.textContent });
  if (!permanent) setTimeout(remove, LIFETIME_MS);
  return { id, type, message: html, remove };
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  success: (message, options) => notify(message, "success", options),
  has: (which) => rows.has(which.id ?? which),
  remove(which) {
    rows.get(which.id ?? which)?.remove();
    rows.delete(which.id ?? which);
  },
  clear() {
    for (const id of rows.keys()) notifications.remove(id);
  },
});
