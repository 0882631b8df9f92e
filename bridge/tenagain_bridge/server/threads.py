"""The threads that do long work, and how they share the interpreter with the event loop."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# A table has one job in flight at most, so with a second thread one long job holds up no other table.
_THREADS = 2
# A collection holds the GIL throughout, so while a thread works they are small and frequent.
_COLLECTIONS = (1_000, 10, 200)


class Threads:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "offload")
        self._jobs = 0
        self._usual_collections = gc.get_threshold()

    async def offload(self, work: Callable[[], T], /) -> T:
        self._jobs += 1
        gc.set_threshold(*_COLLECTIONS)
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        finally:
            self._jobs -= 1
            if not self._jobs:
                gc.set_threshold(*self._usual_collections)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
