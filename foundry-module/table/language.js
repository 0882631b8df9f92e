/** @import { Localize } from "../scripts/ui/context.js" */

/** Reads the module's language file as Foundry would. @returns {Promise<Localize>} */
export async function loadLanguage() {
  const response = await fetch(new URL("../lang/en.json", import.meta.url));
  const texts = await response.json();
  return (key, data = {}) => {
    const text = key.split(".").reduce((branch, name) => branch?.[name], texts);
    return typeof text === "string" ? text.replace(/\{(\w+)\}/g, (_, name) => data[name]) : key;
  };
}
