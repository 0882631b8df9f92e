import { queryUser } from "../core/socket.js";
import { Document } from "./document.js";

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new Set();

  get isGM() {
    return this.role >= CONST.USER_ROLES.ASSISTANT;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get isSelf() {
    return this.id === game.userId;
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  get viewedScene() {
    return (this.isSelf ? canvas.scene : game.scenes.active)?.id ?? null;
  }
  hasRole(role) {
    return this.role >= (typeof role === "string" ? CONST.USER_ROLES[role] : role);
  }
  query(name, data, options) {
    return queryUser(this, name, data, options);
  }
}

export class Setting extends Document {
  static documentName = "Setting";
}
