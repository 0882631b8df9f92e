"""Applies each stored entry to a table, and tells its seats."""

import asyncio
from functools import partial

from msgspec import json

from tenagain_bridge.rows import EntryRow
from tenagain_bridge.server.history import OutOfStep
from tenagain_bridge.server.logs import report_fault
from tenagain_bridge.server.pace import Pace, is_large
from tenagain_bridge.server.roster import Roster
from tenagain_bridge.server.seat import Seat
from tenagain_bridge.table import Announcement, Bulk, Entry, Phased, Table, Viewer, at_one_go, record_row


class Publisher:
    __slots__ = ("_bulk", "_pace", "_roster", "_table")

    def __init__(self, table: Table, bulk: Bulk, roster: Roster, pace: Pace) -> None:
        self._table, self._bulk, self._roster, self._pace = table, bulk, roster, pace

    async def publish(
        self, entry: Entry, row: EntryRow | None = None, sender: Seat | None = None, key: str | None = None
    ) -> None:
        """Without `row` if another process wrote it."""
        if not self._pace.is_slow and not is_large(entry, self._bulk):
            self._pace.timed(at_one_go, self.publishing(entry, row, sender, key))
            return
        try:
            await self._from_threads(entry, row, sender, key)
        except Exception:
            raise _out_of_step(entry) from None

    def publishing(
        self, entry: Entry, row: EntryRow | None, sender: Seat | None, key: str | None
    ) -> Phased[None]:
        """For an entry that is not large."""
        try:
            announcement = self._apply(entry, row)
            yield
            if sender and sender.viewer:
                sender.link.write(announcement.answer(sender.viewer, key))
            yield
            self._roster.announce(self._table, announcement, sender)
        except Exception:
            raise _out_of_step(entry) from None

    def greeting(self, viewer: Viewer, missed: list[Entry], room: int, now: float) -> list[bytes]:
        """The welcome, then as many of the latest of those entries as fit in `room` bytes."""
        frames, start = list[bytes](), self._table.head
        for entry in reversed(missed):
            if view := self._table.view(entry, viewer):
                frame = json.encode(view)
                room -= len(frame)
                if room < 0:
                    break
                frames.append(frame)
            start = entry.seq - 1
        return [self._table.welcome(viewer, now, start), *reversed(frames)]

    def _apply(self, entry: Entry, row: EntryRow | None) -> Announcement:
        announcement = self._table.apply(entry)
        if entry.changes:
            whole = announcement.entry
            rows = (
                row.records if row else [record_row(it.collection, it.id, it.after) for it in whole.changes]
            )
            self._bulk.follow(whole, rows)
        return announcement

    async def _from_threads(
        self, entry: Entry, row: EntryRow | None, sender: Seat | None, key: str | None
    ) -> None:
        """One user's frame at a time: a crowd's together could be many times the table's own size."""
        on_a_thread = self._pace.on_a_thread
        announcement = await on_a_thread(partial(self._apply, entry, row))
        if sender and sender.viewer:
            sender.link.write(await on_a_thread(partial(announcement.answer, sender.viewer, key)))
        if announcement.keys_changed:
            self._roster.check_keys(self._table)
        for viewer, seats in self._roster.by_viewer(but=sender).items():
            if frame := await on_a_thread(partial(self._table.frame_of, announcement.entry, viewer)):
                for seat in seats:
                    seat.link.write(frame)
                    await asyncio.sleep(0)


def _out_of_step(entry: Entry) -> OutOfStep:
    """The entry is stored, so clients get it when they connect again to a fresh copy."""
    report_fault(command=entry.kind, seq=entry.seq)
    return OutOfStep()
