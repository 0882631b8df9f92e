/** A player's way to a bridge with a public address: straight there if it answers, or else by the relay. */

import { websocketTransport } from "../../client/index.js";
import { relayTransport } from "./relay-transport.js";

/** @typedef {import("./route.js").Transport} Transport */
/** @typedef {Parameters<Transport>[0]} Events */

const OPEN_MS = 3000;

/**
 * @param {string} socketUrl
 * @param {object} options
 * @param {() => Promise<boolean>} options.register Asks a GM's browser to have this browser's key accepted.
 * @param {(route: "direct" | "relay") => void} options.onRoute
 * @returns {Transport}
 */
export function playerTransport(socketUrl, { register, onRoute }) {
  return (events) => {
    /** @type {ReturnType<Transport> | undefined} */
    let current;
    let greeted = false;
    let closed = false;

    /** @param {string} hello */
    const direct = (hello) =>
      new Promise((resolve) => {
        if (closed) return resolve("silent");
        onRoute("direct");
        current = tryDirect(socketUrl, hello, events, resolve);
      });

    /** @param {string} hello */
    async function connect(hello) {
      let outcome = await direct(hello);
      if (outcome === "unknownKey" && (await register())) outcome = await direct(hello);
      if (outcome === "welcome" || closed) return;
      onRoute("relay");
      current = relayTransport({ ...events, open: () => queueMicrotask(() => current?.send(hello)) });
    }

    events.open();
    return {
      send(text) {
        if (greeted) return current?.send(text);
        greeted = true;
        connect(text);
      },
      close() {
        closed = true;
        current?.close();
      },
    };
  };
}

/**
 * Passes the connection's events on only once the bridge has welcomed it.
 * @param {string} socketUrl
 * @param {string} hello
 * @param {Events} events
 * @param {(outcome: "welcome" | "unknownKey" | "silent") => void} settle
 */
function tryDirect(socketUrl, hello, events, settle) {
  let welcomed = false;
  let abandoned = false;
  /** @param {"unknownKey" | "silent"} outcome */
  const giveUp = (outcome) => {
    abandoned = true;
    clearTimeout(timer);
    socket.close();
    settle(outcome);
  };
  const timer = setTimeout(() => giveUp("silent"), OPEN_MS);
  const socket = websocketTransport(socketUrl)({
    open() {
      clearTimeout(timer);
      socket.send(hello);
    },
    message(text) {
      if (abandoned) return;
      if (!welcomed) {
        const frame = JSON.parse(text);
        if (frame.type !== "welcome") return giveUp(frame.code === "unauthorized" ? "unknownKey" : "silent");
        welcomed = true;
        settle("welcome");
      }
      events.message(text);
    },
    close: (reason) => (welcomed ? events.close(reason) : queueMicrotask(() => giveUp("silent"))),
  });
  return socket;
}
