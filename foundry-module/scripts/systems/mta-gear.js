import { identify } from "./fields.js";

/** @import { Field } from "./fields.js" */
/** @import { SourceArmor, SourcePower, SourceWeapon } from "./types.js" */

export const ROUNDS = "system.magazine.system.quantity";

/** @type {Record<string, Pick<SourceWeapon, "kind" | "attribute" | "skill">>} */
const USES = {
  firearm: { kind: "ranged", attribute: "dexterity", skill: "firearms" },
  thrown: { kind: "thrown", attribute: "dexterity", skill: "athletics" },
  unarmed: { kind: "melee", attribute: "strength", skill: "brawl" },
  melee: { kind: "melee", attribute: "strength", skill: "weaponry" },
};

/**
 * @param {Field} item
 * @returns {SourceWeapon}
 */
export function readWeapon(item) {
  const system = item.at("system");
  const isFirearm = item.at("type").word() === "firearm";
  const use = { ...USES.melee, ...USES[isFirearm ? "firearm" : system.at("weaponType").word()] };
  return {
    ...identify(item),
    kind: use.kind,
    equipped: system.at("equipped").flag(),
    attribute: poolTraits(item, "attributes_")[0] ?? use.attribute,
    skill: poolTraits(item, "skills_")[0] ?? use.skill,
    damage: system.at("damage").required().number(0),
    damageType: system.at("damageType").word() || undefined,
    accuracy: system.at("diceBonus").number(0) + system.at("dicePool.value").number(0),
    initiative: system.at("initiativeMod").number(0),
    strength: system.at("strengthReq").number(0),
    piercing: system.at("penetration").number(0),
    size: system.at("size").number(1),
    ...(isFirearm && readFirearm(item)),
  };
}

/** @param {Field} item */
function readFirearm(item) {
  const ranges = ["short", "medium", "long"].map((band) => item.at(`system.ranges.${band}`).number(0));
  return {
    ranges,
    capacity: item.at("system.capacity").number(0),
    loaded: item.at("system.magazine").exists ? item.at(ROUNDS).number(0) : undefined,
  };
}

/**
 * @param {Field} item
 * @returns {SourceArmor}
 */
export function readArmor(item) {
  const system = item.at("system");
  return {
    name: item.at("name").text(),
    equipped: system.at("equipped").flag(),
    general: system.at("rating").number(0),
    ballistic: system.at("ballistic").number(0),
    defense: system.at("defenseMod").number(0),
    speed: system.at("speedMod").number(0),
    strength: system.at("strengthReq").number(0),
  };
}

/**
 * @param {Field} item
 * @returns {SourcePower}
 */
export function readPower(item) {
  return {
    ...identify(item),
    traits: poolTraits(item, ""),
    dice: item.at("system.dicePool.value").number(0),
    cost: item.at("system.cost").text(),
  };
}

/**
 * An item's own pool lists paths, such as "skills_physical.brawl".
 * @param {Field} item
 * @param {string} group
 */
function poolTraits(item, group) {
  return item
    .at("system.dicePool.attributes")
    .children()
    .filter((path) => path.word().startsWith(group))
    .map((path) => path.text().slice(path.text().lastIndexOf(".") + 1));
}
