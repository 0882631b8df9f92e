"""Who rests after long work, for how long, and that nothing is lost meanwhile. The test moves the clock."""

from collections import deque
from unittest.mock import patch

import pytest
from prometheus_client import REGISTRY

from tenagain_bridge.protocol.commands.resources import TimePass
from tenagain_bridge.protocol.limits import FRAME_BYTES_MAX
from tenagain_bridge.server.limits import Limits
from tenagain_bridge.server.seat import Close, Seat
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store import open_store
from tenagain_bridge.table.decide import HANDLERS
from tests.support.bridge import PATIENCE
from tests.support.rooms import Rooms
from tests.support.threaded_bridge import ThreadedBridge

EASY_SUMS = {"rest_times_as_long": 10, "rest_grace_seconds": 2}


class Evening:
    """A table of a GM and a player, and another table on the same bridge."""

    def __init__(self, rooms):
        self.rooms = rooms

    async def begin(self):
        self.gm, self.neighbor = [await self._new_table() for _ in range(2)]
        self.player = await self.invite("player")
        return self

    async def _new_table(self):
        made = await create_table(self.rooms.store.real, "Friday", "nwod")
        return await self.rooms.join(made.table, made.key)

    async def invite(self, role):
        invited = await self.rooms.ask(self.gm, "invite", name=role, role=role)
        return await self.rooms.join(self.gm.table, invited["result"]["key"])

    async def roll(self, seat, **fields):
        return await self.rooms.ask(seat, "roll", pool="3", **fields)

    async def work(self, seconds, seat=None, *, beside_another=True):
        def slowly(draft, command):
            self.rooms.time += seconds
            return handler(draft, command)

        if beside_another:
            await self.roll(self.neighbor)
        handler = HANDLERS[TimePass]
        with patch.dict(HANDLERS, {TimePass: slowly}):
            assert (await self.rooms.ask(seat or self.gm, "time.pass", days=1))["type"] == "ok"

    async def seconds_until_answered(self, seat):
        answered, waited = len(seat.heard("ok")), 0
        await self.roll(seat)
        while len(seat.heard("ok")) == answered and waited < 100:
            await self.rooms.tick()
            waited += 1
        return waited


def owe(hub, table, user, seconds):
    """As if that user's work had earned a rest of so long."""
    hub.rooms[table]._rests._owed_until[user] = hub.services.clock() + seconds


@pytest.fixture
async def begin(tmp_path):
    async with await open_store(tmp_path) as store:
        opened = []

        async def begin(**limits):
            opened.append(Rooms(store, **(EASY_SUMS | limits)))
            return await Evening(opened[-1]).begin()

        yield begin
        for rooms in opened:
            await rooms.hub.close()


@pytest.mark.parametrize(("worked", "rested"), [(0.125, 0), (0.5, 3), (1, 8), (5, 8)])
async def test_a_rest_is_a_multiple_of_the_work_within_bounds(begin, worked, rested):
    evening = await begin()
    await evening.work(worked)
    assert await evening.seconds_until_answered(evening.gm) == rested


async def test_by_default_one_long_command_makes_nobody_wait_and_a_second_does(begin):
    evening = await begin(**{name: getattr(Limits(), name) for name in EASY_SUMS})
    await evening.work(5)
    assert await evening.seconds_until_answered(evening.gm) == 0
    await evening.work(5)
    assert await evening.seconds_until_answered(evening.gm) == 8


async def test_small_pieces_of_work_add_up_and_are_paid_off_by_waiting(begin):
    evening = await begin()
    for _ in range(2):
        await evening.work(0.125)
    assert await evening.seconds_until_answered(evening.gm) == 1
    await evening.rooms.tick(2)
    await evening.work(0.125)
    assert await evening.seconds_until_answered(evening.gm) == 0


