"""Order, durability and at-most-once, with the store's faults and the clock in the test's hands."""

import asyncio

import pytest
from msgspec.structs import replace

from tenagain_bridge.protocol.commands.keys import KeyRotate
from tenagain_bridge.protocol.commands.rolls import Roll
from tenagain_bridge.server.tables import create_table, write_as_bridge
from tenagain_bridge.store import open_store
from tenagain_bridge.table import Table
from tenagain_bridge.table.decide import HANDLERS, PHASED_HANDLERS
from tests.support.rooms import Rooms

THUG = {"id": "thug", "name": "Thug"}
HIT = {"target": "thug", "amount": 2, "harm": "lethal"}


@pytest.fixture
async def store(tmp_path):
    async with await open_store(tmp_path) as opened:
        yield opened


@pytest.fixture
async def rooms(store):
    running = Rooms(store, connections_per_user=4, connections_per_table=6, connections=7)
    yield running
    await running.hub.close()


async def new_table(rooms):
    made = await create_table(rooms.store.real, "Friday", "nwod")
    return await rooms.join(made.table, made.key)


@pytest.fixture
async def gm(rooms):
    seat = await new_table(rooms)
    await rooms.ask(seat, "actor.put", sheet=THUG)
    return seat


async def invite(rooms, gm, name="Ana", role="player"):
    return (await rooms.ask(gm, "invite", name=name, role=role))["result"]


async def wounds(rooms, gm):
    return (await rooms.ask(gm, "actor.get", actor="thug"))["result"]["health"]["lethal"]


async def test_an_accepted_command_reads_nothing(rooms, gm):
    rooms.store.calls.clear()
    assert (await rooms.ask(gm, "roll", pool="3"))["type"] == "ok"
    assert rooms.store.calls == {"append": 1}


async def test_no_one_hears_of_an_entry_before_it_is_stored_and_other_tables_go_on(rooms, gm):
    watcher, other_table = await rooms.join(gm.table, gm.key), await new_table(rooms)
    rooms.store.faults["append"] = disk = asyncio.Event()
    seen = len(gm.frames), len(watcher.frames)
    gm.post("damage", id="hit", **HIT)
    watcher.post("actor.get", id="look", actor="thug")
    other_table.post("roll", id="elsewhere", pool="3")
    async with asyncio.timeout(10):
        while not other_table.heard("ok"):  # noqa: ASYNC110
            await asyncio.sleep(0)
    assert (len(gm.frames), len(watcher.frames)) == seen
    disk.set()
    await rooms.settle()
    assert [frame["type"] for frame in watcher.frames[seen[1] :]] == ["entry", "ok"]
    assert watcher.frames[-1]["result"]["health"]["lethal"] == 2


async def test_answers_keep_their_order_whatever_their_kind(rooms, gm):
    seen = len(gm.frames)
    kinds = [("roll", {"pool": "3"}), ("nonsense", {}), ("odds", {"pool": "3"}), ("roll", {"pool": "x"})] * 3
    for number, (type, fields) in enumerate(kinds):
        gm.post(type, id=str(number), **fields)
    await rooms.settle()
    assert [frame["id"] for frame in gm.frames[seen:]] == [str(number) for number in range(12)]


async def test_a_long_queue_does_not_make_the_next_seat_wait_for_all_of_it(rooms, gm):
    other = await rooms.join(gm.table, gm.key)
    for number in range(20):
        gm.post("roll", id=f"flood {number}", pool="3")
    assert (await rooms.ask(other, "roll", pool="3"))["seq"] == 4  # After the one begun, and one turn.


@pytest.mark.parametrize("fault", ["fail before", "fail after"])
async def test_after_unavailable_the_same_id_lands_once_and_everyone_hears_it(rooms, gm, fault):
    watcher = await rooms.join(gm.table, gm.key)
    rooms.store.faults["append"] = fault
    failed = await rooms.ask(gm, "damage", id="hit", **HIT)
    assert failed["code"] == "unavailable"
    assert "secret" not in failed["message"]
    assert (await rooms.ask(gm, "damage", id="hit", **HIT))["seq"] == 2
    assert await wounds(rooms, gm) == 2
    assert [entry["seq"] for entry in watcher.heard("entry")] == [2]
    assert [frame["seq"] for frame in gm.frames if frame.get("changed")] == [1, 2]


async def test_a_used_id_gets_its_first_answer_even_if_it_would_now_be_refused(rooms, gm):
    hit = await rooms.ask(gm, "damage", **HIT)
    first = await rooms.ask(gm, "undo", id="once", seq=hit["seq"])
    again = await rooms.ask(gm, "undo", id="once", seq=hit["seq"])
    assert again == {name: value for name, value in first.items() if name != "changed"}
    assert (await rooms.ask(gm, "undo", id="twice", seq=hit["seq"]))["code"] == "refused"


