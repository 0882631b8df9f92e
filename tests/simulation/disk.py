"""The SQLite store's own SQL and group commit, without its threads, so that a seed decides every order."""

import asyncio

from tenagain_bridge.store import migrations, sqlite_commit, sqlite_tables
from tenagain_bridge.store import sqlite_sql as sql
from tenagain_bridge.store.base import StoreError
from tenagain_bridge.store.group_commit import GroupCommit
from tenagain_bridge.store.postgres_sql import PRESENCE_SECONDS
from tenagain_bridge.table.kinds import KINDS
from tenagain_bridge.table.storing.reading import decode_record

TABLE = "friday"
_COLLECTIONS = {kind.collection for kind in KINDS}


class Disk:
    """Outlives the bridges that use it. `truth` follows what is really committed.

    Like PostgreSQL, it keeps each bridge's presence for some seconds, and sends the others notices.
    """

    def __init__(self, rows, truth, clock):
        self.db = sql.connect(":memory:")
        for statement in migrations.statements_after(0, migrations.SQLITE, "memory"):
            self.db.execute(statement)
        sqlite_commit.prepare(self.db)
        sqlite_tables.create(self.db, TABLE, rows, (), False)
        self.truth = truth
        self.stores = []  # Of the bridges that are running.
        self._clock = clock
        self._presence = {}  # By store, with when it expires.
        self._read_at = self._snapshot = self._records = None
        self._decoded = {}

    def snapshot(self):
        """Read again only if SQLite has changed a row since."""
        if self._read_at != self.db.total_changes:
            self._read_at, self._snapshot = self.db.total_changes, sql.read(self.db, TABLE)
            self._records = None
        return self._snapshot

    def records(self):
        """The snapshot's, by collection and id. No bridge is ever given these objects."""
        rows = self.snapshot().records
        if self._records is None:
            known, self._decoded = self._decoded, {}
            self._records = {collection: {} for collection in _COLLECTIONS}
            for row in rows:
                record = known.get(row.data) or decode_record(row.data)
                self._records[row.collection][row.id] = self._decoded[row.data] = record
        return self._records

    def write(self, batch, *, by=None, is_heard=True):
        """`by` is a bridge's store, or None for the command line, which sends no notice."""
        for store in self.stores:
            if store is not by or not is_heard:
                store.unheard[self.snapshot().head] = self.records()
        accepted = sqlite_commit.commit(self.db, batch)
        for number, row in batch:
            if number in accepted:
                self.truth.follow_stored(row.body)
                if by:
                    self._notify("entry", by)
        return accepted

    def attend(self, store, presence):
        now = self._clock()
        present = {each: data for each, (data, expires) in self._presence.items() if data and expires > now}
        if present.pop(store, None) != presence:
            self._notify("presence", store)
        self._presence[store] = presence, now + PRESENCE_SECONDS
        return list(present.values())

    def _notify(self, channel, sender):
        for store in self.stores:
            if store is not sender:
                store.notices.append(channel)


class FaultyStore:
    """One bridge's use of the disk. `commit_fault` and `read_fault` strike the next call of that kind."""

    is_shared = True

    def __init__(self, disk, on_fault, lag):
        """`lag` says for how many turns of the event loop a call is on its way, there or back."""
        self.commit_fault = None  # "lost", "unheard", "slow to write" or "slow to answer".
        self.read_fault = False
        self.delay = None  # While a commit is slow, the future that ends it.
        self.notices = []  # Sent by other bridges, and not delivered yet.
        self.unheard = {}  # By seq, the records before each commit that this bridge may not know of.
        self.told = 0  # How far the log went at the last notice, unless a read has failed since.
        self._disk, self._db = disk, disk.db
        self._on_fault, self._lag = on_fault, lag
        self.append = GroupCommit(self._commit).append

    async def _commit(self, batch):
        await self._travel()
        if self not in self._disk.stores:
            return ()
        fault, self.commit_fault = self.commit_fault, None
        if fault:
            self._on_fault(f"{fault} commit")
        if fault == "slow to write":
            await self._wait()
        if fault == "lost":
            raise StoreError("The disk is full.")
        accepted = self._disk.write(batch, by=self, is_heard=fault in (None, "slow to write"))
        if not accepted and len(self._disk.stores) > 1:
            self._on_fault("lost race")
        if fault == "slow to answer":
            await self._wait()
        if fault == "unheard":
            raise StoreError("The disk did not answer.")
        await self._travel()
        return accepted

    async def _travel(self):
        for _ in range(self._lag()):
            await asyncio.sleep(0)

    async def _wait(self):
        self.delay = asyncio.get_running_loop().create_future()
        await self.delay

    def end_delay(self, *, fails):
        delay, self.delay = self.delay, None
        if fails:
            delay.set_exception(StoreError("The disk gave up."))
        else:
            delay.set_result(None)

    async def _read(self, query, *arguments):
        if self.read_fault:
            self.read_fault, self.told = False, 0
            self._on_fault("failed read")
            raise StoreError("The disk cannot be read.")
        found = query(self._db, *arguments)
        await self._travel()
        return found

    async def read(self, table):
        return await self._read(sql.read, table)

    async def heads(self, numbers):
        return await self._read(sql.heads, numbers)

    async def entries(self, number, *which):
        return await self._read(sql.entries, number, *which)

    async def tally(self, number):
        return (await self._read(sql.tally, number)).senders

    async def entry_of(self, number, user, command_id):
        return await self._read(sql.entry_of, number, user, command_id)

    async def attend(self, number, presence):
        return self._disk.attend(self, presence)
