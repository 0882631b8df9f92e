/** Chronicles of Darkness 2e, and the systems that grew out of it. */

import { identify, put, rated } from "./fields.js";
import { ROUNDS, readArmor, readPower, readWeapon } from "./mta-gear.js";
import { Traits } from "./mta-traits.js";

/** @import { Field } from "./fields.js" */
/** @import { Adapter, Figures, Ratings, Source, Track, Writes } from "./types.js" */

const ATTRIBUTES = {
  attributes_physical: ["strength", "dexterity", "stamina"],
  attributes_social: ["presence", "manipulation", "composure"],
  attributes_mental: ["intelligence", "wits", "resolve"],
};
const EPHEMERAL_ATTRIBUTES = { eph_physical: ["power"], eph_social: ["finesse"], eph_mental: ["resistance"] };
const SKILL_GROUPS = ["skills_physical", "skills_social", "skills_mental"];
const BEATS_PER_EXPERIENCE = 5;
const OUR_PROGRESS = "Ten Again";

/** @type {Adapter} */
export const mta = {
  id: "mta",
  fits: (actor) =>
    ["attributes_physical", "eph_physical", "best_dice_pool"].some((key) => actor.at(`system.${key}`).exists),
  read,
  write,
};

/**
 * @param {Field} actor
 * @returns {Source}
 */
function read(actor) {
  const system = actor.at("system");
  const type = actor.at("type").word();
  const traits = new Traits(actor);
  const fields = attributeFields(system, type);
  const attributes = Object.fromEntries(fields.map(([key, field]) => [key, traits.rating(field)]));
  const bare = fields.map(([key, field]) => [key, field.at("value").number()]);
  const skills =
    type === "character" ? SKILL_GROUPS.flatMap((key) => system.at(key).required().children()) : [];
  return {
    system: mta.id,
    name: actor.at("name").text(),
    kind: traits.kind || system.at("ephemeralType").word() || undefined,
    attributes,
    baseAttributes: Object.fromEntries(bare.filter(([key, dots]) => dots !== attributes[key])),
    skills: rated(skills.map((skill) => [skill.key, traits.rating(skill, 0)])),
    others: readOthers(actor, traits),
    specialties: readSpecialties(skills),
    willpower: {
      current: system.at("willpower.value").number(),
      max: willpowerDots(system, attributes, traits),
    },
    health: readHealth(system.at("health")),
    size: 5 + traits.modifier("size"),
    modifiers: readModifiers(actor, traits),
    weapons: actor.items("firearm", "melee").map(readWeapon),
    armor: actor.items("armor").map(readArmor),
    powers: actor.items("discipline_power", "devotion", "dreadpower", "numen").map(readPower),
    vampire: ["vampire", "ghoul"].includes(traits.kind) ? readVampire(system, traits) : undefined,
    ...(type === "character" && readExperience(system)),
    virtue: system.at("virtue").text(),
    vice: system.at("vice").text(),
  };
}

/**
 * @param {Field} system
 * @param {string} type
 * @returns {[string, Field][]}
 */
function attributeFields(system, type) {
  if (type === "brief_nightmare") return [];
  const groups = Object.entries(type === "ephemeral" ? EPHEMERAL_ATTRIBUTES : ATTRIBUTES);
  return groups.flatMap(([group, keys]) =>
    keys.map((key) => /** @type {[string, Field]} */ ([key, system.at(`${group}.${key}`)])),
  );
}

/**
 * @param {Field} actor
 * @param {Traits} traits
 */
function readOthers(actor, traits) {
  const system = actor.at("system");
  /** @type {[string, number][]} */
  const others = actor
    .items("merit")
    .map((item) => [identify(item).name, item.at("system.rating").number(0)]);
  if (traits.kind !== "vampire") others.push(["integrity", system.at("integrity").number(0)]);
  if (traits.powerPath)
    others.push([traits.powerPath.split(".")[1], traits.rating(system.at(traits.powerPath), 0)]);
  others.push(["best_pool", system.at("best_dice_pool.value").number(0)]);
  others.push(["other_pools", system.at("all_other_dicepools").number(0)]);
  return rated(others);
}

/** @param {Field[]} skills */
function readSpecialties(skills) {
  const names = (/** @type {Field} */ skill) =>
    skill
      .at("specialties")
      .children()
      .map((name) => name.text())
      .filter(Boolean);
  return Object.fromEntries(skills.filter((skill) => names(skill).length).map((s) => [s.key, names(s)]));
}

/**
 * The stored maximum goes stale, because the system works it out afresh on every load.
 * @param {Field} system
 * @param {Ratings} attributes
 * @param {Traits} traits
 */
