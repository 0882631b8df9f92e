/**
 * @typedef {object} TableLink
 * @property {string} table
 * @property {string} key Empty if the text had none.
 * @property {string} address The browser table, without the key.
 * @property {string} socketUrl
 * @property {boolean} loopback Only this computer can reach it.
 */

const SCHEME = /^[a-z][a-z0-9+.-]*:\/\//i;
const TABLE_PATH = /^(.*\/t\/([^/]+))(?:\/ws)?\/?$/;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

export class LinkError extends Error {
  /** @param {"badLink" | "insecure"} reason */
  constructor(reason) {
    super(reason === "badLink" ? "That is not a table link." : "An https page needs an https table link.");
    this.name = "LinkError";
    this.reason = reason;
  }
}

/**
 * Reads a table link as people paste it. A typed scheme is kept. With none, a remote host follows the page.
 * @param {string} text
 * @param {string} pageProtocol
 * @returns {TableLink}
 */
export function parseTableLink(text, pageProtocol) {
  const typed = text.trim().replace(/^[<"'“]+|[>"'”]+$/g, "");
  const hasScheme = SCHEME.test(typed);
  const url = readUrl(hasScheme ? typed : `${pageProtocol === "https:" ? "https" : "http"}://${typed}`);
  const path = TABLE_PATH.exec(url.pathname);
  if (!path || !/^(http|ws)s?:$/.test(url.protocol)) throw new LinkError("badLink");
  const loopback = LOOPBACK.test(url.hostname);
  const secure = ["https:", "wss:"].includes(url.protocol) && (hasScheme || !loopback);
  if (pageProtocol === "https:" && !secure && !loopback) throw new LinkError("insecure");
  const place = `${secure ? "s" : ""}://${url.host}${path[1]}`;
  return {
    table: path[2],
    key: url.hash.slice(1),
    address: `http${place}`,
    socketUrl: `ws${place}/ws`,
    loopback,
  };
}

/** @param {string} text */
function readUrl(text) {
  try {
    return new URL(text);
  } catch {
    throw new LinkError("badLink");
  }
}
