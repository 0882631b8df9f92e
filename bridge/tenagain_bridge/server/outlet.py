"""The way out to a client. What one pass of the event loop writes is sent together at its end."""

import asyncio
from typing import Protocol

from tenagain_bridge.server.backlogs import Backlog
from tenagain_bridge.server.framing import framed
from tenagain_bridge.server.logs import report_fault

# Under TLS a write seems to have gone at once, however large, and only the next one shows what is unread.
_SMALL_BYTES = 16 * 1024


class Owner(Protocol):
    """What an outlet leaves to its connection."""

    def hang_up(self, code: int) -> None: ...

    def read_on(self) -> None: ...

    def become_known(self) -> None: ...


class Outlets:
    """Those with frames to send. System calls are cheaper in a row than between rules and views."""

    def __init__(self) -> None:
        self.waiting: list[Outlet] = []

    def flush(self) -> None:
        waiting, self.waiting = self.waiting, []
        last, data = None, b""
        for outlet in waiting:
            frames, outlet.unsent = outlet.unsent, ()
            if frames != last:  # Most of a table's seats are sent the same.
                last, data = frames, framed(frames[0]) if len(frames) == 1 else b"".join(map(framed, frames))
            try:
                outlet.send(data)
            except Exception:  # The others must still get theirs.
                report_fault()


class Outlet:
    """A seat's link. It is apart from its connection, which is many times as large and slower to reach."""

    __slots__ = ("_all", "_backlog", "_is_new", "_owner", "_transport", "is_open", "unsent")

    def __init__(
        self, owner: Owner, transport: asyncio.Transport, backlog: Backlog, outlets: Outlets
    ) -> None:
        self.is_open = True  # Until either side has begun to close.
        self.unsent: tuple[bytes, ...] = ()
        self._is_new = True
        self._owner, self._transport, self._backlog, self._all = owner, transport, backlog, outlets

    def write(self, *frames: bytes) -> None:
        if not self.unsent:
            waiting = self._all.waiting
            if not waiting:
                asyncio.get_running_loop().call_soon(self._all.flush)
            waiting.append(self)
        self.unsent += frames

    def send(self, data: bytes) -> None:
        transport = self._transport
        if data and self.is_open and not transport.is_closing():
            transport.write(data)
            if transport.get_write_buffer_size() or len(data) > _SMALL_BYTES:
                self._backlog.check(len(data))
            if self._is_new:
                self._is_new = False
                self._owner.become_known()

    def hang_up(self, code: int) -> None:
        frames, self.unsent = self.unsent, ()
        self.send(b"".join(map(framed, frames)))
        self._owner.hang_up(code)

    def read_on(self) -> None:
        self._owner.read_on()
