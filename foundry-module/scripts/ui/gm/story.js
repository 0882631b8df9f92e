import { extendedBlock } from "../actor/extended.js";
import { visibilityField } from "../dialogs/options.js";
import { openRollDialog } from "../dialogs/roll.js";
import { h } from "../dom.js";
import { field } from "../fields.js";
import { form, reasonField } from "../form.js";
import { choicesOf, ownBeings } from "../lookup.js";
import { button, disclosure, section } from "../widgets.js";

/** @import { View } from "../view.js" */

/** Starts with the players' characters chosen. @param {View} ui */
export function partyField(ui) {
  const beings = ownBeings(ui);
  const party = beings.filter(({ owners }) => owners?.length).map(({ id }) => id);
  return field(ui, "actors", "several", { choices: choicesOf(beings), default: party, required: true });
}

/** @param {View} ui */
export const awardFields = (ui) => [
  field(ui, "experience", "integer", { min: 0, placeholder: "0" }),
  ui.rules.beats && field(ui, "beats", "integer", { min: 0, placeholder: "0" }),
  reasonField(ui),
];

/** @param {View} ui */
export function storyTab(ui) {
  const actions = Object.values(ui.state.actions);
  const blocks = (/** @type {boolean} */ open) =>
    actions.filter(({ status }) => (status === "open") === open).map((action) => extendedBlock(ui, action));
  const finished = blocks(false);
  const start = button(ui.t("Extended.start"), () => openRollDialog(ui.ctx, { mode: "extended" }));
  return [
    section(ui.t("Gm.request"), requestForm(ui)),
    section(ui.t("Gm.awards"), awardForm(ui)),
    section(
      ui.t("Extended.title"),
      blocks(true),
      finished.length > 0 &&
        disclosure(ui, { key: "finished", title: ui.t("Extended.finished") }, () => finished),
      h("div", null, start),
    ),
  ];
}

/** @param {View} ui */
const requestForm = (ui) =>
  form(ui, {
    key: "request",
    submit: ui.t("Gm.ask"),
    fields: [
      partyField(ui),
      field(ui, "pool", "text", { required: true, wide: true, placeholder: ui.t("Gm.requestExample") }),
      ...ui.rules.roll.filter(({ key }) => key === "difficulty"),
      visibilityField(ui),
    ],
    keep: ["actors"],
    run: (values) => ui.client.send({ type: "roll.request", ...values }),
  });

/** @param {View} ui */
const awardForm = (ui) =>
  form(ui, {
    key: "award",
    submit: ui.t("Gm.award"),
    fields: [partyField(ui), ...awardFields(ui)],
    run: (values) => ui.client.send({ type: "experience.award", ...values }),
  });
