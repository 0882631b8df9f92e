import { element, iconButton, textButton } from "../core/html.js";
import { SidebarTab } from "./panel.js";

async function toggleDefeated(combatant) {
  const defeated = !combatant.isDefeated;
  await combatant.update({ defeated });
  const status = CONFIG.specialStatusEffects.DEFEATED;
  await combatant.actor?.toggleStatusEffect(status, { overlay: true, active: defeated });
}

function initiative(combatant) {
  const { combat, id, name } = combatant;
  if (combatant.initiative === null && combatant.isOwner && !game.user.isGM) {
    return iconButton("combatant-control", "Roll Initiative", "dice-d20", () => combat.rollInitiative([id]));
  }
  return element("input.initiative-input", {
    "aria-label": `Initiative of ${name}`,
    value: combatant.initiative ?? "",
    readonly: !game.user.isGM,
    onchange: ({ target }) => combatant.update({ initiative: target.value ? Number(target.value) : null }),
  });
}

function row(combatant) {
  const { combat, id, name, hidden, isDefeated } = combatant;
  const states = [combat.started && combat.combatant === combatant && "active", isDefeated && "defeated"];
  const controls = game.user.isGM && [
    iconButton("combatant-control", "Toggle Visibility", "eye-slash", () => combatant.update({ hidden: !hidden })),
    iconButton("combatant-control", "Mark Defeated", "skull", () => toggleDefeated(combatant)),
    iconButton("combatant-control", "Remove", "xmark", () => combatant.delete()),
  ];
  const selector = ["li.combatant", ...states.filter(Boolean)].join(".");
  const label = element("strong.name", {}, name);
  return element(selector, { "data-combatant-id": id }, label, controls, initiative(combatant));
}

function turnControls(combat) {
  if (!game.user.isGM) {
    return combat.started && combat.combatant?.isOwner && textButton("End Turn", () => combat.nextTurn());
  }
  if (!combat.started) return textButton("Begin Combat", () => combat.startCombat());
  return [
    iconButton("icon", "Previous Round", "backward-step", () => combat.previousRound()),
    iconButton("icon", "Previous Turn", "arrow-left", () => combat.previousTurn()),
    textButton("End Combat", () => combat.endCombat()),
    iconButton("icon", "Next Turn", "arrow-right", () => combat.nextTurn()),
    iconButton("icon", "Next Round", "forward-step", () => combat.nextRound()),
  ];
}

function encounters(viewed) {
  const create = async () => (await Combat.create({ scene: game.scenes.current?.id ?? null })).activate();
  const tab = (combat, index) =>
    textButton(`${index + 1}`, () => combat.activate(), { "aria-label": `Encounter ${index + 1}` });
  return element(
    "nav.encounters",
    {},
    iconButton("icon", "Create Encounter", "plus", create),
    game.combats.combats.map(tab),
    viewed && iconButton("icon", "Roll All", "dice-d20", () => viewed.rollAll()),
    viewed && iconButton("icon", "Reset Initiative", "rotate-left", () => viewed.resetAll()),
  );
}

export class CombatTracker extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "combat" };

  get viewed() {
    return game.combats.active ?? game.combats.combats[0] ?? null;
  }

  async _renderHTML() {
    const combat = this.viewed;
    const title = combat?.started ? `Round ${combat.round}` : combat ? "Not Started" : "No Encounter";
    return [
      game.user.isGM && encounters(combat),
      element("strong.encounter-title", {}, title),
      element("ol.combat-tracker.plain", {}, combat?.turns.filter((each) => each.visible).map(row)),
      combat && element("nav.combat-controls", {}, turnControls(combat)),
    ];
  }
}
