import { element, iconButton } from "../core/html.js";
import { Panel } from "./panel.js";

function coreControls() {
  const tools = {
    select: { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 },
    target: { name: "target", title: "Select Targets", icon: "fa-solid fa-bullseye", order: 2 },
  };
  return { tokens: { name: "tokens", title: "Token Controls", icon: "fa-solid fa-user", order: 1, tools } };
}

const shown = (record) =>
  Object.values(record)
    .filter(({ visible }) => visible !== false)
    .sort((a, b) => a.order - b.order);

export class SceneControls extends Panel {
  static DEFAULT_OPTIONS = { id: "scene-controls", tag: "aside" };
  controls = null;
  #layer = "tokens";
  #tool = "select";

  get control() {
    return this.controls[this.#layer];
  }
  get tool() {
    return this.control.tools[this.#tool] ?? null;
  }

  /** The hook runs once, and again only for `render({reset: true})`. */
  async _renderHTML(_context, { reset }) {
    if (reset || !this.controls) {
      this.controls = coreControls();
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    const list = (kind, record, choose) => {
      const button = (each) => {
        const pressed = [this.control, this.tool].includes(each) || each.active === true;
        const attributes = { [`data-${kind}`]: each.name, "aria-pressed": String(pressed) };
        const onclick = (event) => canvas.ready && choose(event, each);
        return iconButton("ui-control", game.i18n.localize(each.title), each.icon, onclick, attributes);
      };
      return element("div", {}, shown(record).map(button));
    };
    return [
      list("control", this.controls, (event, control) => this.#chooseLayer(event, control)),
      list("tool", this.control.tools, (event, tool) => this.#chooseTool(event, tool)),
    ];
  }

  #chooseLayer(event, control) {
    this.#layer = control.name;
    control.onChange?.(event, true);
    this.render();
  }

  #chooseTool(event, tool) {
    if (tool.toggle) tool.active = !tool.active;
    else if (!tool.button) this.#tool = tool.name;
    tool.onChange?.(event, tool.toggle ? tool.active : true);
    if (!tool.button) this.render();
  }
}
