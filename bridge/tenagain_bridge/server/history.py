"""Reads a table's log for one command, or one replay, up to a number of bytes."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tenagain_bridge.rows import EntryRow
from tenagain_bridge.server.pace import Pace
from tenagain_bridge.server.services import Services
from tenagain_bridge.table import EntriesNeeded, Entry, Exhausted, LogReader, Past, decode_entry

T = TypeVar("T")
E = TypeVar("E", bound=Exception)

_BYTES_ON_THE_LOOP = 16 * 1024


class OutOfStep(Exception):
    """The table in memory cannot be trusted any more: it was deleted, replaced, or hit by a bug."""


class History:
    """Each read gives at least one entry, however large that is."""

    def __init__(self, services: Services, pace: Pace, number: int, most_bytes: int) -> None:
        self._services = services
        self._pace = pace
        self._number = number
        self._most_bytes = most_bytes
        self.bytes_read = 0

    @property
    def is_exhausted(self) -> bool:
        return self.bytes_read >= self._most_bytes

    async def earliest(self, first: int, last: int) -> list[Entry]:
        """From `first` on, as many as fit."""
        return await self.filled_in(await self._decoded(first, last, from_the_end=False))

    async def latest(self, first: int, last: int) -> list[Entry]:
        """Up to `last`, as many as fit."""
        entries = await self._decoded(first, last, from_the_end=True)
        while len(filled := await self.filled_in(entries)) < len(entries):
            entries = entries[-min(len(filled), len(entries) // 2) :]
        return filled

    async def filled_in(self, entries: list[Entry]) -> list[Entry]:
        """Loads the earlier entries that their results are patches on, and stops early if those are many."""
        reader, filled = LogReader(), []
        enough = self.bytes_read + self._most_bytes
        for entry in entries:
            chain = [entry]
            while (seq := reader.lacks(chain[-1])) is not None:
                if not 0 < seq < chain[-1].seq:
                    raise OutOfStep
                chain += await self._decoded(seq, seq, from_the_end=False)
            while chain:
                whole = reader.read(chain.pop())
            filled.append(whole)
            if entry.revision:
                await asyncio.sleep(0)  # A thousand patches in a row would hold up other tables.
            if self.bytes_read >= enough:
                break
        return filled

    async def supply(self, work: Callable[[Past], T], needed: EntriesNeeded, head: int) -> T:
        """Runs the work again and again, each time with the entries that it last asked for."""
        past: dict[int, Entry] = {}
        while True:
            known, had_read = len(past), self.bytes_read
            entries = await self.latest(max(needed.first, 1), min(needed.last, head))
            past.update((entry.seq, entry) for entry in entries)
            assert len(past) > known, f"entries {needed.first} to {needed.last} are asked for in vain"
            if self.bytes_read > self._services.limits.large_read_bytes >= had_read:
                await self._pace.space_out()
            try:
                return await self._pace.offload(partial(work, Exhausted(past) if self.is_exhausted else past))
            except EntriesNeeded as more:
                needed = detached(more)

    async def _decoded(self, first: int, last: int, *, from_the_end: bool) -> list[Entry]:
        room = max(1, self._most_bytes - self.bytes_read)
        rows = await self._services.store.entries(self._number, first, last, room, from_the_end)
        size = sum(len(row.body) for row in rows)
        self.bytes_read += size
        if len(rows) != last - first + 1 and not (
            size >= room and _is_a_run(rows, first, last, from_the_end)
        ):
            raise OutOfStep
        if len(rows) == 1 and size <= _BYTES_ON_THE_LOOP:
            return [decode_entry(rows[0].body)]
        return await self._pace.offload(lambda: [decode_entry(row.body) for row in rows])


def detached(error: E) -> E:
    """A kept error's frames would hold it in a cycle, with its draft and all the log that it read."""
    error.__context__ = None
    return error.with_traceback(None)


def _is_a_run(rows: list[EntryRow], first: int, last: int, from_the_end: bool) -> bool:
    return rows[0].seq == last - len(rows) + 1 if from_the_end else rows[-1].seq == first + len(rows) - 1
