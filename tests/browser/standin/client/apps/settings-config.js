import { element, icon } from "../core/html.js";
import { ApplicationV2 } from "./application.js";

const say = (key) => game.i18n.localize(key ?? "");

function group({ name, hint }, field) {
  const label = element("label", { for: field.id || null }, say(name));
  return element("div.form-group", {}, label, element("div.form-fields", {}, field), element("p.hint", {}, say(hint)));
}

function menuButton({ key, label, icon: glyph, type }) {
  const attributes = { type: "button", "data-key": key, onclick: () => new type().render(true) };
  return element("button", attributes, icon(glyph), say(label));
}

function input({ id, namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  const named = { name: id, id: `settings-config-${id}` };
  if (type === Boolean) return element("input", { ...named, type: "checkbox", checked: value });
  if (!choices) return element("input", { ...named, type: type === Number ? "number" : "text", value });
  const option = ([choice, label]) => element("option", { value: choice, selected: choice === value }, say(label));
  return element("select", named, Object.entries(choices).map(option));
}

async function save(_event, _form, { object }) {
  for (const [id, value] of Object.entries(object)) {
    const { namespace, key } = game.settings.settings.get(id);
    if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
  }
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", contentClasses: ["standard-form"] },
    position: { width: 620 },
    form: { handler: save, closeOnSubmit: true },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter((menu) => isGM || !menu.restricted);
    const settings = [...game.settings.settings.values()].filter((s) => s.config && (isGM || s.scope !== "world"));
    return [
      ...menus.map((menu) => group(menu, menuButton(menu))),
      ...settings.map((setting) => group(setting, input(setting))),
      element("footer.form-footer", {}, element("button", { type: "submit" }, "Save Changes")),
    ];
  }

  _replaceHTML(rows, content) {
    content.replaceChildren(...rows);
  }
}
