/** Who is acting and who is aimed at, by what the user has selected. There may be no canvas at all. */

/** @typedef {import("./geometry.js").Piece} Piece */

/** @returns {Piece[]} */
export function selectedTokens() {
  const tokens = canvas?.ready ? (canvas.tokens?.controlled ?? []) : [];
  return tokens.map((token) => token.document).filter((token) => token.actor);
}

/** @returns {Piece[]} */
export function targetedTokens() {
  return [...game.user.targets].map((token) => token.document);
}

/**
 * The selected tokens, or else the user's character, or else the only actor that a player owns.
 * @returns {(Piece | Actor.Implementation)[]}
 */
export function defaultActors() {
  const selected = selectedTokens();
  if (selected.length > 0) return selected;
  if (game.user.character) return [game.user.character];
  const owned = game.user.isGM ? [] : game.actors.filter((actor) => actor.isOwner);
  return owned.length === 1 ? owned : [];
}