async def test_a_repeated_invite_has_no_key(rooms, gm):
    first, again = [(await rooms.ask(gm, "invite", id="once", name="Ana"))["result"] for _ in range(2)]
    assert first["key"]
    assert (again["user"], again.get("key")) == (first["user"], None)


async def test_what_a_client_sent_before_it_left_still_runs(rooms, gm):
    hasty = await rooms.join(gm.table, gm.key)
    hasty.post("damage", id="hit", **HIT)
    hasty.leave()
    await rooms.settle()
    assert await wounds(rooms, gm) == 2
    assert rooms.hub.services.seated == 1


@pytest.mark.parametrize("noticed_by", ["poll", "hello", "query", "refusal", "command"])
async def test_another_process_s_entry_is_noticed(rooms, store, gm, noticed_by):
    await write_as_bridge(store, gm.table, Roll(id="outside", pool="3"))
    match noticed_by:
        case "poll":
            await rooms.tick()
        case "hello":
            assert (await rooms.join(gm.table, gm.key)).frames[0]["seq"] == 2
        case "query":
            assert (await rooms.ask(gm, "actor.get", actor="thug"))["seq"] == 2
        case "refusal":
            assert (await rooms.ask(gm, "undo", seq=2))["type"] == "ok"
        case "command":
            assert (await rooms.ask(gm, "roll", pool="3"))["seq"] == 3
    assert [entry["seq"] for entry in gm.heard("entry")] == [2]


@pytest.mark.parametrize(("type", "fields"), [("roll", {"pool": "3"}), ("log", {}), ("undo", {"seq": 99})])
async def test_a_key_replaced_by_another_process_does_nothing_more(rooms, store, gm, type, fields):
    rotated = await write_as_bridge(store, gm.table, KeyRotate(id="new", user=gm.frames[0]["you"]["user"]))
    assert await rooms.ask(gm, type, **fields) is None
    assert (gm.frames[-1]["code"], gm.close_code) == ("unauthorized", 1008)
    assert (await rooms.join(gm.table, rotated.key)).frames[0]["seq"] == 2


async def test_whoever_rotates_their_own_key_gets_the_new_one_before_being_closed(rooms, gm):
    key = (await rooms.ask(gm, "key.rotate"))["result"]["key"]
    assert gm.close_code == 1008
    assert (await rooms.join(gm.table, key)).frames[0]["type"] == "welcome"


async def test_a_replaced_table_is_loaded_again_and_a_deleted_one_is_gone(rooms, store, gm):
    snapshot = await store.read(gm.table)
    log = await store.entries(snapshot.number, 1, 1)
    await rooms.ask(gm, "damage", **HIT)
    await store.create(gm.table, snapshot.records, log, replace=True)
    await rooms.ask(gm, "damage", **HIT)
    assert gm.close_code == 1012
    back = await rooms.join(gm.table, gm.key)
    assert await wounds(rooms, back) == 0
    await store.delete(gm.table)
    await rooms.tick()
    assert back.close_code == 1012
    assert (await rooms.join(gm.table, gm.key)).frames[0]["code"] == "not_found"
    await store.create(gm.table, snapshot.records, log)
    assert (await rooms.join(gm.table, gm.key)).frames[0]["type"] == "welcome"


async def test_a_replay_is_the_last_500_missed(rooms, gm):
    for number in range(510):
        gm.post("roll", id=str(number), pool="1")
        rooms.time += 1
        await rooms.settle()
    for since, expected in [(0, range(12, 512)), (509, [510, 511]), (511, []), (9999, [])]:
        back = await rooms.join(gm.table, gm.key, since=since)
        assert [entry["seq"] for entry in back.heard("entry")] == list(expected)
        back.leave()


async def test_an_idle_table_leaves_memory_and_one_in_use_stays(rooms, gm):
    idle = await new_table(rooms)
    await rooms.join("no-such-table", "key")
    idle.leave()
    await rooms.settle()
    await rooms.tick(59)
    assert set(rooms.hub.rooms) == {gm.table, idle.table}
    await rooms.tick(1)
    assert set(rooms.hub.rooms) == {gm.table}
    assert (await rooms.join(idle.table, idle.key)).frames[0]["type"] == "welcome"


async def test_a_prompt_that_runs_out_is_settled_by_the_bridge(rooms, gm):
    ana = await invite(rooms, gm)
    await rooms.ask(gm, "actor.put", sheet={"id": "mara", "name": "Mara", "owners": [ana["user"]]})
    await rooms.join(gm.table, ana["key"])
    await rooms.ask(gm, "contest", sides=[{"actor": "thug", "pool": "3"}, {"actor": "mara", "pool": "3"}])
    await rooms.tick()
    assert gm.heard("entry") == []
    await rooms.tick(3600)
    await rooms.tick()
    assert [entry["by"] for entry in gm.heard("entry")] == ["bridge"]


