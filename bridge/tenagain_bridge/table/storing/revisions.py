"""Some results show a whole actor, or all options, however little changed.

Each is stored as a patch on the last result that showed the same thing. Now and then one is stored whole, so
that reading an old entry takes only a few others.
"""

from msgspec import Struct

from tenagain_bridge.table.entry import ActorResult, Entry, OptionsResult, Revision, StoredResult, encode
from tenagain_bridge.table.storing.patches import difference, patched

CHAIN_MAX = 48


class _Showing(Struct, frozen=True):
    seq: int
    depth: int
    result: StoredResult


def _subject(result: StoredResult) -> str | None:
    """No actor's id is empty."""
    if type(result) is ActorResult:
        return result.actor
    return "" if type(result) is OptionsResult else None


def _has_the_same_keys(one: StoredResult, other: StoredResult) -> bool:
    """In all of its dicts, as after most changes in play. False if that is not plain at a glance."""
    if not (type(one) is ActorResult and type(other) is ActorResult and one.shown and other.shown):
        return False
    was, now = one.shown, other.shown
    return was.sheet is now.sheet and [*was.tallies, "", *was.afflictions] == [
        *now.tallies,
        "",
        *now.afflictions,
    ]


class LastShown:
    """The latest such result for each subject. A table that has just been opened knows of none."""

    def __init__(self) -> None:
        self._showings: dict[str | None, _Showing] = {}

    def remember(self, entry: Entry) -> None:
        if (subject := _subject(entry.result)) is not None:
            depth = entry.revision.depth if entry.revision else 0
            self._showings[subject] = _Showing(entry.seq, depth, entry.result)

    def forget(self, actor: str) -> None:
        self._showings.pop(actor, None)

    def revision_to(self, result: StoredResult) -> Revision | None:
        """None if it is to be stored whole."""
        last = self._showings.get(_subject(result))
        if last is None or last.depth >= CHAIN_MAX:
            return None
        patch = difference(last.result, result)
        # A patch does not see a dict's keys change places, and a result must read exactly as it was answered.
        if _has_the_same_keys(last.result, result) or encode(patched(last.result, patch)) == encode(result):
            return Revision(last.seq, last.depth + 1, patch)
        return None

    def revised_by(self, entry: Entry) -> StoredResult | None:
        """The result that the entry's own is a patch on, if that is the one known."""
        last = self._showings.get(_subject(entry.result))
        return last.result if last and entry.revision and last.seq == entry.revision.of else None
