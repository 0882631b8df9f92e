/** Decides how this browser reaches the world's table. */

import { parseTableLink, randomToken, sha256Hex, websocketTransport } from "../../client/index.js";
import { ownLink, setOwnLink, setWorldAddress, worldAddress } from "../settings.js";
import { listenToGms } from "./channel.js";
import { playerTransport } from "./player-transport.js";
import { RelayHost } from "./relay-host.js";
import { relayTransport } from "./relay-transport.js";
import { ensureSeat } from "./seats.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("../../client/link.js").TableLink} Link */
/** @typedef {import("../../client/transport.js").Transport} Transport */

const OWN_MADE = "browser-";
const RETRY_MS = 1000;

/**
 * Connects now, and whenever a chance to comes up.
 * @param {Session} session
 */
export function startConnecting(session) {
  const host = new RelayHost(session);
  const retry = () => session.online || session.client?.retry();
  // An open line hears the same news, and must close first.
  listenToGms("hosting", () => setTimeout(retry));
  session.serve("key", (hash, sender) => acceptKey(session, hash, sender));
  session.on("entry", (entry) => entry.kind === "key.rotate" && session.isWriter && host.announce());
  session.on("key", (key) => session.tableLink && adoptLink(session, { ...session.tableLink, key }));
  session.on("status", () => {
    // Foundry vouches for a player, so their next attempt gets a new key accepted, or learns why not.
    if (!session.tableLink && session.client?.status.reason === "unauthorized") setTimeout(retry, RETRY_MS);
  });
  return chooseRoute(session);
}

/** @param {Session} session */
export async function chooseRoute(session) {
  const table = tableOf(worldAddress());
  const own = readLink(ownLink());
  const shared = readLink(worldAddress());
  if (!table) return session.disconnect();
  if (game.user.isGM && own?.table === table && own.key && !isOwnMade(own)) {
    const hello = { key: own.key, client: "foundry" };
    return session.connect(table, "direct", { transport: websocketTransport(own.socketUrl), hello }, own);
  }
  if (game.user.isGM || !shared || shared.loopback) {
    return session.connect(table, "relay", { transport: relayTransport, hello: { key: "" } });
  }
  const key = own?.address === shared.address && isOwnMade(own) ? own.key : await makeKey(shared.address);
  const transport = playerTransport(shared.socketUrl, {
    register: () => session.askWriter("key", sha256Hex(key)).catch(() => false),
    onRoute: (route) => {
      session.route = route;
    },
  });
  session.connect(table, "direct", { transport, hello: { key, foundry_user: game.user.id } });
}

/**
 * Makes this the world's table. Everyone's browser follows.
 * @param {Session} session
 * @param {Link | null} link Null to have no table.
 */
export async function adoptLink(session, link) {
  const address = link?.address ?? "";
  await setOwnLink(link ? `${address}#${link.key}` : "");
  if (address === worldAddress()) await chooseRoute(session);
  else await setWorldAddress(address);
}

/**
 * A player who was promoted still has the key of a player's seat.
 * @param {Link} link
 */
function isOwnMade(link) {
  return link.key.startsWith(OWN_MADE);
}

/** @param {string} address */
async function makeKey(address) {
  const key = OWN_MADE + randomToken(32);
  await setOwnLink(`${address}#${key}`);
  return key;
}

/**
 * @param {Session} session
 * @param {string} key_hash
 * @param {User.Stored} sender
 */
async function acceptKey(session, key_hash, sender) {
  const seat = await ensureSeat(session, sender);
  if (seat.revoked || sender.isGM) throw new Error(session.t("Foundry.notAllowed"));
  await session.send({ type: "key.register", user: seat.id, key_hash });
  return true;
}

/**
 * Null also for an address that this page may not open, such as plain http from https.
 * @param {string} text
 */
function readLink(text) {
  try {
    return parseTableLink(text, location.protocol);
  } catch {
    return null;
  }
}

/** @param {string} address */
function tableOf(address) {
  return address.split("/t/").at(-1) ?? "";
}
