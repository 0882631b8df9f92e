/** Which of the bridge's users each Foundry user is. Only a GM's view says. */

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("../../client/protocol.js").UserView} UserView */

const GM_PREFIX = "gm:";
const NAME_MAX = 60;

/**
 * A role is fixed at the invitation. So a Foundry user has one seat as a player and another as a GM, and
 * one who is demoted does not keep a GM's rights.
 * @param {User.Implementation} user
 */
function seatName(user) {
  return `${user.isGM ? GM_PREFIX : ""}${user.id}`;
}

/**
 * @param {Session} session
 * @param {User.Implementation} user
 * @returns {UserView | undefined}
 */
export function seatOf(session, user) {
  return Object.values(session.state?.users ?? {}).find((seat) => seat.foundry_user === seatName(user));
}

/**
 * @param {Session} session
 * @param {string | null | undefined} seatId
 */
export function userInSeat(session, seatId) {
  const name = session.state?.users[seatId ?? ""]?.foundry_user;
  return name ? game.users.get(name.replace(GM_PREFIX, "")) : undefined;
}

/** @type {Map<string, Promise<unknown>>} */
const invitations = new Map();

/**
 * @param {Session} session
 * @param {User.Implementation} user
 * @returns {Promise<UserView>}
 */
export async function ensureSeat(session, user) {
  if (!seatOf(session, user)) await invite(session, user);
  const seat = seatOf(session, user);
  if (!seat) throw new Error(session.t("Foundry.needsGm"));
  return seat;
}

/**
 * The invitation's key is dropped: Foundry's word for who a user is takes its place.
 * @param {Session} session
 * @param {User.Implementation} user
 */
function invite(session, user) {
  const foundry_user = seatName(user);
  const name = [...(user.name ?? foundry_user)].slice(0, NAME_MAX).join("");
  const invitation =
    invitations.get(foundry_user) ??
    session
      .send({ type: "invite", name, role: user.isGM ? "gm" : "player", foundry_user })
      .catch((error) => {
        // Another GM's tab may have got there first.
        if (!seatOf(session, user)) throw error;
      })
      .finally(() => invitations.delete(foundry_user));
  invitations.set(foundry_user, invitation);
  return invitation;
}