async def test_a_large_commit_counts_as_work(begin):
    evening = await begin(large_commit_bytes=5000, rest_grace_seconds=0)
    await evening.roll(evening.neighbor)
    for notes, rested in ((100, 0), (5000, 1)):
        await evening.rooms.ask(evening.gm, "actor.put", sheet={"id": "ann", "notes": "x" * notes})
        assert await evening.seconds_until_answered(evening.gm) == rested


async def test_nobody_rests_unless_another_table_has_just_played(begin):
    evening = await begin()
    await evening.work(1, beside_another=False)
    assert await evening.seconds_until_answered(evening.gm) == 0
    await evening.roll(evening.neighbor)
    await evening.rooms.tick(10)
    await evening.work(1, beside_another=False)
    assert await evening.seconds_until_answered(evening.gm) == 0


async def test_nobody_rests_with_the_rate_limit_off(begin):
    evening = await begin(commands_per_second=0)
    await evening.work(1)
    assert await evening.seconds_until_answered(evening.gm) == 0


async def test_the_table_plays_on_and_what_waited_then_runs_once_and_in_order(begin):
    evening = await begin()
    await evening.work(1)
    evening.gm.frames.clear()
    for id in ("first", "second", "first"):
        assert await evening.roll(evening.gm, id=id) is None
    seq = (await evening.roll(evening.player))["seq"]
    assert [frame["seq"] for frame in evening.gm.heard("entry")] == [seq]

    await evening.rooms.tick(8)
    answers = [(frame["id"], frame["seq"] - seq) for frame in evening.gm.heard("ok")]
    assert answers == [("first", 1), ("second", 2), ("first", 1)]


async def test_connecting_again_does_not_end_a_rest(begin):
    evening = await begin()
    await evening.work(1)
    again = await evening.rooms.join(evening.gm.table, evening.gm.key)
    await evening.roll(again)
    assert again.frames == []
    await evening.rooms.tick(8)
    assert [frame["type"] for frame in again.frames] == ["welcome", "presence", "ok"]


async def test_a_hello_that_gave_up_waiting_is_let_go(begin):
    evening = await begin()
    await evening.work(1)
    impatient = await evening.rooms.join(evening.gm.table, evening.gm.key)
    impatient.leave()
    for _ in range(8):
        await evening.rooms.tick()
    assert impatient.frames == []


async def test_users_who_rest_together_share_one_allowance(begin):
    evening = await begin()
    other_gm = await evening.invite("gm")
    await evening.work(1)
    await evening.work(0.5, other_gm)
    assert await evening.seconds_until_answered(other_gm) == 8


async def test_a_key_that_is_revoked_during_its_rest_runs_nothing_more(begin):
    evening = await begin()
    other_gm = await evening.invite("gm")
    await evening.work(1, other_gm)
    await evening.roll(other_gm)
    user = other_gm.heard("welcome")[0]["you"]["user"]
    seq = (await evening.rooms.ask(evening.gm, "revoke", user=user))["seq"]
    await evening.rooms.tick(8)
    assert other_gm.frames[-1]["code"] == "unauthorized"
    assert (await evening.roll(evening.gm))["seq"] == seq + 1


async def test_a_connection_that_waits_is_told_each_second_for_how_long(begin):
    evening = await begin()
    await evening.work(0.5)
    counted = REGISTRY.get_sample_value("tenagain_rests_total")
    evening.gm.frames.clear()
    await evening.seconds_until_answered(evening.gm)
    assert [frame.get("seconds", frame["type"]) for frame in evening.gm.frames] == [3, 2, 1, 0, "ok"]
    assert evening.player.heard("resting") == []
    assert REGISTRY.get_sample_value("tenagain_rests_total") == counted + 1


