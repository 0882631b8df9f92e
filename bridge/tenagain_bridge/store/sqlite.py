"""The embedded store: one SQLite file, used off the event loop."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NoReturn, Self

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import sqlite_commit, sqlite_tables, sqlite_upgrade
from tenagain_bridge.store import sqlite_folder as folder
from tenagain_bridge.store import sqlite_sql as sql
from tenagain_bridge.store.base import PAGE_BYTES, Damaged, DiskFull, Listing, Snapshot, Store, StoreError
from tenagain_bridge.store.group_commit import Batch, GroupCommit
from tenagain_bridge.store.sqlite_thread import SqliteThread
from tenagain_bridge.store.tally import tally_name

# After this long with no write, the one file holds the whole game: also if the bridge is then killed.
_QUIET_SECONDS = 1


class SqliteStore(Store):
    def __init__(self, file: Path) -> None:
        self.place = str(file.parent)
        self._file = file
        # Reads have their own thread, so that they never wait for the disk to sync.
        self._writer, self._reader = SqliteThread(file), SqliteThread(file)
        self._group = GroupCommit(self._commit, queues=True)
        self._inode = file.stat().st_ino
        self._lock: sqlite3.Connection | None = None
        self._rescued: Path | None = None
        self._has_written = False
        self._checkpoints: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, file: Path) -> Self:
        try:
            await asyncio.to_thread(folder.check_not_lost, file)
            try:
                return await cls.at(file)
            except DiskFull:
                folder.spend_reserve(file)  # Even reading needs a little room on the disk.
                return await cls.at(file)
        except OSError as error:
            raise StoreError(
                f"Cannot keep tables in {file.parent} ({error.strerror}): choose another folder with --data."
            ) from error

    @classmethod
    async def at(cls, file: Path) -> Self:
        """With none of the care that a data folder gets."""
        folder.touch_privately(file)
        try:
            store = cls(file)
        except sqlite3.Error as error:
            raise folder.explained(error, file) from error
        try:
            await store._writer.run(sqlite_upgrade.migrate, file)
            await store._writer.run(sqlite_commit.prepare)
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
        await self._writer.run(sqlite_tables.create, table, records, entries, replace)

    async def delete(self, table: str) -> bool:
        folder.spend_reserve(self._file)
        was_there = await self._writer.run(sqlite_tables.delete, table)
        folder.keep_reserve(self._file)
        return was_there

    async def read(self, table: str) -> Snapshot | None:
        return await self._reader.run(sql.read, table)

    async def heads(self, numbers: Collection[int]) -> dict[int, int]:
        await self._check_in_place()
        return await self._reader.run(sql.heads, numbers)

    async def entries(
        self, number: int, first: int, last: int, most_bytes: int = PAGE_BYTES, from_the_end: bool = False
    ) -> list[EntryRow]:
        return await self._reader.run(sql.entries, number, first, last, most_bytes, from_the_end)

    async def tally(self, number: int) -> dict[str, int]:
        tally = await self._reader.run(sql.tally, number)
        if tally.is_worth_keeping:
            with suppress(StoreError):  # With a full disk, tables can still be read.
                await self._writer.run(sql.set_setting, tally_name(number), tally.text)
        return tally.senders

    async def entry_of(self, number: int, user: str, command_id: str) -> EntryRow | None:
        return await self._reader.run(sql.entry_of, number, user, command_id)

    def append(self, number: int, entry: EntryRow) -> asyncio.Future[bool]:
        return self._group.append(number, entry)

    async def backup(self, file: Path) -> None:
        if await asyncio.to_thread(lambda: file.exists() and file.samefile(self._file)):
            raise StoreError(f"{file} is the live database: name another file.")
        with folder.draft_of(file) as draft:
            await self._reader.run(sql.backup, draft)

    async def was_restored(self) -> bool:
        return await self._reader.run(sql.was_restored, self._file)

    async def mark_as_current(self) -> None:
        await self._writer.run(sql.mark_as_current, self._file)

    async def address(self) -> str | None:
        return await self._reader.run(sql.setting, "address")

    async def set_address(self, address: str) -> None:
        await self._writer.run(sql.set_setting, "address", address)

    async def enlist(self, on_entry: Callable[[str], None], on_presence: Callable[[str], None]) -> None:
        self._lock = folder.lock_out_other_bridges(self._file)  # Two would each elect a writer.
        with suppress(StoreError):  # With a full disk, tables can still be read.
            await self._writer.run(sqlite_tables.sweep_leftovers)
        folder.keep_reserve(self._file)
        self._checkpoints = asyncio.create_task(self._checkpoint_when_quiet())

    async def attend(self, number: int, presence: bytes | None) -> list[bytes]:
        return []

    async def close(self) -> None:
        await self._group.finish()
        if self._checkpoints:
            self._checkpoints.cancel()
            with suppress(StoreError):
                await self._check_in_place()
                if not await self.was_restored():
                    await self.mark_as_current()
        self._reader.close()
        self._writer.close()
        if self._lock:
            self._lock.close()

    def _commit(self, batch: Batch) -> Awaitable[set[int]]:
        self._has_written = True
        return self._writer.run(self._commit_in_place, batch)

    def _commit_in_place(self, db: sqlite3.Connection, batch: Batch) -> set[int]:
        if not self._is_in_place():
            self._rescue(db)
        return sqlite_commit.commit(db, batch)

    async def _check_in_place(self) -> None:
        if not self._is_in_place():
            await self._writer.run(self._rescue)

    def _is_in_place(self) -> bool:
        """SQLite would go on writing to a deleted file. While it is open, its games can still be saved."""
        try:
            return self._file.stat().st_ino == self._inode
        except OSError:
            return False

    def _rescue(self, db: sqlite3.Connection) -> NoReturn:
        """On the writer's thread, where calls take turns, so it is done once."""
        if self._rescued is None:
            rescued = folder.new_backup_name(self._file, "rescued")
            with folder.draft_of(rescued) as draft:
                sql.backup(db, draft)
            self._rescued = rescued
        raise Damaged(f"{self._file} was deleted or replaced. All that it held is saved in {self._rescued}")

    async def _checkpoint_when_quiet(self) -> None:
        is_due = False
        while True:
            await asyncio.sleep(_QUIET_SECONDS)
            if is_due and not self._has_written:
                with suppress(StoreError):
                    await self._writer.run(sql.checkpoint)
            is_due, self._has_written = self._has_written, False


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

    with folder.draft_of(file) as draft:
        async with await SqliteStore.at(draft) as copy:
            for listing in await source.tables():
                if snapshot := await source.read(listing.table):
                    await copy.create(snapshot.table, snapshot.records, entries(snapshot))
        with closing(sql.connect(draft)) as db:
            sql.seal_as_backup(db)
