import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../scripts/client/outbox.js";

const ATTACK = { type: "attack", actor: "mara", target: "thug" };

function line(connected) {
  const sent = [];
  const connection = { connected, send: (text) => sent.push(JSON.parse(text)) };
  const outbox = new Outbox(connection);
  const setConnected = (isUp) => {
    connection.connected = isUp;
    if (isUp) outbox.resume();
    else outbox.interrupt(false);
  };
  return { outbox, sent, setConnected };
}

test("a command given twice while offline waits once, and is sent once", async () => {
  const { outbox, sent, setConnected } = line(false);
  const first = outbox.add(ATTACK, false);
  await assert.rejects(outbox.add({ ...ATTACK }, false), { code: "waiting" });
  assert.equal(outbox.waiting.length, 1);
  setConnected(true);
  assert.deepEqual([sent.length, outbox.waiting], [1, []]);
  outbox.settle({ type: "ok", id: sent[0].id, seq: 7 });
  assert.equal((await first).seq, 7);
});

test("a withdrawn command is never sent", async () => {
  const { outbox, sent, setConnected } = line(false);
  const asked = outbox.add(ATTACK, false);
  outbox.withdraw(outbox.waiting[0].id);
  await assert.rejects(asked, { code: "withdrawn" });
  setConnected(true);
  assert.deepEqual(sent, []);
});

test("one that may have arrived cannot be withdrawn, and goes again under its id", () => {
  const { outbox, sent, setConnected } = line(true);
  outbox.add(ATTACK, false);
  setConnected(false);
  assert.equal(outbox.waiting[0].wasSent, true);
  outbox.withdraw(sent[0].id);
  setConnected(true);
  assert.deepEqual(sent, [sent[0], sent[0]]);
});

test("a program that chooses ids may repeat itself while offline", () => {
  const { outbox, sent, setConnected } = line(false);
  for (const id of ["a", "b"]) outbox.add({ ...ATTACK, id }, false);
  assert.deepEqual(outbox.waiting, []);
  setConnected(true);
  assert.equal(sent.length, 2);
});

test("a command that the bridge is slow to answer is shown as waiting, and is not sent twice", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { outbox, sent } = line(true);
  const shown = [];
  outbox.on("change", () => shown.push(outbox.waiting.length));
  const first = outbox.add(ATTACK, false);
  t.mock.timers.tick(3_999);
  assert.deepEqual(shown, []);
  t.mock.timers.tick(1);
  await assert.rejects(outbox.add({ ...ATTACK }, false), { code: "waiting" });
  outbox.settle({ type: "ok", id: sent[0].id, seq: 7 });
  assert.deepEqual([shown, sent.length, (await first).seq], [[1, 0], 1, 7]);
});

test("during a rest a command is shown as waiting at once, and is not sent twice", async () => {
  const { outbox, sent } = line(true);
  const shown = [];
  outbox.on("change", () => shown.push([outbox.restSeconds, outbox.waiting.length]));
  outbox.add(ATTACK, false);
  outbox.rest(8);
  await assert.rejects(outbox.add({ ...ATTACK }, false), { code: "waiting" });
  outbox.add({ type: "roll", pool: "3" }, false);
  outbox.rest(0);
  for (const { id } of sent) outbox.settle({ type: "ok", id });
  assert.deepEqual(shown, [
    [8, 1],
    [8, 2],
    [0, 0],
  ]);
  assert.equal(sent.length, 2);
});

test("a rest is forgotten with its connection", () => {
  const { outbox, setConnected } = line(true);
  outbox.rest(8);
  setConnected(false);
  assert.equal(outbox.restSeconds, 0);
});
