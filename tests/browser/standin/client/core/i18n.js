import { strict } from "./strict.js";
import { getProperty, mergeObject } from "./utils.js";

export const i18n = strict("game.i18n", {
  lang: "en",
  translations: {},
  _fallback: {},
  has: (key) => typeof getProperty(i18n.translations, key) === "string",
  localize(key) {
    if (i18n.has(key)) return getProperty(i18n.translations, key);
    // Foundry shows the bare key and says nothing. An error makes the test fail.
    if (key?.startsWith("TENAGAIN.")) console.error(`The language file lacks ${key}`);
    return key;
  },
  format: (key, data = {}) => i18n.localize(key).replace(/{[^}]+}/g, (name) => data[name.slice(1, -1)]),
});

export async function loadLanguages(manifest) {
  for (const { lang, path } of manifest?.languages ?? []) {
    if (lang !== i18n.lang) continue;
    mergeObject(i18n.translations, await (await fetch(`modules/${manifest.id}/${path}`)).json());
  }
}
