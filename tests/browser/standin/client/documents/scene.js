import { strictClass } from "../core/strict.js";
import { Document } from "./document.js";

class Grid {
  constructor(data) {
    Object.assign(this, data, { sizeX: data.size, sizeY: data.size });
  }
  get isGridless() {
    return this.type === CONST.GRID_TYPES.GRIDLESS;
  }
  get isSquare() {
    return this.type === CONST.GRID_TYPES.SQUARE;
  }

  /** On squares a diagonal step costs one space, which is Foundry's default rule. */
  measurePath(points) {
    const total = { distance: 0, spaces: 0, euclidean: 0 };
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index];
      const steps = (axis) => Math.abs(Math.floor(to[axis] / this.size) - Math.floor(from[axis] / this.size));
      const straight = (Math.hypot(to.x - from.x, to.y - from.y) / this.size) * this.distance;
      const rise = Math.abs((to.elevation ?? 0) - (from.elevation ?? 0));
      const euclidean = Math.hypot(straight, rise);
      const spaces = this.isGridless ? 0 : Math.max(steps("x"), steps("y"), Math.round(rise / this.distance));
      total.distance += this.isGridless ? euclidean : spaces * this.distance;
      total.spaces += spaces;
      total.euclidean += euclidean;
    }
    return total;
  }
}

strictClass(Grid);

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return canvas.scene === this;
  }
  prepareData() {
    this.grid = new Grid(this._source.grid);
  }
  async view() {
    await canvas.draw(this);
    return this;
  }
  async activate() {
    await Scene.updateDocuments(game.scenes.map((scene) => ({ _id: scene.id, active: scene === this })));
    return this;
  }
  _onWritten(action, data) {
    if (action !== "delete" && data.active) this.view();
  }
}
