// Screens describe themselves afresh on every change, and only the differences reach the page. That is what
// lets focus and half-typed text survive a live update. Strings only ever become text nodes.

/**
 * @typedef {Record<string, any>} Props Attributes, `on...` handlers, `key`, `value`, `checked`, CSS `vars`.
 * @typedef {{tag: string, props: Props, children: Content[]}} Shape
 * @typedef {Shape | Node | string | number | false | null | undefined} Piece
 * @typedef {Piece | Contents} Content
 * @typedef {{[index: number]: Content, length: number}} Contents
 * @typedef {{props: Props, children: Map<string, Node>, busy: boolean}} Drawn
 */

const SVG_TAGS = new Set(["svg", "path", "text"]);
const NOT_ATTRIBUTES = new Set(["key", "value", "checked", "vars"]);

/** @type {WeakMap<Element, Drawn>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, which get the prefix "ta-": "div.row.muted".
 * @param {Props | null} [props]
 * @param {...Content} children
 * @returns {Shape}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = classes.map((name) => `ta-${name}`).join(" ");
  return { tag, props: { class: names || undefined, ...props }, children };
}

/** @param {Element} parent @param {Content} content @param {() => void} redraw Runs after each handler. */
export function render(parent, content, redraw) {
  const record = recordOf(parent);
  /** @type {Map<string, Node>} */
  const children = new Map();
  for (const [key, piece] of flatten(content, "")) {
    children.set(key, update(record.children.get(key), piece, redraw));
  }
  for (const [key, node] of record.children) {
    if (children.get(key) !== node && node.parentNode === parent) parent.removeChild(node);
  }
  /** @type {Node | null} */
  let cursor = parent.firstChild;
  for (const node of children.values()) {
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
  record.children = children;
}

/**
 * An absent piece keeps its place in the numbering, so that its neighbours stay who they are.
 * @param {Content} content
 * @param {string} path
 * @returns {[string, Shape | Node | string][]}
 */
function flatten(content, path) {
  if (Array.isArray(content)) {
    return content.flatMap((item, index) => flatten(item, `${path}/${item?.props?.key ?? index}`));
  }
  if (content == null || content === false || content === "") return [];
  return [
    [path, typeof content === "number" ? String(content) : /** @type {Shape | Node | string} */ (content)],
  ];
}

/** @param {Node | undefined} old @param {Shape | Node | string} piece @param {() => void} redraw @returns {Node} */
function update(old, piece, redraw) {
  if (typeof piece === "string") return old?.nodeValue === piece ? old : new Text(piece);
  if ("nodeType" in piece) return piece;
  const fits = old && "localName" in old && old.localName === piece.tag && !("view" in old);
  const element = fits ? /** @type {HTMLElement} */ (old) : create(piece.tag);
  const before = recordOf(element).props;
  recordOf(element).props = piece.props;
  for (const name of new Set([...Object.keys(before), ...Object.keys(piece.props)])) {
    if (name.startsWith("on")) listen(element, name, redraw);
    else if (!NOT_ATTRIBUTES.has(name) && before[name] !== piece.props[name]) {
      setAttribute(element, name, piece.props[name]);
    }
  }
  render(element, piece.children, redraw);
  setState(element, before, piece.props);
  return element;
}

/** @param {string} tag */
const create = (tag) =>
  SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);

/** @param {Element} element @returns {Drawn} */
function recordOf(element) {
  const record = drawn.get(element) ?? { props: {}, children: new Map(), busy: false };
  drawn.set(element, record);
  return record;
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (value == null || (isFlag && !value)) element.removeAttribute(name);
  else element.setAttribute(name, isFlag ? "" : String(value));
}

/** @param {any} element @param {Props} before @param {Props} props */
function setState(element, before, props) {
  for (const [name, value] of Object.entries(props.vars ?? {})) element.style.setProperty(name, value);
  if ("checked" in props) element.checked = Boolean(props.checked);
  if (!("value" in props)) return;
  const value = String(props.value ?? "");
  const isTyped = ["input", "textarea"].includes(element.localName) && "value" in before;
  const isSameNumber = element.type === "number" && value !== "" && element.valueAsNumber === Number(value);
  if ((isTyped && before.value === props.value) || isSameNumber) return;
  if (element.value !== value || element.localName === "option") element.value = value;
}

/**
 * While a handler's promise is open its element ignores events, so a double click acts once.
 * @param {any} element
 * @param {string} name
 * @param {() => void} redraw
 */
function listen(element, name, redraw) {
  const record = recordOf(element);
  element[name] ??= (/** @type {Event} */ event) => {
    if (name === "onsubmit") {
      event.preventDefault();
      event.stopPropagation();
    }
    if (record.busy) return;
    const outcome = record.props[name]?.(event);
    if (outcome instanceof Promise) {
      record.busy = true;
      element.setAttribute("aria-busy", "true");
      outcome.finally(() => {
        record.busy = false;
        element.removeAttribute("aria-busy");
        redraw();
      });
    }
    redraw();
  };
}
