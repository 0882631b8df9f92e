"""How much of the store one table's log may take up, and one player's part of that."""

from tenagain_bridge.protocol.commands.actors import ActorRemove
from tenagain_bridge.protocol.commands.base import Command
from tenagain_bridge.protocol.commands.keys import KeyRegister, KeyRotate, Revoke
from tenagain_bridge.protocol.commands.table import SceneEnd
from tenagain_bridge.protocol.limits import in_bytes
from tenagain_bridge.store.tally import ROW_BYTES
from tenagain_bridge.table import BRIDGE, Viewer
from tenagain_rules.errors import Refused

_PLAYERS_PART = 1 / 4
_WARNING_PART = 0.8
_TIDYING_PART = 1.1  # Up to here the GM of a full table may shrink it, change keys and reveal seeds.
_COUNTS_TO_THE_LIMIT = 64
_COUNT_EVERY_BYTES = 1024 * 1024
_WAY_OUT = "Whoever runs the bridge can start it with a larger --table-storage."


class Quota:
    """It goes by the store's last count, so a command costs it one addition."""

    __slots__ = ("_is_tight", "_limit", "_senders", "_step", "_uncounted", "used", "warning")

    def __init__(self, limit: int) -> None:
        """With a limit of 0 nothing is counted."""
        self.used = 0
        self.warning: str | None = None  # For GMs.
        self._limit = limit
        self._senders: dict[str, int] = {}
        self._step = min(_COUNT_EVERY_BYTES, limit // _COUNTS_TO_THE_LIMIT)
        self._uncounted = self._step
        self._is_tight = False

    @property
    def needs_count(self) -> bool:
        return self._uncounted >= self._step and self._limit > 0

    def add(self, body_bytes: int) -> None:
        self._uncounted += body_bytes + ROW_BYTES

    def take_count(self, senders: dict[str, int], players: dict[str, str]) -> None:
        """`players` has the names of those who can play, by id."""
        self._senders, self.used, self._uncounted = senders, sum(senders.values()), 0
        share = int(self._limit * _PLAYERS_PART)
        self._is_tight = self.used >= share
        near = [name for id, name in players.items() if senders.get(id, 0) >= share * _WARNING_PART]
        self.warning = None
        if self.used >= self._limit:
            self.warning = self._when_full
        elif self.used >= self._limit * _WARNING_PART:
            limit = in_bytes(self._limit)
            self.warning = f"This table's log is nearing its limit of {limit}, where play stops. {_WAY_OUT}"
        elif near:
            self.warning = (
                f"Near or at a player's share of this table's log, {in_bytes(share)}: {', '.join(near)}. "
                f"If that is no honest play, revoke them. {_WAY_OUT}"
            )

    def check(self, viewer: Viewer, command: Command, growth: int) -> None:
        """`growth` is that of the table's records. The bridge's own commands only close what is open."""
        if not self._is_tight or viewer == BRIDGE:
            return
        if self.used >= self._limit and not (viewer.is_gm and self._tidies(command, growth)):
            raise Refused(self._when_full)
        share = int(self._limit * _PLAYERS_PART)
        if not viewer.is_gm and self._senders.get(viewer.user, 0) >= share:
            raise Refused(
                f"You have used a player's share of this table's log, {in_bytes(share)}. {_WAY_OUT}"
            )

    def _tidies(self, command: Command, growth: int) -> bool:
        if isinstance(command, Revoke | ActorRemove):  # There is an end to these.
            return True
        is_upkeep = growth < 0 or isinstance(command, KeyRotate | KeyRegister | SceneEnd)
        return is_upkeep and self.used < self._limit * _TIDYING_PART

    @property
    def _when_full(self) -> str:
        return (
            f"This table's log has reached its limit of {in_bytes(self._limit)}. Nothing is lost, and it can "
            f"still be read and exported. {_WAY_OUT}"
        )
