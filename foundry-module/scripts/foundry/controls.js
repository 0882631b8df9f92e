/** The ways in from Foundry's own interface: keys, scene controls, settings menus and actor sheets. */

import { openActor, openAttack, openPanel, openRoll } from "./actions.js";
import { openConnectWindow } from "./connection/connect-window.js";
import { menuFor } from "./windows.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {{name: string, icon: string, key: string, gmOnly: boolean, run(): void}} Shortcut */

const ICON = "fa-solid fa-dice-d10";
const SHIFT = /** @type {foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS} */ ("Shift");

/** @param {Session} session */
export function registerControls(session) {
  /** @type {(action: (session: Session) => Promise<unknown>) => () => void} */
  const reporting = (action) => () => void action(session).catch(session.report);
  /** @type {Shortcut[]} */
  const shortcuts = [
    { name: "roll", icon: ICON, key: "KeyR", gmOnly: false, run: reporting(openRoll) },
    {
      name: "attack",
      icon: "fa-solid fa-crosshairs",
      key: "KeyK",
      gmOnly: false,
      run: reporting(openAttack),
    },
    {
      name: "panel",
      icon: "fa-solid fa-clipboard-list",
      key: "KeyG",
      gmOnly: true,
      run: reporting(openPanel),
    },
  ];
  shortcuts.forEach(registerKey);
  registerTools(shortcuts);
  registerMenu("connect", "fa-solid fa-plug", () => openConnectWindow(session));
  registerMenu("panel", "fa-solid fa-clipboard-list", reporting(openPanel));
  registerSheetButton(session);
}

/** @param {Shortcut} shortcut */
function registerKey({ name, key, gmOnly, run }) {
  game.keybindings?.register("tenagain", name, {
    name: `TENAGAIN.Foundry.Controls.${name}`,
    editable: [{ key, modifiers: [SHIFT] }],
    restricted: gmOnly,
    onDown() {
      run();
      return true;
    },
  });
}

/** @param {Shortcut[]} shortcuts */
function registerTools(shortcuts) {
  Hooks.on("getSceneControlButtons", (controls) => {
    const tools = controls.tokens?.tools;
    if (!tools) return;
    for (const { name, icon, gmOnly, run } of shortcuts) {
      tools[`tenagain-${name}`] = {
        name: `tenagain-${name}`,
        title: `TENAGAIN.Foundry.Controls.${name}`,
        icon,
        order: Object.keys(tools).length + 1,
        button: true,
        visible: !gmOnly || game.user.isGM,
        onChange: run,
      };
    }
  });
}

/**
 * @param {string} name
 * @param {string} icon
 * @param {() => void} open
 */
function registerMenu(name, icon, open) {
  game.settings.registerMenu("tenagain", name, {
    name: `TENAGAIN.Foundry.Menu.${name}.name`,
    label: `TENAGAIN.Foundry.Menu.${name}.label`,
    hint: `TENAGAIN.Foundry.Menu.${name}.hint`,
    icon,
    type: menuFor(open),
    restricted: true,
  });
}

/**
 * Game systems still use both generations of Foundry's sheets.
 * @param {Session} session
 */
function registerSheetButton(session) {
  const label = "TENAGAIN.Foundry.title";
  /** @param {Actor.Implementation} actor */
  const opener = (actor) => () => openActor(session, actor).catch(session.report);
  /** @param {Actor.Implementation} actor */
  const playable = (actor) => actor.isOwner && !actor.uuid.startsWith("Compendium.");
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    if (playable(actor))
      buttons.unshift({ label, class: "tenagain-open", icon: ICON, onclick: opener(actor) });
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, entries) => {
    // The community's types declare one entry where Foundry passes the list.
    const controls = /** @type {object[]} */ (/** @type {unknown} */ (entries));
    if (playable(actor)) controls.push({ label, action: "tenagain", icon: ICON, onClick: opener(actor) });
  });
}
