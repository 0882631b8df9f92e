// Records what Dice So Nice would throw, and hides the card meanwhile as it does.
import { addModule } from "../game.js";

const THROW_MS = 50;
const rolling = new Set();
const thrown = new Map();

function faces(die, visible) {
  const earned = die.results.filter(({ exploded, rerolled }) => exploded || rerolled).length;
  if (die.results.length !== die.number + earned) {
    console.error(`Dice So Nice: ${die.number} dice and ${earned} earned, but ${die.results.length} results`);
  }
  return die.results.map(({ result }) => (visible ? result : "?"));
}

function animate(message) {
  const added = message.rolls.slice(thrown.get(message.id) ?? 0);
  thrown.set(message.id, message.rolls.length);
  if (!added.length) return;
  const dice = added.flatMap((roll) => roll.dice);
  standin.diceShown.push(dice.flatMap((die) => faces(die, message.isContentVisible)));
  rolling.add(message.id);
  setTimeout(() => {
    rolling.delete(message.id);
    document.querySelector(`[data-message-id="${message.id}"]`)?.classList.remove("dsn-hide");
    Hooks.callAll("diceSoNiceRollComplete", message.id);
  }, THROW_MS);
}

Hooks.once("init", () => {
  if (!standin.diceSoNice) return;
  addModule({ id: "dice-so-nice", title: "Dice So Nice!", version: "5.2.0" });
  game.dice3d = {};
  Hooks.once("setup", () => game.messages.forEach(({ id, rolls }) => thrown.set(id, rolls.length)));
  Hooks.on("createChatMessage", animate);
  Hooks.on("updateChatMessage", animate);
  Hooks.on("renderChatMessageHTML", ({ id }, html) => html.classList.toggle("dsn-hide", rolling.has(id)));
});
