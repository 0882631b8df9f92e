// World of Darkness 20th Anniversary: its older actor types are rewritten by each owner's browser.
const LEVELS = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"];
const isLegacy = (actor) => actor.type !== "PC";

function track({ health }) {
  const boxes = LEVELS.flatMap((level) => Array(health[level]?.total ?? 0).fill(health[level]?.penalty));
  const { bashing = 0, lethal = 0, aggravated = 0 } = health.damage;
  const marked = Math.min(bashing + lethal + aggravated, boxes.length);
  return { max: boxes.length, value: boxes.length - marked, penalty: boxes[marked - 1] ?? 0 };
}

function writeBack(actor) {
  if (game.system.id !== "worldofdarkness" || !isLegacy(actor) || !actor.isOwner) return;
  const { system } = actor.toObject();
  const armor = actor.items.filter((item) => item.type === "Armor" && item.system.isequipped);
  const hindrance = armor.reduce((sum, item) => sum + item.system.dexpenalty, 0);
  for (const [key, attribute] of Object.entries(system.attributes ?? {})) {
    attribute.total = attribute.value + (attribute.bonus ?? 0) + (key === "dexterity" ? hindrance : 0);
  }
  if (system.health?.damage) system.health.damage.woundpenalty = track(system).penalty;
  system.settings = { ...system.settings, isupdated: true };
  actor.update({ system });
}

Hooks.on("updateActor", (actor, changes) => changes.system?.settings?.isupdated === false && writeBack(actor));
Hooks.on("updateItem", (item) => writeBack(item.actor));

standin.systems.worldofdarkness = {
  sheetClass: (actor) =>
    isLegacy(actor) ? foundry.appv1.sheets.ActorSheet : foundry.applications.sheets.ActorSheetV2,
  sheetExtras: (actor) => (isLegacy(actor) ? { "system.settings.isupdated": false } : {}),
  prepareActor(actor) {
    const { system, items } = actor;
    if (system.health?.damage) {
      const { value, max } = track(system);
      foundry.utils.setProperty(system, "traits.health.totalhealthlevels", { value, max });
    }
    if (isLegacy(actor)) return;
    const copies = (type) =>
      Object.fromEntries(items.filter((item) => item.type === type).map((item) => [item.system.id, item.toObject()]));
    Object.assign(system, { abilities: copies("Ability"), advantages: copies("Advantage") });
  },
};
