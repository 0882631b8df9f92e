import { UnreadableSheet } from "../../systems/index.js";
import { actorFor, actorIdOf, allTokens, copyParts, liveSheet } from "./documents.js";
import { Link } from "./link.js";
import { viewOf } from "./sheets.js";

/** Decides which actors are on the bridge. Only the writer's acts, though any GM's tab may become the writer. */
export class Linker {
  #session;
  /** @type {Map<string, Link>} */
  #links = new Map();
  /** The last complaint about each actor, which every later pass would repeat. @type {Map<string, string>} */
  #complaints = new Map();
  /** @type {Set<string>} */
  #removing = new Set();

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Actor} actor
   * @returns {Promise<string>} Its id, once it is on the bridge.
   */
  async link(actor) {
    const id = actorIdOf(actor);
    if (!actorFor(id)) throw new Error(this.#session.t("Systems.notInWorld", { name: actor.name }));
    await this.#linkFor(id)
      .sync(true)
      .catch((error) => {
        throw new Error(this.#explain(id, error), { cause: error });
      });
    if (!viewOf(this.#session, id)) throw new Error(this.#session.t("Systems.offline"));
    return id;
  }

  /** Catches up with all that happened on either side while this tab was not the writer. */
  async sweep() {
    if (!this.#session.isWriter) return;
    // The table may serve another world too, so only a token gone from one of our scenes is known to be deleted.
    await this.removeGone((id) => game.scenes.has(copyParts(id)?.scene ?? ""));
    const copies = allTokens().flatMap((token) => (!token.actorLink && token.actor ? [token.actor] : []));
    for (const actor of [...game.actors.contents, ...copies]) await this.refresh(actor);
  }

  /** @param {Actor} actor Something changed that may concern it. */
  async refresh(actor) {
    if (this.#session.isWriter) await this.#sync(actorIdOf(actor), isPlayers(actor));
  }

  /** @param {string} id It changed on the bridge. */
  async mirror(id) {
    if (this.#session.isWriter && actorFor(id)) await this.#sync(id, false);
  }

  /**
   * @param {Actor} actor It or one of its items changed, and with it what its unlinked tokens inherit.
   * @param {import("./edits.js").UpdateOptions} options
   * @param {string} userId
   */
  changed(actor, options, userId) {
    if (!game.user.isGM) return;
    const tokens = actor.isToken ? [] : allTokens().filter((it) => !it.actorLink && it.actorId === actor.id);
    this.#links.get(actorIdOf(actor))?.edits.observe(actor, options, userId);
    for (const affected of [actor, ...tokens.map((token) => token.actor)])
      if (affected) this.refresh(affected);
  }

  /** @param {(id: string) => boolean} wasOurs */
  async removeGone(wasOurs) {
    if (!this.#session.isWriter) return;
    const gone = Object.keys(this.#session.state?.actors ?? {}).filter((id) => wasOurs(id) && !actorFor(id));
    for (const id of gone) {
      if (this.#removing.has(id) || !viewOf(this.#session, id)) continue;
      this.#removing.add(id);
      await this.#session
        .send({ type: "actor.remove", actor: id })
        .catch((error) => this.#complain(id, error));
      this.#removing.delete(id);
      this.#links.delete(id);
    }
  }

  /**
   * @param {string} id
   * @param {boolean} mayPut
   */
  async #sync(id, mayPut) {
    if (!mayPut && !viewOf(this.#session, id)) return;
    await this.#linkFor(id)
      .sync(mayPut)
      .catch((error) => this.#complain(id, error));
  }

  /** @param {string} id */
  #linkFor(id) {
    const link = this.#links.get(id) ?? new Link(this.#session, id, (error) => this.#complain(id, error));
    this.#links.set(id, link);
    return link;
  }

  /**
   * @param {string} id
   * @param {Error} error
   */
  #complain(id, error) {
    // The status light speaks for a lost connection, and the next sweep does what was missed.
    if (!this.#session.online || !actorFor(id)) return;
    const message = this.#explain(id, error);
    if (this.#complaints.get(id) !== message) this.#session.notify("warn", message);
    this.#complaints.set(id, message);
  }

  /**
   * @param {string} id
   * @param {Error} error
   */
  #explain(id, error) {
    if (error instanceof UnreadableSheet) return game.i18n.format(error.key, error.values);
    return this.#session.t("Systems.refused", { name: actorFor(id)?.name ?? id, reason: error.message });
  }
}

/**
 * Others are linked when first used: a player's roster must not list who waits behind the next door.
 * @param {Actor} actor
 */
function isPlayers(actor) {
  if (!actor.hasPlayerOwner || !liveSheet(actor)) return false;
  // An actor that is played through unlinked tokens is only their pattern.
  const tokens = actor.isToken ? [] : allTokens().filter((token) => token.actorId === actor.id);
  return tokens.length === 0 || tokens.some((token) => token.actorLink);
}
