"""What clients have yet to read, kept within a number of bytes for each and another for all together."""

import asyncio
from collections import Counter

from tenagain_bridge.server import metrics
from tenagain_bridge.server.logs import log
from tenagain_bridge.server.seat import Seat
from tenagain_bridge.server.services import Services


class Backlog:
    """Of one connection, which tells it of each write that is large or that the socket left unfinished."""

    __slots__ = ("_all", "_services", "_stall_check", "_transport", "_written", "largest_write", "seat")

    def __init__(self, transport: asyncio.Transport, services: Services, backlogs: "Backlogs") -> None:
        self.seat: Seat | None = None
        self.largest_write = 0
        self._written = 0
        self._transport = transport
        self._services = services
        self._all = backlogs
        self._stall_check: asyncio.TimerHandle | None = None

    @property
    def held(self) -> int:
        """The bytes kept for it. A transport may keep all of a write until its last byte has gone."""
        unread = self._transport.get_write_buffer_size()
        return max(unread, self.largest_write) if unread else 0

    @property
    def whose(self) -> tuple[str | None, str | None]:
        """Its table and user."""
        seat = self.seat
        return (seat.table, seat.viewer.user if seat.viewer else None) if seat else (None, None)

    def check(self, written: int = 0) -> None:
        """After such a write, of that many bytes."""
        self._written += written
        self.largest_write = max(self.largest_write, written)
        limits = self._services.limits
        if self._transport.is_closing():
            return
        # One large frame, such as a big table's welcome, is no sign of a slow reader.
        if self._transport.get_write_buffer_size() - self.largest_write > limits.backlog_bytes:
            self.drop()
            return
        if self._stall_check is None:
            self._check_stall(None)
        self._all.note(self, limits.all_backlogs_bytes)

    def drop(self) -> None:
        metrics.SLOW_READERS.inc()
        table, user = self.whose
        log.info("dropped a slow reader", table=table, user=user)
        self._transport.abort()

    def close(self) -> None:
        self._all.forget(self)
        if self._stall_check:
            self._stall_check.cancel()

    def _check_stall(self, taken_before: int | None) -> None:
        """A ping would wait behind the backlog for ever, so it cannot find such a client out."""
        unread = self._transport.get_write_buffer_size()
        taken, self._stall_check = self._written - unread, None
        if not unread:
            self._all.forget(self)
        elif taken_before is not None and taken <= taken_before:
            self.drop()
        else:
            seconds = self._services.limits.stalled_seconds
            self._stall_check = asyncio.get_running_loop().call_later(seconds, self._check_stall, taken)


class Backlogs:
    def __init__(self) -> None:
        self._noted: dict[Backlog, int] = {}  # Never less than each holds now. Longest behind first.
        self._total = 0

    def note(self, backlog: Backlog, most_bytes: int) -> None:
        held = backlog.held
        self._total += held - self._noted.get(backlog, 0)
        self._noted[backlog] = held
        if self._total <= most_bytes:
            return
        self._noted = {each: each.held for each in self._noted if each.held}
        self._total = sum(self._noted.values())
        # One alone is spared, or a table that was stored larger than this would never open.
        while self._total > most_bytes and len(self._noted) > 1:
            culprit = self._culprit()
            self.forget(culprit)
            culprit.drop()

    def forget(self, backlog: Backlog) -> None:
        self._total -= self._noted.pop(backlog, 0)

    def _culprit(self) -> Backlog:
        """Of the user with most unread at the table with most, so a phone on a slow line is left alone."""
        tables, users = Counter[str | None](), Counter[tuple[str | None, str | None]]()
        for backlog, held in self._noted.items():
            tables[backlog.whose[0]] += held
            users[backlog.whose] += held
        return max(self._noted, key=lambda backlog: (tables[backlog.whose[0]], users[backlog.whose]))
