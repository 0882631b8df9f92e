"""What all rooms share. A simulator supplies its own store, time and threads here."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from tenagain_bridge.protocol.errors import Unavailable
from tenagain_bridge.server.limits import Allowance, Limits
from tenagain_bridge.server.logs import log
from tenagain_bridge.server.rehearsing import in_another_process
from tenagain_bridge.store.base import Store, StoreError
from tenagain_bridge.table import World

T = TypeVar("T")

_STORAGE_LOG_SECONDS = 10
_IN_PLAY_SECONDS = 10  # For which a table counts as playing after each frame.
_REHEARSALS_AT_ONCE = 2  # A table plays one at a time, so a long one holds up no other table's.


class Offload(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]:
        """Runs long work where it does not hold up other tables."""


class Services:
    def __init__(
        self, store: Store, world: World, limits: Limits, clock: Callable[[], float], offload: Offload
    ) -> None:
        """`clock` is in seconds and never goes back, unlike the world's."""
        self.store = store
        self.world = world
        self.limits = limits
        self.clock = clock
        self.offload = offload
        self.cpu_clock = clock  # Of the calling thread. A real bridge has one of its own.
        self.make_way: Callable[[], None] = lambda: None  # Asks offloaded work to pause for a moment.
        self.rehearse = in_another_process
        self.rehearsal_slots = asyncio.Semaphore(_REHEARSALS_AT_ONCE)
        self.seated = 0
        self._latest_table = ""  # That a frame came for.
        self._latest_heard = self._other_heard = -math.inf  # When, and when one came for any other.
        # For the whole bridge: behind a proxy all addresses are one, and only failures are slowed anyway.
        self.failed_hellos = Allowance(1, limits.failed_hello_burst, clock)
        self._storage_logs = Allowance(1 / _STORAGE_LOG_SECONDS, 1, clock)

    def hear_from(self, table: str) -> None:
        if table != self._latest_table:
            self._latest_table, self._other_heard = table, self._latest_heard
        self._latest_heard = self.clock()

    def others_play_beside(self, table: str) -> bool:
        heard = self._other_heard if table == self._latest_table else self._latest_heard
        return self.clock() - heard < _IN_PLAY_SECONDS

    def storage_failed(self, error: StoreError) -> Unavailable:
        """Logs the cause, which names paths and hosts, and returns what a client may know."""
        if self._storage_logs.take():
            log.error("storage failed", cause=error.message)
        return Unavailable(
            f"The bridge cannot use its storage just now: {error.trouble}. "
            "Sending this again, with the same id, is safe."
        )
