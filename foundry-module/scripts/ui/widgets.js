import { h } from "./dom.js";

/**
 * @import { Content, Props } from "./dom.js"
 * @import { View } from "./view.js"
 */

/** @param {string} label @param {(event: any) => unknown} onclick @param {Props & {look?: string}} [props] */
export function button(label, onclick, { look, ...props } = {}) {
  return h(look ? `button.${look}` : "button", { type: "button", key: label, onclick, ...props }, label);
}

/** For what Undo cannot take back. @param {View} ui @param {string} key @param {string} label @param {() => unknown} act */
export function confirmButton(ui, key, label, act) {
  const confirm = ui.local(`confirm.${key}`, { armed: false });
  const onclick = () => {
    confirm.armed = !confirm.armed;
    return confirm.armed ? undefined : act();
  };
  const onblur = () => {
    confirm.armed = false;
  };
  const text = confirm.armed ? ui.t("Common.confirm", { action: label }) : label;
  return button(text, onclick, { key: label, look: confirm.armed ? "danger" : undefined, onblur });
}

/** @param {string} title @param {...Content} content */
export const section = (title, ...content) =>
  h("section.section", { key: title }, h("h3", null, title), content);

/** @param {string} text */
export const muted = (text) => h("p.muted", null, text);

/** @param {string} text */
export const problem = (text) => text && h("p.problem", { role: "alert" }, text);

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone) => h("span.badge", { "data-tone": tone }, text);

/**
 * @param {View} ui
 * @param {{key: string, title: string, open?: boolean}} heading
 * @param {() => Content} draw Called only while open.
 */
export function disclosure(ui, { key, title, open = false }, draw) {
  const fold = ui.local(`fold.${key}`, { open });
  const toggle = () => {
    fold.open = !fold.open;
  };
  return h(
    "div.fold",
    { key },
    button(title, toggle, { key: "title", look: "fold-title", "aria-expanded": fold.open }),
    fold.open && h("div.fold-body", null, draw()),
  );
}

/**
 * @template {string} Tab
 * @param {string} label
 * @param {{tab: Tab}} holder
 * @param {readonly Tab[]} names
 * @param {(name: Tab) => string} titleOf
 */
export function tabs(label, holder, names, titleOf) {
  const tab = (/** @type {Tab} */ name) =>
    button(titleOf(name), () => Object.assign(holder, { tab: name }), {
      key: name,
      "aria-pressed": holder.tab === name,
      "data-tab": name,
    });
  return h("div.tabs", { role: "group", "aria-label": label }, names.map(tab));
}

/** @param {[label: string, value: string | number][]} pairs */
export const figures = (pairs) =>
  h(
    "dl.figures",
    null,
    pairs.map(([label, value]) => h("div", { key: label }, h("dt", null, label), h("dd", null, value))),
  );

/** Text to be passed on, such as a link. @param {Pick<View, "t" | "local">} ui @param {string} label @param {string} text */
export function copyBox(ui, label, text) {
  const box = ui.local(`copy.${text}`, { copied: false });
  const copy = async (/** @type {any} */ event) => {
    const input = event.currentTarget.previousElementSibling;
    input.select();
    // Plain http pages have no navigator.clipboard.
    const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
    box.copied = await written.then(
      () => true,
      () => input.ownerDocument.execCommand("copy"),
    );
  };
  return h(
    "div.joined",
    null,
    h("input.code", { type: "text", readonly: true, value: text, "aria-label": label }),
    button(ui.t(box.copied ? "Common.copied" : "Common.copy"), copy, { key: "copy" }),
  );
}
