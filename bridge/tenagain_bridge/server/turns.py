"""Runs jobs one at a time, in order, on one task that lasts as long as they may come."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

Turn = Callable[[], Awaitable[None]]
_LONG_LINE = 8


class Turns:
    __slots__ = ("_is_finishing", "_line", "_loop", "_on_error", "_rest", "_wake", "_worker", "is_held")

    def __init__(self, on_error: Callable[[Exception], object]) -> None:
        self._on_error = on_error
        self._line: deque[Turn] = deque()
        self._loop = asyncio.get_running_loop()
        self._wake: asyncio.Future[None] | None = None  # Set while the task has nothing to do.
        self.is_held = False
        self._rest: Turn | None = None  # Of what held the line.
        self._is_finishing = False
        self._worker = self._loop.create_task(self._work())

    @property
    def is_busy(self) -> bool:
        return self.is_held or self._wake is None

    def add(self, turn: Turn, *, urgent: bool = False) -> None:
        """An `urgent` one goes ahead of a long line."""
        if not self._is_finishing:
            if urgent and len(self._line) >= _LONG_LINE:
                self._line.appendleft(turn)
            else:
                self._line.append(turn)
            self._rouse()

    def add_once(self, turn: Turn) -> None:
        if turn not in self._line:
            self.add(turn)

    def hold(self) -> None:
        """The caller, who found it not busy, takes a turn without the task. Others wait for `release`."""
        self.is_held = True

    def release(self, rest: Turn | None = None) -> None:
        """`rest` is what that turn leaves for the task, which does it before any other."""
        self.is_held, self._rest = False, rest
        if rest or self._line:
            self._rouse()

    def finish(self, last: Turn) -> asyncio.Task[None]:
        """The present turn runs to its end, then `last`. Those that wait are dropped."""
        self._line.clear()
        self.add(last)
        self._is_finishing = True
        return self._worker

    def _rouse(self) -> None:
        wake, self._wake = self._wake, None
        if wake and not wake.done():
            wake.set_result(None)

    async def _work(self) -> None:
        while self._line or not self._is_finishing:
            if self.is_held or not (self._rest or self._line):
                self._wake = self._loop.create_future()
                await self._wake
                continue
            try:
                await self._next()()
            except Exception as error:
                self._on_error(error)
            if self._line:
                await asyncio.sleep(0)  # A turn need not have waited for anything, and other tasks have work.

    def _next(self) -> Turn:
        rest, self._rest = self._rest, None
        return rest or self._line.popleft()
