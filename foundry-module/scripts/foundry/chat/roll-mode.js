/** Foundry's choice of who sees a roll, in the bridge's words. */

/**
 * The bridge keeps nothing from GMs, so a roll to oneself is a roll to the GM.
 * @type {Record<string, "public" | "gm" | "blind">}
 */
const VISIBILITY = {
  publicroll: "public",
  public: "public",
  ic: "public",
  blindroll: "blind",
  blind: "blind",
};

/** A mode that we do not know counts as private: a secret cannot be taken back. */
export function currentVisibility() {
  const setting = game.release.generation >= 14 ? "messageMode" : "rollMode";
  const mode = game.settings.get("core", /** @type {"rollMode"} */ (setting));
  return VISIBILITY[String(mode)] ?? "gm";
}
