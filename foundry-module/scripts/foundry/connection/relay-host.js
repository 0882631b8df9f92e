/** The GM's end of the relay: one connection to the bridge, as that player, for each player's tab. */

import { randomToken, websocketTransport } from "../../client/index.js";
import { listen, post } from "./channel.js";
import { ensureSeat } from "./seats.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("./channel.js").Message} Message */
/**
 * @typedef {object} Line
 * @property {string} id Chosen by the player's tab.
 * @property {User.Stored} user
 * @property {number} heardAt
 * @property {{send(text: string): void, close(): void} | null} socket Null until the bridge has answered.
 */

const LINES_PER_USER = 8;
const LINE_ID_MAX = 64;
// A background tab's timers may run only once a minute.
const SILENCE_MS = 150_000;
// Their answers hold a key, which must not cross Foundry's socket.
const KEY_COMMANDS = new Set(["hello", "invite", "key.rotate"]);

export class RelayHost {
  /** @type {Set<Line>} */
  #lines = new Set();
  // Two tabs may both be the writer for a moment. A player keeps to the one that answered first.
  #host = randomToken();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    listen("knock", (message, sender) => this.#open(message, sender));
    listen("up", (message, sender) => this.#forward(message, sender));
    listen("hangUp", (message, sender) => this.#drop(this.#find(message, sender)));
    session.on("writer", (isWriter) => (isWriter ? this.announce() : this.#closeAll(() => true)));
    Hooks.on("userConnected", (user, connected) => {
      if (!connected) this.#closeAll((line) => line.user.id === user.id);
    });
    Hooks.on("updateUser", (user, changes) => {
      if ("role" in changes) this.#closeAll((line) => line.user.id === user.id);
    });
    setInterval(() => this.#closeAll((line) => Date.now() - line.heardAt > SILENCE_MS), SILENCE_MS);
  }

  /** Tells those who are waiting to knock now. */
  announce() {
    const everyone = game.users.map((user) => user.id);
    post("hosting", { host: this.#host }, everyone);
  }

  /**
   * @param {Message} message
   * @param {User.Stored} user
   */
  async #open(message, user) {
    const { line: id, since, protocol } = message;
    if (!this.#session.isWriter || typeof id !== "string" || id.length > LINE_ID_MAX) return;
    if (this.#find(message, user)) return;
    const theirs = [...this.#lines].filter((line) => line.user.id === user.id);
    if (theirs.length >= LINES_PER_USER) this.#close(theirs[0], "gmOffline");
    /** @type {Line} */
    const line = { id, user, heardAt: Date.now(), socket: null };
    this.#lines.add(line);
    try {
      const seat = await ensureSeat(this.#session, user);
      if (seat.revoked) this.#close(line, "revoked");
      else if (this.#lines.has(line)) this.#connect(line, { protocol, since, as: seat.id });
    } catch {
      this.#close(line, "gmOffline");
    }
  }

  /**
   * @param {Line} line
   * @param {Record<string, unknown>} hello
   */
  #connect(line, hello) {
    const { socketUrl, key } = /** @type {import("./route.js").Link} */ (this.#session.tableLink);
    line.socket = websocketTransport(socketUrl)({
      open: () => line.socket?.send(JSON.stringify({ ...hello, type: "hello", key })),
      message: (text) => this.#tell(line, { text }),
      close: () => this.#close(line, "gmOffline"),
    });
  }

  /**
   * A message without `text` only asks whether the line is still there.
   * @param {Message} message
   * @param {User.Stored} sender
   */
  #forward(message, sender) {
    const line = this.#find(message, sender);
    if (!line) return;
    if (message.host !== this.#host) return this.#drop(line);
    line.heardAt = Date.now();
    if (typeof message.text !== "string") return this.#tell(line, {});
    const command = parse(message.text);
    if (!KEY_COMMANDS.has(command?.type)) return line.socket?.send(JSON.stringify(command));
    const refusal = { type: "error", id: command.id ?? null, code: "forbidden" };
    this.#tell(line, { text: JSON.stringify({ ...refusal, message: this.#session.t("Foundry.noKeys") }) });
  }

  /**
   * @param {Message} message
   * @param {User.Stored} sender
   */
  #find(message, sender) {
    return [...this.#lines].find((line) => line.id === message.line && line.user.id === sender.id);
  }

  /**
   * @param {Line} line
   * @param {Message} message
   */
  #tell(line, message) {
    post("down", { ...message, line: line.id, host: this.#host }, [line.user.id]);
  }

  /** @param {(line: Line) => boolean} matches */
  #closeAll(matches) {
    for (const line of [...this.#lines].filter(matches)) this.#close(line, "gmOffline");
  }

  /**
   * @param {Line} line
   * @param {string} reason
   */
  #close(line, reason) {
    if (this.#lines.has(line)) this.#tell(line, { closed: reason });
    this.#drop(line);
  }

  /** @param {Line | undefined} line */
  #drop(line) {
    if (line && this.#lines.delete(line)) line.socket?.close();
  }
}

/**
 * What was checked is what is sent on. Text that is not JSON becomes null, which the bridge refuses.
 * @param {string} text
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
