import { Hooks } from "../core/hooks.js";
import { element } from "../core/html.js";
import { strictClass } from "../core/strict.js";
import { deepClone, mergeObject } from "../core/utils.js";
import { FormDataExtended } from "./form-data.js";
import { fillFrame, place, raise } from "./frame.js";

export const instances = new Map();
let lastId = 0;

function* lineage(type) {
  for (let each = type; ; each = Object.getPrototypeOf(each)) {
    yield each;
    if (each === ApplicationV2) return;
  }
}

function callHooks(app, prefix, ...args) {
  for (const type of lineage(app.constructor)) Hooks.callAll(prefix + type.name, app, ...args);
}

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", icon: "", controls: [], contentClasses: [] },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };
  #element = null;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    const layers = [...lineage(this.constructor)].reverse().filter((t) => Object.hasOwn(t, "DEFAULT_OPTIONS"));
    const all = [...layers.map((type) => deepClone(type.DEFAULT_OPTIONS)), options];
    const merged = all.reduce((sum, layer) => mergeObject(sum, layer), {});
    merged.classes = [...new Set(all.flatMap((layer) => layer.classes ?? []))];
    merged.id = merged.id.replace("{id}", ++lastId);
    this.options = Object.freeze(merged);
    this.position = { ...merged.position };
  }

  get id() {
    return this.options.id;
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#element?.isConnected ?? false;
  }
  get minimized() {
    return false;
  }
  get form() {
    return this.options.tag === "form" ? this.#element : (this.#element?.querySelector("form") ?? null);
  }
  get window() {
    const part = (name) => this.#element?.querySelector(`.window-${name}`);
    return { header: part("header"), title: part("title"), content: part("content") };
  }

  render(options = {}) {
    return this.#inTurn(() => this.#render(typeof options === "boolean" ? { force: options } : { ...options }));
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      instances.delete(this.id);
      this._onClose(options);
      callHooks(this, "close");
      this.dispatchEvent(new Event("close"));
      return this;
    });
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    if (this.#element && this.options.window.positioned) place(this.#element, this.position);
    return this.position;
  }
  bringToFront() {
    raise(this.#element);
  }
  async maximize() {}

  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    throw new Error(`${this.constructor.name} is not renderable: it lacks _renderHTML and _replaceHTML`);
  }
  _replaceHTML() {
    throw new Error(`${this.constructor.name} is not renderable: it lacks _replaceHTML`);
  }
  _insertElement(node) {
    const old = document.getElementById(node.id);
    if (old) old.replaceWith(node);
    else document.body.append(node);
  }
  _getHeaderControls() {
    return [...this.options.window.controls];
  }
  async _preClose() {}
  _onFirstRender() {}
  _onRender() {}
  _onClose() {}

  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #render(options) {
    options.isFirstRender = !this.#element;
    if (options.isFirstRender && !options.force) return this;
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    this.#element ??= this.#frame();
    this._replaceHTML(result, this.window.content ?? this.#element, options);
    if (this.window.title) this.window.title.textContent = options.window?.title ?? this.title;
    if (options.isFirstRender) {
      instances.set(this.id, this);
      this._insertElement(this.#element);
      await this._onFirstRender(context, options);
    }
    this.setPosition(options.position);
    if (options.force && this.options.window.frame) this.bringToFront();
    await this._onRender(context, options);
    callHooks(this, "render", this.#element, context, options);
    this.dispatchEvent(new Event("render"));
    return this;
  }

  #frame() {
    const { tag, classes, window, form } = this.options;
    const node = element([tag, ...classes].join("."), { id: this.id, onclick: (event) => this.#click(event) });
    if (tag === "form") node.addEventListener("submit", (event) => this.#submit(event));
    if (form.submitOnChange) node.addEventListener("change", (event) => this.#submit(event));
    if (window.frame) {
      const controls = this._getHeaderControls();
      callHooks(this, "getHeaderControls", controls);
      fillFrame(node, this, controls);
    }
    return node;
  }

  #click(event) {
    const target = event.target.closest("[data-action]");
    const action = this.options.actions[target?.dataset.action];
    (action?.handler ?? action)?.call(this, event, target);
  }

  async #submit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    await handler?.call(this, event, this.form, new FormDataExtended(this.form));
    if (closeOnSubmit) await this.close();
  }
}

strictClass(ApplicationV2);
