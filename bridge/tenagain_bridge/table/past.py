"""Earlier entries, for the few commands that need them. A table keeps none in memory."""

from collections.abc import Mapping
from types import MappingProxyType

from tenagain_bridge.protocol.limits import PAST_BYTES_MAX, in_bytes
from tenagain_bridge.table.entry import Entry
from tenagain_rules.errors import NotFound, Refused

Past = Mapping[int, Entry]  # By seq.
NO_ENTRIES: Past = MappingProxyType({})


class EntriesNeeded(Exception):
    """The caller loads these stored entries, adds them to `past`, and calls again."""

    def __init__(self, first: int, last: int) -> None:
        super().__init__(first, last)
        self.first = first
        self.last = last


class Exhausted(dict[int, Entry]):
    """The entries that were loaded before a command had read as many bytes as it may."""


def latest(past: Past, first: int, last: int) -> list[Entry]:
    """Like `between`, but it makes do without the oldest if they are too much to read."""
    if isinstance(past, Exhausted):
        first = next((seq + 1 for seq in range(last, first - 1, -1) if seq not in past), first)
    return between(past, first, last)


def between(past: Past, first: int, last: int) -> list[Entry]:
    seqs = range(max(1, first), last + 1)
    if missing := [seq for seq in seqs if seq not in past]:
        if isinstance(past, Exhausted):
            raise Refused(
                f"Over {in_bytes(PAST_BYTES_MAX)} have been logged since then, which is too much to go back "
                "over. The GM can use adjust instead."
            )
        raise EntriesNeeded(missing[0], missing[-1])
    return [past[seq] for seq in seqs]


def no_such_entry(seq: int) -> NotFound:
    return NotFound(f"There is no entry {seq} in this table's log. Look the number up in the log.")


def surviving(entries: list[Entry]) -> list[Entry]:
    """Without those that were undone, and without the undos."""
    undone = {seq for entry in entries for seq in entry.undoes}
    return [entry for entry in entries if entry.seq not in undone and not entry.undoes]
