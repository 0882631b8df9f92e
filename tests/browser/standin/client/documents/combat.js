import { byInitiative } from "./combatant.js";
import { Document } from "./document.js";

export class Combat extends Document {
  static documentName = "Combat";
  current = this.#state();
  previous = this.current;

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get turns() {
    return this.combatants.contents.sort(byInitiative);
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get started() {
    return this.round > 0;
  }
  get isActive() {
    return this.active && (this.scene === null || this.scene.isView);
  }
  get settings() {
    return game.settings.get("core", "combatTrackerConfig");
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (typeof token === "string" ? token : token.id));
  }
  activate(options) {
    const others = game.combats.filter((combat) => combat.active && combat !== this);
    const updates = [...others.map(({ id }) => ({ _id: id, active: false })), { _id: this.id, active: true }];
    return Combat.updateDocuments(updates, options);
  }

  startCombat() {
    return this.#step("combatStart", { round: 1, turn: 0 });
  }
  nextTurn() {
    const turn = this.#firstToAct((this.turn ?? -1) + 1);
    if (!this.started || turn < 0) return this.nextRound();
    return this.#step("combatTurn", { round: this.round, turn }, { direction: 1 });
  }
  nextRound() {
    const turn = this.turn === null ? null : Math.max(this.#firstToAct(0), 0);
    return this.#step("combatRound", { round: this.round + 1, turn }, { direction: 1 });
  }
  previousTurn() {
    if (!this.turn) return this.previousRound();
    return this.#step("combatTurn", { round: this.round, turn: this.turn - 1 }, { direction: -1 });
  }
  previousRound() {
    const round = Math.max(this.round - 1, 0);
    const turn = round === 0 || this.turn === null ? null : Math.max(this.turns.length - 1, 0);
    return this.#step("combatRound", { round, turn }, { direction: -1 });
  }
  async endCombat() {
    const question = { window: { title: "End Encounter?" }, content: "<p>End it and empty the tracker?</p>" };
    if (await foundry.applications.api.DialogV2.confirm(question)) await this.delete();
    return this;
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id).update({ initiative });
  }
  async rollInitiative(ids) {
    const updates = [ids].flat().map((_id) => ({ _id, initiative: 1 + Math.floor(Math.random() * 10) }));
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }
  rollAll() {
    const unrolled = this.combatants.filter((each) => each.isOwner && each.initiative === null);
    return this.rollInitiative(unrolled.map((each) => each.id));
  }
  async resetAll() {
    const updates = this.combatants.map(({ id }) => ({ _id: id, initiative: null }));
    await this.updateEmbeddedDocuments("Combatant", updates);
  }

  _onWritten(action, _data, options) {
    if (action === "update") this.#noteTurn(options);
  }
  _onChildrenWritten(options) {
    this.#noteTurn(options);
  }

  #firstToAct(from) {
    return this.turns.findIndex((each, turn) => turn >= from && !(this.settings.skipDefeated && each.isDefeated));
  }
  async #step(hook, changes, options = {}) {
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }
  #state() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }
  #noteTurn({ turnEvents = true }) {
    const state = this.#state();
    if (JSON.stringify(state) === JSON.stringify(this.current)) return;
    [this.previous, this.current] = [this.current, state];
    if (turnEvents && this.started) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }
}
