/** Messages between this module's browsers, over Foundry's socket. */

const EVENT = "module.tenagain";

/** @typedef {Record<string, unknown>} Message Anyone can send anything, so a handler checks each field. */
/** @typedef {(message: Message, sender: User.Stored) => void} Handler */

/** @type {Map<unknown, Set<Handler>>} */
const handlers = new Map();

export function openChannel() {
  game.socket?.on(EVENT, receive);
}

/**
 * @param {string} kind
 * @param {Message} message
 * @param {string[]} to Foundry users. Each of their tabs gets it.
 */
export function post(kind, message, to) {
  if (to.length > 0) game.socket?.emit(EVENT, { ...message, kind, to }, { recipients: to });
}

/**
 * @param {string} kind
 * @param {Message} message
 */
export function postToGms(kind, message) {
  const gms = game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
  post(kind, message, gms);
}

/**
 * @param {string} kind
 * @param {Handler} handler
 * @returns {() => void} Stops listening.
 */
export function listen(kind, handler) {
  const listeners = handlers.get(kind) ?? new Set();
  handlers.set(kind, listeners.add(handler));
  return () => listeners.delete(handler);
}

/**
 * @param {string} kind
 * @param {Handler} handler
 */
export function listenToGms(kind, handler) {
  return listen(kind, (message, sender) => {
    if (sender.isGM) handler(message, sender);
  });
}

/**
 * `recipients` is undocumented, so the addressee is checked here too.
 * @param {Message | null} message
 * @param {string} senderId Stamped by Foundry's server: the only proof of who is speaking.
 */
function receive(message, senderId) {
  const sender = game.users.get(senderId);
  if (!sender || !Array.isArray(message?.to) || !message.to.includes(game.user.id)) return;
  for (const handler of [...(handlers.get(message.kind) ?? [])]) handler(message, sender);
}
