"""From stored rows to records and entries, in any format so far."""

from collections.abc import Container, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from tenagain_bridge.table.entry import ActorResult, Change, Entry
from tenagain_bridge.table.pieces import give_way
from tenagain_bridge.table.records import Record
from tenagain_bridge.table.shifts import shifts_in
from tenagain_bridge.table.storing.patches import patched
from tenagain_bridge.table.storing.revisions import LastShown

Records = Mapping[str, Mapping[str, Record]]  # By collection and id.

decode_record = msgspec.json.Decoder(Record).decode
_decode_entry = msgspec.json.Decoder(Entry).decode


def decode_entry(body: bytes) -> Entry:
    """If it has a `revision`, its result is hollow until a LogReader fills it."""
    give_way()
    entry = _decode_entry(body)
    # Format 1 kept each changed record whole, before and after, and nothing that follows from those.
    if any(change.before and change.after for change in entry.changes):
        entry = replace(entry, shifts=shifts_in(entry.changes))
    if entry.landing:
        replaces = {} if entry.amends is None else {0: entry.amends}
        entry = replace(entry, landings={0: entry.landing}, replaces=replaces, landing=None, amends=None)
    result = entry.result
    if isinstance(result, ActorResult) and not result.shown and not entry.revision:
        entry = replace(entry, result=ActorResult(result.actor, entry.actor_as_left(result.actor)))
    return entry


class LogReader:
    """Fills in the results of entries, which it must be given in order."""

    def __init__(self) -> None:
        self._shown = LastShown()

    def lacks(self, entry: Entry) -> int | None:
        """An earlier entry that must be read first. There is none if reading began with the log."""
        return entry.revision.of if entry.revision and not self._shown.revised_by(entry) else None

    def read(self, entry: Entry) -> Entry:
        if entry.revision:
            earlier = self._shown.revised_by(entry)
            if earlier is None:
                raise ValueError(f"entry {entry.seq} builds on entry {entry.revision.of}, which does not fit")
            entry = replace(entry, result=patched(earlier, entry.revision.patch))
        self._shown.remember(entry)
        return entry


def played_on(entry: Entry, records: Records) -> Entry:
    """With its changes whole, given the records as they were just before it."""
    if not any(change.is_bare for change in entry.changes):
        return entry

    def whole(change: Change) -> Change:
        if change.patch is None:
            return change
        before = records[change.collection][change.id]
        return Change(change.collection, change.id, before, patched(before, change.patch))

    return replace(entry, changes=tuple(map(whole, entry.changes)))


def traced_back(entries: Sequence[Entry], records: Records, keys: Container[tuple[str, str]]) -> list[Entry]:
    """The latest entries with only their changes to those records, whole, given the present records."""
    earlier: dict[tuple[str, str], Record | None] = {}

    def whole(change: Change) -> Change:
        give_way()
        key = (change.collection, change.id)
        if change.patch is not None:
            after = earlier.get(key) or records[change.collection][change.id]
            change = Change(*key, patched(after, change.patch, backwards=True), after)
        earlier[key] = change.before
        return change

    traced = [
        replace(
            entry, changes=tuple(whole(each) for each in entry.changes if (each.collection, each.id) in keys)
        )
        for entry in reversed(entries)
    ]
    return traced[::-1]
