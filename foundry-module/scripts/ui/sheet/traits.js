import { h } from "../dom.js";
import { field, fieldGrid, readAll } from "../fields.js";
import { traitChoices, traitName, traitRows } from "../lookup.js";
import { badge, button, muted, problem } from "../widgets.js";
import { figure, labelOf } from "../words.js";
import { tidy } from "./draft.js";

/**
 * @import { Values } from "../fields.js"
 * @import { View } from "../view.js"
 */

/** @param {View} ui @param {Values} draft */
export function traitGrid(ui, { traits }) {
  const rating = (/** @type {string} */ key) => {
    const oninput = (/** @type {any} */ { target }) =>
      Object.assign(traits, { [key]: target.value === "" ? null : target.valueAsNumber });
    const label = traitName(ui, key);
    const input = h("input", {
      type: "number",
      min: 0,
      max: 100,
      value: traits[key],
      "aria-label": label,
      oninput,
    });
    return h("label.rating", { key }, h("span", null, label), input);
  };
  const rows = traitRows(ui, traits).map(({ category, groups }) =>
    h(
      "div.columns",
      { key: category, role: "group", "aria-label": ui.t(`Sheet.category.${category}`) },
      groups.map((group) => h("div", null, group.map(rating))),
    ),
  );
  return [rows, adder(ui, "trait", (name) => Object.assign(traits, { [name]: traits[name] ?? 1 }))];
}

/** A box and a button inside a larger form. @param {View} ui @param {string} key @param {(name: string) => unknown} add */
function adder(ui, key, add) {
  const box = ui.local(`adder.${key}`, { name: "" });
  const label = ui.t(`Sheet.adders.${key}`);
  const commit = () => {
    if (box.name.trim()) add(box.name.trim());
    box.name = "";
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    commit();
  };
  const oninput = (/** @type {any} */ event) => Object.assign(box, { name: event.target.value });
  const input = h("input", {
    type: "text",
    maxlength: 100,
    value: box.name,
    placeholder: label,
    "aria-label": label,
    oninput,
    onkeydown,
  });
  return h("div.joined", null, input, button(ui.t("Common.add"), commit));
}

/** @param {View} ui @param {Values} draft */
export function specialtyRows(ui, { traits, specialties }) {
  const keys = traitRows(ui, traits).flatMap(({ category, groups }) =>
    category === "attribute" ? [] : groups.flat(),
  );
  const unused = keys.filter((key) => !specialties[key]);
  const choices = traitChoices(ui, unused);
  const onchange = (/** @type {string} */ key) => key && Object.assign(specialties, { [key]: [] });
  return [
    fieldGrid(
      ui,
      Object.keys(specialties).map((key) => field(ui, key, "words", { label: traitName(ui, key) })),
      specialties,
    ),
    fieldGrid(
      ui,
      [field(ui, "addSpecialty", "choice", { choices, onchange, blank: ui.t("Common.choose") })],
      {},
    ),
  ];
}

/** @param {View} ui @param {Values} draft */
export function creationCheck(ui, draft) {
  const plan = ui.local("creation", { values: /** @type {Values} */ ({}), backgrounds: {}, powers: {} });
  const choices = Object.entries(ui.rules.tiers).map(([value, { ages }]) => ({
    value,
    label: `${labelOf(value)} (${ages})`,
  }));
  const tierField = field(ui, "tier", "choice", { choices });
  const { tier } = readAll([tierField], plan.values);
  const dots = (/** @type {string} */ key, label = key) =>
    field(ui, key, "integer", { label, min: 0, max: 100 });
  const prices = draft.powers.map((/** @type {Values} */ { id, name }) =>
    dots(id, ui.t("Sheet.price", { name: name || id })),
  );
  const ratings = {
    traits: tidy(draft.traits),
    backgrounds: tidy(plan.backgrounds),
    powers: readAll(prices, plan.powers),
  };
  const { result, error } = ui.ask("creation", tier ? { type: "creation.check", tier, ...ratings } : null);
  return [
    fieldGrid(ui, [tierField], plan.values),
    fieldGrid(
      ui,
      Object.keys(plan.backgrounds).map((key) => dots(key)),
      plan.backgrounds,
    ),
    fieldGrid(ui, prices, plan.powers),
    adder(ui, "background", (name) => Object.assign(plan.backgrounds, { [name]: 1 })),
    problem(error),
    result &&
      h(
        "div.stack",
        { role: "status" },
        h(
          "p.row",
          null,
          result.legal ? badge(ui.t("Sheet.legal"), "good") : badge(ui.t("Sheet.illegal"), "bad"),
          ui.t("Sheet.freebies", { count: figure(result.freebies_left) }),
        ),
        result.problems.map(muted),
      ),
  ];
}
