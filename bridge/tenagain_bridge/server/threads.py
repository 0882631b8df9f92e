"""The threads that do long work, and how they share the interpreter with the event loop."""

import asyncio
import gc
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tenagain_bridge.table.pieces import BETWEEN_PIECES, give_way

T = TypeVar("T")

# A table has one job in flight at most, so with a second thread one long job holds up no other table.
_THREADS = 2
# A collection holds the GIL throughout, so while a thread works they are small and frequent.
_COLLECTIONS = (1_000, 10, 200)
_PAUSE_SECONDS = 0.0015  # Longer than a quick command takes. The threads then get at least as long again.


class Threads:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "offload", BETWEEN_PIECES.set, (self._pause,))
        self._paused_until = 0.0
        self._jobs = 0
        self._usual_collections = gc.get_threshold()
        gc.callbacks.append(_before_a_collection)

    async def offload(self, work: Callable[[], T], /) -> T:
        self._jobs += 1
        gc.set_threshold(*_COLLECTIONS)
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        finally:
            self._jobs -= 1
            if not self._jobs:
                gc.set_threshold(*self._usual_collections)

    def make_way(self) -> None:
        """For a quick command, which would have to win the GIL back after each of its system calls."""
        if self._jobs and (now := time.perf_counter()) >= self._paused_until + _PAUSE_SECONDS:
            self._paused_until = now + _PAUSE_SECONDS

    def _pause(self) -> None:
        if (seconds := self._paused_until - time.perf_counter()) > 0:
            time.sleep(seconds)

    def close(self) -> None:
        gc.callbacks.remove(_before_a_collection)
        self._pool.shutdown(wait=False, cancel_futures=True)


def _before_a_collection(phase: str, _: object) -> None:
    if phase == "start":
        give_way()
