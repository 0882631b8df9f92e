"""A hub over a real store, with no sockets or threads of its own, and a clock that the test moves."""

import asyncio
import json
import random
from collections import Counter
from itertools import count

from tenagain_bridge.server.hub import Hub
from tenagain_bridge.server.limits import Limits
from tenagain_bridge.server.services import Services
from tenagain_bridge.store.base import StoreError
from tenagain_bridge.table import World
from tests.support.bridge import PATIENCE


async def on_the_spot(work):
    return work()


class FaultyStore:
    """Passes calls on to a store and counts them. `faults[method]` is what happens to its next call."""

    def __init__(self, store):
        self.real = store
        self.is_shared = store.is_shared
        self.calls = Counter()
        self.faults = {}

    def __getattr__(self, method):
        async def call(*arguments):
            self.calls[method] += 1
            fault = self.faults.pop(method, None)
            if isinstance(fault, asyncio.Event):
                await fault.wait()
            if fault == "fail before":
                raise StoreError("/secret/path is full")
            result = await getattr(self.real, method)(*arguments)
            if fault == "fail after":
                raise StoreError("/secret/path did not answer")
            return result

        return (lambda *arguments: asyncio.ensure_future(call(*arguments))) if method == "append" else call


class Rooms:
    def __init__(self, store, **limits):
        self.time = 1_000_000.0
        self.store = FaultyStore(store)
        self._ids = count()
        world = World(lambda: self.time, random.Random(0).randbytes)
        self.hub = Hub(Services(self.store, world, Limits(**limits), lambda: self.time, on_the_spot))

    async def join(self, table, key, **hello):
        client = Client(self.hub, table, key)
        client.post("hello", protocol=1, key=key, **hello)
        await self.settle()
        return client

    async def settle(self):
        """Returns when no room has anything to do."""
        async with asyncio.timeout(PATIENCE):
            while any(room.is_busy for room in self.hub.rooms.values()):  # noqa: ASYNC110
                await asyncio.sleep(0)

    async def tick(self, seconds=1):
        self.time += seconds
        await self.hub.tick()
        await self.settle()

    async def ask(self, client, type, **fields):
        """The answer, or None if none came."""
        id = fields.setdefault("id", f"command {next(self._ids)}")
        seen = len(client.frames)
        client.post(type, **fields)
        await self.settle()
        return next((frame for frame in client.frames[seen:] if frame.get("id") == id), None)


class Client:
    """A seat's link, which keeps what it is sent."""

    def __init__(self, hub, table, key):
        self.table, self.key = table, key
        self.frames = []
        self.close_code = None
        self._hub = hub
        self._seat = hub.connect(table, self)

    def write(self, *frames):
        if self.close_code is None:
            self.frames += map(json.loads, frames)

    def hang_up(self, code):
        self.close_code = self.close_code or code

    def read_on(self):
        pass

    def post(self, type, **fields):
        self._hub.receive(self._seat, json.dumps({"type": type, **fields}).encode())

    def leave(self):
        self._hub.disconnect(self._seat)

    def heard(self, type):
        return [frame for frame in self.frames if frame["type"] == type]
