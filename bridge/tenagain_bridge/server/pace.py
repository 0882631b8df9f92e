"""Keeps other tables from waiting for a costly one: on the event loop, or at the disk."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from tenagain_bridge.server.services import Offload, Services
from tenagain_bridge.table import Bulk, Entry

T = TypeVar("T")

_SLOW_SECONDS = 0.002  # Of CPU. A whole attack takes far less.
# Slow work sends its table to the threads for this many times as long, so it holds the loop for 1% at most.
_TIMES_AS_LONG = 100
_CHANGES_ON_THE_LOOP = 50
_BYTES_ON_THE_LOOP = 64 * 1024  # Of the records that it changes. Each of 200 users may be sent them all.


def is_large(entry: Entry, bulk: Bulk) -> bool:
    """Whether it is to be encoded on a thread, however quick its table has been."""
    count = len(entry.changes)
    if count > _CHANGES_ON_THE_LOOP:
        return True
    return count * bulk.largest > _BYTES_ON_THE_LOOP and bulk.of(entry.changes) > _BYTES_ON_THE_LOOP


class Pace:
    """What a command will cost depends on the sheets and house rules, so this goes by the last ones."""

    __slots__ = ("_paid_until", "_services", "_slow_until", "offload")

    def __init__(self, services: Services, offload: Offload) -> None:
        self._services = services
        self.offload = offload  # For work that says nothing of what the table's next command will cost.
        self._slow_until = 0.0
        self._paid_until = 0.0  # When its large commits and reads will have been paid for.

    @property
    def is_slow(self) -> bool:
        return self._slow_until > 0 and self._services.clock() < self._slow_until

    def timed(self, work: Callable[..., T], *arguments: object) -> T:
        """By this thread's CPU, so that no table is blamed for having waited."""
        started = self._services.cpu_clock()
        try:
            return work(*arguments)
        finally:
            self.note(self._services.cpu_clock() - started)

    def note(self, seconds: float) -> None:
        if seconds > _SLOW_SECONDS:
            self._slow_until = max(self._slow_until, self._services.clock() + seconds * _TIMES_AS_LONG)

    async def on_a_thread(self, work: Callable[[], T]) -> T:
        return await self.offload(lambda: self.timed(work))

    async def run(self, work: Callable[[], T]) -> T:
        return await self.on_a_thread(work) if self.is_slow else self.timed(work)

    async def space_out(self) -> None:
        """For a large commit or read. A table's first few go at once."""
        limits, now = self._services.limits, self._services.clock()
        if limits.commands_per_second:
            self._paid_until = max(self._paid_until, now) + limits.large_seconds
            wait = self._paid_until - now - limits.large_burst * limits.large_seconds
            await asyncio.sleep(max(0, wait))
