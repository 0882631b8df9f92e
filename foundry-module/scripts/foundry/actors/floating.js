/** Floating damage numbers. Each browser draws them from its own view of an entry, so none tells a secret. */

import { totalOf } from "../../ui/index.js";
import { tokensOf } from "./documents.js";

/** @import { Damage, EntryView, Health, Shift } from "../../client/protocol.js" */
/** @import { Session } from "../session.js" */

const HURT = "#f2605a";
const HEALED = "#8fd6a0";
const NEUTRAL = "#e8e4dc";

/**
 * @param {Session} session
 * @param {EntryView} entry
 */
export function floatNumbers(session, entry) {
  if (!canvas.ready) return;
  const shifts = new Map((entry.shifts ?? []).map((shift) => [shift.actor, shift]));
  const { applied, target, damage } = entry.result ?? {};
  const struck = applied && target && damage ? [target] : [];
  for (const id of new Set([...shifts.keys(), ...struck])) {
    const label = labelFor(session, shifts.get(id), struck.includes(id) ? damage : null);
    if (label) for (const token of tokensOf(id)) draw(token, label);
  }
}

/**
 * @param {Session} session
 * @param {Shift | undefined} shift
 * @param {Damage | null} damage
 * @returns {{text: string, fill: string} | null}
 */
function labelFor(session, shift, damage) {
  const [before, after] = shift?.health ?? [];
  const lost = damage ? totalOf(damage) : before && after && harm(after) - harm(before);
  if (lost) return lost > 0 ? { text: `-${lost}`, fill: HURT } : { text: `+${-lost}`, fill: HEALED };
  const [was, looks] = shift?.looks ?? [];
  return looks !== was ? { text: session.t(`Looks.${looks}`), fill: NEUTRAL } : null;
}

/** @param {Health} health */
function harm(health) {
  return health.left == null ? totalOf(health) : health.max - health.left;
}

/**
 * @param {TokenDocument} document
 * @param {{text: string, fill: string}} label
 */
function draw(document, { text, fill }) {
  const token = document.object;
  if (!token?.visible) return;
  canvas.interface?.createScrollingText(token.center, text, { fill, fontSize: 32, stroke: 0, jitter: 0.25 });
}
