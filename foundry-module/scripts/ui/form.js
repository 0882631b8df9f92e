import { h } from "./dom.js";
import { field, fieldGrid, readAll, withChoices } from "./fields.js";
import { problem } from "./widgets.js";

/**
 * @import { Content } from "./dom.js"
 * @import { Input, Values } from "./fields.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {object} FormSpec
 * @property {string} key
 * @property {string} submit The button's label.
 * @property {(Input | false)[]} fields
 * @property {(values: any) => unknown} run What it throws is shown in the form, which keeps its input.
 * @property {string} [actor] Whose weapons and powers its fields list.
 * @property {Content} [extra] Between the fields and the button.
 * @property {Content} [buttons] Beside the button.
 * @property {string[]} [keep] Fields that are not emptied afterwards.
 */

/** @param {View} ui @param {string} key */
export const formState = (ui, key) =>
  ui.local(`form.${key}`, { values: /** @type {Values} */ ({}), error: "" });

/** @param {View} ui @param {FormSpec} spec */
export function form(ui, { key, submit, fields, run, actor, extra, buttons, keep = [] }) {
  const held = formState(ui, key);
  const inputs = fields.filter((input) => input !== false).map((input) => withChoices(ui, input, actor));
  const onsubmit = () =>
    attempt(ui, held, async () => {
      const values = readAll(inputs, held.values);
      const empty = inputs.find((input) => input.required && values[input.key]?.length === 0);
      if (empty) throw new Error(ui.t("Common.chooseOne", { field: empty.label }));
      await run(values);
      for (const name of Object.keys(held.values)) if (!keep.includes(name)) delete held.values[name];
    });
  return h(
    "form.stack",
    { key, onsubmit },
    fieldGrid(ui, inputs, held.values),
    extra,
    problem(held.error),
    h("div.row", null, h("button.primary", { type: "submit" }, submit), buttons),
  );
}

/** @param {View} ui @param {{error: string}} holder Gets the words of any failure. @param {() => unknown} step */
export async function attempt(ui, holder, step) {
  holder.error = "";
  try {
    await step();
  } catch (error) {
    holder.error = ui.ctx.explain(error);
  }
}

/** The box for physical dice, for those who may use it. @param {View} ui */
export function facesField(ui) {
  const allowed = ui.client.isGm || Boolean(ui.state.table.settings.options.player_faces);
  return allowed && field(ui, "faces", "numbers", { placeholder: "8 3 10", help: ui.t("Help.faces") });
}

/** @param {View} ui */
export const reasonField = (ui) => field(ui, "reason", "text");
