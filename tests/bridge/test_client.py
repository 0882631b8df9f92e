import asyncio
import json
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tenagain_bridge.client import BridgeError, Client
from tests.support.bridge import PATIENCE, Bridge, free_port

WALL = {"id": "wall", "name": "Wall", "kind": "object", "capacity": 1000}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """The client waits for ever by design, and a test must not."""
    waits = Client._next_news
    monkeypatch.setattr(Client, "_next_news", lambda self: asyncio.wait_for(waits(self), PATIENCE))


async def test_state_follows_the_table(bridge):
    gm = bridge.table("deepblack", WALL, WALL | {"id": "gate"})
    async with Client(gm.link) as bot:
        await bot.send("damage", target="wall", amount=7)
        gm.send("actor.remove", actor="gate")
        assert (await bot.send("actor.get", actor="wall")).result["health"]["left"] == 993
        assert bot.state == gm.again().welcome["state"]
        assert list(bot.state["actors"]) == ["wall"]
        entries = bot.entries()
        assert [(await anext(entries)).kind for _ in range(2)] == ["damage", "actor.remove"]
    with pytest.raises(BridgeError, match="has left"):
        await anext(entries)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"actor": "nobody"}, "not_found"),
        ({"agian": 9}, "invalid"),
        ({"id": ""}, "invalid"),
        ({"pool": "1" * 300_000}, "invalid"),
    ],
)
async def test_an_error_is_raised_and_the_client_goes_on(bridge, fields, code):
    async with Client(bridge.table().link) as bot:
        with pytest.raises(BridgeError) as raised:
            await bot.send("roll", **{"pool": "3"} | fields)
        assert raised.value.code == code
        assert (await bot.send("roll", pool="3")).result["pool"] == 3


async def test_a_command_whose_answer_was_lost_runs_once(bridge):
    gm, sent = bridge.table("deepblack", WALL), []

    async def relay(near):
        """Hangs up in place of passing on the first answer."""
        async with connect(f"ws://127.0.0.1:{bridge.port}{near.request.path}", proxy=None) as far:

            async def forward():
                with suppress(ConnectionClosed):
                    async for frame in near:
                        sent.append(json.loads(frame))
                        await far.send(frame)
                await far.close()

            forwarding = asyncio.create_task(forward())
            async for frame in far:
                if json.loads(frame)["type"] == "ok" and len(sent) == 2:
                    break
                await near.send(frame)
            forwarding.cancel()

    async with serve(relay, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with Client(f"http://127.0.0.1:{port}/t/{gm.table}#{gm.key}") as bot:
            answer = await bot.send("damage", target="wall", amount=5)
            later = await bot.send("roll", pool="1")
            entries = bot.entries()
            assert [(await anext(entries)).seq for _ in range(2)] == [answer.seq, later.seq]
            assert bot.state["actors"]["wall"]["health"]["left"] == 995
    assert [frame["type"] for frame in sent] == ["hello", "damage", "hello", "damage", "roll"]
    assert sent[1] == sent[3]


async def test_every_hit_lands_once_through_a_crash_and_a_rate_limit(tmp_path):
    with Bridge(tmp_path, rate_limit=100) as bridge:
        async with Client(bridge.table("deepblack", WALL).link) as bot:
            hits = [asyncio.create_task(bot.send("damage", target="wall", amount=1)) for _ in range(800)]
            await hits[20]
            await asyncio.to_thread(bridge.restart)
            seqs = [answer.seq for answer in await asyncio.gather(*hits)]
            assert seqs == list(range(seqs[0], seqs[0] + 800))
            assert bot.state["actors"]["wall"]["health"]["left"] == 200


async def test_a_revoked_bot_is_told(bridge):
    gm = bridge.table()
    async with Client(gm.player().link) as bot:
        gm.send("revoke", user=bot.you.user)
        with pytest.raises(BridgeError) as raised:
            await anext(bot.entries())
    assert raised.value.code == "unauthorized"


async def test_joining_fails_at_once_with_the_cause(bridge):
    table = bridge.create_table().table
    codes = {
        "nonsense": "invalid",
        f"{bridge.url}/t/{table}#wrong": "unauthorized",
        f"http://127.0.0.1:{free_port()}/t/{table}#wrong": "unavailable",
    }
    for link, code in codes.items():
        with pytest.raises(BridgeError) as raised:
            await Client(link).__aenter__()
        assert raised.value.code == code
