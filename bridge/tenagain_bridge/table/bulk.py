"""The bytes of a table's present records, which are what it takes of the bridge's memory.

Only growth is refused, so whatever was stored above a limit still opens and can be shrunk.
"""

from collections.abc import Iterable, Mapping, Sequence

from tenagain_bridge.protocol.limits import (
    PLAY_BYTES_MAX,
    RECORD_BYTES_MAX,
    RECORDS_BYTES_MAX,
    SHEET_BYTES_MAX,
    in_bytes,
)
from tenagain_bridge.rows import RecordRow
from tenagain_bridge.table.entry import Change, Entry, PlayChange, encode
from tenagain_bridge.table.records import Encounter, Link, Prompt, SavedRolls, Settings
from tenagain_rules.errors import Invalid, Refused
from tenagain_rules.model.actor import Actor

Key = tuple[str, str]

# Play itself rewrites a word or a figure on a sheet, as when an unmet actor is met.
_TRIFLE_BYTES = 16
_ROOM_TO_PLAY_BYTES = RECORD_BYTES_MAX // 8  # For a record that was stored above its limit.
_WHAT = {
    "actors": "An actor, with its Conditions and all that is at work on it,",
    "ledgers": "An actor's experience ledger",
    "saved_rolls": "A user's saved rolls",
    "links": "A link's notes",
    "prompts": "A request",
}


class Bulk:
    """A record weighs what it is stored in. An actor weighs at least its sheet as that is sent, with the
    fields that storing leaves out, since those take memory too."""

    __slots__ = ("_ceiling", "_ceilings", "_sheets", "_sizes", "_weightless", "largest", "total")

    def __init__(self, rows: Iterable[RecordRow], actors: Mapping[str, Actor]) -> None:
        self._sheets = {id: len(encode(actor.sheet)) for id, actor in actors.items()}
        self._sizes: dict[Key, int] = {
            (row.collection, row.id): max(
                len(row.data or b""), self._sheets[row.id] if row.collection == "actors" else 0
            )
            for row in rows
        }
        self._weightless: Sequence[RecordRow] = ()  # The last rows that were checked, if they change no size.
        self.total = sum(self._sizes.values())
        self.largest = max(self._sizes.values(), default=0)  # That any record has been.
        self._ceiling = _ceiling(self.total, RECORDS_BYTES_MAX + PLAY_BYTES_MAX, PLAY_BYTES_MAX)
        self._ceilings = {
            key: size + _ROOM_TO_PLAY_BYTES for key, size in self._sizes.items() if size > RECORD_BYTES_MAX
        }

    def of(self, changes: Iterable[Change]) -> int:
        """Of those records as they are now."""
        return sum([self._sizes.get((change.collection, change.id), 0) for change in changes])

    def check(self, entry: Entry, rows: Sequence[RecordRow]) -> int:
        """Refuses the entry, or returns by how much it would make the records grow."""
        growth, weighty = 0, self._weighty(entry, rows)
        self._weightless = () if weighty else rows
        for change, row in weighty:
            key = (row.collection, row.id)
            sheet = self._sheet_size(change)
            size, was = max(len(row.data or b""), sheet), self._sizes.get(key, 0)
            growth += size - was
            # An undo brings back only what has been there.
            if size > SHEET_BYTES_MAX and not entry.undoes:
                self._check_large(change, sheet, size, was)
        if growth > 0 and self.total + growth > RECORDS_BYTES_MAX:
            is_play = entry.undoes or not any(map(self._is_preparation, entry.changes))
            if not is_play or self.total + growth > self._ceiling:
                raise Refused(
                    f"A table holds at most {in_bytes(RECORDS_BYTES_MAX)} of sheets, house rules and the "
                    "like, and this one is full. The GM can remove actors that are no longer needed."
                )
        return growth

    def follow(self, entry: Entry, rows: Sequence[RecordRow]) -> None:
        """Of an entry that has been stored, with its changes whole."""
        weightless, self._weightless = self._weightless, ()
        if rows is weightless:
            return
        for change, row in self._weighty(entry, rows):
            key = (row.collection, row.id)
            self.total -= self._sizes.pop(key, 0)
            if row.data is not None:
                if sheet := self._sheet_size(change):
                    self._sheets[row.id] = sheet
                size = self._sizes[key] = max(len(row.data), sheet)
                self.total += size
                if size > self.largest:
                    self.largest = size
            elif row.collection == "actors":
                self._sheets.pop(row.id, None)

    def _weighty(self, entry: Entry, rows: Sequence[RecordRow]) -> list[tuple[Change, RecordRow]]:
        """Without the actors in play that weigh what their sheets do, both before and after."""
        weighty = []
        for index, change in enumerate(entry.changes):
            row = rows[index]
            if type(change) is PlayChange:
                sheet = self._sheets[row.id]
                if len(row.data or b"") <= sheet == self._sizes["actors", row.id]:
                    continue
            weighty.append((change, row))
        return weighty

    def _sheet_size(self, change: Change) -> int:
        before, after = change.before, change.after
        if not isinstance(after, Actor):
            return 0
        if isinstance(before, Actor) and before.sheet is after.sheet:
            return self._sheets[change.id]
        return len(encode(after.sheet))

    def _has_longer_sheet(self, change: Change, sheet: int) -> bool:
        return sheet > self._sheets.get(change.id, 0) + _TRIFLE_BYTES

    def _check_large(self, change: Change, sheet: int, size: int, was: int) -> None:
        if sheet > SHEET_BYTES_MAX and self._has_longer_sheet(change, sheet):
            raise Invalid(
                f"A sheet holds at most {in_bytes(SHEET_BYTES_MAX)}, and this one would have "
                f"{in_bytes(sheet)}. Shorten its notes and lists, or take off what it does not use."
            )
        ceiling = self._ceilings.get((change.collection, change.id), RECORD_BYTES_MAX)
        if size > max(was, ceiling) and not isinstance(change.after, Settings):  # House rules have their own.
            what = _WHAT.get(change.collection, "One record")
            raise Invalid(
                f"{what} can take up {in_bytes(RECORD_BYTES_MAX)} at most. Shorten it, or remove some of it."
            )

    def _is_preparation(self, change: Change) -> bool:
        """Whether it adds what a full table can be played without."""
        after = change.after
        if isinstance(after, Prompt):
            return after.is_request and not after.is_suggestion
        if isinstance(after, Actor):
            return self._has_longer_sheet(change, self._sheet_size(change))
        return isinstance(after, Settings | SavedRolls | Encounter) or (
            isinstance(after, Link) and change.is_new
        )


def _ceiling(size: int, limit: int, room: int) -> int:
    return limit if size <= limit else size + room
