import { sha256Hex } from "../client/index.js";
import { h, render } from "./dom.js";

/**
 * @import { Request } from "../client/client.js"
 * @import { Catalogue, RulesResult } from "../client/protocol.js"
 * @import { Context, Words } from "./context.js"
 * @import { Content } from "./dom.js"
 */

/**
 * @typedef {(ui: View) => Content} Draw
 * @typedef {{result: any, error: string, stale: boolean}} Reply
 */

const TYPING_PAUSE_MS = 120;

/** One live element, and what its screen remembers between drawings. Drawing functions call it `ui`. */
export class View {
  /** Drawn again on every change to the table. Most cards are not, as there may be hundreds. */
  live = true;
  /** The seq of the card that it shows, if any. */
  card = 0;
  closed = false;
  /** Closes its window, if it has one. */
  close = () => {};
  /** @type {Map<string, any>} */
  #memory = new Map();
  #scheduled = false;
  #draw;

  /** @param {Context} ctx @param {Draw} draw @param {{tag?: string, className?: string}} [root] */
  constructor(ctx, draw, { tag = "div", className = "" } = {}) {
    this.ctx = ctx;
    this.client = ctx.client;
    this.#draw = draw;
    // The element keeps its view alive for as long as anyone holds the element.
    this.element = Object.assign(document.createElement(tag), { view: this, tabIndex: -1 });
    this.element.className = `tenagain ${className}`.trim();
    ctx.watch(this);
    this.redraw();
  }

  get state() {
    return this.client.state;
  }

  /** For screens behind `withRules`. */
  get rules() {
    return /** @type {RulesResult} */ (this.client.rules);
  }

  get catalogue() {
    return /** @type {Catalogue} */ (this.client.catalogue);
  }

  /** @param {string} key @param {Words} [data] */
  t(key, data) {
    return this.ctx.t(key, data);
  }

  /** @param {Request} command */
  act(command) {
    return this.ctx.act(command);
  }

  /** @template T @param {string} key @param {T} initial @returns {T} The same object at every drawing. */
  local(key, initial) {
    if (!this.#memory.has(key)) this.#memory.set(key, initial);
    return this.#memory.get(key);
  }

  /**
   * The latest answer to a query, which is asked again when it or the table changes.
   * @param {string} key
   * @param {Request | null} query
   * @returns {Reply}
   */
  ask(key, query) {
    const reply = this.local(`ask.${key}`, { asked: "", result: null, error: "", stale: false });
    const asked = JSON.stringify([query, this.client.seq, this.client.status.state]);
    if (asked === reply.asked) return reply;
    Object.assign(reply, query ? { asked, stale: true } : { asked, result: null, error: "", stale: false });
    const fetch = async () => {
      if (!query || reply.asked !== asked || this.closed) return;
      const answer = await this.client.query(query).then(
        (result) => ({ result, error: "" }),
        (error) => ({ result: null, error: this.ctx.explain(error) }),
      );
      if (reply.asked === asked) Object.assign(reply, answer, { stale: false });
      this.redraw();
    };
    setTimeout(fetch, TYPING_PAUSE_MS);
    return reply;
  }

  redraw = () => {
    if (this.closed) return;
    const { element } = this;
    const hadFocus = element.contains(element.ownerDocument.activeElement);
    render(element, this.#draw(this), this.redraw);
    // A button that did its job and went away would send a keyboard user back to the top of the page.
    if (hadFocus && element.ownerDocument.activeElement === element.ownerDocument.body) {
      element.focus({ preventScroll: true });
    }
  };

  redrawSoon() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.redraw();
    });
  }
}

/** @param {Draw} draw @returns {Draw} */
export const withRules = (draw) => (ui) =>
  ui.client.rules ? draw(ui) : h("p.muted", { role: "status" }, ui.t("Status.waiting"));

/**
 * @param {Context} ctx
 * @param {{name: string, subject?: string, title: string, width?: number}} window One per name and subject.
 * @param {Draw} draw
 */
export function openWindow(ctx, { name, subject, title, width = 440 }, draw) {
  const id = subject ? `${name}-${sha256Hex(subject).slice(0, 8)}` : name;
  ctx.windows.get(id)?.close();
  const view = new View(ctx, withRules(draw), { className: `ta-window ta-window-${name}` });
  const onClose = () => {
    view.closed = true;
    if (ctx.windows.get(id) === handle) ctx.windows.delete(id);
  };
  const handle = ctx.host.openWindow({
    id: `${id}-${++opened}`,
    title,
    element: view.element,
    width,
    onClose,
  });
  ctx.windows.set(id, handle);
  view.close = () => void handle.close();
  requestAnimationFrame(() =>
    /** @type {HTMLElement | null} */ (view.element.querySelector("[autofocus]"))?.focus(),
  );
  return view;
}

// A host may still be fading out the window that a new one replaces, so no id is used twice.
let opened = 0;
