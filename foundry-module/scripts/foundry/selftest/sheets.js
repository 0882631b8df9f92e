/** Reads every actor as the module would, and looks for each field that it would write to. */

import { figuresOf } from "../../systems/index.js";
import { liveSheet, storedSheet } from "../actors/documents.js";
import { check, demand, needing } from "./finding.js";

export function checkSheets() {
  const actors = game.actors.contents.filter((actor) => actor.isOwner);
  const known = actors.filter((actor) => liveSheet(actor));
  const remedy = actors.length ? "this system has no adapter, so none are used" : "create an actor";
  if (!known.length) return Promise.all([check("actors' fields", () => needing(null, remedy))]);
  return Promise.all(known.map((actor) => check(`actor of type ${actor.type}`, () => probe(actor))));
}

/** @param {Actor} actor */
function probe(actor) {
  const stored = actor.toObject();
  const sheet = storedSheet(stored);
  liveSheet(actor)?.source();
  demand(sheet, `${actor.name}: the stored data has another shape than the live data`);
  const writes = sheet.writes(figuresOf(sheet.source()));
  demandPaths(actor.name, stored, writes.actor);
  for (const item of stored.items) demandPaths(item.name, item, writes.items[item._id ?? ""] ?? {});
}

/**
 * @param {string} name
 * @param {object} stored
 * @param {Record<string, unknown>} changes
 */
function demandPaths(name, stored, changes) {
  for (const path of Object.keys(changes)) {
    demand(foundry.utils.getProperty(stored, path) !== undefined, `${name} has no ${path} to write to`);
  }
}
