"""The shared store: any number of bridges on one PostgreSQL database, in its schema `tenagain`."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import asyncpg

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import migrations
from tenagain_bridge.store import postgres_sql as sql
from tenagain_bridge.store.base import PAGE_BYTES, Listing, Snapshot, Store, StoreError, TableExists
from tenagain_bridge.store.group_commit import Batch, GroupCommit
from tenagain_bridge.store.postgres_listener import FAILURES, Listener
from tenagain_bridge.store.postgres_upgrade import back_up_as_found
from tenagain_bridge.store.sqlite import copy_to_file
from tenagain_bridge.store.tally import Tally, tally_name

_CONNECTIONS_MAX = 6
_PATIENCE_SECONDS = 10
_MIGRATION_LOCK = 10_010


class PostgresStore(Store):
    is_shared = True

    def __init__(self, url: str, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self.place = "the PostgreSQL database"
        self._url = url
        self._pool = pool
        self._bridge = secrets.token_hex(8)
        self._group = GroupCommit(self._commit)
        self._listener: Listener | None = None

    @classmethod
    async def open(cls, url: str, folder: Path) -> Self:
        """`folder` is used only for the backup before an upgrade."""

        async def prepare(connection: Any) -> None:
            await connection.execute(sql.BE_DURABLE)

        async def keep_as_it_is(_: Any) -> None:
            """The pool's own reset would double the round trips."""

        pool = await asyncpg.create_pool(
            url,
            min_size=0,
            max_size=_CONNECTIONS_MAX,
            init=prepare,
            reset=keep_as_it_is,
            server_settings={"application_name": "tenagain"},
        )
        store = cls(url, pool)
        try:
            await store._migrate(folder)
        except BaseException:
            pool.terminate()
            raise
        return store

    async def tables(self, limit: int | None = None) -> list[Listing]:
        return [Listing(*row) for row in await self._fetch(sql.TABLES, limit)]

    async def create(
        self,
        table: str,
        records: Iterable[RecordRow],
        entries: Iterable[EntryRow] = (),
        *,
        replace: bool = False,
    ) -> None:
        async with self._connection() as db, db.transaction():
            if replace:
                await db.execute(sql.DELETE, table)
            number = await db.fetchval(
                "INSERT INTO tenagain.tables (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING number", table
            )
            if number is None:
                raise TableExists(table)
            log = ((number, entry.seq, entry.user, entry.command_id, entry.body) for entry in entries)
            await db.copy_records_to_table("entries", schema_name="tenagain", records=log)
            rows = ((number, row.collection, row.id, row.data) for row in records if row.data is not None)
            columns = ["number", "collection", "id", "data"]
            await db.copy_records_to_table("records", schema_name="tenagain", columns=columns, records=rows)

    async def delete(self, table: str) -> bool:
        async with self._connection() as db:
            return bool(await db.fetch(sql.DELETE, table))

    async def read(self, table: str) -> Snapshot | None:
        async with self._connection() as db, db.transaction(isolation="repeatable_read", readonly=True):
            found = await db.fetchrow(sql.TABLE, table, timeout=_PATIENCE_SECONDS)
            if found is None:
                return None
            number, head = found
            rows = await db.fetch(sql.RECORDS, number, timeout=_PATIENCE_SECONDS)
            return Snapshot(table, number, head, tuple(RecordRow(*row) for row in rows))

    async def heads(self, numbers: Collection[int]) -> dict[int, int]:
        return {row[0]: row[1] for row in await self._fetch(sql.HEADS, list(numbers))}

    async def entries(
        self, number: int, first: int, last: int, most_bytes: int = PAGE_BYTES, from_the_end: bool = False
    ) -> list[EntryRow]:
        statement = sql.LAST_ENTRIES if from_the_end else sql.FIRST_ENTRIES
        return [EntryRow(*row) for row in await self._fetch(statement, number, first, last, most_bytes)]

    async def tally(self, number: int) -> dict[str, int]:
        async with self._connection() as db:
            kept = Tally.read(await db.fetchval(sql.SETTING, tally_name(number), timeout=_PATIENCE_SECONDS))
            # The first count of an imported log takes as long as it takes.
            patience = _PATIENCE_SECONDS if kept.seq else None
            tally = kept.plus(await db.fetch(sql.TALLY, number, kept.seq, timeout=patience))
        if tally.is_worth_keeping:
            with suppress(StoreError):  # With a full disk, tables can still be read.
                await self._fetch(sql.SET_SETTING, tally_name(number), tally.text)
        return tally.senders

    async def entry_of(self, number: int, user: str, command_id: str) -> EntryRow | None:
        rows = await self._fetch(sql.ENTRY_OF, number, user, command_id)
        return EntryRow(*rows[0]) if rows else None

    def append(self, number: int, entry: EntryRow) -> asyncio.Future[bool]:
        return self._group.append(number, entry)

    async def backup(self, file: Path) -> None:
        await copy_to_file(self, file)

    async def address(self) -> str | None:
        rows = await self._fetch(sql.SETTING, "address")
        return str(rows[0][0]) if rows else None

    async def set_address(self, address: str) -> None:
        await self._fetch(sql.SET_SETTING, "address", address)

    async def enlist(self, on_entry: Callable[[str], None], on_presence: Callable[[str], None]) -> None:
        await self._fetch(sql.FORGET_EXPIRED)
        callbacks = {sql.ENTRY_CHANNEL: on_entry, sql.PRESENCE_CHANNEL: on_presence}
        self._listener = Listener(self._url, self._bridge, callbacks)

    async def attend(self, number: int, presence: bytes | None) -> list[bytes]:
        return list((await self._fetch(sql.ATTEND, self._bridge, number, presence))[0][0])

    async def close(self) -> None:
        await self._group.finish()
        if self._listener:
            await self._listener.close()
        try:
            await asyncio.wait_for(self._pool.close(), _PATIENCE_SECONDS)
        except FAILURES:
            self._pool.terminate()

    async def _commit(self, batch: Batch) -> set[int]:
        entries = [(number, entry.seq, entry.user, entry.command_id, entry.body) for number, entry in batch]
        changes = [
            (number, row.collection, row.id, row.data) for number, entry in batch for row in entry.records
        ]
        columns = [*zip(*entries, strict=True), *(zip(*changes, strict=True) if changes else [()] * 4)]
        return {row[0] for row in await self._fetch(sql.APPEND, self._bridge, *columns)}

    async def _migrate(self, folder: Path) -> None:
        async with self._connection() as db, db.transaction():
            self.place = f"the PostgreSQL database {await db.fetchval('SELECT current_database()')}"
            await db.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
            exists = await db.fetchval(sql.HAS_SETTINGS)
            stored_format = int(await db.fetchval(sql.SETTING, "format")) if exists else 0
            place = self.place[0].upper() + self.place[1:]
            if statements := migrations.statements_after(stored_format, migrations.POSTGRES, place):
                if stored_format:
                    await back_up_as_found(db, stored_format, folder)
                await db.execute(";".join(statements))
                await db.execute(sql.SET_SETTING, "format", str(len(migrations.POSTGRES)))

    async def _fetch(self, statement: str, *arguments: object) -> list[asyncpg.Record]:
        async with self._connection() as db:
            return await db.fetch(statement, *arguments, timeout=_PATIENCE_SECONDS)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator["asyncpg.pool.PoolConnectionProxy[asyncpg.Record]"]:
        try:
            try:
                connection = await self._pool.acquire(timeout=_PATIENCE_SECONDS)
            except ValueError:
                # Its own message can quote the password.
                raise StoreError(
                    "--database must look like postgresql://user:password@host:5432/name."
                ) from None
            try:
                yield connection
            finally:
                await self._pool.release(connection)
        except FAILURES as error:
            cause = " ".join(str(error).split()).rstrip(".") or "it does not answer"
            raise StoreError(f"Cannot use {self.place}: {cause}.") from error
