/** Finds the Foundry documents behind a bridge id, and reads an actor's data. */

import { figuresOf, SystemActor } from "../../systems/index.js";

/** @typedef {{figures: import("../../systems/types.js").Figures, boxes: number}} Marks What play has put on a sheet. */

const WORLD_ACTOR = /^Actor\.(\w+)$/;
const TOKEN_COPY = /^Scene\.(\w+)\.Token\.(\w+)\.Actor\.(\w+)$/;

/**
 * Unlinked tokens share their actor's `id`, but each has its own uuid.
 * @param {Actor} actor
 */
export function actorIdOf(actor) {
  return /** @type {string} */ (actor.uuid);
}

/**
 * @param {string} id
 * @returns {Actor | null} Null for an actor that exists on the bridge alone.
 */
export function actorFor(id) {
  const [, actorId] = WORLD_ACTOR.exec(id) ?? [];
  const actor = actorId ? game.actors.get(actorId) : tokenOfCopy(id)?.actor;
  return actor && actorIdOf(actor) === id ? actor : null;
}

/** @returns {TokenDocument[]} */
export function allTokens() {
  return game.scenes.contents.flatMap((scene) => scene.tokens.contents);
}

/**
 * @param {string} id
 * @returns {TokenDocument[]} On all scenes.
 */
export function tokensOf(id) {
  const [, actorId] = WORLD_ACTOR.exec(id) ?? [];
  if (actorId) return allTokens().filter((token) => token.actorLink && token.actorId === actorId);
  const token = tokenOfCopy(id);
  return token && actorFor(id) ? [token] : [];
}

/** @param {string} id */
export function copyParts(id) {
  const [, scene, token, base] = TOKEN_COPY.exec(id) ?? [];
  return scene && token && base ? { scene, token, base } : null;
}

/** @param {string} id */
function tokenOfCopy(id) {
  const parts = copyParts(id);
  return parts && game.scenes.get(parts.scene)?.tokens.get(parts.token);
}

/**
 * With all that the system and active effects have worked out.
 * @param {Actor} actor
 */
export function liveSheet(actor) {
  const items = actor.items.contents.map(({ id, name, type, system }) => ({ _id: id, name, type, system }));
  return SystemActor.of({ name: actor.name, type: actor.type, system: actor.system, items }, game.system.id);
}

/**
 * Wounds and points are read as stored, because that is what a write replaces.
 * @param {object} stored An actor's `toObject()`.
 */
export function storedSheet(stored) {
  return SystemActor.of(stored, game.system.id);
}

/**
 * @param {object} stored
 * @returns {Marks}
 */
export function marksOf(stored) {
  const source = storedSheet(stored)?.source();
  return source ? { figures: figuresOf(source), boxes: source.health.max } : { figures: {}, boxes: 0 };
}