async def test_the_rate_limit_allows_a_burst_and_then_50_a_second(rooms, gm):
    await rooms.tick(10)
    for seconds, allowed in [(0, 500), (1, 50)]:
        rooms.time += seconds
        answers = [await rooms.ask(gm, "actor.get", actor="thug") for _ in range(allowed + 1)]
        assert [answer.get("code") for answer in answers] == [None] * allowed + ["rate_limited"]


async def test_a_bug_in_deciding_is_answered_and_the_table_goes_on(rooms, gm, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Table, "deciding", lambda *_: 1 / 0)
        broken.setattr(Table, "answer", lambda *_: 1 / 0)
        for type in ("roll", "odds"):
            answer = await rooms.ask(gm, type, pool="3")
            assert (answer["code"], "bug" in answer["message"]) == ("refused", True)
    assert (await rooms.ask(gm, "roll", pool="3"))["seq"] == 2


async def test_a_bug_that_makes_an_unreadable_record_stores_nothing(rooms, gm, monkeypatch):
    def overlong_name(draft, _):
        thug = draft.actor("thug")
        draft.put("thug", replace(thug, sheet=replace(thug.sheet, name="x" * 1000)))
        return draft.the_actor("thug")

    monkeypatch.delitem(PHASED_HANDLERS, Roll)
    monkeypatch.setitem(HANDLERS, Roll, overlong_name)
    assert (await rooms.ask(gm, "roll", pool="3"))["type"] == "error"
    assert [listing.head for listing in await rooms.store.real.tables()] == [1]
    assert (await rooms.ask(gm, "damage", **HIT))["seq"] == 2


async def test_a_bug_after_the_commit_loses_nothing(rooms, gm, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Table, "apply", lambda *_: 1 / 0)
        await rooms.ask(gm, "damage", id="hit", **HIT)
    assert gm.close_code == 1012
    back = await rooms.join(gm.table, gm.key)
    assert (await rooms.ask(back, "damage", id="hit", **HIT))["seq"] == 2
    assert await wounds(rooms, back) == 2


async def test_a_hello_while_storage_is_down_is_told_to_try_later(rooms, gm):
    rooms.store.faults["heads"] = "fail before"
    late = await rooms.join(gm.table, gm.key)
    assert (late.frames[0]["code"], late.close_code) == ("unavailable", 1013)


async def test_the_oldest_foundry_gm_connection_writes(rooms, gm):
    second_gm = await invite(rooms, gm, "Ben", "gm")
    relayed = await rooms.join(gm.table, gm.key, client="foundry", **{"as": second_gm["user"]})
    first, second = [await rooms.join(gm.table, key, client="foundry") for key in (gm.key, second_gm["key"])]
    assert [seat.heard("presence")[-1]["writer"] for seat in (gm, relayed, first, second)] == [0, 0, 1, 0]
    first.leave()
    await rooms.settle()
    assert [frame["writer"] for frame in second.heard("presence")] == [False, True]


async def test_gms_alone_hear_who_is_online_and_only_when_it_changes(rooms, gm):
    ana, me = await invite(rooms, gm), gm.frames[0]["you"]["user"]
    relayed = await rooms.join(gm.table, gm.key, **{"as": ana["user"]})
    direct = await rooms.join(gm.table, ana["key"])
    assert relayed.frames[0]["you"] == direct.frames[0]["you"] == {"user": ana["user"], "role": "player"}
    for seat in (relayed, direct):
        seat.leave()
        await rooms.tick()
    assert [set(frame["online"]) for frame in gm.heard("presence")] == [{me}, {me, ana["user"]}, {me}]
    assert relayed.heard("presence") == direct.heard("presence") == []


async def test_connections_are_limited_for_a_user_a_table_and_the_bridge(rooms, gm):
    ana, elsewhere = await invite(rooms, gm), await create_table(rooms.store.real, "Saturday", "nwod")
    for table, key, spare, says in [
        (gm.table, gm.key, 3, "You have 4"),
        (gm.table, ana["key"], 2, "This table has 6"),
        (elsewhere.table, elsewhere.key, 1, "This bridge has 7"),
    ]:
        *admitted, refused = [await rooms.join(table, key) for _ in range(spare + 1)]
        assert {seat.frames[0]["type"] for seat in admitted} == {"welcome"}
        assert (refused.frames[0]["code"], refused.close_code) == ("rate_limited", 1013)
        assert says in refused.frames[0]["message"]
    gm.leave()
    await rooms.settle()
    assert (await rooms.join(elsewhere.table, elsewhere.key)).frames[0]["type"] == "welcome"
