"""A table in memory, kept in step with the store. Its room makes one call at a time."""

import asyncio
from functools import partial
from typing import Self

from tenagain_bridge.protocol.commands.base import Command, Query
from tenagain_bridge.protocol.commands.table import Log
from tenagain_bridge.protocol.limits import PAST_BYTES_MAX, READ_BYTES_MAX, REPLAY_MAX
from tenagain_bridge.rows import EntryRow
from tenagain_bridge.server import metrics
from tenagain_bridge.server.costs import Costs
from tenagain_bridge.server.history import History, OutOfStep, detached
from tenagain_bridge.server.logs import log, report_fault
from tenagain_bridge.server.pace import Pace, is_large
from tenagain_bridge.server.publisher import Publisher
from tenagain_bridge.server.quota import Quota
from tenagain_bridge.server.rests import Rests
from tenagain_bridge.server.roster import Roster
from tenagain_bridge.server.seat import Seat
from tenagain_bridge.server.services import Services
from tenagain_bridge.store.base import PAGE, Snapshot, StoreError
from tenagain_bridge.table import (
    NO_ENTRIES,
    Bulk,
    Decision,
    EntriesNeeded,
    Entry,
    Past,
    Phased,
    Table,
    Viewer,
    at_one_go,
    decode_entry,
    entry_row,
)
from tenagain_rules.errors import Problem


