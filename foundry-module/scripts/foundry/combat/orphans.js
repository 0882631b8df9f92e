/** Combatants whose token has just been deleted, and that Foundry is about to delete too. */

const PATIENCE_MS = 3000;

/** One that outlasts the wait is there to stay. @type {WeakSet<Combatant>} */
const awaited = new WeakSet();

/**
 * The marker is an index. Set while such a row is on its way out, it would end up on the wrong combatant.
 * @param {Combat} combat
 * @returns {Promise<void>}
 */
export async function orphansGone(combat) {
  const orphans = combat.turns.filter((row) => row.tokenId && !row.token && !awaited.has(row));
  if (!orphans.length) return;
  for (const row of orphans) awaited.add(row);
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      Hooks.off("deleteCombatant", hook);
      resolve();
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    const hook = Hooks.on("deleteCombatant", () => {
      if (!orphans.some(({ id }) => combat.combatants.has(id ?? ""))) finish();
    });
  });
}
