"""One connection, as a room sees it."""

from collections import deque
from enum import IntEnum
from typing import Any, Protocol

import msgspec

from tenagain_bridge.protocol.frames import Error, Hello, Presence
from tenagain_bridge.protocol.limits import FRAME_BYTES_MAX
from tenagain_bridge.server import metrics
from tenagain_bridge.server.limits import Allowance
from tenagain_bridge.table import Viewer
from tenagain_rules.errors import Problem

_FRAMES_READ_AHEAD = 100


class Close(IntEnum):
    """Websocket close codes. After any but FOR_GOOD, a client connects again."""

    FOR_GOOD = 1008
    RELOAD = 1012
    TRY_LATER = 1013


class Link(Protocol):
    """A way to reach a client. No method blocks or raises, even when the client has gone."""

    def write(self, *frames: bytes) -> None: ...

    def hang_up(self, code: int) -> None: ...

    def read_on(self) -> None:
        """The seat takes more frames again."""


class Seat:
    __slots__ = (
        "allowance",
        "gone",
        "has_rested",
        "hello",
        "in_line",
        "inbox",
        "link",
        "presence",
        "shut",
        "table",
        "viewer",
    )

    def __init__(self, table: str, link: Link, allowance: Allowance | None) -> None:
        self.table = table
        self.link = link
        self.allowance = allowance
        self.inbox: deque[bytes | None] = deque()  # None: a binary frame.
        self.in_line = False  # It waits for a turn in its room, or is having one.
        self.has_rested = False  # Its inbox has not been empty since it had to wait for a rest.
        self.hello: Hello | None = None
        self.viewer: Viewer | None = None  # From its welcome until it is shut.
        self.presence: Presence | None = None  # The last that it was sent.
        self.gone = False  # The client has left. What it sent before still runs.
        self.shut = False  # The bridge is done with it, and ignores what it sends.

    @property
    def takes_more(self) -> bool:
        """Frames are read one by one. But through a rest, pongs and goodbyes must not wait behind them."""
        if not self.inbox:
            return True
        is_short = self.has_rested and len(self.inbox) < _FRAMES_READ_AHEAD
        return is_short and sum(map(len, filter(None, self.inbox))) <= FRAME_BYTES_MAX

    def shut_out(self) -> None:
        self.shut = True
        self.viewer = None
        self.inbox.clear()

    def turn_away(self, problem: Problem) -> None:
        self.shut_out()
        self.link.write(error_frame(problem))
        self.link.hang_up(
            Close.TRY_LATER if problem.code in ("unavailable", "rate_limited") else Close.FOR_GOOD
        )


def error_frame(problem: Problem, id: str | None = None) -> bytes:
    metrics.ERRORS.labels(problem.code).inc()
    code: Any = problem.code
    return msgspec.json.encode(Error(id=id, code=code, message=problem.message))
