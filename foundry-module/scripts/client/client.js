import { Connection } from "./connection.js";
import { Countdowns } from "./countdowns.js";
import { Emitter } from "./emitter.js";
import { EntryStore } from "./entries.js";
import { BridgeError, offline } from "./errors.js";
import { encodeFrame, Outbox } from "./outbox.js";
import { emptyState, fold } from "./state.js";

/**
 * @import { Status } from "./connection.js"
 * @import { Catalogue, Changed, Commands, EntryView, RulesResult, Welcome, You } from "./protocol.js"
 * @import { Transport } from "./transport.js"
 */

/**
 * @typedef {{[Type in keyof Commands]: {type: Type, id?: string} & Commands[Type]}[keyof Commands]} Request
 * @typedef {{key: string, as?: string, foundry_user?: string, client?: string, packed?: boolean}} Greeting
 * @typedef {{transport: Transport, hello: Greeting}} Route
 * @typedef {{online: string[], writer: boolean}} Attendance
 * @typedef {{
 *   status: [status: Status],
 *   welcome: [],
 *   rules: [],
 *   presence: [presence: Attendance],
 *   state: [changed: Changed | null, entry: EntryView | null],
 *   entry: [entry: EntryView, how: {live: boolean, mine: boolean}],
 *   key: [key: string],
 *   notice: [message: string],
 *   frame: [frame: any],
 * }} Events "key": this user's own key was replaced, and the new one must be kept.
 */

const PROTOCOL = 1;
const REPLAY_MAX = 500;

/**
 * One user's seat at one table.
 * @extends {Emitter<Events>}
 */
