"""Limits in bytes: of a table's records, of its log, and of each read of that."""

import gc
import json
import weakref
from random import Random
from uuid import uuid4

import pytest

from tenagain_bridge.protocol.commands.rolls import Roll
from tenagain_bridge.protocol.limits import SAVED_ROLLS_MAX
from tenagain_bridge.server import costs, keeper
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store import open_store
from tenagain_bridge.table import bulk
from tenagain_bridge.table.decide import HANDLERS, PHASED_HANDLERS, log, settings
from tenagain_rules.loading import load_ruleset
from tenagain_rules.model.book import HouseRules
from tenagain_rules.model.ruleset import Ruleset
from tests.support.rooms import Rooms

KIB = 1024
LISTS = ("aspirations", "touchstones", "inventory")


def prose(size, seed=0):
    """It does not compress away."""
    return Random(seed).randbytes(size // 2).hex()


def bulky(id, lists=1, **fields):
    """Each list adds 50 KB."""
    return {"id": id, **{key: ["é" * 500] * 50 for key in LISTS[:lists]}, **fields}


@pytest.fixture
async def sit(tmp_path):
    """Opens a bridge with these limits, and seats the GM of the one table."""
    async with await open_store(tmp_path) as store:
        made, opened = await create_table(store, "Friday", "nwod"), []

        async def start(**limits):
            opened.append(Rooms(store, **limits))
            return opened[-1], await opened[-1].join(made.table, made.key)

        yield start
        for rooms in opened:
            await rooms.hub.close()


def ask(rooms, seat, type, **fields):
    """Each bridge's own ids would start again, and be taken for repeats."""
    return rooms.ask(seat, type, **{"id": uuid4().hex} | fields)


async def do(rooms, seat, type, **fields):
    answer = await ask(rooms, seat, type, **fields)
    assert answer["type"] == "ok", answer
    return answer


async def refusal(rooms, seat, type, **fields):
    answer = await ask(rooms, seat, type, **fields)
    assert answer.get("code") in ("invalid", "refused"), answer
    return answer["message"]


async def until_refused(rooms, seat, type, fields):
    for number in range(300):
        answer = await ask(rooms, seat, type, **fields(number))
        if answer["type"] == "error":
            return answer["message"]
    raise AssertionError(f"{type} was never refused")


async def player_of(rooms, gm, name="Ana", **sheet):
    invited = (await do(rooms, gm, "invite", name=name))["result"]
    await do(rooms, gm, "actor.put", sheet={"id": name.lower(), "owners": [invited["user"]], **sheet})
    return await rooms.join(gm.table, invited["key"]), invited["user"]


def new_notes(actor):
    return lambda number: {"actor": actor, "changes": {"notes": prose(8000, number)}}


async def test_a_sheet_stops_at_its_limit_whichever_way_it_grows(sit):
    rooms, gm = await sit()
    assert "A sheet holds at most 128 KiB" in await refusal(rooms, gm, "actor.put", sheet=bulky("big", 3))
    await do(rooms, gm, "actor.put", sheet=bulky("big", 2))
    more = {"inventory": ["é" * 500] * 50}
    assert "128 KiB" in await refusal(rooms, gm, "actor.update", actor="big", changes=more)
    # Short as they are written, these take their room in memory and in every frame.
    terse = {kind: [{"id": f"x{number}"} for number in range(50)] for kind in ("weapons", "powers")}
    assert "128 KiB" in await refusal(rooms, gm, "actor.update", actor="big", changes=terse)
    assert (await do(rooms, gm, "actor.get", actor="big"))["seq"] == 1


async def test_a_ledger_stops_at_the_limit_of_a_record(sit, monkeypatch):
    monkeypatch.setattr(bulk, "SHEET_BYTES_MAX", 4 * KIB)
    monkeypatch.setattr(bulk, "RECORD_BYTES_MAX", 8 * KIB)
    rooms, gm = await sit()
    await do(rooms, gm, "actor.put", sheet={"id": "ana"})
    award = {"actors": ["ana"], "experience": 1, "reason": "王" * 500}
    assert "ledger can take up 8 KiB" in await until_refused(rooms, gm, "experience.award", lambda _: award)


async def test_a_full_table_takes_no_more_sheets_but_is_played_and_pruned(sit, monkeypatch):
    monkeypatch.setattr(bulk, "RECORDS_BYTES_MAX", 110 * KIB)
    monkeypatch.setattr(bulk, "PLAY_BYTES_MAX", 20 * KIB)
    rooms, gm = await sit()
    other_bridge, other_gm = await sit()
    full = await until_refused(rooms, gm, "actor.put", lambda number: {"sheet": bulky(f"a{number}")})
    assert "at most 110 KiB" in full
    assert "110 KiB" in await refusal(other_bridge, other_gm, "actor.put", sheet=bulky("late"))
    saved = await until_refused(
        rooms, gm, "roll.save", lambda n: {"name": f"r{n}", "pool": f"3 # {'王' * 90}"}
    )
    assert saved == full
    await do(rooms, gm, "combat.start", actors=["a0", "a1"])
    await do(rooms, gm, "attack", actor="a0", target="a1", weapon="unarmed")
    award = {"actors": ["a0", "a1"], "experience": 1, "reason": "王" * 500}
    await do(rooms, gm, "experience.award", **award)
    assert await until_refused(rooms, gm, "experience.award", lambda _: award) == full
    for id in ("a0", "a1"):
        await do(rooms, gm, "actor.remove", actor=id)
    await do(rooms, gm, "actor.put", sheet=bulky("late"))


async def test_what_was_stored_above_the_limits_opens_and_is_played_and_shrunk(sit, monkeypatch):
    rooms, gm = await sit()
    house = {"archetypes": {f"a{number}": {"notes": "n" * 9000} for number in range(3)}}
    await do(rooms, gm, "table.set", catalogue=house)
    for id in ("a", "b"):
        await do(rooms, gm, "actor.put", sheet=bulky(id, 2, unmet=True))
    for name in ("SHEET_BYTES_MAX", "RECORD_BYTES_MAX", "RECORDS_BYTES_MAX", "PLAY_BYTES_MAX"):
        monkeypatch.setattr(bulk, name, 16 * KIB)
    monkeypatch.setattr(settings, "HOUSE_BYTES_MAX", 16 * KIB)
    rooms, gm = await sit()
    await do(rooms, gm, "combat.start", actors=["a", "b"])
    await do(rooms, gm, "damage", target="b", amount=2, harm="lethal")
    await do(rooms, gm, "table.set", catalogue={"archetypes": {"a0": None}})
    assert "16 KiB" in await refusal(rooms, gm, "table.set", catalogue=house)
    assert "16 KiB" in await refusal(rooms, gm, "actor.update", **new_notes("a")(0))
    shrunk = await do(rooms, gm, "actor.update", actor="a", changes={"touchstones": []})
    await do(rooms, gm, "undo", seq=shrunk["seq"])


async def test_house_rules_stop_at_their_limit_and_leave_memory_with_their_table(sit):
    rooms, gm = await sit()
    versions = []

    def one_more(number):
        rules = rooms.hub.rooms[gm.table].keeper.table._state.rules
        versions.append(weakref.ref(rules))
        return {"catalogue": {"archetypes": {f"a{number}": bulky("a", 3)}}}

    await do(rooms, gm, "table.set", **one_more(0))
    for type, fields in (("roll", {"pool": "3"}), ("rules.get", {}), ("sheet.parse", {"text": "Bo: Wits 2"})):
        await do(rooms, gm, type, **fields)
    assert "house rules hold at most 1 MiB" in await until_refused(rooms, gm, "table.set", one_more)
    await rooms.store.real.delete(gm.table)
    await rooms.tick()
    load_ruleset("nwod", HouseRules(catalogue={"archetypes": {"another table's": bulky("a")}}))
    gc.collect()
    assert len(versions) > 5
    assert [version() for version in versions[1:]] == [None] * (len(versions) - 1)
    assert isinstance(versions[0](), Ruleset), "The rules as they are shipped stay."


async def test_saving_a_roll_logs_that_roll_and_not_all_the_others(sit):
    rooms, gm = await sit()
    for number in range(SAVED_ROLLS_MAX - 1):
        await do(rooms, gm, "roll.save", name=f"r{number}", pool=f"3 # {prose(100, number)}")
    for pool in "545":
        seq = (await do(rooms, gm, "roll.save", name="x", pool=pool))["seq"]
    rows = await rooms.store.real.entries(rooms.hub.rooms[gm.table].keeper.number, seq - 2, seq)
    assert [len(row.body) < 512 for row in rows] == [True] * 3


async def test_a_player_uses_up_only_their_share_of_the_log_also_after_a_restart(sit):
    rooms, gm = await sit(table_storage_bytes=256 * KIB)
    (ana, _), (bo, _) = await player_of(rooms, gm), await player_of(rooms, gm, "Bo")
    told = await until_refused(rooms, ana, "ask", lambda n: {"command": asked_notes(n)})
    assert "a player's share of this table's log, 64 KiB" in told
    assert ["Ana" in notice["message"] for notice in gm.heard("notice")] == [True]
    for seat in (gm, bo):
        await do(rooms, seat, "roll", pool="3")
    assert not ana.heard("notice") + bo.heard("notice")
    rooms, gm = await sit(table_storage_bytes=256 * KIB)
    assert await refusal(rooms, await rooms.join(ana.table, ana.key), "roll", pool="3") == told


def asked_notes(number):
    return {"type": "actor.update", **new_notes("ana")(number)}


async def test_a_gm_is_warned_of_a_full_log_and_can_then_read_and_prune(sit):
    rooms, gm = await sit(table_storage_bytes=256 * KIB)
    ana, user = await player_of(rooms, gm)
    first = await do(rooms, gm, "roll", id="first", pool="3")
    full = await until_refused(rooms, gm, "actor.update", new_notes("ana"))
    assert "limit of 256 KiB" in full
    assert "--table-storage" in full
    nearing, reached = (notice["message"] for notice in gm.heard("notice"))
    assert ("nearing" in nearing, reached) == (True, full)
    assert await refusal(rooms, ana, "roll", pool="3") == full
    assert [notice["message"] for notice in (await rooms.join(gm.table, gm.key)).heard("notice")] == [full]
    assert (await do(rooms, gm, "roll", id="first", pool="3"))["seq"] == first["seq"]
    assert (await do(rooms, gm, "log"))["result"]["entries"]
    await do(rooms, gm, "actor.update", actor="ana", changes={"notes": ""})
    await do(rooms, gm, "scene.end")
    assert await until_refused(rooms, gm, "scene.end", lambda _: {}) == full
    await do(rooms, gm, "revoke", user=user)
    await do(rooms, gm, "actor.remove", actor="ana")
    for larger in (1024 * KIB, 0):
        await do(*await sit(table_storage_bytes=larger), "roll", pool="3")


@pytest.fixture
def short_reads(monkeypatch):
    monkeypatch.setattr(log, "READ_BYTES_MAX", 40 * KIB)
    monkeypatch.setattr(keeper, "READ_BYTES_MAX", 40 * KIB)
    monkeypatch.setattr(keeper, "PAST_BYTES_MAX", 60 * KIB)


@pytest.mark.parametrize("large", ["as stored", "only as shown"])
async def test_a_replay_and_a_page_of_the_log_come_short_and_lose_nothing(sit, short_reads, large):
    rooms, gm = await sit()
    behind, watcher = await sit()
    await do(rooms, gm, "actor.put", sheet={"id": "ana", "notes": prose(8000)})
    for number in range(1, 20):
        changes = new_notes("ana")(number)["changes"] if large == "as stored" else {"name": f"Ana {number}"}
        await do(rooms, gm, "actor.update", actor="ana", changes=changes)
    await behind.tick()
    live = [{key: entry[key] for key in entry if key != "changed"} for entry in watcher.heard("entry")]
    assert len(live) == 20

    back = await rooms.join(gm.table, gm.key, since=0)
    since = back.frames[0]["since"]
    assert 15 <= since < 20
    assert back.heard("entry") == live[since:]

    paged, before = [], 21
    while before:
        page = (await do(rooms, gm, "log", before=before, limit=500))["result"]
        assert len(json.dumps(page, separators=(",", ":"))) < 41 * KIB
        paged, before = page["entries"] + paged, page["before"]
    assert paged == live


async def test_much_writing_puts_an_undo_out_of_reach_but_no_waiting_hit_or_end_of_the_night(
    sit, short_reads
):
    rooms, gm = await sit()
    await do(rooms, gm, "table.set", options={"damage": "confirm"})
    for id in ("ana", "bo"):
        await do(rooms, gm, "actor.put", sheet={"id": id, "traits": {"strength": 40}})
    hit = await do(rooms, gm, "attack", actor="ana", target="bo", weapon="unarmed")
    for number in range(8):
        last = await do(rooms, gm, "actor.update", **new_notes("ana")(number))
    await do(rooms, gm, "undo", seq=last["seq"])
    assert "too much to go back over" in await refusal(rooms, gm, "undo", seq=hit["seq"])
    assert (await do(rooms, gm, "damage.resolve", seq=hit["seq"], apply=True))["result"]["applied"]
    await do(rooms, gm, "night.end")


async def test_slow_and_costly_commands_are_logged_once_in_a_while(sit, monkeypatch):
    rooms, gm = await sit(costly_command_bytes=40 * KIB)
    lines = []
    monkeypatch.setattr(costs.log, "info", lambda event, **said: lines.append({"event": event} | said))
    who = {"table": gm.table, "user": gm.frames[0]["you"]["user"]}
    await do(rooms, gm, "roll", pool="3")
    await do(rooms, gm, "actor.put", sheet=bulky("big"))
    [line] = lines
    assert line.items() >= (who | {"event": "costly command", "command": "actor.put"}).items()

    handler = HANDLERS[Roll]

    def slowly(draft, command):
        rooms.time += 0.5
        return handler(draft, command)

    monkeypatch.delitem(PHASED_HANDLERS, Roll)
    monkeypatch.setitem(HANDLERS, Roll, slowly)
    for _ in range(10):
        await refusal(rooms, gm, "roll", pool="nonsense")
    rooms.time += 60
    await do(rooms, gm, "roll", pool="3")
    slow = who | {"event": "slow command", "command": "roll", "seconds": 0.5}
    assert [(line.items() >= slow.items(), line["unlogged"]) for line in lines[1:]] == [
        (True, 0),
        (True, 0),
        (True, 9),  # The first refusal was decided twice: by a courier, and then in its turn.
    ]
