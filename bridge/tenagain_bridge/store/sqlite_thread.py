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
        while job := self._jobs.get():
            work, outcome = job
            tried = self._tried(work)
            with suppress(RuntimeError):  # Its event loop has closed.
                outcome.get_loop().call_soon_threadsafe(_settle, outcome, *tried)
            del job, work, outcome, tried  # Or its rows would be kept until the next.

    def _tried(self, work: Callable[[], T]) -> tuple[T | None, BaseException | None]:
        try:
            try:
                return work(), None
            except sqlite3.Error as error:
                raise folder.explained(error, self._file) from error
        except BaseException as error:
            return None, error


def _settle(outcome: asyncio.Future[Any], result: object, error: BaseException | None) -> None:
    if outcome.cancelled():
        return
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)
