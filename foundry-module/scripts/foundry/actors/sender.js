import { sha256Hex } from "../../client/index.js";
import { same, sheetChanges, sheetFrom } from "../../client/merge.js";
import { withoutFigures } from "../../systems/index.js";
import { passOverAdvances, withAdvances } from "./advances.js";
import { copyParts, liveSheet } from "./documents.js";
import { leftAVampire, wasTakenForVampire } from "./ghouls.js";
import { notesOn, sendWithNotes } from "./notes.js";
import { placementOf } from "./placement.js";
import { viewOf } from "./sheets.js";

/**
 * @import { ActorView } from "../../client/protocol.js"
 * @import { Source } from "../../systems/types.js"
 * @import { Session } from "../session.js"
 * @typedef {Record<string, unknown>} Sheet
 * @typedef {{sheet: Sheet, source: string}} Sent A sheet, and a hash of what it was converted from.
 */

/** Ten copies of one thug need one word about its guesses. @type {Set<string>} */
const mentioned = new Set();

/**
 * Sends the bridge one actor's traits, gear and owners. Only what differs from the sheet as last sent is sent, so
 * what was set on the table stays. The bridge keeps that sheet, so this holds whichever side is restored.
 */
export class SheetSender {
  #session;
  #id;
  /** The latest conversion, which the bridge is not told of if it changed nothing. @type {Sent | undefined} */
  #converted;

  /**
   * @param {Session} session
   * @param {string} id
   */
  constructor(session, id) {
    this.#session = session;
    this.#id = id;
  }

  /**
   * The new actor starts with the wounds and points that its sheet shows at this call.
   * @param {Actor} actor
   * @param {import("./decide.js").Receipt} receipt For the hand edits that are among them.
   * @returns {Promise<ActorView | null>} Null if another tab was first.
   */
  async put(actor, receipt) {
    const [session, id] = [this.#session, this.#id];
    const source = liveSheet(actor)?.source();
    const twin = source ? null : twinOf(session, id);
    const { sheet: converted, present } = await convert(session, source);
    const sheet = { ...converted, ...(await placementOf(session, actor, {})) };
    if (viewOf(session, id)) return null;
    const unmet = sheet.owners.length === 0;
    const notes = { sent: { sheet, source: fingerprint(source) }, receipt };
    const entry = await sendWithNotes(
      session,
      id,
      { type: "actor.put", sheet: { ...twin, ...sheet, id, unmet }, present },
      notes,
    );
    if (!entry) return null;
    mentionGuesses(session, actor, sheet);
    if (!source && !twin) {
      session.notify("info", session.t("Systems.fillIn", { name: actor.name }));
      session.openEditor(id);
    }
    return /** @type {ActorView} */ (entry.result);
  }

  /**
   * @param {Actor} actor
   * @returns {Sheet | null} Its sheet as converted, if the bridge has taken in the ratings that it now has.
   */
  taken(actor) {
    const { sent } = notesOn(this.#session, this.#id);
    const source = liveSheet(actor)?.source();
    if (!source || this.#converted?.source !== fingerprint(source)) return null;
    const { sheet } = this.#converted;
    return ["traits", "specialties"].every((key) => same(sheet[key], sent?.sheet[key])) ? sheet : null;
  }

  /**
   * @param {Actor} actor
   * @param {Sheet} [flagged] As last sent by the first release, which kept that in the actor's flag.
   */
  async update(actor, flagged) {
    const [session, id] = [this.#session, this.#id];
    const { sent } = notesOn(session, id);
    if (flagged && !sent) await passOverAdvances(actor, flagged, viewOf(session, id));
    const source = liveSheet(actor)?.source();
    const hash = fingerprint(source);
    const known = [sent, this.#converted].find((it) => it?.source === hash);
    const converted = known ?? { sheet: (await convert(session, source)).sheet, source: hash };
    this.#converted = converted;
    const sheet = {
      ...converted.sheet,
      ...(await placementOf(session, actor, sent?.sheet ?? flagged ?? {})),
    };
    const view = viewOf(session, id);
    // An edit made meanwhile brings a pass of its own, and so does another tab's sheet.
    const isOutdated =
      fingerprint(liveSheet(actor)?.source()) !== hash || !same(notesOn(session, id).sent, sent);
    if (!view || isOutdated || same(sheet, sent?.sheet)) return;
    // With no record of what came from Foundry, all of it did, but for owners who were added on the table.
    const last = sent?.sheet ?? flagged ?? { ...sheetFrom(view), owners: [] };
    const isMistaken = !sent && view.kind === "vampire" && wasTakenForVampire(last, sheet);
    const why = session.t("Systems.leftAVampire", { name: actor.name });
    const before = sent ? withAdvances(actor, last, sheet) : last;
    const changes = sheetChanges(before, isMistaken ? leftAVampire(last, sheet, why) : sheet, view);
    await sendWithNotes(
      session,
      id,
      { type: "actor.update", actor: id, changes },
      { sent: { sheet, source: hash } },
    );
    if (isMistaken) session.notify("warn", why);
    else if ("guesses" in changes) mentionGuesses(session, actor, sheet);
  }
}

/**
 * @param {Session} session
 * @param {Source | undefined} source
 * @returns {Promise<{sheet: Record<string, unknown>, present: Record<string, number>}>}
 */
async function convert(session, source) {
  if (!source) return { sheet: {}, present: {} };
  if (!session.client) throw new Error(session.t("Systems.offline"));
  return session.client.query({ type: "sheet.convert", source: { ...source } });
}

/** @param {Source | undefined} source */
function fingerprint(source) {
  return source ? sha256Hex(JSON.stringify(withoutFigures(source))).slice(0, 16) : "";
}

/**
 * Under a system that cannot be read, the GM fills in one thug and its other tokens start from that.
 * @param {Session} session
 * @param {string} id
 */
function twinOf(session, id) {
  const base = copyParts(id)?.base;
  const others = Object.keys(session.state?.actors ?? {}).filter(
    (it) => base && it.endsWith(`Actor.${base}`),
  );
  const twin = others.map((it) => viewOf(session, it)).find((it) => it && Object.keys(it.traits).length > 0);
  return twin ? sheetFrom(twin) : null;
}

/**
 * @param {Session} session
 * @param {Actor} actor
 * @param {Record<string, unknown>} sheet
 */
function mentionGuesses(session, actor, { guesses }) {
  const key = JSON.stringify([actor.name, guesses]);
  if (!Array.isArray(guesses) || guesses.length === 0 || mentioned.has(key)) return;
  mentioned.add(key);
  session.notify("info", session.t("Systems.guessed", { name: actor.name }));
}
