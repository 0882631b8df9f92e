import { Document } from "./document.js";

export function byInitiative(a, b) {
  const score = ({ initiative }) => initiative ?? Number.NEGATIVE_INFINITY;
  return score(b) - score(a) || (a._id > b._id ? 1 : -1);
}

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }
  get name() {
    return this._source.name || this.token?.name || this.actor?.name || "Unknown Combatant";
  }
  get isDefeated() {
    return this.defeated || (this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED) ?? false);
  }
  get isNPC() {
    return !this.hasPlayerOwner;
  }
  get visible() {
    return !this.hidden || this.isOwner;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  /** The turn is an index, so a change to the order carries a new one that keeps the same combatant up. */
  static _preOperation(action, data, options, combat) {
    if (action === "create") for (const each of data) each._id ??= foundry.utils.randomID();
    const current = combat.combatant;
    if (!current || "combatTurn" in options) return;
    const after = new Map(combat.combatants.map((each) => [each.id, each._source]));
    for (const each of data) {
      if (action === "delete") after.delete(each._id);
      else after.set(each._id, { ...after.get(each._id), ...each });
    }
    const order = [...after.values()].sort(byInitiative).map((each) => each._id);
    const survivor = combat.turns.slice(combat.turn).find((each) => after.has(each.id));
    options.combatTurn = survivor ? order.indexOf(survivor.id) : 0;
  }
}
