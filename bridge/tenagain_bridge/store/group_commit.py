"""Commits all tables' waiting entries together: cheap under load, and no wait when idle."""

import asyncio
from collections.abc import Awaitable, Callable, Container
from functools import partial

from tenagain_bridge.rows import EntryRow

# With all tables in one batch, the event loop would have nothing to do while the disk syncs.
BATCH_MAX = 64

# At most one entry for each table, sorted by the table's number so that two bridges cannot deadlock.
Batch = list[tuple[int, EntryRow]]
_Waiting = tuple[int, EntryRow, asyncio.Future[bool]]


class GroupCommit:
    def __init__(self, commit: Callable[[Batch], Awaitable[Container[int]]], *, queues: bool = False) -> None:
        """`commit` returns the numbers of the tables whose entries it took.

        If it `queues`, it runs its calls in order by itself. A full batch is then handed over at once, so
        that the disk need not wait for the event loop to finish a long pass.
        """
        self._commit = commit
        self._queues = queues
        self._waiting: list[_Waiting] = []
        self._under_way: set[asyncio.Future[Container[int]]] = set()
        self._loop = asyncio.get_running_loop()

    def append(self, number: int, entry: EntryRow) -> asyncio.Future[bool]:
        outcome = self._loop.create_future()
        if not self._waiting and not self._under_way:
            self._loop.call_soon(self._go_on)
        self._waiting.append((number, entry, outcome))
        if self._queues and len(self._waiting) >= BATCH_MAX:
            self._hand_over()
        return outcome

    async def finish(self) -> None:
        self._go_on()
        while self._under_way:
            await asyncio.wait(self._under_way)

    def _go_on(self) -> None:
        if self._waiting and not self._under_way:
            self._hand_over()

    def _hand_over(self) -> None:
        taken: dict[int, _Waiting] = {}
        queue, self._waiting = self._waiting, []
        for waiting in queue:
            if waiting[0] in taken or len(taken) == BATCH_MAX:
                self._waiting.append(waiting)
            else:
                taken[waiting[0]] = waiting
        committing = asyncio.ensure_future(self._commit([taken[number][:2] for number in sorted(taken)]))
        self._under_way.add(committing)
        committing.add_done_callback(partial(self._tell, list(taken.values())))

    def _tell(self, taken: list[_Waiting], committing: asyncio.Future[Container[int]]) -> None:
        self._under_way.remove(committing)
        if committing.cancelled():  # The event loop is closing.
            return
        self._go_on()
        error = committing.exception()
        for number, _, outcome in taken:
            if outcome.cancelled():
                continue
            if error:
                outcome.set_exception(error)
            else:
                outcome.set_result(number in committing.result())
