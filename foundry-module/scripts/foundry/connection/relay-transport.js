/** The player's end of the relay: a transport whose frames travel over Foundry's socket. */

import { randomToken } from "../../client/index.js";
import { listenToGms, postToGms } from "./channel.js";

/** @typedef {import("./route.js").Transport} Transport */
/** @typedef {import("./channel.js").Message} Message */

const PING_MS = 8000;

/** @type {Transport} */
export function relayTransport(events) {
  const line = new RelayLine(events);
  line.start();
  return line;
}

class RelayLine {
  #id = randomToken();
  /** @type {unknown} The GM's tab that answered first. */
  #host;
  #knocked = false;
  #heard = false;
  #closed = false;
  /** @type {(() => void)[]} */
  #cleanups = [];
  #events;

  /** @param {Parameters<Transport>[0]} events */
  constructor(events) {
    this.#events = events;
  }

  start() {
    if (!game.users.activeGM) return this.#fail("noGm");
    const pinger = setInterval(() => this.#ping(), PING_MS);
    const hook = Hooks.on("userConnected", () => {
      if (!game.users.activeGM) this.#fail("noGm");
    });
    this.#cleanups = [
      () => clearInterval(pinger),
      () => Hooks.off("userConnected", hook),
      listenToGms("down", (message) => this.#receive(message)),
      listenToGms("hosting", ({ host }) => {
        if (host !== this.#host) this.#fail("gmOffline");
      }),
    ];
    this.#events.open();
  }

  /**
   * The first frame is the hello. The GM's browser makes its own, so any key stays here.
   * @param {string} text
   */
  send(text) {
    if (this.#knocked) return postToGms("up", { line: this.#id, host: this.#host, text });
    this.#knocked = true;
    const { protocol, since } = JSON.parse(text);
    postToGms("knock", { line: this.#id, protocol, since });
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    for (const cleanup of this.#cleanups) cleanup();
    if (this.#knocked) postToGms("hangUp", { line: this.#id });
  }

  /** @param {Message} message */
  #receive({ line, host, text, closed }) {
    if (line !== this.#id) return;
    this.#host ??= host;
    if (host !== this.#host) return;
    this.#heard = true;
    if (typeof closed === "string") this.#fail(closed);
    else if (typeof text === "string") this.#events.message(text);
  }

  /** Foundry says nothing when one of a GM's several tabs goes away. */
  #ping() {
    if (!this.#heard) return this.#fail("gmOffline");
    this.#heard = false;
    postToGms("up", { line: this.#id, host: this.#host });
  }

  /** @param {string} reason */
  #fail(reason) {
    if (this.#closed) return;
    this.close();
    this.#events.close(reason);
  }
}
