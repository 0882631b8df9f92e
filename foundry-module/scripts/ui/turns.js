import { h } from "./dom.js";
import { field } from "./fields.js";
import { facesField, form, formState } from "./form.js";
import { choicesOf, listedName, ownBeings } from "./lookup.js";
import { button, disclosure, muted } from "./widgets.js";
import { dotted, figure } from "./words.js";

/**
 * @import { CombatView, PlaceView } from "../client/protocol.js"
 * @import { View } from "./view.js"
 */

/** @param {View} ui */
export function turnOrder(ui) {
  const combats = Object.values(ui.state.combats);
  const fighting = new Set(combats.flatMap(({ order }) => order.map(({ actor }) => actor)));
  const free = choicesOf(ownBeings(ui).filter(({ id }) => !fighting.has(id)));
  const start = {
    key: `start.${combats.length}`,
    title: ui.t(combats.length ? "Combat.another" : "Combat.start"),
  };
  return h(
    "div.stack",
    null,
    combats.map((combat) => fight(ui, combat, free)),
    !combats.length && !ui.client.isGm && muted(ui.t("Combat.none")),
    ui.client.isGm &&
      (free.length > 0 || !combats.length) &&
      disclosure(ui, start, () => startForm(ui, free)),
  );
}

/** @param {View} ui @param {ReturnType<typeof choicesOf>} free */
function startForm(ui, free) {
  const everyone = free.length <= 12 ? free.map(({ value }) => value) : [];
  const chosen = formState(ui, "start").values.actors ?? everyone;
  return form(ui, {
    key: "start",
    submit: ui.t("Combat.rollInitiative"),
    fields: [
      field(ui, "actors", "several", { choices: free, required: true, default: everyone }),
      field(ui, "surprised", "several", { choices: free.filter(({ value }) => chosen.includes(value)) }),
      field(ui, "name", "text", { max: 100 }),
      facesField(ui),
    ],
    run: (values) => ui.client.send({ type: "combat.start", ...values }),
  });
}

/** @param {View} ui @param {CombatView} combat @param {ReturnType<typeof choicesOf>} free */
function fight(ui, combat, free) {
  const { id, name, round, order, current } = combat;
  const next = () => ui.act({ type: "combat.next", combat: id, from_round: round, from_actor: current });
  const delay = () => ui.act({ type: "combat.delay", combat: id, actor: current ?? "" });
  const joinForm = () =>
    form(ui, {
      key: `join.${id}`,
      submit: ui.t("Combat.rollInitiative"),
      fields: [field(ui, "actors", "several", { choices: free, required: true }), facesField(ui)],
      run: (values) => ui.client.send({ type: "combat.join", combat: id, ...values }),
    });
  return h(
    "div.stack",
    { key: id },
    h("p.title", null, dotted([name, ui.t("Combat.round", { round })])),
    h(
      "ol.places",
      null,
      order.map((place) => placeRow(ui, combat, place)),
    ),
    ui.client.owns(current) &&
      h(
        "div.row",
        null,
        button(ui.t("Combat.next"), next, { look: "primary" }),
        current && button(ui.t("Combat.delay"), delay),
        ui.client.isGm &&
          button(ui.t("Combat.end"), () => ui.act({ type: "combat.end", combat: id }), { look: "quiet" }),
      ),
    ui.client.isGm &&
      free.length > 0 &&
      disclosure(ui, { key: `join.${id}`, title: ui.t("Combat.join") }, joinForm),
  );
}

/** @param {View} ui @param {CombatView} combat @param {PlaceView} place */
function placeRow(ui, combat, place) {
  const { actor, initiative, defeated } = place;
  const editing = ui.local("place", { actor: "" });
  const isOpen = editing.actor === actor;
  const toggle = () => Object.assign(editing, { actor: isOpen ? "" : actor });
  const name = listedName(ui, actor);
  return h(
    "li",
    { key: actor, "aria-current": combat.current === actor ? "step" : null },
    h("b.initiative", null, figure(initiative)),
    h(defeated ? "s.grow" : "span.grow", null, name),
    ui.client.owns(actor) &&
      button("⋯", toggle, {
        look: "quiet",
        "aria-expanded": isOpen,
        "aria-label": ui.t("Combat.change", { name }),
      }),
    isOpen &&
      h("div.ruling", null, ui.client.isGm && placeForm(ui, combat.id, place), delayForm(ui, combat, actor)),
  );
}

/** @param {View} ui @param {string} combat @param {PlaceView} place */
function placeForm(ui, combat, { actor, initiative, defeated }) {
  const act = (/** @type {"combat.goto" | "combat.leave"} */ type) => () => ui.act({ type, combat, actor });
  const defeat = () => ui.act({ type: "combat.place", combat, actor, defeated: !defeated });
  return form(ui, {
    key: `place.${actor}`,
    submit: ui.t("Common.save"),
    fields: [
      field(ui, "initiative", "integer", { default: initiative, min: -1000, max: 1000, required: true }),
    ],
    run: (values) => ui.client.send({ type: "combat.place", combat, actor, ...values }),
    buttons: [
      button(ui.t("Combat.goto"), act("combat.goto")),
      button(ui.t(defeated ? "Combat.revive" : "Combat.defeat"), defeat, { key: "defeat" }),
      button(ui.t("Combat.leave"), act("combat.leave")),
    ],
  });
}

/** @param {View} ui @param {CombatView} combat @param {string} actor */
function delayForm(ui, { id, order }, actor) {
  const others = order.filter((place) => place.actor !== actor);
  const choices = others.map((place) => ({ value: place.actor, label: listedName(ui, place.actor) }));
  return form(ui, {
    key: `delay.${actor}`,
    submit: ui.t("Combat.move"),
    fields: [field(ui, "after", "choice", { choices, required: true })],
    run: ({ after }) => ui.client.send({ type: "combat.delay", combat: id, actor, after }),
  });
}
