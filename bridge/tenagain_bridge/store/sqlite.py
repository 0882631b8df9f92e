"""The embedded store: one SQLite file, used off the event loop."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import sqlite_sql as sql
from tenagain_bridge.store.base import Listing, Snapshot, Store, StoreError
from tenagain_bridge.store.group_commit import GroupCommit

FILE_NAME = "tenagain.sqlite3"

P = ParamSpec("P")
T = TypeVar("T")


class _Thread:
    """A connection, and the one thread that uses it."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._db = sql.connect(file)
        self._executor = ThreadPoolExecutor(1, "sqlite")

    async def run(
        self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            return await asyncio.wrap_future(self._executor.submit(work, self._db, *args, **kwargs))
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use {self._file}: {error}.") from error

    def close(self) -> None:
        self._executor.shutdown()
        self._db.close()


class SqliteStore(Store):
    def __init__(self, file: Path) -> None:
        self.place = str(file.parent)
        self._file = file
        # Reads have their own thread, so that they never wait for the disk to sync.
        self._writer, self._reader = _Thread(file), _Thread(file)
        self._group = GroupCommit(lambda batch: self._writer.run(sql.commit, batch))
        self._claim: sqlite3.Connection | None = None

    @classmethod
    async def open(cls, file: Path) -> Self:
        try:
            _touch_privately(file)
            store = cls(file)
        except OSError as error:
            raise StoreError(
                f"Cannot keep tables in {file.parent} ({error.strerror}): choose another folder with --data."
            ) from error
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use {file}: {error}.") from error
        try:
            await store._writer.run(sql.migrate, str(file))
        except BaseException:
            await store.close()
            raise
        return store

    async def tables(self, limit: int | None = None) -> list[Listing]:
        return await self._reader.run(sql.tables, limit)

    async def create(
        self,
        table: str,
        records: Iterable[RecordRow],
        entries: Iterable[EntryRow] = (),
        *,
        replace: bool = False,
    ) -> None:
        await self._writer.run(sql.create, table, records, entries, replace)

    async def delete(self, table: str) -> bool:
        return await self._writer.run(sql.delete, table)

    async def read(self, table: str) -> Snapshot | None:
        return await self._reader.run(sql.read, table)

    async def heads(self, numbers: Collection[int]) -> dict[int, int]:
        return await self._reader.run(sql.heads, numbers)

    async def entries(self, number: int, first: int, last: int) -> list[EntryRow]:
        return await self._reader.run(sql.entries, number, first, last)

    async def entry_of(self, number: int, user: str, command_id: str) -> EntryRow | None:
        return await self._reader.run(sql.entry_of, number, user, command_id)

    def append(self, number: int, entry: EntryRow) -> Awaitable[bool]:
        return self._group.append(number, entry)

    async def backup(self, file: Path) -> None:
        if await asyncio.to_thread(lambda: file.exists() and file.samefile(self._file)):
            raise StoreError(f"{file} is the live database: name another file.")
        with _new_backup(file) as draft:
            await self._reader.run(sql.backup, draft)

    async def address(self) -> str | None:
        return await self._reader.run(sql.address)

    async def set_address(self, address: str) -> None:
        await self._writer.run(sql.set_address, address)

    async def enlist(self, on_entry: Callable[[str], None], on_presence: Callable[[str], None]) -> None:
        # Two bridges would each elect a writer. SQLite's own lock works everywhere, and ends with a crash.
        try:
            self._claim = sqlite3.connect(self._file.with_suffix(".lock"), timeout=0, isolation_level=None)
            self._claim.execute("PRAGMA journal_mode = OFF")
            self._claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StoreError(f"Cannot keep tables in {self.place}: {error}.") from error
            raise StoreError(
                f"Another bridge is already serving {self.place}: use that one, stop it, "
                "or choose another folder with --data."
            ) from None

    async def attend(self, number: int, presence: bytes | None) -> list[bytes]:
        return []

    async def close(self) -> None:
        await self._group.finish()
        self._reader.close()
        self._writer.close()
        if self._claim:
            self._claim.close()


async def copy_to_file(source: Store, file: Path) -> None:
    """A backup of any store. Each table is as it was at one moment."""
    loop = asyncio.get_running_loop()

    def entries(snapshot: Snapshot) -> Iterator[EntryRow]:
        """Runs on the writer's thread, so that only a page is in memory."""
        pages = source.history(snapshot)

        async def next_page() -> list[EntryRow] | None:
            return await anext(pages, None)

        while page := asyncio.run_coroutine_threadsafe(next_page(), loop).result(sql.LOCK_WAIT_SECONDS):
            yield from page

    with _new_backup(file) as draft:
        async with await SqliteStore.open(draft) as copy:
            for listing in await source.tables():
                if snapshot := await source.read(listing.table):
                    await copy.create(snapshot.table, snapshot.records, entries(snapshot))


@contextmanager
def _new_backup(file: Path) -> Iterator[Path]:
    """An empty file to fill. It takes the name `file` only once it is whole."""
    draft = file.with_name(f"{file.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        _touch_privately(draft)
        try:
            yield draft
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from error


def _touch_privately(file: Path) -> None:
    """Whoever reads the database can foresee dice."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Closing any descriptor of a file drops this process's locks on it, so leave one that exists alone.
    if not file.exists():
        file.touch(mode=0o600)
