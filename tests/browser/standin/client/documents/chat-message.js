import { cleanHTML, element } from "../core/html.js";
import { Roll } from "../core/roll.js";
import { Document } from "./document.js";

const idOf = (value) => value?._id ?? value;

function applyMode(data, mode) {
  const gms = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  const whisper = { gm: gms, blind: gms, self: [game.userId] }[mode] ?? [];
  return Object.assign(data, { whisper, blind: mode === "blind" });
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    return name === "players" ? game.users.players : game.users.filter((user) => user.name === name);
  }

  /** With nothing given, it is whoever is selected, then the user's character, then the user. */
  static getSpeaker({ scene, actor, token, alias } = {}) {
    const given = token && "document" in token ? token.document : token;
    const speaking = given ?? (actor ? actor.token : canvas.tokens?.controlled[0]?.document);
    const who = speaking?.actor ?? actor ?? game.user.character;
    return {
      scene: (speaking?.parent ?? scene ?? canvas.scene)?.id ?? null,
      token: speaking?.id ?? null,
      actor: who?.id ?? null,
      alias: alias ?? (speaking ?? who ?? game.user).name,
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get rolls() {
    return this._source.rolls.map(Roll.fromJSON);
  }
  get alias() {
    return this.speaker.alias || this.author?.name;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this._source.rolls.length > 0;
  }
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  getUserLevel(user) {
    return user === this.author ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : 0;
  }

  async renderHTML() {
    const hidden = this.isRoll && !this.isContentVisible;
    const header = element(
      "header.message-header.flexrow",
      {},
      element("h4.message-sender", {}, hidden ? this.author.name : this.alias),
      element("span.message-metadata", {}, this.whisper.length ? "Whisper" : "now"),
      hidden && element("span.flavor-text", {}, `${this.author.name} privately rolled some dice`),
      !hidden && this.flavor !== "" && element("span.flavor-text", { html: this.flavor }),
    );
    const content = element("div.message-content", { html: hidden ? "" : this.content });
    if (this.isRoll && !content.childElementCount) {
      const line = (roll) => element("div.dice-roll", {}, hidden ? "???" : `${roll.formula} = ${roll.total}`);
      content.replaceChildren(...this.rolls.map(line));
    }
    const kind = `${this.whisper.length ? ".whisper" : ""}${this.blind ? ".blind" : ""}`;
    const html = element(`li.chat-message.message.flexcol${kind}`, { "data-message-id": this.id }, header, content);
    Hooks.callAll("renderChatMessageHTML", this, html, { message: this.toObject(), user: game.user });
    return html;
  }

  _preCreate() {
    const source = this._source;
    Object.assign(source, { author: idOf(source.author) ?? game.userId, timestamp: Date.now() });
    source.whisper = source.whisper.map(idOf);
    this._preUpdate(source);
    this.reset();
  }

  _preUpdate(changes) {
    for (const key of ["content", "flavor"]) if (key in changes) changes[key] = cleanHTML(changes[key]);
    if (!changes.rolls) return;
    changes.rolls = changes.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    if (!changes.rolls.every((json) => Roll.fromJSON(json)._evaluated)) {
      throw new Error("Roll objects added to ChatMessage documents must be evaluated");
    }
  }

  _onWritten(action) {
    if (action === "create") ui.chat?.postOne(this);
    else if (action === "update") ui.chat?.updateMessage(this);
    else ui.chat?.deleteMessage(this.id);
  }
}

export function addModeMethod(generation) {
  if (generation >= 14) ChatMessage.applyMode = applyMode;
  else ChatMessage.applyRollMode = (data, mode) => applyMode(data, mode.replace(/roll$/, ""));
}
