/** A scene's unit of distance, which is free text, in yards. */

import { savedUnit, saveUnit } from "../settings.js";
import { t } from "../text.js";

const FOOT = 1 / 3;
const METRE = 1 / 0.9144;

/** @type {[RegExp, number][]} */
const KNOWN = [
  [/^(y|yds?|yards?|yardas?|jardas?)$/, 1],
  [/^('|f|ft|foot|feet|pieds?|pies?|pés?|fuß|fuss)$/, FOOT],
  [/^(m|м|米|mt|met(er|re|ro|r)[sn]?|mètres?|metri)$/, METRE],
  [/^(km|км|kilomet(er|re)s?)$/, 1000 * METRE],
  [/^(mi|miles?)$/, 1760],
];

/** @type {Map<string, number>} A player cannot save an answer for the world, so theirs lasts until they leave. */
const answered = new Map();

/**
 * @param {string} units
 * @returns {Promise<number | null>} Yards in one unit; 0 to leave distance out; null if nobody would say.
 */
export async function yardsPerUnit(units) {
  const unit = units.trim().toLowerCase().replace(/\.$/, "");
  const known = KNOWN.find(([spelling]) => spelling.test(unit))?.[1] ?? savedUnit(unit) ?? answered.get(unit);
  if (known !== undefined) return known;
  const yards = await ask(units);
  if (yards === null) return null;
  if (game.user.isGM) await saveUnit(unit, yards);
  else answered.set(unit, yards);
  return yards;
}

/** @param {string} unit */
async function ask(unit) {
  /** @type {Record<string, number>} */
  const choices = { yards: 1, metres: METRE, feet: FOOT, ignore: 0 };
  const question = unit.trim() ? t("Foundry.Units.question", { unit }) : t("Foundry.Units.unnamed");
  const action = await foundry.applications.api.DialogV2.wait({
    window: { title: "TENAGAIN.Foundry.Units.title" },
    content: `<p>${foundry.utils.escapeHTML(question)}</p>`,
    buttons: Object.keys(choices).map((name) => ({ action: name, label: `TENAGAIN.Foundry.Units.${name}` })),
  });
  return choices[String(action)] ?? null;
}
