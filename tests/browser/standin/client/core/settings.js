import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";
import { deepClone } from "./utils.js";

function registered(namespace, key) {
  const setting = settings.settings.get(`${namespace}.${key}`);
  if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return setting;
}

const ownerOf = (setting) => (setting.scope === "user" ? game.userId : null);

function storedDocument(setting) {
  const stored = game.collections.get("Setting");
  return stored.find(({ key, user }) => key === setting.id && user === ownerOf(setting));
}

export const settings = strict("game.settings", {
  settings: new Map(),
  menus: new Map(),
  register(namespace, key, data) {
    const id = `${namespace}.${key}`;
    settings.settings.set(id, { scope: "client", ...data, id, namespace, key });
  },
  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2 subclass");
    }
    settings.menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  },
  get(namespace, key) {
    const setting = registered(namespace, key);
    const json = setting.scope === "client" ? localStorage.getItem(setting.id) : storedDocument(setting)?.value;
    const value = json ? JSON.parse(json) : deepClone(setting.default ?? null);
    return value !== null && [String, Number, Boolean].includes(setting.type) ? setting.type(value) : value;
  },
  async set(namespace, key, value) {
    const setting = registered(namespace, key);
    const json = JSON.stringify(value);
    if (setting.scope === "client") {
      if (localStorage.getItem(setting.id) === json) return value;
      localStorage.setItem(setting.id, json);
      setting.onChange?.(value);
      Hooks.callAll("clientSettingChanged", setting.id, value, {});
    } else {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      const data = { key: setting.id, value: json, user: ownerOf(setting) };
      await (storedDocument(setting)?.update(data) ?? CONFIG.Setting.documentClass.create(data));
    }
    return value;
  },
});

function announce({ key, user }) {
  const setting = settings.settings.get(key);
  if (setting && user === ownerOf(setting)) setting.onChange?.(settings.get(setting.namespace, setting.key));
}

Hooks.on("createSetting", announce);
Hooks.on("updateSetting", announce);

export function registerCoreSettings(generation, noCanvas) {
  const onChange = () => ui.chat?.showMode();
  settings.register("core", "noCanvas", { type: Boolean, default: noCanvas });
  settings.register("core", "tokenAutoRotate", { scope: "world", type: Boolean, default: true });
  settings.register("core", "scrollingStatusText", { scope: "world", type: Boolean, default: true });
  settings.register("core", "combatTrackerConfig", { scope: "world", default: { skipDefeated: false } });
  // On v14 the old key still answers, but with null.
  settings.register("core", "rollMode", { default: generation < 14 ? "publicroll" : null, onChange });
  if (generation >= 14) settings.register("core", "messageMode", { default: "public", onChange });
}
