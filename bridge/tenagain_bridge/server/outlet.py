"""The way out to a client. What one pass of the event loop writes is sent together at its end."""

import asyncio
from typing import Protocol

from tenagain_bridge.server.backlogs import Backlog
from tenagain_bridge.server.framing import framed


class Line(Protocol):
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
        for outlet in waiting:
            outlet.flush()


class Outlet:
    """A seat's link. It is apart from its connection, which is many times as large and slower to reach."""

    __slots__ = ("_all", "_backlog", "_line", "_transport", "_unsent", "is_open")

    def __init__(self, line: Line, transport: asyncio.Transport, backlog: Backlog, outlets: Outlets) -> None:
        self.is_open = True  # Until either side has begun to close.
        self._line, self._transport, self._backlog, self._all = line, transport, backlog, outlets
        self._unsent: tuple[bytes, ...] = ()

    def write(self, *frames: bytes) -> None:
        if not self._unsent:
            waiting = self._all.waiting
            if not waiting:
                asyncio.get_running_loop().call_soon(self._all.flush)
            waiting.append(self)
        self._unsent += frames

    def flush(self) -> None:
        frames, transport, backlog = self._unsent, self._transport, self._backlog
        self._unsent = ()
        if not frames or not self.is_open or transport.is_closing():
            return
        data = framed(frames[0]) if len(frames) == 1 else b"".join(map(framed, frames))
        if (size := len(data)) > backlog.largest_write:
            backlog.largest_write = size
            self._line.become_known()
        transport.write(data)
        backlog.written += size
        if transport.get_write_buffer_size():
            backlog.check()

    def hang_up(self, code: int) -> None:
        self.flush()
        self._line.hang_up(code)

    def read_on(self) -> None:
        self._line.read_on()
