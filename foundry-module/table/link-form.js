import { LinkError, parseTableLink } from "../scripts/client/index.js";
import { h } from "../scripts/ui/dom.js";
import { field } from "../scripts/ui/fields.js";
import { form } from "../scripts/ui/form.js";
import { muted } from "../scripts/ui/widgets.js";

/** @import { View } from "../scripts/ui/view.js" */

/** For someone who came without a key, or with one that no longer works. @param {View} ui */
export function linkForm(ui) {
  const run = (/** @type {{link: string}} */ { link }) => {
    try {
      const { address, key } = parseTableLink(link, location.protocol);
      if (!key) throw new LinkError("badLink");
      location.assign(`${address}#${key}`);
    } catch (error) {
      throw error instanceof LinkError ? new Error(ui.t(`Status.${error.reason}`)) : error;
    }
  };
  const fields = [field(ui, "link", "text", { wide: true, required: true })];
  return h(
    "section.step",
    null,
    h("h2", null, ui.t("Page.needsLink")),
    muted(ui.t("Page.askForLink")),
    form(ui, { key: "link", submit: ui.t("Page.sit"), fields, run }),
  );
}
