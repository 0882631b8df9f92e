import { cleanHTML, element, icon } from "../core/html.js";
import { ApplicationV2 } from "./application.js";
import { FormDataExtended } from "./form-data.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog" };

  static wait({ rejectClose = false, render, close, ...options }) {
    return new Promise((resolve, reject) => {
      if (!options.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
      const dialog = new this({ ...options, submit: resolve });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(close?.(event, dialog) ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, ...options }) {
    const buttons = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons });
  }

  static prompt({ ok, buttons = [], ...options }) {
    const first = { action: "ok", label: "Confirm", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...options, buttons: [first, ...buttons] });
  }

  static input({ ok, ...options }) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...options, ok: { callback, ...ok } });
  }

  /** An element given as content is turned into text too, so its listeners are lost, as in Foundry. */
  async _renderHTML() {
    const { content = "", buttons } = this.options;
    if (typeof content !== "string" && (content.localName !== "div" || content.attributes.length)) {
      throw new Error("config.content must be a <div> element with no attributes");
    }
    const html = typeof content === "string" ? cleanHTML(content) : content.innerHTML;
    const button = ({ action, label, icon: glyph, default: autofocus }) =>
      element("button", { "data-action": action, autofocus }, glyph && icon(glyph), game.i18n.localize(label));
    return element(
      "form.dialog-form.standard-form",
      { onsubmit: (event) => this.#submit(event) },
      element("div.dialog-content.standard-form", { html }),
      element("footer.form-footer", {}, buttons.map(button)),
    );
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      this.close();
    });
  }

  async #submit(event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === event.submitter.dataset.action);
    const result = (await button?.callback?.(event, event.submitter, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    await this.close();
  }
}