async def test_a_hello_that_would_outwait_a_browser_is_told_to_come_back(begin):
    evening = await begin()
    other_gm = await evening.invite("gm")
    await evening.work(1)
    await evening.work(1, other_gm)
    early = await evening.rooms.join(other_gm.table, other_gm.key)
    [refusal] = early.frames
    assert (refusal["code"], early.close_code) == ("rate_limited", Close.TRY_LATER)
    assert "18 seconds" in refusal["message"]

    await evening.rooms.tick(8)
    later = await evening.rooms.join(other_gm.table, other_gm.key)
    await evening.rooms.tick(10)
    assert later.frames[0]["type"] == "welcome"


@pytest.mark.parametrize("leaves_at_once", [False, True])
async def test_a_tab_that_closes_during_a_rest_is_not_the_writer_and_loses_nothing(begin, leaves_at_once):
    evening = await begin()
    rooms, table = evening.rooms, evening.gm.table
    key = (await rooms.ask(evening.gm, "invite", name="Second GM", role="gm"))["result"]["key"]
    closing = await rooms.join(table, key, client="foundry")
    await rooms.tick()
    heir = await rooms.join(table, evening.gm.key, client="foundry")
    await evening.work(1, closing)
    closing.post("roll", id="last", pool="3")
    if not leaves_at_once:
        await rooms.settle()
    closing.leave()
    await rooms.settle()
    presence = heir.heard("presence")[-1]
    assert presence["writer"]
    assert closing.heard("welcome")[0]["you"]["user"] not in presence["online"]

    await rooms.tick(8)
    assert heir.heard("entry")[-1]["kind"] == "roll"


@pytest.mark.parametrize(("rester", "answered_by"), [("defender", "defender"), ("bystander", "bridge")])
async def test_a_prompt_does_not_run_out_while_its_answer_waits(begin, rester, answered_by):
    evening = await begin()
    rooms, gm, defender = evening.rooms, evening.gm, evening.player
    user = defender.heard("welcome")[0]["you"]["user"]
    traits = {"strength": 3, "brawl": 3, "wits": 3, "dexterity": 3}
    await rooms.ask(gm, "actor.put", sheet={"id": "ann", "traits": traits, "owners": [user]})
    await rooms.ask(gm, "actor.put", sheet={"id": "thug", "traits": traits})
    asked = await rooms.ask(gm, "attack", actor="thug", target="ann", weapon="unarmed")
    [prompt] = asked["changed"]["prompts"].values()
    await rooms.tick()
    await rooms.tick(prompt["seconds"] - 2)

    seat = defender if rester == "defender" else await evening.invite("player")
    owe(rooms.hub, gm.table, seat.heard("welcome")[0]["you"]["user"], 10)
    await evening.roll(seat)
    await rooms.ask(seat, "prompt.answer", prompt=prompt["id"], willpower=True)
    for _ in range(8):
        await rooms.tick()
    [answer] = [entry for entry in gm.heard("entry") if entry["kind"] == "prompt.answer"]
    assert answer["by"] == {"defender": user, "bridge": "bridge"}[answered_by]


def test_a_resting_connection_is_still_read(tmp_path):
    with ThreadedBridge(tmp_path, commands_per_second=50) as bridge:
        closing = bridge.table().again(client="foundry")
        heir = closing.again(client="foundry")
        owe(bridge.hub, closing.table, closing.user, 1000)
        closing.post("roll", pool="1")
        closing.next("resting")
        closing.post("roll", pool="2")
        assert closing.socket.ping().wait(PATIENCE)
        closing.close()
        heir.next("presence", writer=True)
        owe(bridge.hub, closing.table, closing.user, 0)
        assert [heir.next("entry")["result"]["pool"] for _ in range(2)] == [1, 2]


def test_only_so_much_is_read_ahead():
    seat = Seat("table", None, None)
    seat.inbox.append(b"{}")
    assert not seat.takes_more
    seat.has_rested = True
    assert seat.takes_more
    for inbox in ([None] * 100, [b"{}", bytes(FRAME_BYTES_MAX)]):
        seat.inbox = deque(inbox)
        assert not seat.takes_more
