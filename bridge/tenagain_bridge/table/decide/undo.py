"""Undo: which entries can be taken back, and which later ones stand in the way."""

from tenagain_bridge.protocol.commands.table import Undo
from tenagain_bridge.protocol.results import KeyResult, SceneResult, UndoResult
from tenagain_bridge.table import past
from tenagain_bridge.table.decide.registry import handles
from tenagain_bridge.table.decide.settings import follow_settings
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.entry import Entry
from tenagain_bridge.table.records import Combat, actors_in
from tenagain_bridge.table.rewinding import depends, take_back
from tenagain_rules.actor import Actor
from tenagain_rules.errors import Refused


@handles(Undo)
def undo(draft: Draft, command: Undo) -> UndoResult:
    entries = draft.entries_since(command.seq)
    first, alive = entries[0], past.surviving(entries)
    if first.undoes or isinstance(first.result, KeyResult | SceneResult):
        raise Refused(
            f"Entry {first.seq} ({first.kind}) cannot be undone: no key change, scene end or undo can."
        )
    if not alive or alive[0] is not first:
        raise Refused(f"Entry {first.seq} is undone already.")
    card = [entry for entry in alive if entry.card == first.card]
    if len(card) > 1 and not command.whole:
        raise depends(card[-1])

    take_back(draft, card)
    later = [entry for entry in alive if entry.card != first.card]
    for entry in card:
        _check_references(draft, entry, later)
        for id, member in entry.cast.items():
            draft.cast(id, member.part)
    follow_settings(draft)
    draft.visibility = first.visibility
    draft.marks |= {
        "undoes": tuple(entry.seq for entry in card),
        "private": first.private,
        "roller": first.roller or first.by,
        "reason": command.reason,
    }
    return UndoResult(undone=draft.marks["undoes"], kind=first.kind)


def _check_references(draft: Draft, undone: Entry, later: list[Entry]) -> None:
    """No surviving entry or restored record may be left naming an actor that is not there."""
    for change in undone.changes:
        record = draft.record(change.collection, change.id)
        gone = [id for id in actors_in(record) if draft.get(Actor, id) is None]
        if change.collection == "actors" and change.before is None:
            gone.append(change.id)
        if isinstance(record, Combat):
            others = [other for other in draft.all(Combat).values() if other is not record]
            gone += [id for id in record.members if any(id in other.members for other in others)]
        for entry in reversed(later):
            if any(id in entry.cast for id in gone):
                raise depends(entry)
