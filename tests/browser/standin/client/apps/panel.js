import { ApplicationV2 } from "./application.js";

/** A frameless part of the interface. A subclass gives its children from `_renderHTML`. */
export class Panel extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "section", window: { frame: false, positioned: false }, home: "ui-left" };

  _replaceHTML(children, content) {
    content.replaceChildren(...children.filter(Boolean));
  }
  _insertElement(node) {
    document.getElementById(this.options.home).append(node);
  }
}

export class SidebarTab extends Panel {
  static DEFAULT_OPTIONS = { classes: ["sidebar-tab"], home: "sidebar-content" };

  activate() {
    ui.sidebar.changeTab(this.id);
  }
}
