import { verifyLog } from "../../client/index.js";
import { h } from "../dom.js";
import { saveJson } from "../files.js";
import { attempt } from "../form.js";
import { openWindow } from "../view.js";
import { badge, button, muted, problem, section } from "../widgets.js";
import { counted, dotted } from "../words.js";

/**
 * @import { SceneVerdict } from "../../client/verify.js"
 * @import { Context } from "../context.js"
 * @import { View } from "../view.js"
 */

const FAULTS_SHOWN_MAX = 20;

/** @param {Context} ctx */
export function openDiceCheck(ctx) {
  openWindow(ctx, { name: "dice", title: ctx.t("Dice.title") }, drawCheck);
}

/** @param {View} ui */
function drawCheck(ui) {
  const check = ui.local("check", {
    verdicts: /** @type {SceneVerdict[] | null} */ (null),
    error: "",
    reading: false,
  });
  const { entries } = ui.client;
  const withLog = (/** @type {() => void} */ use) => () =>
    attempt(ui, check, async () => {
      check.reading = true;
      await entries.cover(1).finally(() => Object.assign(check, { reading: false }));
      use();
    });
  const verify = withLog(() => Object.assign(check, { verdicts: verifyLog(entries.all(), ui.ctx.promised) }));
  const save = withLog(() => saveJson("tenagain-log.json", { entries: entries.all() }));
  const { number, commitment } = ui.state.table.scene;
  return h(
    "div.stack",
    null,
    h("p", null, ui.t("Dice.about")),
    h(
      "div.row",
      null,
      button(ui.t("Dice.check"), verify, { look: "primary", autofocus: true }),
      button(ui.t("Dice.save"), save),
    ),
    problem(check.error),
    h(
      "div.stack",
      { role: "status" },
      check.reading && muted(ui.t("Dice.reading", { count: Math.max(0, entries.floor - 1) })),
      check.verdicts?.length === 0 && muted(ui.t("Dice.noneFinished")),
      check.verdicts?.toReversed().map((verdict) => sceneBlock(ui, verdict)),
    ),
    section(ui.t("Dice.present", { number }), muted(ui.t("Dice.commitment")), h("p.code", null, commitment)),
    muted(ui.t("Dice.limits")),
  );
}

/** @param {View} ui @param {SceneVerdict} verdict */
function sceneBlock(ui, { scene, commitment, checked, dice, byHand, hidden, faults }) {
  const counts = dotted([
    counted(ui, "rolls", checked),
    counted(ui, "dice", dice),
    byHand && ui.t("Dice.byHand", { count: byHand }),
    hidden && ui.t("Dice.hidden", { count: hidden }),
  ]);
  const verdict = faults.length ? badge(ui.t("Dice.disagrees"), "bad") : badge(ui.t("Dice.agrees"), "good");
  return h(
    "div.block",
    { key: scene, title: commitment },
    h("p.spread", null, h("b", null, ui.t("Dice.scene", { number: scene })), verdict),
    muted(counts),
    faults
      .slice(0, FAULTS_SHOWN_MAX)
      .map(({ seq, fault }) => h("p.problem", null, ui.t(`Dice.faults.${fault}`, { seq }))),
  );
}