function willpowerDots(system, { resolve, composure }, traits) {
  const live = system.at("derivedTraits.willpower.final");
  if (live.isNumber) return live.number();
  if (resolve === undefined || composure === undefined) return system.at("willpower.max").number();
  return resolve + composure + traits.modifier("willpower");
}

/**
 * Each field is the boxes left once that kind of damage, and all worse kinds, are taken off.
 * @param {Field} health
 * @returns {Track}
 */
function readHealth(health) {
  const max = health.at("max").number();
  // A token bar writes `value` alone, so it can stand above the others: the worse wounds were healed too.
  const value = Math.min(max, Math.max(0, health.at("value").number()));
  const lethal = Math.min(max, Math.max(value, health.at("lethal").number()));
  const aggravated = Math.min(max, Math.max(lethal, health.at("aggravated").number()));
  return { max, bashing: lethal - value, lethal: aggravated - lethal, aggravated: max - aggravated };
}

/**
 * @param {Field} actor
 * @param {Traits} traits
 */
function readModifiers(actor, traits) {
  const held = actor
    .items("melee", "firearm", "equipment")
    .filter((item) => item.at("system.equipped").flag());
  const fromHeld = (/** @type {string} */ key) =>
    held.reduce((sum, item) => sum + item.at(`system.${key}`).number(0), 0);
  return {
    defense: traits.modifier("defense") + fromHeld("defenseMod"),
    speed: traits.modifier("speed") + fromHeld("speedMod"),
    initiative: traits.modifier("initiativeMod"),
    armor: traits.modifier("armor"),
    ballistic: traits.modifier("ballistic"),
  };
}

/**
 * @param {Field} system
 * @param {Traits} traits
 */
function readVampire(system, traits) {
  const own = system.at("disciplines_own").children();
  return {
    blood: { current: system.at("vitae.value").number(), max: system.at("vitae.max").number(0) },
    bloodPotency: traits.rating(system.at("vampire_traits.bloodPotency")),
    humanity: system.at("vampire_traits.humanity.value").number(),
    disciplines: rated([
      ...traits.ratings(system.at("disciplines_common")),
      ...traits.ratings(system.at("disciplines_unique")),
      ...own.map((it) => /** @type {[string, number]} */ ([it.at("label").text(), it.at("value").number(0)])),
    ]),
  };
}

/**
 * The system keeps a list of awards and purchases, all in Beats, on top of two starting figures.
 * @param {Field} system
 * @param {Field[]} rows
 */
function totalBeats(system, rows) {
  const start = system.at("beats").number(0) + system.at("experience").number(0) * BEATS_PER_EXPERIENCE;
  return rows.reduce((sum, row) => sum + row.at("beats").number(0), start);
}

/** @param {Field} system */
function readExperience(system) {
  const total = totalBeats(system, system.at("progress").children());
  const experience = Math.floor(total / BEATS_PER_EXPERIENCE);
  return { experience, beats: total - experience * BEATS_PER_EXPERIENCE };
}

/** @type {Adapter["write"]} */
function write(actor, figures, writes) {
  const system = actor.at("system");
  const { bashing, lethal = 0, aggravated = 0 } = figures;
  if (bashing !== undefined) {
    const max = system.at("health.max").number();
    put(writes, system.at("health.aggravated"), max - aggravated);
    put(writes, system.at("health.lethal"), max - aggravated - lethal);
    put(writes, system.at("health.value"), max - aggravated - lethal - bashing);
  }
  put(writes, system.at("willpower.value"), figures.willpower);
  put(writes, system.at("vitae.value"), figures.vitae);
  put(writes, system.at("vampire_traits.humanity.value"), figures.humanity);
  if ("experience" in figures || "beats" in figures) writeExperience(system, figures, writes);
  for (const gun of actor.items("firearm"))
    put(writes, gun.at(ROUNDS), figures[`ammo.${identify(gun).id}`], gun);
}

/**
 * One row of ours makes up the total, so the player's own rows stay as they are.
 * @param {Field} system
 * @param {Figures} figures
 * @param {Writes} writes
 */
function writeExperience(system, figures, writes) {
  const { experience, beats } = { ...readExperience(system), ...figures };
  const progress = system.at("progress");
  const theirs = progress.children().filter((row) => row.at("name").text() !== OUR_PROGRESS);
  const rest = experience * BEATS_PER_EXPERIENCE + beats - totalBeats(system, theirs);
  const ours = rest ? [{ name: OUR_PROGRESS, beats: rest, arcaneBeats: 0 }] : [];
  put(writes, progress, [...theirs.map((row) => row.value), ...ours]);
}
