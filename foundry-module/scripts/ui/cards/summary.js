import { userName } from "../lookup.js";
import { kindName } from "../words.js";
import { mainRolls } from "./fold.js";
import { headlineOf, headlineText } from "./headline.js";

/**
 * @import { EntryView, RollView, ThrowView } from "../../client/protocol.js"
 * @import { Reader } from "../lookup.js"
 */

const BOOKKEEPING = /^(secret|undo|invite|revoke|adjust|roll\.save|table\.set|key\..*|actor\..*)$/;
const TURN_KEEPING = /^(combat\.(next|goto|place|delay|leave)|prompt\.cancel)$/;
const SPECTACLES = ["roll", "die", "contest", "attack", "extended", "power", "crash"];

/** @param {EntryView} entry */
export function deservesCard(entry) {
  if (entry.about != null || BOOKKEEPING.test(entry.kind)) return false;
  // A new round is worth a card only when someone bleeds, burns or pays for it.
  return !TURN_KEEPING.test(entry.kind) || Boolean(entry.shifts?.length || entry.notes?.length);
}

/** Whether its summary and dice may be shown to everyone. @param {EntryView} entry */
export const isPublic = (entry) =>
  (entry.visibility ?? "public") === "public" && SPECTACLES.includes(entry.result?.shape);

/** One line that gives away nothing a bystander may not see. @param {Reader} ctx @param {EntryView} entry */
export function summarize(ctx, entry) {
  if (!isPublic(entry)) return kindName(ctx, entry);
  const name = (/** @type {string | null | undefined} */ id) => {
    const actor = ctx.client.state.actors[id ?? ""];
    if (actor?.shape === "glimpse") return actor.name;
    return !actor || actor.hidden ? ctx.t("Card.someone") : actor.alias || actor.name;
  };
  return headlineText(ctx, headlineOf(ctx, entry, entry.result, name, userName(ctx, entry.by)));
}

/** One line of all that this viewer sees. @param {Reader} ctx @param {EntryView} entry */
export function describeEntry(ctx, entry) {
  const name = (/** @type {string | null | undefined} */ id) =>
    entry.cast?.[id ?? ""] ?? ctx.t("Card.someone");
  const headline = headlineOf(ctx, entry, entry.result, name, userName(ctx, entry.by));
  return headlineText(ctx, headline, entry.result?.hit !== false && entry.result?.damage);
}

/** The dice that every viewer of an entry sees fall. @param {EntryView} entry @returns {{sides: number, faces: number[]}[]} */
export function diceOf({ kind, result }) {
  if (kind === "roll.dramatic" || kind === "roll.adjust") return [];
  const rolls = mainRolls(result).flatMap((roll) => [...(roll.helpers ?? []), roll, roll.opposed]);
  /** @type {(RollView | ThrowView | null | undefined)[]} */
  const all = [...rolls, result?.impact, result?.throw, ...(result?.throws ?? [])];
  return all.flatMap((dice) =>
    dice?.faces?.length ? [{ sides: ("sides" in dice && dice.sides) || 10, faces: dice.faces }] : [],
  );
}