export class TableClient extends Emitter {
  state = emptyState();
  /** The entry that `state` is up to. */
  seq = 0;
  version = "";
  /** @type {You | null} */
  you = null;
  /** @type {Attendance} */
  presence = { online: [], writer: false };
  /** @type {RulesResult | null} */
  rules = null;
  /** @type {Catalogue | null} */
  catalogue = null;
  /** Who sees this user's rolls, unless a command says. @type {() => Commands["roll"]["visibility"]} */
  seenBy = () => undefined;
  countdowns = new Countdowns();
  entries = new EntryStore((before, limit) => this.#ask({ type: "log", before, limit }));
  /** The last entry that arrived. It trails `seq` during a replay. @type {number | undefined} */
  #since;
  /** The rules were asked for behind this connection's hello. */
  #hasAskedAhead = false;
  #hello;
  #connection;
  outbox;

  /**
   * @param {Route & {since?: number, asksAhead?: boolean}} options `asksAhead`: for the rules and the latest
   *   entries, without waiting for the first welcome. It spares a slow line one round trip.
   */
  constructor({ transport, hello, since, asksAhead = false }) {
    super();
    this.#hello = hello;
    this.#since = since;
    this.#connection = new Connection(transport, {
      greeting: () => encodeFrame({ type: "hello", protocol: PROTOCOL, ...this.#hello, since: this.#since }),
      greeted: () => asksAhead && this.#askAhead(),
      frame: (frame) => this.#receive(frame),
      status: (status) => this.#interrupted(status),
    });
    this.outbox = new Outbox(this.#connection);
  }

  get status() {
    return this.#connection.status;
  }

  get isGm() {
    return this.you?.role === "gm";
  }

  start() {
    if (this.status.state === "idle") this.#connection.open();
  }

  retry() {
    if (!this.#connection.connected) this.#connection.open();
  }

  stop() {
    this.#connection.close();
  }

  /** The same seat by another route. @param {Route} route */
  reconfigure({ transport, hello }) {
    this.#connection.transport = transport;
    this.#hello = hello;
    this.#connection.open();
  }

  /** @returns {Promise<void>} Settles once connected, with the rules at hand. */
  ready() {
    return new Promise((resolve) => {
      const check = () => {
        if (!this.#connection.connected || !this.rules) return;
        for (const stop of stops) stop();
        resolve();
      };
      const stops = [this.on("rules", check), this.on("welcome", check)];
      check();
    });
  }

  /** Only GMs and owners are sent a whole sheet. @param {string | null | undefined} actor */
  owns(actor) {
    return this.isGm || (actor != null && this.state.actors[actor]?.shape === "actor");
  }

  /** Waits out a lost connection. @param {Request} command @returns {Promise<EntryView>} */
  send(command) {
    const hopeless = this.status.state === "refused" || this.status.state === "idle";
    return hopeless ? Promise.reject(offline()) : this.outbox.add(this.#asChosen(command), false);
  }

  /** Here, so that no button can forget it. @param {Request} command @returns {Request} */
  #asChosen(command) {
    const isUnsaid = !("visibility" in command && command.visibility);
    const visibility = isUnsaid && this.rules?.senders_rolls.includes(command.type) && this.seenBy();
    return visibility ? /** @type {Request} */ ({ ...command, visibility }) : command;
  }

  /**
   * For a command that follows from the state as it is now, and would be out of date if sent again later.
   * If the connection is lost it rejects, and the next welcome shows whether it was carried out.
   * @param {Request} command
   * @returns {Promise<EntryView>}
   */
  async attempt(command) {
    if (!this.#connection.connected) throw offline();
    return this.outbox.add(command, false, true);
  }

  /** @param {Request} query @returns {Promise<any>} Its result. */
  async query(query) {
    if (!this.#connection.connected) throw offline();
    return this.#ask(query);
  }

  /** @param {Request} query @returns {Promise<any>} Its result. */
  async #ask(query) {
    if (!this.#connection.hasGreeted) throw offline();
    return (await this.outbox.add(query, true)).result;
  }

  #askAhead() {
    // An attempt that failed as the one before it did has changed no status, so its queries still wait.
    this.outbox.interrupt(false);
    this.#hasAskedAhead = !this.you;
    if (!this.#hasAskedAhead) return;
    this.#describe();
    // If it fails, whoever shows entries asks again.
    this.entries.older().catch(() => {});
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.type === "welcome") this.#welcome(frame);
    if (frame.type === "notice") this.emit("notice", frame.message);
    if (frame.type === "resting") this.outbox.rest(frame.seconds);
    if (frame.type === "presence") this.#attend({ online: frame.online, writer: frame.writer });
    if (frame.type === "entry" || (frame.type === "ok" && this.outbox.isCommand(frame.id)))
      this.#enter(frame);
    if (frame.type === "ok" || frame.type === "error") this.outbox.settle(frame);
    if (this.outbox.awaitsAnswer) this.#connection.expectAnswer();
    this.emit("frame", frame);
  }

  /** @param {Welcome} welcome */
  #welcome({ seq, you, version, state, at, waited, since = seq - REPLAY_MAX }) {
    // A restored backup uses the same numbers for other entries, and another user sees other ones.
    const stale = seq < (this.#since ?? 0) || (this.you !== null && this.you.user !== you.user);
    if (stale || this.#since === undefined) this.#since = seq;
    if (since > this.#since) this.entries.restartAt(seq + 1, false);
    else if (stale || !this.you) this.entries.restartAt(this.#since + 1, stale);
    this.seq = seq;
    this.you = you;
    this.version = version;
    this.state = fold(emptyState(), state);
    this.countdowns.welcome({ at, waited, state });
    this.outbox.resume();
    if (!this.#hasAskedAhead) this.#describe();
    // If the connection is lost again, so is the answer, and the next welcome asks anew.
    this.entries.forgetIfReplaced().catch(() => {});
    this.emit("status", this.status);
    this.emit("welcome");
    this.emit("state", null, null);
  }

  /** @param {EntryView} frame */
  #enter({ changed, id, ...shown }) {
    const live = shown.seq > this.seq;
    const key = shown.result?.shape === "key" ? shown.result.key : null;
    /** A key is for the one who asked, and must not end up in a saved log. @type {EntryView} */
    const entry = { ...shown, type: "entry", ...(key && { result: { ...shown.result, key: null } }) };
    this.#since = Math.max(this.#since ?? 0, entry.seq);
    if (live) {
      this.seq = entry.seq;
      this.state = fold(this.state, changed ?? {});
      this.countdowns.enter({ at: entry.at, changed });
    }
    if (key && entry.result.user === this.you?.user && !this.#hello.as) {
      this.#hello = { ...this.#hello, key };
      this.emit("key", key);
      // The bridge is about to close this connection, which the old key opened.
      queueMicrotask(() => this.#connection.open());
    }
    const isNew = this.entries.add(entry);
    // A player's settings leave out the house rules, so a new item changes nothing in them.
    const setsRules = (entry.kind === "undo" ? entry.result?.kind : entry.kind) === "table.set";
    if (live && (setsRules || changed?.table?.settings)) this.#describe();
    if (live) this.emit("state", changed ?? {}, entry);
    if (isNew) this.emit("entry", entry, { live, mine: shown.type === "ok" });
  }

  async #describe() {
    try {
      const asked = [this.#ask({ type: "rules.get" }), this.#ask({ type: "catalogue" })];
      [this.rules, this.catalogue] = await Promise.all(asked);
      this.emit("rules");
    } catch (error) {
      // After a lost connection the next welcome asks again.
      if (!(error instanceof BridgeError)) throw error;
      if (error.code !== "offline") setTimeout(() => this.#describe(), 5_000);
    }
  }

  /** @param {Attendance} presence */
  #attend(presence) {
    this.presence = presence;
    this.emit("presence", presence);
  }

  /** @param {Status} status */
  #interrupted(status) {
    this.outbox.interrupt(status.state === "idle" || status.state === "refused");
    if (this.presence.online.length || this.presence.writer) this.#attend({ online: [], writer: false });
    this.emit("status", status);
  }
}
