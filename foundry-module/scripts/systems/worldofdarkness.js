/** World of Darkness 20th Anniversary. A `PC` keeps in items what the older actor types keep in fields. */

import { identify, put, rated } from "./fields.js";

/** @import { Field } from "./fields.js" */
/** @import { Adapter, Source, SourceArmor, SourceWeapon, Writes } from "./types.js" */
/** @typedef {{name: string, dots: number, specialty: string}} Rating */

const LEVELS = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"];
const HARMS = ["bashing", "lethal", "aggravated"];
// A fixed id lets two writers that overlap make the item only once.
const OUR_EXPERIENCE = { _id: "tenAgainAwards00", name: "Ten Again", type: "Experience" };

/** @type {Adapter} */
export const worldofdarkness = {
  id: "worldofdarkness",
  fits: (actor) => actor.at("system.health.bruised").exists && actor.at("system.attributes.strength").exists,
  read,
  write,
};

/** @param {Field} actor */
function isPc(actor) {
  return actor.at("type").word() === "pc";
}

/**
 * @param {Field} actor
 * @returns {Source}
 */
function read(actor) {
  const system = actor.at("system");
  const kind = isPc(actor) ? system.at("settings.splat").word() : actor.at("type").word();
  const attributes = readAttributes(system.at("attributes"));
  const bare = attributes.map((it) => [it.name, system.at(`attributes.${it.name}.value`).number(it.dots)]);
  const skills = readSkills(actor);
  const willpower = advantage(actor, "willpower")?.fields;
  const specialized = [...attributes, ...skills].filter((it) => it.specialty);
  return {
    system: worldofdarkness.id,
    name: actor.at("name").text(),
    kind: kind || undefined,
    attributes: Object.fromEntries(attributes.map((it) => [it.name, it.dots])),
    baseAttributes: Object.fromEntries(bare.filter(([, dots], place) => dots !== attributes[place].dots)),
    skills: rated(skills.map((it) => [it.name, it.dots])),
    specialties: Object.fromEntries(specialized.map((it) => [it.name, it.specialty.split(/\s*[,;]\s*/)])),
    willpower: willpower && {
      current: willpower.at("temporary").number(),
      max: willpower.at("permanent").number(),
    },
    health: {
      max: boxes(system),
      ...Object.fromEntries(HARMS.map((harm) => [harm, system.at(`health.damage.${harm}`).number()])),
    },
    weapons: actor.items("melee weapon", "ranged weapon").map(readWeapon),
    armor: actor.items("armor").map(readArmor),
    vampire: kind === "vampire" || system.at("settings.hasbloodpool").flag() ? readVampire(actor) : undefined,
    experience: unspent(actor.items("experience")),
    nature: system.at(isPc(actor) ? "bio.nature" : "nature").text(),
  };
}

/**
 * @param {Field} attributes
 * @returns {Rating[]}
 */
function readAttributes(attributes) {
  for (const key of ["strength", "dexterity", "stamina"]) attributes.at(key).required();
  return attributes
    .children()
    .filter((it) => it.at("isvisible").flag(true))
    .map((it) => ({
      name: it.key.toLowerCase(),
      dots: it.at(it.at("total").isNumber ? "total" : "value").number(),
      specialty: it.at("speciality").text(),
    }));
}

/**
 * @param {Field} actor
 * @returns {Rating[]}
 */
function readSkills(actor) {
  const rating = (/** @type {string} */ name, /** @type {Field} */ fields) => ({
    name,
    dots: fields.at("value").number(0),
    specialty: fields.at("speciality").text(),
  });
  const listed = isPc(actor)
    ? actor
        .items("ability")
        .map((it) => rating(it.at("system.id").text() || identify(it).name, it.at("system")))
    : actor
        .at("system.abilities")
        .required()
        .children()
        .map((it) => rating(it.key, it));
  const custom = actor
    .items("trait")
    .filter((it) => it.at("system.type").word().endsWith("secondability"))
    .map((it) => rating(it.at("system.label").text() || identify(it).name, it.at("system")));
  return [...listed, ...custom];
}

/**
 * @param {Field} actor
 * @param {string} id
 * @returns {{fields: Field, item?: Field} | undefined}
 */
