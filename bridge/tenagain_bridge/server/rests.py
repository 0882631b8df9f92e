"""Whoever keeps a thread or the disk busy while other tables play must rest before their next command.

Other tables feel such work however it is cut up, so it has to be rare. The rest of the user's table plays on.
"""

from collections.abc import Callable
from typing import TypeVar

from tenagain_bridge.server.services import Services

T = TypeVar("T")

# A commit stalls every table outright, so its bytes count for several times as long as they take.
_STORED_BYTES_PER_SECOND = 16 * 1024 * 1024


class Rests:
    """Those of one table."""

    __slots__ = ("_owed_until", "_services", "_table_id", "unbilled")

    def __init__(self, table_id: str, services: Services) -> None:
        self._table_id = table_id
        self._services = services
        self._owed_until: dict[str, float] = {}  # By user.
        self.unbilled = 0.0  # Seconds of work in the present turn.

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
        self._owed_until = {each: until for each, until in self._owed_until.items() if until > now}
        self._owed_until[user] = self._owed_until.get(user, now) + rest

    def is_resting(self, user: str) -> bool:
        until = self._owed_until.get(user)
        return until is not None and until - self._services.clock() > self._services.limits.rest_grace_seconds
