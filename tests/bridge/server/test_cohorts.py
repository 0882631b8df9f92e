"""Commands that arrive together run phase by phase, and each fares as it would alone."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from tenagain_bridge.server.cohorts import Cohorts, Job
from tenagain_bridge.server.room import Room
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store import open_store
from tests.support.rooms import Rooms

ANN = {"id": "ann", "traits": {"strength": 3, "brawl": 2}}
PUNCH = {"actor": "ann", "target": "bo", "weapon": "unarmed"}


async def passes(number):
    for _ in range(number):
        await asyncio.sleep(0)


async def test_each_phase_is_run_for_all_before_the_next_and_one_that_waits_holds_up_nobody():
    order, disk = [], asyncio.get_running_loop().create_future()

    def phases(name, *awaited):
        for number, each in enumerate(awaited):
            order.append(f"{name}{number}")
            yield each
        order.append(f"{name} done")

    cohorts = Cohorts(SimpleNamespace(clock=float, cpu_clock=float, make_way=float))
    for job in phases("a", None, None), phases("b", disk), phases("c", None):
        cohorts.start(Job(job, pytest.fail))
    await passes(3)
    assert order == ["a0", "b0", "c0", "a1", "c done", "a done"]
    disk.set_result(True)
    await passes(3)
    assert order[6:] == ["b done"]


async def test_a_cohort_whose_commits_end_apart_goes_on_in_parts():
    commits, ended = [asyncio.get_running_loop().create_future() for _ in range(4)], []

    def phases(number):
        yield commits[number]
        ended.append(number)

    cohorts = Cohorts(SimpleNamespace(clock=float, cpu_clock=float, make_way=float))
    for number in range(4):
        cohorts.start(Job(phases(number), pytest.fail))
    await passes(3)
    for answered, expected in (([0, 1], [0, 1]), ([3, 2], [0, 1, 2, 3])):
        for number in answered:
            commits[number].set_result(True)
        await passes(3)
        assert ended == expected


@pytest.mark.parametrize(
    ("cpu", "blamed"), [(0.5, {"slow": 0.5}), (0, {})], ids=["computes", "is kept waiting"]
)
async def test_only_the_member_that_used_the_cpu_is_blamed(cpu, blamed):
    times, took = SimpleNamespace(wall=0, cpu=0), {}

    def phases(name):
        for _ in range(2):
            if name == "slow":
                times.wall, times.cpu = times.wall + 0.25, times.cpu + cpu / 2
            yield

    cohorts = Cohorts(SimpleNamespace(clock=lambda: times.wall, cpu_clock=lambda: times.cpu, make_way=float))
    for name in ("before", "slow", "after"):
        cohorts.start(Job(phases(name), lambda seconds, name=name: took.update({name: seconds})))
    await passes(3)
    assert took == blamed


async def test_a_leap_of_a_coarse_cpu_clock_blames_nobody():
    cohorts = Cohorts(SimpleNamespace(clock=float, cpu_clock=count(step=0.0156).__next__, make_way=float))
    took = []
    cohorts.start(Job(iter([None]), took.append))
    await passes(3)
    assert took == []


@pytest.fixture
async def rooms(tmp_path):
    async with await open_store(tmp_path) as store:
        rooms = Rooms(store, commands_per_second=1, command_burst=6)
        yield rooms
        await rooms.hub.close()


async def sit(rooms):
    made = await create_table(rooms.store.real, "Friday", "nwod")
    gm = await rooms.join(made.table, made.key)
    for sheet in (ANN, {"id": "bo"}):
        await rooms.ask(gm, "actor.put", id=f"put {sheet['id']}", sheet=sheet)
    return gm


async def test_in_one_cohort_each_command_gets_its_own_answer_and_then_the_one_behind_it(rooms):
    sent = [
        ("attack", {"id": "hit", **PUNCH, "faces": [8, 8, 1, 1]}),
        ("attack", {"id": "refused", **PUNCH, "weapon": "axe"}),
        ("roll", {"id": "put bo", "pool": "3"}),
        ("log", {"id": "query"}),
        ("undo", {"id": "needs the past", "seq": 2}),
        ("nonsense", {"id": "unreadable"}),
    ]
    seats = [await sit(rooms) for _ in sent]
    for seat, (kind, fields) in zip(seats, sent, strict=True):
        seat.frames.clear()
        seat.post(kind, **fields)
        seat.post("roll", id="next", pool="3")
    await rooms.settle()
    assert [
        [(frame["id"], frame.get("code") or frame["seq"]) for frame in seat.frames] for seat in seats
    ] == [
        [("hit", 3), ("next", 4)],
        [("refused", "not_found"), ("next", 3)],
        [("put bo", 2), ("next", 3)],
        [("query", 2), ("next", 3)],
        [("needs the past", 3), ("next", 4)],
        [("unreadable", "invalid"), ("next", 3)],
    ]


async def test_a_frame_counts_once_against_the_rate_whoever_runs_it(rooms):
    gm = await sit(rooms)
    pools = ["3", "no such trait", "3", "3", "3"]
    codes = [(await rooms.ask(gm, "roll", pool=pool)).get("code") for pool in pools]
    assert codes == [None, "invalid", None, None, "rate_limited"]


async def test_closing_waits_for_the_command_that_a_courier_has_in_hand(rooms):
    gm = await sit(rooms)
    disk = rooms.store.faults["append"] = asyncio.Event()
    gm.post("roll", id="last", pool="3")
    closing = asyncio.create_task(rooms.hub.close())
    await passes(10)
    assert not closing.done()
    disk.set()
    await closing
    assert (gm.frames[-1]["id"], gm.frames[-1]["seq"]) == ("last", 3)


async def test_a_bug_in_one_errand_strands_neither_its_table_nor_its_cohort(rooms, monkeypatch):
    unlucky, other = await sit(rooms), await sit(rooms)
    rooms.store.faults["append"] = "fail before"
    with monkeypatch.context() as broken:
        broken.setattr(Room, "_problem_from", lambda *_: 1 / 0)
        unlucky.post("roll", id="lost", pool="3")
        assert (await rooms.ask(other, "roll", pool="3"))["seq"] == 3
    assert (await rooms.ask(unlucky, "roll", id="lost", pool="3"))["seq"] == 3
