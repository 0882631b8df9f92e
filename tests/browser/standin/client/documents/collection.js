import { strictClass } from "../core/strict.js";

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  getName(name) {
    return this.find((each) => each.name === name);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  some(test) {
    return this.contents.some(test);
  }
  reduce(step, start) {
    return this.contents.reduce(step, start);
  }
  forEach(visit) {
    for (const each of this.contents) visit(each);
  }
}

strictClass(Collection);

export class Users extends Collection {
  get current() {
    return game.user;
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
  get activeGM() {
    const online = this.filter((user) => user.active && user.isGM);
    return online.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return this.viewed ?? this.active;
  }
}

export class CombatEncounters extends Collection {
  get combats() {
    return this.filter((combat) => combat.scene === null || combat.scene === game.scenes.current);
  }
  get active() {
    return this.combats.find((combat) => combat.active);
  }
  get viewed() {
    return ui.combat?.viewed ?? null;
  }
}
