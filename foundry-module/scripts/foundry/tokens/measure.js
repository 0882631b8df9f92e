/** What the map adds to an attack. */

import { distanceBetween, sideAttacked } from "./geometry.js";
import { yardsPerUnit } from "./units.js";

/** @typedef {import("./geometry.js").Piece} Piece */
/** @typedef {{distance?: number, situation?: Record<string, string>}} Measurement */

/**
 * @param {import("../session.js").Session} session
 * @param {(actor: string) => Piece | undefined} tokenOf
 * @param {Scene.Implementation | null} scene
 * @returns {Promise<((attacker: string, target: string) => Measurement) | null>} Null if the user backed out.
 */
export async function measurer(session, tokenOf, scene) {
  if (!scene) return () => ({});
  const yards = await yardsPerUnit(scene.grid.units);
  if (yards === null) return null;
  return (attacker, target) => {
    const [from, to] = [tokenOf(attacker), tokenOf(target)];
    if (from?.parent !== scene || to?.parent !== scene) return {};
    // Foundry turns a token whenever it moves, so facing is an accident unless the table plays with it.
    const facing = session.state?.table.settings.options.facing ? sideAttacked(from, to) : null;
    const distance = Math.round(distanceBetween(scene, from, to) * yards * 10) / 10;
    return { ...(yards > 0 && { distance }), ...(facing && { situation: { facing } }) };
  };
}
