import { strict } from "./strict.js";
import { randomID } from "./utils.js";
import { onMessage, send } from "./wire.js";

const listeners = new Map();
const queries = new Map();

export const socket = strict("game.socket", {
  connected: true,
  on(name, listener) {
    listeners.set(name, [...(listeners.get(name) ?? []), listener]);
  },
  off(name, listener) {
    const kept = (listeners.get(name) ?? []).filter((each) => listener && each !== listener);
    listeners.set(name, kept);
  },
  emit(name, data, options) {
    send({ event: "emit", name, data, recipients: options?.recipients });
  },
});

onMessage("emit", ({ name, data, from }) => {
  for (const listener of listeners.get(name) ?? []) listener(data, from);
});

export function queryUser(user, name, data, { timeout } = {}) {
  return new Promise((resolve, reject) => {
    if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
    if (!user.active) throw new Error(`User [${user.id}] is not active`);
    const id = randomID();
    queries.set(id, { resolve, reject });
    if (timeout) setTimeout(() => reject(new Error("operation has timed out")), timeout);
    send({ event: "query", to: user.id, id, name, data, timeout });
  });
}

onMessage("query", async ({ id, name, data, timeout, from }) => {
  const context = game.release.generation >= 14 ? { timeout, user: game.users.get(from) } : { timeout };
  try {
    send({ event: "answer", to: from, id, value: await CONFIG.queries[name](data, context) });
  } catch (error) {
    send({ event: "answer", to: from, id, error: error.message });
  }
});

onMessage("answer", ({ id, value, error }) => {
  if (error === undefined) queries.get(id)?.resolve(value);
  else queries.get(id)?.reject(new Error(error));
});

onMessage("presence", ({ userId, active }) => {
  const user = game.users.get(userId);
  user.active = active;
  ui.players?.render();
  Hooks.callAll("userConnected", user, active);
});
