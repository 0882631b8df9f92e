// Chronicles of Darkness 2e: live actors carry `.final` values that are never stored.
const RATED = /^(attributes|skills)_(physical|mental|social)$/;

function activeItems(actor) {
  const werewolf = actor.system.characterType?.toLowerCase() === "werewolf";
  const inUse = ({ type, system }) => (system.effectsActive || system.equipped) && (type !== "form" || werewolf);
  return actor.items.filter(inUse);
}

function rateTraits(system, effects) {
  for (const group of Object.keys(system).filter((key) => RATED.test(key))) {
    for (const [key, trait] of Object.entries(system[group])) {
      trait.final = trait.value;
      for (const { value, overFive } of effects.filter(({ name }) => name === `${group}.${key}`)) {
        const raised = trait.final + value;
        trait.final = overFive ? raised : Math.min(raised, Math.max(5, trait.final));
      }
    }
  }
}

function deriveTraits(system, items, effects) {
  const rating = (group, key) => system[group]?.[key]?.final ?? 0;
  const physical = (key) => rating("attributes_physical", key);
  const worn = items.filter((item) => item.system.equipped);
  const gear = (field) => worn.reduce((sum, item) => sum + (item.system[field] ?? 0), 0);
  const derive = (key, base) => {
    const bonuses = effects.filter(({ name }) => name === `derivedTraits.${key}`);
    system.derivedTraits[key] ??= { value: 0, mod: 0 };
    const trait = system.derivedTraits[key];
    trait.value = base;
    trait.final = bonuses.reduce((sum, { value }) => sum + value, base + (trait.mod ?? 0));
    return trait.final;
  };
  const composure = rating("attributes_social", "composure");
  const reflexes = Math.min(rating("attributes_mental", "wits"), physical("dexterity"));
  system.derivedTraits ??= {};
  derive("health", derive("size", 5) + physical("stamina"));
  derive("speed", 5 + physical("strength") + physical("dexterity") + gear("speedMod"));
  derive("defense", reflexes + rating("skills_physical", "athletics") + gear("defenseMod"));
  derive("initiativeMod", physical("dexterity") + composure + gear("initiativeMod"));
  derive("armor", gear("rating"));
  derive("ballistic", gear("ballistic"));
  const willpower = derive("willpower", rating("attributes_mental", "resolve") + composure);
  if (system.willpower) system.willpower.max = willpower;
}

standin.systems.mta = {
  sheetClass: () => foundry.appv1.sheets.ActorSheet,
  prepareActor(actor) {
    const items = activeItems(actor);
    const effects = items.flatMap((item) => item.system.effects ?? []);
    rateTraits(actor.system, effects);
    if (actor.system.attributes_physical) deriveTraits(actor.system, items, effects);
  },
};
