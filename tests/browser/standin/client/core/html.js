const ALLOWED_TAGS = new Set(
  `a abbr article aside b blockquote br button caption code col colgroup dd del details div dl dt em fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i img input ins label legend li main mark meter
  nav ol optgroup option p pre progress s section select small span strong sub summary sup table tbody td
  textarea tfoot th thead time tr u ul`.split(/\s+/),
);

export function cleanHTML(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const node of template.content.querySelectorAll("*")) {
    if (!ALLOWED_TAGS.has(node.localName)) node.remove();
    for (const { name, value } of [...node.attributes]) {
      if (name.startsWith("on") || /^\s*javascript:/i.test(value)) node.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/** `element("li.row.wide", {title, onclick}, ...children)`; a child that is false or null is left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.filter(Boolean).join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "html") node.innerHTML = value;
    else if ((value ?? false) !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => (child ?? false) !== false));
  return node;
}

export const icon = (classes) => element("i", { class: classes, inert: true });

export function iconButton(classes, label, glyph, onclick, attributes = {}) {
  const all = { type: "button", "aria-label": label, title: label, onclick, ...attributes };
  return element(`button.${classes}`, all, icon(glyph.includes("fa-") ? glyph : `fa-solid fa-${glyph}`));
}

export const textButton = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);
