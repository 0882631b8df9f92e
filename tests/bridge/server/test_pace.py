"""What is left on the event loop, where other tables wait for it. It is counted in calls, never timed."""

import asyncio
import gc
import sys
import threading
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tenagain_bridge.protocol.commands.rolls import Roll
from tenagain_bridge.server import cpu_clock, keeper, pace, threads
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store import open_store
from tenagain_bridge.table.decide import PHASED_HANDLERS
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.pieces import give_way
from tests.support.rooms import Rooms

HIT = {"target": "extra0", "amount": 1, "harm": "bashing"}


class Watched:
    """A table whose work on threads is told from its work on the loop."""

    def __init__(self, rooms, gm):
        self.rooms, self.gm, self.actors, self.jobs = rooms, gm, 0, 0
        rooms.hub.services.offload = self._offload

    async def _offload(self, work):
        self.jobs += 1
        counting = sys.getprofile()
        sys.setprofile(None)
        try:
            return work()
        finally:
            sys.setprofile(counting)

    async def roll_slowly(self, seconds):
        def slowly(draft, command):
            self.rooms.time += seconds
            return (yield from handler(draft, command))

        handler = PHASED_HANDLERS[Roll]
        with patch.dict(PHASED_HANDLERS, {Roll: slowly}):
            await self.rooms.ask(self.gm, "roll", pool="3")

    async def invite(self):
        invited = (await self.rooms.ask(self.gm, "invite", name="Ana"))["result"]
        return invited["user"], await self.rooms.join(self.gm.table, invited["key"])

    async def add_wounded(self, number, owner):
        for _ in range(number):
            sheet = {"id": f"extra{self.actors}", "owners": [owner]}
            self.actors += 1
            await self.rooms.ask(self.gm, "actor.put", sheet=sheet, present={"lethal": 2})

    async def calls_on_the_loop(self, type, **fields):
        """Of the table's code and the rules'. Returns the answer too."""
        calls = 0

        def note(frame, event, _):
            nonlocal calls
            module = frame.f_globals.get("__name__", "")
            calls += event == "call" and module.startswith(("tenagain_rules", "tenagain_bridge.table"))

        sys.setprofile(note)
        try:
            answer = await self.rooms.ask(self.gm, type, **fields)
        finally:
            sys.setprofile(None)
        return calls, answer


@pytest.fixture
async def table(tmp_path):
    async with await open_store(tmp_path) as store:
        rooms, made = Rooms(store, commands_per_second=0), await create_table(store, "Friday", "nwod")
        yield Watched(rooms, await rooms.join(made.table, made.key))
        await rooms.hub.close()


async def test_time_passing_leaves_no_more_on_the_loop_for_more_actors(table):
    owner, seat = await table.invite()
    calls = []
    for _ in range(2):
        await table.add_wounded(55, owner)
        on_the_loop, answer = await table.calls_on_the_loop("time.pass", days=2)
        assert len(answer["changed"]["actors"]) == table.actors
        assert seat.frames[-1]["changed"]["actors"].keys() == answer["changed"]["actors"].keys()
        calls.append(on_the_loop)
    assert calls[0] == calls[1] < 30


async def test_a_change_to_a_few_large_sheets_is_told_from_threads(table):
    owner, seat = await table.invite()
    for id in "abc":
        sheet = {"id": id, "owners": [owner], "inventory": ["x" * 500] * 50}
        await table.rooms.ask(table.gm, "actor.put", sheet=sheet)
    on_the_loop, _ = await table.calls_on_the_loop("experience.award", actors=list("abc"), experience=1)
    assert on_the_loop < 30
    assert seat.frames[-1]["changed"]["actors"].keys() == set("abc")


async def test_a_table_is_on_threads_for_a_while_after_a_slow_command(table):
    owner, seat = await table.invite()
    await table.add_wounded(1, owner)
    table.jobs = 0
    usual, _ = await table.calls_on_the_loop("damage", **HIT)
    assert table.jobs == 0

    await table.roll_slowly(0.05)
    await table.rooms.tick(4)
    slowed, answer = await table.calls_on_the_loop("damage", **HIT)
    assert slowed < 30 < usual
    assert seat.frames[-1]["seq"] == answer["seq"]
    assert (await table.calls_on_the_loop("rules.get"))[0] < 5

    await table.rooms.tick(2)
    table.jobs = 0
    await table.rooms.ask(table.gm, "damage", **HIT)
    assert table.jobs == 0


