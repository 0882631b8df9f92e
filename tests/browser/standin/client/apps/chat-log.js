import { element, iconButton } from "../core/html.js";
import { escapeHTML } from "../core/utils.js";
import { SidebarTab } from "./panel.js";

const MODES = { public: "globe", gm: "user-secret", blind: "eye-slash", self: "user" };
const modeSetting = (mode) => (game.release.generation < 14 ? ["rollMode", `${mode}roll`] : ["messageMode", mode]);

export class ChatLog extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "chat" };
  #log = element("ol.chat-log.plain.themed.theme-light");
  #scroll = element("div.chat-scroll", { tabindex: 0 }, this.#log);
  #queue = Promise.resolve();

  async _renderHTML() {
    const drawn = await Promise.all(game.messages.filter((each) => each.visible).map((each) => each.renderHTML()));
    this.#log.replaceChildren(...drawn);
    const button = ([mode, glyph]) => {
      const choose = () => game.settings.set("core", ...modeSetting(mode));
      return iconButton("ui-control", `Roll mode: ${mode}`, glyph, choose, { "data-mode": mode });
    };
    const input = { id: "chat-message", "aria-label": "Chat", placeholder: "Enter message" };
    return [
      this.#scroll,
      element("div", { id: "roll-privacy" }, Object.entries(MODES).map(button)),
      element("textarea", { ...input, onkeydown: (event) => this.#onKeyDown(event) }),
    ];
  }

  _onRender() {
    this.showMode();
    this.scrollBottom();
  }

  showMode() {
    for (const button of this.element.querySelectorAll("#roll-privacy button")) {
      const [key, value] = modeSetting(button.dataset.mode);
      button.ariaPressed = String(game.settings.get("core", key) === value);
    }
  }

  get isAtBottom() {
    return this.#scroll.scrollHeight - this.#scroll.scrollTop - this.#scroll.clientHeight < 8;
  }

  async scrollBottom() {
    this.#scroll.scrollTop = this.#scroll.scrollHeight;
  }

  postOne(message) {
    return this.#draw(message, (html) => {
      this.#log.append(html);
      this.scrollBottom();
    });
  }

  updateMessage(message) {
    if (!message.visible) return this.deleteMessage(message.id);
    return this.#draw(message, (html) => {
      const old = this.#row(message.id);
      if (old) old.replaceWith(html);
      else this.#log.append(html);
    });
  }

  deleteMessage(id) {
    this.#queue = this.#queue.then(() => this.#row(id)?.remove());
    return this.#queue;
  }

  async processMessage(text) {
    const data = { user: game.userId, speaker: ChatMessage.getSpeaker() };
    if (!Hooks.call("chatMessage", this, text, data)) return undefined;
    const command = /^(?:<p>)?(\/[^\s<]+)/.exec(text)?.[1];
    if (command) throw new Error(`${command} is not a valid chat message command.`);
    return ChatMessage.create({ content: text, speaker: data.speaker });
  }

  #row(id) {
    return this.#log.querySelector(`:scope > [data-message-id="${id}"]`);
  }

  #draw(message, insert) {
    this.#queue = this.#queue.then(async () => message.visible && insert(await message.renderHTML()));
    return this.#queue;
  }

  async #onKeyDown(event) {
    const field = event.target;
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const typed = field.value.trim();
    try {
      if (typed) await this.processMessage(game.release.generation < 14 ? typed : `<p>${escapeHTML(typed)}</p>`);
      if (field.value.trim() === typed) field.value = "";
    } catch (error) {
      ui.notifications.error(error.message, { console: false });
    }
  }
}