function advantage(actor, id) {
  if (!isPc(actor)) return { fields: actor.at(`system.advantages.${id}`) };
  const item = actor.items("advantage").find((it) => it.at("system.id").word() === id);
  return item && { fields: item.at("system"), item };
}

/** @param {Field} system */
function boxes(system) {
  return LEVELS.reduce((sum, level) => sum + system.at(`health.${level}.total`).number(), 0);
}

/** @param {Field} actor */
function readVampire(actor) {
  const blood = advantage(actor, "bloodpool")?.fields;
  const disciplines = actor
    .items("power")
    .filter((it) => it.at("system.type").word() === "wod.types.discipline");
  return {
    blood: blood && { current: blood.at("temporary").number(), max: blood.at("max").number() },
    disciplines: rated(disciplines.map((it) => [identify(it).name, it.at("system.value").number(0)])),
  };
}

/**
 * @param {Field} item
 * @returns {SourceWeapon}
 */
function readWeapon(item) {
  const system = item.at("system");
  const isRanged = item.at("type").word() === "ranged weapon";
  const capacity = system.at("clip.max").number(0);
  return {
    ...identify(item),
    kind: isRanged ? "ranged" : "melee",
    equipped: system.at("isequipped").flag(),
    attribute: system.at("attack.attribute").word() || undefined,
    skill: system.at("attack.ability").word() || undefined,
    accuracy: system.at("attack.accuracy").number(0),
    difficulty: system.at("difficulty").number(6),
    damage: system.at("damage.bonus").number(0),
    damageAttribute: system.at("damage.attribute").word() || undefined,
    damageType: system.at("damage.type").word() || undefined,
    ...(isRanged && {
      range: system.at("range").number(0),
      rate: system.at("rate").number(1),
      autofire: system.at("mode.hasburst").flag() || system.at("mode.hasfullauto").flag(),
      capacity,
      loaded: capacity > 0 ? system.at("clip.value").number(0) : undefined,
    }),
  };
}

/**
 * @param {Field} item
 * @returns {SourceArmor}
 */
function readArmor(item) {
  return {
    name: identify(item).name,
    equipped: item.at("system.isequipped").flag(),
    ...Object.fromEntries(HARMS.map((harm) => [harm, item.at(`system.soak.${harm}`).number(0)])),
    dexterity: item.at("system.dexpenalty").number(0),
  };
}

/** @param {Field[]} items */
function unspent(items) {
  return items.reduce((sum, item) => {
    const amount = item.at("system.amount").number(0);
    if (item.at("system.type").word() === "wod.types.expgained") return sum + amount;
    return item.at("system.isspent").flag() ? sum - amount : sum;
  }, 0);
}

/** @type {Adapter["write"]} */
function write(actor, figures, writes) {
  const system = actor.at("system");
  if ("bashing" in figures) {
    for (const harm of HARMS) put(writes, system.at(`health.damage.${harm}`), figures[harm]);
    // The token bar shows this field, which the system refreshes only in owners' browsers.
    const marked = HARMS.reduce((sum, harm) => sum + (figures[harm] ?? 0), 0);
    put(writes, system.at("traits.health.totalhealthlevels.value"), boxes(system) - marked);
  }
  for (const [id, points] of Object.entries({ willpower: figures.willpower, bloodpool: figures.vitae })) {
    const place = advantage(actor, id);
    put(writes, place?.fields.at("temporary"), points, place?.item);
  }
  for (const gun of actor.items("ranged weapon")) {
    put(writes, gun.at("system.clip.value"), figures[`ammo.${identify(gun).id}`], gun);
  }
  if (figures.experience !== undefined) writeExperience(actor, figures.experience, writes);
}

/**
 * One award of ours makes up the total, so the player's own list stays as it is.
 * @param {Field} actor
 * @param {number} experience
 * @param {Writes} writes
 */
function writeExperience(actor, experience, writes) {
  const items = actor.items("experience");
  const ours = items.find((item) => identify(item).id === OUR_EXPERIENCE._id);
  const amount = experience - unspent(items.filter((item) => item !== ours));
  if (ours) put(writes, ours.at("system.amount"), amount, ours);
  else if (amount)
    writes.newItems.push({ ...OUR_EXPERIENCE, system: { type: "wod.types.expgained", amount } });
}
