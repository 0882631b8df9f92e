/** Words for the user. */

/**
 * @param {string} key A whole key, such as "TENAGAIN.Card.undo".
 * @param {Record<string, unknown>} [values]
 */
export function localize(key, values) {
  return values
    ? game.i18n.format(key, /** @type {Record<string, string>} */ (values))
    : game.i18n.localize(key);
}

/**
 * @param {string} key Without the "TENAGAIN." prefix.
 * @param {Record<string, unknown>} [values]
 */
export function t(key, values) {
  return localize(`TENAGAIN.${key}`, values);
}

/**
 * Foundry shows a notification as HTML, and ours may hold a name that a player chose.
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function report(error) {
  notify("warn", messageOf(error));
}
