/** Turns whatever the user points at into one of the bridge's actors. */

import { actorFor, actorIdOf, linkActor } from "./actors/index.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {TokenDocument.Implementation} Piece */
/** @typedef {Actor.Implementation | Token.Implementation | Piece | string} Subject Text is a bridge actor's id. */

/**
 * Only the writer puts sheets on the bridge, so other browsers ask it to.
 * @param {Session} session
 */
export function serveLinks(session) {
  session.serve("link", (id, sender) => {
    const actor = typeof id === "string" ? actorFor(id) : null;
    if (!actor || !mayKnowOf(sender, actor)) throw new Error(session.t("Foundry.notAllowed"));
    return linkActor(session, actor);
  });
}

/**
 * @param {Session} session
 * @param {Subject} subject
 * @returns {Promise<string>} Once the bridge has that actor.
 */
export async function bridgeId(session, subject) {
  if (typeof subject === "string") return subject;
  const actor = subject instanceof Actor ? subject : subject.actor;
  if (!actor) throw new Error(session.t("Foundry.tokenWithoutActor"));
  const id = actorIdOf(actor);
  if (session.state?.actors[id]) return id;
  await session.askWriter("link", id);
  await arrivalOf(session, id);
  return id;
}

/**
 * The subject's token: itself, or an actor's only token on the scene in view.
 * @param {Subject} subject
 * @returns {Piece | undefined}
 */
export function tokenFor(subject) {
  if (subject instanceof TokenDocument) return subject;
  if (typeof subject !== "string" && !(subject instanceof Actor)) return subject.document;
  const id = typeof subject === "string" ? subject : actorIdOf(subject);
  const tokens = game.scenes.viewed?.tokens.filter((token) => !!token.actor && actorIdOf(token.actor) === id);
  return tokens?.length === 1 ? tokens[0] : undefined;
}

/**
 * Linking shows an actor's name to the whole table.
 * @param {User.Stored} user
 * @param {Actor.Implementation} actor
 */
function mayKnowOf(user, actor) {
  /** @param {Piece} token */
  const shows = (token) => !token.hidden && token.actor?.uuid === actor.uuid;
  return actor.testUserPermission(user, "OWNER") || game.scenes.some((scene) => scene.tokens.some(shows));
}

/**
 * The writer's answer can overtake the bridge's news of the actor. A query waits behind that news.
 * @param {Session} session
 * @param {string} actor
 */
async function arrivalOf(session, actor) {
  if (!session.state?.actors[actor]) await session.client?.query({ type: "log", limit: 1 });
}
