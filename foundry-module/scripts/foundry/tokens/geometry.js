/** Where two tokens stand to each other. A moving token counts as being where it is going. */

/** @typedef {TokenDocument.Implementation} Piece */
/** @typedef {{x: number, y: number}} Point */

/**
 * Between the tokens' nearest squares, so that a large token is not farther off for being large.
 * @param {Scene.Implementation} scene
 * @param {Piece} one
 * @param {Piece} other
 * @returns {number} In the scene's units.
 */
export function distanceBetween(scene, one, other) {
  const from = nearestSquare(one, centreOf(other), scene.grid.size);
  const to = nearestSquare(other, from, scene.grid.size);
  const { distance } = scene.grid.measurePath([from, to], {});
  return Math.hypot(distance, one._source.elevation - other._source.elevation);
}

/**
 * The side of the target that the attacker is on: a quarter of the circle each for front and rear.
 * @param {Piece} attacker
 * @param {Piece} target
 * @returns {"flank" | "rear" | null} Null from the front.
 */
export function sideAttacked(attacker, target) {
  const [from, to] = [centreOf(attacker), centreOf(target)];
  if (from.x === to.x && from.y === to.y) return null;
  // Rotation 0 faces south, and turns clockwise.
  const bearing = (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI;
  const offAxis = Math.round(Math.abs(((bearing - target._source.rotation + 900) % 360) - 180));
  if (offAxis <= 45) return null;
  return offAxis <= 135 ? "flank" : "rear";
}

/**
 * @param {Piece} token
 * @returns {Point}
 */
function centreOf(token) {
  const { x, y } = token.getCenterPoint(/** @type {any} */ (token._source));
  return { x, y };
}

/**
 * @param {Piece} token
 * @param {Point} towards
 * @param {number} square Its side, in pixels.
 * @returns {Point}
 */
function nearestSquare(token, towards, square) {
  const centre = centreOf(token);
  /** @type {(axis: "x" | "y", squares: number) => number} */
  const nearest = (axis, squares) => {
    const reach = (Math.max(squares - 1, 0) * square) / 2;
    return Math.min(Math.max(towards[axis], centre[axis] - reach), centre[axis] + reach);
  };
  return { x: nearest("x", token._source.width), y: nearest("y", token._source.height) };
}
