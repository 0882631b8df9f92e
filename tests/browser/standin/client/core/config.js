import { strict } from "./strict.js";

const constants = (name, values) => Object.freeze(strict(`CONST.${name}`, values));
const CORE_STATUSES = `dead unconscious sleep stun prone restrain paralysis fly blind deaf silence fear burning
  frozen shock corrode bleeding disease poison curse regen degen invisible target`.split(/\s+/);

const TABLES = {
  DOCUMENT_OWNERSHIP_LEVELS: { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
  GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 },
  TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
};

export const CONST = strict(
  "CONST",
  Object.fromEntries(Object.entries(TABLES).map(([name, values]) => [name, constants(name, values)])),
);

function statusEffects(generation) {
  const named = (id) => ({ id, name: id[0].toUpperCase() + id.slice(1), img: `icons/svg/${id}.svg` });
  const list = CORE_STATUSES.map(named);
  if (generation < 14) return list;
  return new Proxy(list, { get: (_, key) => list[key] ?? list.find(({ id }) => id === key) });
}

export function makeConfig(generation, documentClasses) {
  const config = {
    statusEffects: statusEffects(generation),
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    queries: {},
    sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
  };
  for (const [name, documentClass] of Object.entries(documentClasses)) {
    config[name] = strict(`CONFIG.${name}`, { documentClass });
  }
  Object.assign(config.Actor, { trackableAttributes: {}, typeLabels: {} });
  return strict("CONFIG", config);
}
