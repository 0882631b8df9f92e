"""One bridge of an evening: a real hub on a store that fails. It can be killed and started again."""

import asyncio

from tenagain_bridge.server.hub import Hub
from tenagain_bridge.server.limits import Limits
from tenagain_bridge.server.services import Services
from tenagain_bridge.table import BRIDGE
from tests.simulation.disk import TABLE, FaultyStore
from tests.support.rooms import on_the_spot

_LIMITS = Limits(commands_per_second=0, failed_hello_burst=10**9)
_SLOW_SECONDS = 0.005


async def _rehearse_here(script, progress):
    return script.play(progress)


class Bridge:
    def __init__(self, disk, world, on_fault, lag):
        self.is_deaf = False  # Its notices wait.
        self._disk, self._world, self._on_fault, self._lag = disk, world, on_fault, lag
        self.start()

    def start(self):
        self.store = FaultyStore(self._disk, self._on_fault, self._lag)
        self._disk.stores.append(self.store)
        self.hub = Hub(Services(self.store, self._world, _LIMITS, self._world.now, on_the_spot))
        self.hub.services.rehearse = _rehearse_here

    def slow_down(self):
        """Until time passes, its table is then run as one whose last command took long."""
        if (room := self.hub.rooms.get(TABLE)) and room.keeper:
            room.keeper.took(BRIDGE, "roll", _SLOW_SECONDS)
            self._on_fault("slow table")

    async def kill(self):
        self._disk.stores.remove(self.store)
        for room in self.hub.rooms.values():
            room.close().cancel()
        if self.store.delay:
            self.store.end_delay(fails=True)
        await asyncio.sleep(0)

    @property
    def table(self):
        """As it is in memory, if it is."""
        room = self.hub.rooms.get(TABLE)
        return room and room.keeper and room.keeper.table

    @property
    def has_work(self):
        """Waiting for a slow commit is none."""
        room = self.hub.rooms.get(TABLE)
        return room and not self.store.delay and (room.is_busy or room._rehearsals._under_way)

    def hear_notices(self):
        store = self.store
        while store.notices and not self.is_deaf:
            if store.notices.pop(0) == "entry":
                store.told = self._disk.truth.head
                self.hub.entry_written(TABLE)
            else:
                self.hub.presence_changed(TABLE)

    def recover(self):
        self.store.commit_fault, self.store.read_fault, self.is_deaf = None, False, False
        if self.store.delay:
            self.store.end_delay(fails=False)
