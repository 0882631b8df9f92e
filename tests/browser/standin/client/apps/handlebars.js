import { element } from "../core/html.js";
import { escapeHTML, getProperty } from "../core/utils.js";

/** Knows `{{path}}` and `{{localize "KEY"}}`, and throws on the rest of Handlebars. */
export async function renderTemplate(path, context) {
  const template = await (await fetch(path)).text();
  return template.replace(/{{\s*(.*?)\s*}}/g, (whole, inside) => {
    const key = /^localize ["'](.+)["']$/.exec(inside)?.[1];
    if (!key && !/^[\w.]+$/.test(inside)) throw new Error(`The Foundry stand-in cannot render ${whole}`);
    return escapeHTML(key ? game.i18n.localize(key) : (getProperty(context, inside) ?? ""));
  });
}

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};

    _renderHTML(context) {
      const renderPart = async ([name, { template }]) => {
        const { children } = element("div", { html: await renderTemplate(template, context) });
        if (children.length !== 1) throw new Error(`Template part "${name}" must render a single HTML element.`);
        return children[0];
      };
      return Promise.all(Object.entries(this.constructor.PARTS).map(renderPart));
    }

    _replaceHTML(parts, content) {
      content.replaceChildren(...parts);
    }
  };
