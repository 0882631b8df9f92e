"""Whoever keeps a thread or the disk busy while other tables play must rest before their next command.

Other tables feel such work however it is cut up, so it has to be rare. The rest of the user's table plays on.
"""

import math
from collections.abc import Callable
from typing import TypeVar

import msgspec

from tenagain_bridge.protocol.errors import RateLimited
from tenagain_bridge.protocol.frames import Resting
from tenagain_bridge.server import metrics
from tenagain_bridge.server.seat import Seat
from tenagain_bridge.server.services import Services

T = TypeVar("T")

# A commit stalls every table outright, so its bytes count for several times as long as they take.
_STORED_BYTES_PER_SECOND = 16 * 1024 * 1024
_HELLO_WAIT_SECONDS = 10  # Nothing can be sent before a welcome, and a browser gives up on one after 15.


class Rests:
    """Those of one table."""

    __slots__ = ("_owed_until", "_services", "_table_id", "unbilled", "waiting")

    def __init__(self, table_id: str, services: Services) -> None:
        self._table_id = table_id
        self._services = services
        self._owed_until: dict[str, float] = {}  # By user.
        self.unbilled = 0.0  # Seconds of work in the present turn.
        self.waiting: dict[Seat, str] = {}  # Whose next frame waits for that user's rest to end.

    async def offload(self, work: Callable[[], T], /) -> T:
        def counted() -> T:
            started = self._services.cpu_clock()
            try:
                return work()
            finally:
                self.unbilled += self._services.cpu_clock() - started

        return await self._services.offload(counted)

    def count_large_commit(self, size: int) -> None:
        self.unbilled += size / _STORED_BYTES_PER_SECOND

    def bill(self, user: str) -> None:
        """For the turn that has ended. Users who rest together share one allowance."""
        services, limits = self._services, self._services.limits
        if not (self.unbilled and limits.commands_per_second and services.others_play_beside(self._table_id)):
            return
        now = services.clock()
        sharers = 1 + sum(self.is_resting(other) for other in self._owed_until if other != user)
        rest = min(self.unbilled * limits.rest_times_as_long, limits.longest_rest_seconds) * sharers
        earlier = self._owed_until.get(user, -math.inf) + self.unbilled  # Working pays nothing off.
        self._owed_until = {each: until for each, until in self._owed_until.items() if until > now}
        self._owed_until[user] = max(now, earlier) + rest

    def is_resting(self, user: str) -> bool:
        return user in self._owed_until and self._seconds_left(user) > 0

    def holds_back(self, seat: Seat, user: str) -> bool:
        """Whether the seat's next frame must wait, until `release` returns the seat."""
        left = self._seconds_left(user)
        if not left:
            return False
        if seat.viewer is None and left > _HELLO_WAIT_SECONDS:
            raise RateLimited(
                f"Your last commands took long, so this bridge's other tables go first for {left} seconds."
            )
        metrics.RESTS.inc()
        self.waiting[seat] = user
        seat.has_rested = True
        seat.link.read_on()
        _tell(seat, left)
        return True

    def release(self) -> list[Seat]:
        """Once a second. Returns the seats that need wait no longer."""
        released = []
        for seat, user in list(self.waiting.items()):
            if seat.gone and seat.viewer is None:
                seat.shut_out()  # No limit counts a hello whose client has left, so they could pile up.
            left = self._seconds_left(user)
            _tell(seat, left)
            if seat.shut or not left:
                del self.waiting[seat]
                released.append(seat)
        return released

    def _seconds_left(self, user: str) -> int:
        now = self._services.clock()
        owed = self._owed_until.get(user, now) - now
        return max(0, math.ceil(owed - self._services.limits.rest_grace_seconds))


def _tell(seat: Seat, seconds_left: int) -> None:
    """It also keeps a browser from taking the silence for a lost connection."""
    if seat.viewer:
        seat.link.write(msgspec.json.encode(Resting(seconds=seconds_left)))
