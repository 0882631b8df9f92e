"""Commits all tables' waiting entries together: cheap under load, and no wait when idle."""

import asyncio
from collections.abc import Awaitable, Callable, Container

from tenagain_bridge.rows import EntryRow

# With all tables in one batch, the event loop would have nothing to do while the disk syncs.
BATCH_MAX = 64

# At most one entry for each table, sorted by the table's number so that two bridges cannot deadlock.
Batch = list[tuple[int, EntryRow]]
_Waiting = tuple[EntryRow, asyncio.Future[bool]]


class GroupCommit:
    def __init__(self, commit: Callable[[Batch], Awaitable[Container[int]]]) -> None:
        """`commit` returns the numbers of the tables whose entries it took."""
        self._commit = commit
        self._waiting: list[tuple[int, _Waiting]] = []
        self._writer: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def append(self, number: int, entry: EntryRow) -> asyncio.Future[bool]:
        outcome = self._loop.create_future()
        self._waiting.append((number, (entry, outcome)))
        if self._writer is None:
            self._writer = self._loop.create_task(self._write_all())
        return outcome

    async def finish(self) -> None:
        if self._writer:
            await self._writer

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                await self._write(self._take())
        finally:
            self._writer = None

    def _take(self) -> dict[int, _Waiting]:
        taken: dict[int, _Waiting] = {}
        queue, self._waiting = self._waiting, []
        for number, waiting in queue:
            if number in taken or len(taken) == BATCH_MAX:
                self._waiting.append((number, waiting))
            else:
                taken[number] = waiting
        return taken

    async def _write(self, taken: dict[int, _Waiting]) -> None:
        try:
            accepted = await self._commit([(number, taken[number][0]) for number in sorted(taken)])
        except Exception as error:
            for _, outcome in taken.values():
                if not outcome.cancelled():
                    outcome.set_exception(error)
        else:
            for number, (_, outcome) in taken.items():
                if not outcome.cancelled():
                    outcome.set_result(number in accepted)
