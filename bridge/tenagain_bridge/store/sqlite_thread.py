"""A connection to a SQLite file, and the one thread that uses it."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, Concatenate, ParamSpec, TypeVar

from tenagain_bridge.store import sqlite_folder as folder
from tenagain_bridge.store import sqlite_sql as sql

P = ParamSpec("P")
T = TypeVar("T")
_Job = tuple[Callable[[], Any], asyncio.Future[Any]]


class SqliteThread:
    """An executor would do, but for its locks and second future, which every commit would wait for."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._db = sql.connect(file)
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._is_closed = False
        self._thread = Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def run(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Jobs run in the order of these calls."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self._is_closed:
            outcome.set_exception(RuntimeError("The store is closed."))
        else:
            self._jobs.put((partial(work, self._db, *args, **kwargs), outcome))
        return outcome

    def close(self) -> None:
        self._is_closed = True
        self._jobs.put(None)
        self._thread.join()
        self._db.close()

    def _serve(self) -> None:
        while self._do(self._jobs.get()):  # No variable here keeps a job's rows until the next.
            pass

    def _do(self, job: _Job | None) -> bool:
        if job is None:
            return False
        work, outcome = job
        try:
            settle = partial(outcome.set_result, self._explaining(work))
        except BaseException as error:
            settle = partial(outcome.set_exception, error)
        with suppress(RuntimeError):  # Its event loop has closed.
            outcome.get_loop().call_soon_threadsafe(lambda: outcome.cancelled() or settle())
        return True

    def _explaining(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except sqlite3.Error as error:
            raise folder.explained(error, self._file) from error
