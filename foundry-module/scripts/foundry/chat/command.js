/** `/ta dex + firearms 9again` in the chat box. */

import { openRoll, roll } from "../actions.js";

const COMMAND = /^\/ta(?:\s+(.*))?$/is;

/** @param {import("../session.js").Session} session */
export function registerChatCommand(session) {
  Hooks.on("chatMessage", (_log, typed) => {
    const match = COMMAND.exec(plainText(typed).trim());
    if (!match) return true;
    (match[1] ? roll(session, match[1]) : openRoll(session)).catch(session.report);
    return false;
  });
}

/**
 * v14's chat box gives HTML. Macros, and v13, give plain text, in which `<` is only a character.
 * @param {string} typed
 */
function plainText(typed) {
  if (!/^\s*<p[\s>]/i.test(typed)) return typed;
  const spaced = typed.replace(/<br\s*\/?>|<\/p>/gi, " $&");
  return (new DOMParser().parseFromString(spaced, "text/html").body.textContent ?? "").replaceAll(
    "\u00a0",
    " ",
  );
}
