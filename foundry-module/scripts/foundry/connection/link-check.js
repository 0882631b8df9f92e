/** Tries a pasted link before the world takes it, so that a slip costs nothing. */

import { LinkError, parseTableLink, TableClient, websocketTransport } from "../../client/index.js";
import { createContext, describeStatus } from "../../ui/index.js";
import { localize, notify, t } from "../text.js";
import { openWindow } from "../windows.js";

/**
 * @param {string} text
 * @returns {Promise<import("./route.js").Link>} Rejects with the cause and the fix.
 */
export async function checkLink(text) {
  const link = parse(text);
  if (!link.key) throw new Error(t("Foundry.Connect.noKey"));
  const client = new TableClient({ transport: websocketTransport(link.socketUrl), hello: { key: link.key } });
  try {
    const status = await firstOutcome(client);
    if (status.state === "connected" && client.isGm) return link;
    if (status.state === "connected") throw new Error(t("Foundry.Connect.playerKey"));
    const context = createContext({ client, localize, host: { openWindow, notify } });
    const { label, fix } = describeStatus(context, status);
    const advice =
      status.state === "offline" && !window.isSecureContext ? t("Foundry.Connect.plainHttp") : "";
    throw new Error(`${label}. ${fix} ${advice}`.trim());
  } finally {
    client.stop();
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return parseTableLink(text, location.protocol);
  } catch (error) {
    throw error instanceof LinkError ? new Error(t(`Status.${error.reason}`)) : error;
  }
}

/**
 * @param {TableClient} client
 * @returns {Promise<TableClient["status"]>}
 */
function firstOutcome(client) {
  return new Promise((resolve) => {
    client.on("status", (status) => status.state !== "connecting" && resolve(status));
    client.start();
  });
}