async def test_a_key_that_is_revoked_at_a_slow_table_hears_no_more(table):
    user, seat = await table.invite()
    await table.roll_slowly(0.05)
    seat.frames.clear()
    await table.rooms.ask(table.gm, "revoke", user=user)
    assert (seat.frames[-1]["code"], seat.heard("entry")) == ("unauthorized", [])


async def test_a_long_frame_is_read_on_a_thread(table):
    table.jobs = 0
    answer = await table.rooms.ask(table.gm, "roll", pool="3", tags=[[]] * 5000)
    assert (answer["code"], table.jobs) == ("invalid", 1)


async def test_collections_are_small_only_while_a_thread_works():
    pool, usual, go_on = threads.Threads(), gc.get_threshold(), threading.Event()
    long_job = asyncio.create_task(pool.offload(go_on.wait))
    await pool.offload(int)
    assert gc.get_threshold() != usual
    go_on.set()
    await long_job
    assert gc.get_threshold() == usual
    pool.close()


async def test_threads_pause_for_quick_commands_but_never_for_over_half_of_the_time(monkeypatch):
    clock, pauses = SimpleNamespace(now=100), []
    monkeypatch.setattr(threads, "_PAUSE_SECONDS", 2)
    monkeypatch.setattr(threads, "_before_a_collection", lambda *_: None)
    monkeypatch.setattr(threads, "time", SimpleNamespace(perf_counter=lambda: clock.now, sleep=pauses.append))
    pool = threads.Threads()

    def work_beside_a_command_each_second():
        for clock.now in range(100, 106):
            pool.make_way()
            give_way()

    pool.make_way()
    await pool.offload(give_way)
    assert pauses == []
    await pool.offload(work_beside_a_command_each_second)
    give_way()  # The event loop never pauses.
    assert pauses == [2, 1, 2, 1]
    pool.close()


def test_a_collection_counts_against_no_table(monkeypatch):
    monkeypatch.setattr(cpu_clock, "time", SimpleNamespace(thread_time=count().__next__))
    clock = cpu_clock.CpuClock()
    gc.disable()
    clock.start()
    try:
        before = clock.read()
        gc.collect()
        after = clock.read()
    finally:
        clock.stop()
        gc.enable()
    assert (before, after) == (0, 2)  # Of three ticks, one was the collection's.


async def test_after_a_few_large_commits_or_reads_a_table_waits_before_each(tmp_path, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(pace, "asyncio", SimpleNamespace(sleep=sleep))
    async with await open_store(tmp_path) as store:
        rooms = Rooms(store, large_commit_bytes=5000, large_read_bytes=20_000, large_burst=2)
        made = await create_table(store, "Friday", "nwod")
        gm = await rooms.join(made.table, made.key)
        for id in "abcde":
            await rooms.ask(gm, "actor.put", sheet={"id": id, "notes": "x" * 5000})
            await rooms.ask(gm, "actor.put", sheet={"id": f"small {id}"})
            await rooms.tick(10 if id == "d" else sum(waits[-1:]))
        for limit in (1, 10, 10):
            await rooms.ask(gm, "log", limit=limit)
        await rooms.hub.close()
    assert waits == [0, 0, 2, 2, 0, 0, 2]


@pytest.mark.parametrize(("waiting", "rolls_before"), [(3, 3), (20, 1)])
async def test_a_gm_can_revoke_ahead_of_a_long_line(table, waiting, rolls_before):
    user, seat = await table.invite()
    seats = [await table.rooms.join(seat.table, seat.key) for _ in range(waiting)]
    head = (await table.rooms.ask(seat, "roll", pool="3"))["seq"]
    for number, each in enumerate(seats):
        each.post("roll", id=f"in line {number}", pool="3")
    assert (await table.rooms.ask(table.gm, "revoke", user=user))["seq"] == head + rolls_before + 1


async def test_what_a_command_read_is_freed_without_waiting_for_a_collection(table, monkeypatch):
    """Those are rare, and a few commands' worth of a large log would not fit in memory."""
    monkeypatch.setattr(keeper, "PAST_BYTES_MAX", 2000)
    for _ in range(10):
        await table.rooms.ask(table.gm, "roll", pool="3")
    gc.collect()
    gc.disable()
    try:
        assert (await table.rooms.ask(table.gm, "night.end"))["type"] == "ok"
        assert (await table.rooms.ask(table.gm, "undo", seq=1))["type"] == "error"
        drafts = [each for each in gc.get_objects() if type(each) is Draft]
    finally:
        gc.enable()
    assert [draft.command for draft in drafts if draft.world is table.rooms.hub.services.world] == []
