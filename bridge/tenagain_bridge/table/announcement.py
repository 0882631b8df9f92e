"""The frames that tell a table of an entry, built once for each audience."""

from itertools import filterfalse

from msgspec.structs import replace

from tenagain_bridge.protocol.frames import EntryView
from tenagain_bridge.protocol.results import KeyResult
from tenagain_bridge.table.entry import Entry, encode
from tenagain_bridge.table.pieces import in_pieces
from tenagain_bridge.table.state import TableState
from tenagain_bridge.table.viewer import BRIDGE, BYSTANDER, Viewer
from tenagain_bridge.table.views.audiences import told_more
from tenagain_bridge.table.views.changes import is_mere_count, view_changes
from tenagain_bridge.table.views.entries import view_entry

_CHANGES_AT_ONE_GO = 8
_ENTRY_OPENING = len(b'{"type":"entry"')


class Announcement:
    """Good until the table applies its next entry."""

    __slots__ = ("_frames", "_shown", "_state", "_told_more", "entry", "keys_changed")

    def __init__(self, entry: Entry, state: TableState) -> None:
        self.entry = entry
        shown = entry.changes and tuple(filterfalse(is_mere_count, entry.changes))
        if len(shown) < len(entry.changes):
            entry = replace(entry, changes=shown)
        self._shown = entry
        self._state = state
        self._frames: dict[str, bytes | None] = {}
        self.keys_changed = type(entry.result) is KeyResult
        self._told_more = told_more(entry)

    def frame(self, viewer: Viewer) -> bytes | None:
        # One viewer stands for all that are told the same.
        if viewer.is_gm:
            viewer = BRIDGE
        elif self._told_more is not None and viewer.user not in self._told_more:
            viewer = BYSTANDER
        frames = self._frames
        if viewer.user not in frames:
            view = self._view(viewer)
            frames[viewer.user] = encode(view) if view else None
        return frames[viewer.user]

    def answer(self, viewer: Viewer, key: str | None = None) -> bytes:
        entry = self.entry
        if key is not None and isinstance(entry.result, KeyResult):
            with_key = replace(entry, result=replace(entry.result, key=key))
            return Announcement(with_key, self._state).answer(viewer)
        return _as_answer(self.frame(viewer), entry.id)

    def _view(self, audience: Viewer) -> EntryView | None:
        entry = self._shown
        changed = view_changes(entry, self._state, audience) if entry.changes else {}
        if len(entry.changes) > _CHANGES_AT_ONE_GO:
            changed = in_pieces(changed)
        return view_entry(entry, audience, self._state, changed)


def repeated_answer(entry: Entry, viewer: Viewer, state: TableState) -> bytes:
    view = view_entry(entry, viewer, state)
    return _as_answer(encode(view) if view else None, entry.id)


def _as_answer(frame: bytes | None, id: str) -> bytes:
    """An `ok` is the `entry` frame with another opening, so it need not be encoded again."""
    assert frame is not None, "A sender always sees its own entry."
    return b'{"type":"ok","id":%b%b' % (encode(id), frame[_ENTRY_OPENING:])