class Keeper:
    __slots__ = (
        *("number", "table", "_table_id", "_services", "_store", "_roster", "_rests"),
        *("_bulk", "_quota", "_pace", "_publisher", "_costs"),
    )

    def __init__(
        self, services: Services, roster: Roster, rests: Rests, snapshot: Snapshot, table: Table, bulk: Bulk
    ) -> None:
        self.number = snapshot.number
        self.table = table
        self._table_id = snapshot.table
        self._services = services
        self._store = services.store
        self._roster = roster
        self._rests = rests
        self._bulk = bulk
        self._quota = Quota(services.limits.table_storage_bytes)
        self._pace = Pace(services, rests.offload)
        self._publisher = Publisher(table, bulk, roster, self._pace)
        self._costs = Costs(snapshot.table, services)

    @classmethod
    async def open(cls, services: Services, roster: Roster, rests: Rests, table_id: str) -> Self | None:
        snapshot = await services.store.read(table_id)
        if snapshot is None:
            return None

        table = await services.offload(partial(Table, snapshot.records, snapshot.head, services.world))
        bulk = await services.offload(partial(table.weigh, snapshot.records))
        return cls(services, roster, rests, snapshot, table, bulk)

    async def catch_up(self) -> bool:
        """Applies and announces what is stored but not in memory. Returns whether there was any."""
        start, unbilled = self.table.head, self._rests.unbilled
        head = (await self._store.heads([self.number])).get(self.number, -1)
        if head < start:
            raise OutOfStep
        while (known := self.table.head) < head:
            history = self._history(READ_BYTES_MAX)
            for entry in await history.earliest(known + 1, min(known + PAGE, head)):
                await self._publisher.publish(entry)
            self._quota.add(history.bytes_read)
        self._rests.unbilled = unbilled  # Those were not the commands of whoever's turn this is.
        return head > start

    async def run(self, viewer: Viewer, command: Command, sender: Seat | None) -> None:
        """Commits and announces a command, repeats its first answer, or raises Problem.

        It reads nothing first: the store rejects a stale seq or a used id, and only then do we ask which.
        """
        if self._quota.needs_count:
            await self._count_storage()
        if (outcome := await self._attempt(viewer, command, sender)) is not True:
            await self.try_again(viewer, command, sender, outcome)

    async def try_again(
        self, viewer: Viewer, command: Command, sender: Seat | None, outcome: bool | Problem = False
    ) -> None:
        """The rest of `run`, after a first attempt that the table refused, or the store rejected (False)."""
        is_fresh = False
        while outcome is not True:
            has_moved = await self.catch_up()
            if (sender and sender.shut) or await self._repeat(viewer, command, sender):
                return
            if isinstance(outcome, Problem) and (is_fresh or not has_moved):
                raise outcome
            if not has_moved:
                raise StoreError(f"Entry {self.table.head + 1} was rejected, though it is the next.")
            metrics.LOST_RACES.inc()
            outcome, is_fresh = await self._attempt(viewer, command, sender), True

    @property
    def is_slow(self) -> bool:
        return self._pace.is_slow

    def is_ready_for(self, command: Command) -> bool:
        """Whether a courier may make the first attempt at it, from the parts below."""
        return not (command.heavy or self._pace.is_slow or self._quota.needs_count)

    def deciding(self, viewer: Viewer, command: Command, past: Past = NO_ENTRIES) -> Phased[Decision]:
        return self.table.deciding(viewer, command, self._roster.online, past)

    def is_large(self, entry: Entry) -> bool:
        return is_large(entry, self._bulk)

    def check_room(self, viewer: Viewer, command: Command, entry: Entry, row: EntryRow) -> None:
        self._quota.check(viewer, command, self._bulk.check(entry, row.records) if row.records else 0)

    def is_large_commit(self, row: EntryRow) -> bool:
        return _size_of(row) > self._services.limits.large_commit_bytes

    def send(self, row: EntryRow) -> tuple[asyncio.Future[bool], float]:
        """To the store. Returns whether that takes it, and the time now."""
        return self._store.append(self.number, row), self._services.clock()

    def publishing(self, decision: Decision, row: EntryRow, sender: Seat, sent: float) -> Phased[None]:
        """Of an entry that is not large."""
        self._count_stored(row, sent)
        self._costs.note(decision.entry.by, decision.entry.kind, 0, len(row.body))
        return self._publisher.publishing(decision.entry, row, sender, decision.key)

    async def publish(self, decision: Decision, row: EntryRow, sender: Seat, sent: float) -> None:
        """In place of `publishing`, if the table has turned slow meanwhile."""
        self._costs.note(decision.entry.by, decision.entry.kind, 0, len(row.body))
        await self._publish(decision, row, sender, sent)

    async def _publish(self, decision: Decision, row: EntryRow, sender: Seat | None, sent: float) -> None:
        self._count_stored(row, sent)
        await self._publisher.publish(decision.entry, row, sender, decision.key)

    def took(self, viewer: Viewer, kind: str, seconds: float) -> None:
        """Of the event loop's CPU, on a courier's errand."""
        self._pace.note(seconds)
        self._costs.note(viewer.user, kind, seconds)

    async def answer(self, viewer: Viewer, query: Query) -> bytes:
        answer, started = partial(self.table.answer, viewer, query), self._services.clock()
        try:
            return await self._pace.offload(answer) if query.heavy else await self._pace.run(answer)
        except EntriesNeeded as needed:
            most_bytes = READ_BYTES_MAX if isinstance(query, Log) else PAST_BYTES_MAX
            return await self._history(most_bytes).supply(answer, needed, self.table.head)
        finally:
            self._costs.note(viewer.user, query.kind, self._services.clock() - started)

    async def greeting(self, viewer: Viewer, since: int | None) -> list[bytes]:
        """The welcome, then the latest of the entries that were missed."""
        head, started = self.table.head, self._services.clock()
        missed = []
        if since is not None and since < head:
            missed = await self._history(READ_BYTES_MAX).latest(max(since, head - REPLAY_MAX) + 1, head)
        encode = partial(self._publisher.greeting, viewer, missed, READ_BYTES_MAX, self._services.world.now())
        greeting = await self._pace.offload(encode)
        self._costs.note(viewer.user, "hello", self._services.clock() - started)
        return greeting

    async def _attempt(self, viewer: Viewer, command: Command, sender: Seat | None) -> bool | Problem:
        """Whether the store took its entry."""
        clock = self._services.clock
        started, waited, size = clock(), 0.0, 0
        try:
            prepared = await self._prepare(viewer, command)
            if isinstance(prepared, Problem):
                return prepared
            decision, row = prepared
            waiting_since = clock()
            if self.is_large_commit(row):
                self._rests.count_large_commit(_size_of(row))
                await self._pace.space_out()
            storing, sent = self.send(row)
            is_stored = await storing
            waited = clock() - waiting_since
            if is_stored:
                size = len(row.body)
                await self._publish(decision, row, sender, sent)
            return is_stored
        except StoreError:
            waited = clock() - started  # The store's trouble is logged as such.
            raise
        finally:
            self._costs.note(viewer.user, command.kind, clock() - started - waited, size)

    def _count_stored(self, row: EntryRow, sent: float) -> None:
        metrics.COMMIT_SECONDS.observe(self._services.clock() - sent)
        self._quota.add(len(row.body))

    async def _count_storage(self) -> None:
        users = self.table.users()
        players = {user.id: user.name for user in users if user.role == "player" and not user.revoked}
        self._quota.take_count(await self._store.tally(self.number), players)
        if self._roster.warn_gms(self._quota.warning):
            log.warning("a table is near --table-storage", table=self._table_id, bytes=self._quota.used)

    async def _prepare(self, viewer: Viewer, command: Command) -> tuple[Decision, EntryRow] | Problem:
        """A refusal is not final yet: the table may have moved on, or have accepted this id before."""
        try:
            decide = partial(self._decided, viewer, command)
            try:
                decision, row = await (self._pace.offload if command.heavy else self._pace.run)(decide)
            except EntriesNeeded as needed:
                history = self._history(PAST_BYTES_MAX)
                decision, row = await history.supply(decide, needed, self.table.head)
            return decision, row or await self._pace.on_a_thread(
                partial(self._row, viewer, command, decision.entry)
            )
        except (StoreError, OutOfStep):
            raise
        except Problem as refusal:
            return detached(refusal)
        except Exception:
            return report_fault(command=command.kind)

    def _decided(
        self, viewer: Viewer, command: Command, past: Past = NO_ENTRIES
    ) -> tuple[Decision, EntryRow | None]:
        """A large entry has no row yet, since this may be the event loop."""
        decision = at_one_go(self.deciding(viewer, command, past))
        return decision, None if self.is_large(decision.entry) else self._row(viewer, command, decision.entry)

    def _row(self, viewer: Viewer, command: Command, entry: Entry) -> EntryRow:
        row = entry_row(entry)
        self.check_room(viewer, command, entry, row)
        return row

    async def _repeat(self, viewer: Viewer, command: Command, sender: Seat | None) -> bool:
        first_time = await self._store.entry_of(self.number, viewer.user, command.id)
        if first_time and sender:
            stored = await self._pace.run(partial(decode_entry, first_time.body))
            (entry,) = await self._history(READ_BYTES_MAX).filled_in([stored])
            sender.link.write(await self._pace.run(partial(self.table.answer_again, entry, viewer)))
        return first_time is not None

    def _history(self, most_bytes: int) -> History:
        return History(self._services, self._pace, self.number, most_bytes)


def _size_of(row: EntryRow) -> int:
    size = len(row.body)
    for record in row.records:
        size += len(record.data or b"")
    return size
