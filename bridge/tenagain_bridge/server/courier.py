"""Nearly every frame is a small command to an idle table. A courier sees those through in a cohort.

Whatever else a frame turns out to be, it is left to the room's own task.
"""

from collections.abc import Callable
from functools import partial

from tenagain_bridge.protocol.commands.base import Command, Query
from tenagain_bridge.protocol.decode import Unreadable, decode_command
from tenagain_bridge.rows import EntryRow
from tenagain_bridge.server.cohorts import Cohorts, Errand, Job
from tenagain_bridge.server.keeper import Keeper
from tenagain_bridge.server.seat import Seat
from tenagain_bridge.server.turns import Turn, Turns
from tenagain_bridge.table import Decision, Phased, Viewer, making_row


class Courier:
    __slots__ = ("_cohorts", "_hand_back", "_refuse", "_turns")

    def __init__(
        self,
        cohorts: Cohorts,
        turns: Turns,
        hand_back: Callable[[Seat, bytes], None],
        refuse: Callable[[Seat, str, Exception], None],
    ) -> None:
        self._cohorts, self._turns, self._hand_back, self._refuse = cohorts, turns, hand_back, refuse

    def take(self, keeper: Keeper, seat: Seat, viewer: Viewer, data: bytes) -> None:
        """It is the room's turn until the frame has been answered or handed back."""
        self._turns.hold()
        self._cohorts.start(
            Job(self._errand(keeper, seat, viewer, data), partial(_took, keeper, viewer, data))
        )

    def _errand(self, keeper: Keeper, seat: Seat, viewer: Viewer, data: bytes) -> Errand:
        rest = None
        try:
            command = decode_command(data)
            decided = yield from _small_decision(keeper, seat, viewer, command)
        except Exception:
            decided = None  # Deciding changes nothing. The task will meet the same, and knows what to do.
        try:
            if decided is None:
                self._hand_back(seat, data)
                return
            decision, row = decided
            is_stored, sent = keeper.send(row)
            yield is_stored
            if not is_stored.result():
                rest = partial(keeper.try_again, viewer, command, seat)
            elif keeper.is_slow:
                rest = partial(keeper.publish, decision, row, seat, sent)
            else:
                yield from keeper.publishing(decision, row, seat, sent)
        except Exception as error:
            self._refuse(seat, command.id, error)
        finally:
            self._turns.release(rest and partial(self._finish, rest, seat, command.id))

    async def _finish(self, rest: Turn, seat: Seat, command_id: str) -> None:
        try:
            await rest()
        except Exception as error:
            self._refuse(seat, command_id, error)


def _small_decision(
    keeper: Keeper, seat: Seat, viewer: Viewer, command: Command
) -> Phased[tuple[Decision, EntryRow] | None]:
    allowance = seat.allowance
    if isinstance(command, Query) or not keeper.is_ready_for(command) or (allowance and allowance.is_spent()):
        return None
    decision = yield from keeper.deciding(viewer, command)
    yield
    if keeper.is_large(decision.entry):
        return None
    row = yield from making_row(decision.entry)
    yield
    keeper.check_room(viewer, command, decision.entry, row)
    if keeper.is_large_commit(row):
        return None
    if allowance:
        allowance.take()
    return decision, row


def _took(keeper: Keeper, viewer: Viewer, data: bytes, seconds: float) -> None:
    try:
        kind = decode_command(data).kind
    except Unreadable:
        kind = "unreadable"
    keeper.took(viewer, kind, seconds)
