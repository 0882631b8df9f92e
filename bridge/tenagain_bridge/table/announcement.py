"""The frames that tell a table of an entry, encoded once for each audience."""

from msgspec.structs import replace

from tenagain_bridge.protocol.results import KeyResult
from tenagain_bridge.table.entry import Entry, encode
from tenagain_bridge.table.state import State
from tenagain_bridge.table.viewer import BRIDGE, BYSTANDER, Viewer
from tenagain_bridge.table.views.audiences import is_same_for_all, told_more
from tenagain_bridge.table.views.changes import view_changes
from tenagain_bridge.table.views.entries import view_entry

_ENTRY_HEAD = len(b'{"type":"entry"')


class Announcement:
    """Good until the table applies its next entry."""

    __slots__ = ("_entry", "_for_all", "_frames", "_state", "_told_more", "keys_changed")

    def __init__(self, entry: Entry, state: State) -> None:
        self._entry = entry
        self._state = state
        self._frames: dict[str, bytes | None] = {}
        self.keys_changed = isinstance(entry.result, KeyResult)
        self._for_all = self._encode(BYSTANDER) if is_same_for_all(entry) else None
        self._told_more = None if self._for_all else told_more(entry)

    def frame(self, viewer: Viewer) -> bytes | None:
        if self._for_all:
            return self._for_all
        if viewer.role == "gm":
            viewer = BRIDGE
        elif self._told_more is not None and viewer.user not in self._told_more:
            viewer = BYSTANDER
        frames = self._frames
        if viewer.user not in frames:
            frames[viewer.user] = self._encode(viewer)
        return frames[viewer.user]

    def _encode(self, viewer: Viewer) -> bytes | None:
        entry = self._entry
        view = view_entry(entry, viewer, view_changes(entry, self._state, viewer) if entry.changes else {})
        return encode(view) if view else None

    def answer(self, viewer: Viewer, key: str | None = None) -> bytes:
        entry = self._entry
        if key is not None and isinstance(entry.result, KeyResult):
            with_key = replace(entry, result=replace(entry.result, key=key))
            return _as_answer(Announcement(with_key, self._state).frame(viewer), entry.id)
        return _as_answer(self.frame(viewer), entry.id)


def repeated_answer(entry: Entry, viewer: Viewer) -> bytes:
    return _as_answer(encode(view_entry(entry, viewer)), entry.id)


def _as_answer(frame: bytes | None, id: str) -> bytes:
    assert frame is not None, "A sender always sees its own entry."
    return b'{"type":"ok","id":%b%b' % (encode(id), frame[_ENTRY_HEAD:])
