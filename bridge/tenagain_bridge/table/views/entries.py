"""One viewer's view of an entry, live or past. It goes by the owners that the entry recorded."""

from typing import Any

from msgspec.structs import replace

from tenagain_bridge.protocol.frames import EntryView, Shift
from tenagain_bridge.protocol.results import PromptResult
from tenagain_bridge.table.entry import Entry, Member
from tenagain_bridge.table.state import TableState
from tenagain_bridge.table.viewer import Viewer
from tenagain_bridge.table.views.disguises import disguised
from tenagain_bridge.table.views.offers import card_actions
from tenagain_bridge.table.views.results import view_result


def may_see(entry: Entry, viewer: Viewer) -> bool:
    if viewer.is_gm or viewer.user == entry.by:
        return True
    if entry.visibility != "public" and viewer.user != entry.roller:
        return False
    has_subjects = False
    for member in entry.cast.values():
        if member.involvement == "subject":
            if viewer.user in member.owners or not (entry.private or member.hidden):
                return True
            has_subjects = True
    return not has_subjects and not entry.private


def was_unseen(entry: Entry) -> bool:
    """Whether a later entry about this one must be private, even if its actors have come to light or gone."""
    return entry.private or (bool(_subjects(entry)) and all(member.hidden for member in _subjects(entry)))


def _subjects(entry: Entry) -> list[Member]:
    return [member for member in entry.cast.values() if member.involvement == "subject"]


def view_entry(
    entry: Entry, viewer: Viewer, state: TableState, changed: dict[str, dict[str, Any]] | None = None
) -> EntryView | None:
    is_gm = viewer.is_gm
    if not is_gm:
        if not may_see(entry, viewer):
            return _unseen(entry, viewer, changed)
        if state.disguises:
            entry = disguised(entry, state)
    blind = entry.visibility == "blind" and not is_gm
    shifts = _shifts(entry, viewer) if entry.shifts and not blind else ()
    cast = {}
    for id, member in entry.cast.items():
        if is_gm or viewer.user in member.owners:
            cast[id] = member.name
        elif not member.hidden and (member.involvement != "touched" or id in [it.actor for it in shifts]):
            cast[id] = member.alias or member.name
    view = EntryView(
        type="entry",
        seq=entry.seq,
        kind=entry.kind,
        by=entry.by,
        at=entry.at,
        result=view_result(entry, viewer, state.rules),
        cast=cast,
        shifts=shifts,
        about=entry.about,
        visibility=entry.visibility,
        detail=entry.detail,
        by_hand=entry.by_hand,
        dice=entry.dice if is_gm or entry.visibility == "public" else None,
        may=card_actions(entry, viewer),
        changed=changed,
    )
    has_remarks = entry.notes or entry.ruled or entry.closes or entry.reason
    return _with_remarks(view, entry, viewer, state, blind=blind) if has_remarks else view


def _with_remarks(
    view: EntryView, entry: Entry, viewer: Viewer, state: TableState, *, blind: bool
) -> EntryView:
    return replace(
        view,
        notes=tuple(note for note in entry.notes if viewer.controls(entry.cast[note.actor]) and not blind),
        ruled=entry.ruled and view_result(replace(entry, result=entry.ruled), viewer, state.rules),
        closes=_closes(entry, viewer),
        reason=entry.reason if entry.reason and _knows_why(entry, viewer) else "",
    )


def _unseen(entry: Entry, viewer: Viewer, changed: dict[str, dict[str, Any]] | None) -> EntryView | None:
    """What is told of an entry that the viewer may not see."""
    if entry.hushed and may_see(replace(entry, visibility="public"), viewer):
        return _closing(entry, changed)
    if closes := _closes(entry, viewer):
        # They saw a hidden actor's attack, and learn only that it is off.
        return replace(_closing(entry, changed), kind="prompt.cancel", closes=closes)
    return EntryView(type="entry", seq=entry.seq, kind="secret", changed=changed) if changed else None


def _closing(entry: Entry, changed: dict[str, dict[str, Any]] | None) -> EntryView:
    """Those who saw a question asked learn that it was answered, or their card would wait for ever."""
    return EntryView(
        type="entry",
        seq=entry.seq,
        kind=entry.kind,
        by=entry.by,
        at=entry.at,
        result=PromptResult(prompts=()),
        about=entry.about,
        visibility=entry.visibility,
        changed=changed,
    )


def _closes(entry: Entry, viewer: Viewer) -> tuple[int, ...]:
    return tuple(
        each.card for each in entry.closes if viewer.is_gm or each.is_public or each.roller == viewer.user
    )


def _knows_why(entry: Entry, viewer: Viewer) -> bool:
    """A GM writes a reason for the actors' owners. A prompt's is the bridge's, and may hold a secret."""
    if viewer.is_gm:
        return True
    return not isinstance(entry.result, PromptResult) and any(map(viewer.controls, entry.cast.values()))


def _shifts(entry: Entry, viewer: Viewer) -> tuple[Shift, ...]:
    shifts = []
    for shifted in entry.shifts:
        shift, now = shifted.shift, entry.cast[shifted.shift.actor]
        was = shifted.was
        if viewer.controls(now) and (not was or viewer.controls(was)):
            shifts.append(shift)
        elif (
            shift.looks and shift.looks[0] != shift.looks[1] and viewer.sees(was or now) and viewer.sees(now)
        ):
            shifts.append(Shift(actor=shift.actor, looks=shift.looks))
    return tuple(shifts)
