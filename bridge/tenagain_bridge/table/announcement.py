"""The frames that tell a table of an entry, encoded once for each audience."""

from msgspec.structs import replace

from tenagain_bridge.protocol.results import KeyResult
from tenagain_bridge.table.entry import Entry, encode
from tenagain_bridge.table.state import State
from tenagain_bridge.table.viewer import BRIDGE, BYSTANDER, Viewer
from tenagain_bridge.table.views.changes import changes_access, view_changes
from tenagain_bridge.table.views.entries import view_entry

_ENTRY_HEAD = len(b'{"type":"entry"')


class Announcement:
    """Good until the table applies its next entry."""

    __slots__ = ("_concerned", "_entry", "_frames", "_state", "keys_changed")

    def __init__(self, entry: Entry, state: State) -> None:
        self._entry = entry
        self._state = state
        self._frames: dict[str, bytes | None] = {}
        self.keys_changed = isinstance(entry.result, KeyResult)
        # The players whose view can differ from a bystander's. None: any of them.
        self._concerned: list[str | None] | None = None
        if not any(change.collection != "actors" or changes_access(change) for change in entry.changes):
            self._concerned = [entry.by, entry.roller]
            for member in entry.cast.values():
                self._concerned += member.owners

    def frame(self, viewer: Viewer) -> bytes | None:
        if viewer.role == "gm":
            viewer = BRIDGE
        elif self._concerned is not None and viewer.user not in self._concerned:
            viewer = BYSTANDER
        frames = self._frames
        if viewer.user not in frames:
            entry = self._entry
            view = view_entry(
                entry, viewer, view_changes(entry, self._state, viewer) if entry.changes else {}
            )
            frames[viewer.user] = encode(view) if view else None
        return frames[viewer.user]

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
