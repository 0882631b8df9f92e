import { element, icon, iconButton } from "../core/html.js";

let topmost = 100;

export function raise(node) {
  node.style.zIndex = ++topmost;
}

/** Centres a window the first time, and keeps it on the screen. */
export function place(node, position) {
  const length = (value) => (typeof value === "number" ? `${value}px` : "");
  Object.assign(node.style, { width: length(position.width), height: length(position.height) });
  const room = { left: innerWidth - node.offsetWidth, top: innerHeight - node.offsetHeight };
  for (const side of ["left", "top"]) {
    position[side] = Math.max(0, Math.min(position[side] ?? room[side] / 2, room[side]));
    node.style[side] = length(position[side]);
  }
}

function controlsMenu(controls) {
  const entry = ({ icon: glyph, label, action, onClick }) => {
    const onclick = (event) => {
      menu.hidden = true;
      onClick?.(event);
    };
    const attributes = { type: "button", "data-action": action, onclick };
    const button = element("button.control", attributes, icon(glyph), game.i18n.localize(label));
    return element("li.header-control", {}, button);
  };
  const shown = ({ visible = true }) => (typeof visible === "function" ? visible() : visible);
  const menu = element("menu.controls-dropdown", { hidden: true }, controls.filter(shown).map(entry));
  return menu;
}

export function fillFrame(node, app, controls) {
  const { icon: glyph, contentClasses } = app.options.window;
  const menu = controlsMenu(controls);
  const toggle = () => menu.toggleAttribute("hidden");
  const header = element(
    "header.window-header",
    {},
    Boolean(glyph) && icon(`window-icon ${glyph}`),
    element("h1.window-title"),
    menu.childElementCount > 0 && iconButton("header-control", "Toggle Controls", "ellipsis-vertical", toggle),
    iconButton("header-control", "Close Window", "xmark", () => app.close(), { "data-action": "close" }),
  );
  node.classList.add("application");
  node.addEventListener("pointerdown", () => raise(node));
  node.append(header, menu, element(["section.window-content", ...contentClasses].join(".")));
}
