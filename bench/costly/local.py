"""A table in this process, which does for a command all that a bridge does but for the disk and sockets."""

import json
import time
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

from bench.costly.inputs import Fields
from tenagain_bridge.protocol.commands.base import Command, Query
from tenagain_bridge.protocol.decode import decode_command
from tenagain_bridge.protocol.limits import FRAME_BYTES_MAX
from tenagain_bridge.rows import EntryRow
from tenagain_bridge.server.tables import REAL_WORLD
from tenagain_bridge.table import Announcement, Decision, Entry, Table, Viewer, entry_row, found_table
from tenagain_bridge.table.records import SavedRolls
from tenagain_rules.errors import Invalid, Problem
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.book import HouseRules

T = TypeVar("T")


class Sending(Protocol):
    def send(self, kind: str, fields: Fields, *, by_player: bool = False) -> Fields:
        """Returns the answer, or raises the refusal."""


def frame_of(kind: str, fields: Fields) -> bytes:
    id = REAL_WORLD.random_bytes(8).hex()
    frame = json.dumps({"type": kind, "id": id, **fields}, separators=(",", ":")).encode()
    if len(frame) > FRAME_BYTES_MAX:
        raise Invalid("A bridge would not read so large a frame.")
    return frame


def stored_bytes(row: EntryRow) -> int:
    return len(row.body) + sum(len(record.data or b"") for record in row.records)


def _with_own_dicts(original: T) -> T:
    other = copy(original)
    for name in getattr(original, "__slots__", ()):
        setattr(other, name, copy(getattr(original, name)))
    return other


@dataclass(frozen=True)
class Cost:
    seconds: float
    stored: int  # Its entry and the records that it changed.
    refusal: str | None


class LocalTable:
    def __init__(self, ruleset: str) -> None:
        founding = found_table("Giant", ruleset, HouseRules(), REAL_WORLD)
        self.id, self.keys = founding.table, [founding.key]
        self.table = Table(founding.records, 0, REAL_WORLD)
        self.viewers = [Viewer(self.table.users()[0].id, "gm")]  # The GM, then players, as in `keys`.
        self._bulk = self.table.weigh(founding.records)
        self.log: list[EntryRow] = []
        self._past: dict[int, Entry] = {}

    def invite(self, name: str) -> None:
        invited = self.send("invite", {"name": name})["result"]
        self.keys.append(invited["key"])
        self.viewers.append(Viewer(invited["user"], "player"))

    def branch(self) -> Self:
        """A copy to try something on. Records never change, so it shares them."""
        other, state = copy(self), copy(self.table._state)
        other.table, other.log, other._past = copy(self.table), [], dict(self._past)
        other.table._state, other._bulk = state, _with_own_dicts(self._bulk)
        state.records = {name: dict(records) for name, records in state.records.items()}
        state.actors, state.burdens = state.all(Actor), _with_own_dicts(state.burdens)
        state.saved_rolls = state.all(SavedRolls)
        state.last_shown = type(state.last_shown)()
        return other

    def send(self, kind: str, fields: Fields, *, by_player: bool = False) -> Fields:
        answer: Fields = json.loads(self._run(frame_of(kind, fields), by_player, ()))
        return answer

    def do(self, kind: str, fields: Fields) -> None:
        """A GM's command, whose answer is not wanted."""
        self._commit(self.viewers[0], decode_command(frame_of(kind, fields)))

    def cost_of(self, kind: str, fields: Fields, *, by_player: bool) -> Cost:
        """With one more player listening, since each further one costs about the same."""
        started, length, refusal = time.thread_time(), len(self.log), None
        try:
            self._run(frame_of(kind, fields), by_player, self.viewers[:2])
        except Problem as problem:
            refusal = problem.message
        return Cost(time.thread_time() - started, sum(map(stored_bytes, self.log[length:])), refusal)

    def _run(self, frame: bytes, by_player: bool, listeners: Iterable[Viewer]) -> bytes:
        command, sender = decode_command(frame), self.viewers[by_player]
        if isinstance(command, Query):
            return self.table.answer(sender, command, self._past)
        decision, announcement = self._commit(sender, command)
        for listener in listeners:
            announcement.frame(listener)
        return announcement.answer(sender, decision.key)

    def _commit(self, sender: Viewer, command: Command) -> tuple[Decision, Announcement]:
        decision = self.table.decide(sender, command, (), self._past)
        row = entry_row(decision.entry)
        self._bulk.check(decision.entry, row.records)
        self.log.append(row)
        announcement = self.table.apply(decision.entry)
        self._bulk.follow(decision.entry, row.records)
        self._past[self.table.head] = decision.entry
        return decision, announcement
