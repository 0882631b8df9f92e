"""Tells the bridge's host of a table's slow and costly commands, without flooding the log."""

from tenagain_bridge.server.limits import Allowance
from tenagain_bridge.server.logs import log
from tenagain_bridge.server.services import Services

_LINES_PER_SECOND, _LINES_AT_ONCE = 1 / 60, 3


class Costs:
    __slots__ = ("_limits", "_lines", "_table_id", "_unlogged")

    def __init__(self, table_id: str, services: Services) -> None:
        self._table_id = table_id
        self._limits = services.limits
        self._lines = Allowance(_LINES_PER_SECOND, _LINES_AT_ONCE, services.clock)
        self._unlogged = 0

    def note(self, user: str, kind: str, seconds: float, size: int = 0) -> None:
        """Accepted or not. `seconds` leaves out the wait for the disk, and `size` is that of its entry."""
        is_slow = seconds >= self._limits.slow_command_seconds
        if not is_slow and size < self._limits.costly_command_bytes:
            return
        if not self._lines.take():
            self._unlogged += 1
            return
        log.info(
            "slow command" if is_slow else "costly command",
            table=self._table_id,
            user=user,
            command=kind,
            seconds=round(seconds, 3),
            bytes=size,
            unlogged=self._unlogged,
        )
        self._unlogged = 0
