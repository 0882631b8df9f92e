import { element, iconButton, textButton } from "../core/html.js";
import { strict } from "../core/strict.js";
import { Panel, SidebarTab } from "./panel.js";
import { SettingsConfig } from "./settings-config.js";

const TABS = { chat: "comments", combat: "swords", actors: "user", settings: "gears" };

export const sidebar = strict("ui.sidebar", {
  expanded: true,
  expand() {},
  changeTab(name) {
    const button = ([tab, glyph]) => {
      document.getElementById(tab).hidden = tab !== name;
      const attributes = { "data-tab": tab, "aria-pressed": String(tab === name) };
      return iconButton("ui-control", `${tab} tab`, glyph, () => sidebar.changeTab(tab), attributes);
    };
    document.getElementById("sidebar-tabs").replaceChildren(...Object.entries(TABS).map(button));
    if (name === "chat") ui.chat.scrollBottom();
  },
});

export class ActorDirectory extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "actors" };

  async _renderHTML() {
    const open = (actor) => textButton(actor.name, () => actor.sheet.render(true));
    const row = (actor) => element("li.directory-item", { "data-entry-id": actor.id }, open(actor));
    return [
      element("header.directory-header", {}, element("div.header-actions")),
      element("ol.directory-list.plain", {}, game.actors.filter((actor) => actor.visible).map(row)),
    ];
  }
}

export class Settings extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "settings" };

  async _renderHTML() {
    const open = textButton("Game Settings", () => new SettingsConfig().render({ force: true }));
    return [element("section.info", {}, `Stand-in for version ${game.version}`), element("section.settings", {}, open)];
  }
}

export class Players extends Panel {
  static DEFAULT_OPTIONS = { id: "players", tag: "aside" };

  async _renderHTML() {
    const row = ({ id, name, isGM }) => element("li.player", { "data-user-id": id }, isGM ? `${name} [GM]` : name);
    const list = element("ol.players-list.plain", {}, game.users.filter((user) => user.active).map(row));
    return [element("div", { id: "players-active" }, list)];
  }

  /** Foundry replaces only its own part, so whatever a module appended beside it stays. */
  _replaceHTML([part], content) {
    const old = content.querySelector("#players-active");
    if (old) old.replaceWith(part);
    else content.append(part);
  }
}
