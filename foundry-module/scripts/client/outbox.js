import { Emitter } from "./emitter.js";
import { BridgeError, offline } from "./errors.js";
import { randomToken, utf8 } from "./hash.js";

/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} Request
 * @property {string} text
 * @property {boolean} isQuery
 * @property {boolean} isPerishable It is given up when the connection is lost.
 * @property {any} [intent] The command, unless a program chose its id and so answers for it.
 * @property {boolean} inFlight
 * @property {boolean} [wasSent]
 * @property {boolean} [isOverdue] The bridge is there, but slow to answer it: its database is locked, say.
 * @property {ReturnType<typeof setTimeout>} [timer]
 * @property {number} retries
 * @property {{resolve(frame: any): void, reject(error: BridgeError): void}[]} askers Several, if they chose one id.
 *
 * @typedef {{id: string, command: any, wasSent: boolean}} Waiting One that was sent may have arrived.
 */

const FRAME_BYTES_MAX = 256 * 1024;
const RETRIED = ["unavailable", "rate_limited"];
const QUERY_RETRIES_MAX = 4;
const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 5_000;
const OVERDUE_MS = 4_000;

/** One lone surrogate would make the bridge refuse the whole frame. @param {object} frame */
export function encodeFrame(frame) {
  return JSON.stringify(frame, (_, value) => {
    if (typeof value === "string") return value.toWellFormed();
    if (!value || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toWellFormed(), item]));
  });
}

/**
 * What has been asked and not yet answered. A command is sent until it is, always with its first id.
 * @extends {Emitter<{change: []}>} When `waiting` or `restSeconds` may have changed.
 */
export class Outbox extends Emitter {
  /** @type {Map<string, Request>} */
  #requests = new Map();
  #connection;
  /** For about how long the bridge holds back all that this user sends, after long work of theirs. */
  restSeconds = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
  }

  /** @returns {Waiting[]} The user's commands that wait for the connection, or long for their answer. */
  get waiting() {
    const isHeldUp = this.restSeconds > 0 || !this.#connection.connected;
    return [...this.#requests].flatMap(([id, { intent, isOverdue, wasSent = false }]) =>
      intent && (isOverdue || isHeldUp) ? [{ id, command: intent, wasSent }] : [],
    );
  }

  /** @param {number} seconds */
  rest(seconds) {
    this.restSeconds = seconds;
    this.emit("change");
  }

  /** Takes back a command that has never left. @param {string} id */
  withdraw(id) {
    const request = this.#requests.get(id);
    if (!request || request.wasSent) return;
    this.#requests.delete(id);
    for (const { reject } of request.askers) reject(new BridgeError("withdrawn", "It was withdrawn."));
    this.emit("change");
  }

  get awaitsAnswer() {
    return [...this.#requests.values()].some((request) => request.inFlight);
  }

  /**
   * @param {{type: string, id?: string}} command
   * @param {boolean} isQuery
   * @returns {Promise<any>} The `ok` frame.
   */
  add(command, isQuery, isPerishable = isQuery) {
    return new Promise((resolve, reject) => {
      const id = command.id ?? randomToken(12);
      const text = encodeFrame({ ...command, id });
      // The bridge would close the connection, and we would send it again for ever.
      if (utf8(text).length > FRAME_BYTES_MAX) {
        throw new BridgeError("invalid", "That is over 256 KiB, the most that the bridge takes at once.");
      }
      const intent = isQuery || command.id ? undefined : command;
      // Someone who sees nothing happen tries again, and means it once.
      if (intent && this.waiting.some((other) => encodeFrame(other.command) === encodeFrame(intent))) {
        throw new BridgeError("waiting", "The same command is already waiting.");
      }
      /** @type {Request} */
      const request = this.#requests.get(id) ?? {
        text,
        isQuery,
        intent,
        isPerishable,
        inFlight: false,
        retries: 0,
        askers: [],
      };
      request.askers.push({ resolve, reject });
      this.#requests.set(id, request);
      this.#send(id);
      if (!request.inFlight || this.restSeconds) this.emit("change");
    });
  }

  /** @param {string} id */
  isCommand(id) {
    return this.#requests.get(id)?.isQuery === false;
  }

  /** @param {{type: string, id: string | null, code: string, message: string}} frame An `ok` or `error`. */
  settle(frame) {
    // An unreadable frame's error has no id, but answers come in order.
    const id = frame.id ?? [...this.#requests].find(([, request]) => request.inFlight)?.[0] ?? "";
    const request = this.#requests.get(id);
    if (!request) return;
    request.inFlight = false;
    if (RETRIED.includes(frame.code) && !(request.isQuery && request.retries >= QUERY_RETRIES_MAX)) {
      setTimeout(() => this.#send(id), Math.min(FIRST_DELAY_MS * 2 ** request.retries++, LONGEST_DELAY_MS));
      return;
    }
    this.#requests.delete(id);
    clearTimeout(request.timer);
    for (const { resolve, reject } of request.askers) {
      if (frame.type === "ok") resolve(frame);
      else reject(new BridgeError(frame.code, frame.message));
    }
    if (request.isOverdue) this.emit("change");
  }

  resume() {
    for (const id of this.#requests.keys()) this.#send(id);
    this.emit("change");
  }

  /** @param {boolean} forGood Commands are given up too, and not only queries. */
  interrupt(forGood) {
    this.restSeconds = 0;
    for (const [id, request] of this.#requests) {
      request.inFlight = false;
      if (!forGood && !request.isPerishable) continue;
      this.#requests.delete(id);
      clearTimeout(request.timer);
      for (const { reject } of request.askers) reject(offline());
    }
    this.emit("change");
  }

  /** @param {string} id */
  #send(id) {
    const request = this.#requests.get(id);
    const isOpen = request?.isQuery ? this.#connection.hasGreeted : this.#connection.connected;
    if (!request || request.inFlight || !isOpen) return;
    request.inFlight = true;
    request.wasSent = true;
    this.#connection.send(request.text);
    if (!request.intent) return;
    request.timer ??= setTimeout(() => {
      request.isOverdue = true;
      this.emit("change");
    }, OVERDUE_MS);
  }
}
