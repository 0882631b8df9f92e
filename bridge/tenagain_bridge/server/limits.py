"""A bridge's own bounds, listed in docs/hosting.md. Those on commands are in `protocol.limits`."""

from collections.abc import Callable

from msgspec import Struct


class Limits(Struct, frozen=True, kw_only=True):
    commands_per_second: int = 50  # For each connection. 0: any number.
    command_burst: int = 500
    # For each table, unless the above is 0. Each large commit or read stalls all tables for a moment.
    large_commit_bytes: int = 256 * 1024
    large_read_bytes: int = 2 * 1024 * 1024  # Of the log, by one command.
    large_seconds: float = 2  # From one of either to the next,
    large_burst: int = 10  # after this many.
    # A user's long work earns them a rest, if other tables play and the rate limit is not 0.
    rest_times_as_long: float = 20
    longest_rest_seconds: float = 10  # For one command, times the number of users who rest together.
    # A user may owe this much, and still play on. It is more than one command can earn, since a Foundry GM
    # also writes the other players' sheets and cards.
    rest_grace_seconds: float = 12
    connections: int = 10_000
    connections_per_table: int = 500
    connections_per_user: int = 50
    strangers: int = 2_000  # Connections without a welcome yet. One more drops the oldest.
    backlog_bytes: int = 2 * 1024 * 1024  # Unread by a client, beyond the largest thing sent to it.
    all_backlogs_bytes: int = 64 * 1024 * 1024  # Unread by all clients together.
    stalled_seconds: float = 20  # For which a client may read nothing of what waits for it.
    table_storage_bytes: int = 1024 * 1024 * 1024  # Of a table's log. 0: any number.
    slow_command_seconds: float = 0.25  # One that takes longer is logged,
    costly_command_bytes: int = 128 * 1024  # and so is one whose entry is larger.
    hello_seconds: float = 10
    failed_hello_burst: int = 10  # Then one a second is answered at once, and the rest after the delay.
    failed_hello_delay: float = 2
    idle_table_seconds: float = 60
    signups_per_hour: int = 30
    signups_waiting: int = 10
    wrong_code_delay: float = 1


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_clock", "_counted_at", "_left", "_per_second")

    def __init__(self, per_second: float, burst: int, clock: Callable[[], float]) -> None:
        self._per_second, self._burst, self._clock = per_second, burst, clock
        self._left: float = burst
        self._counted_at = clock()

    def is_spent(self) -> bool:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left < 1

    def take(self) -> bool:
        if self.is_spent():
            return False
        self._left -= 1
        return True
