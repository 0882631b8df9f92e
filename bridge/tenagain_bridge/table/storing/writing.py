"""From an entry to the rows that store it. An entry costs what it changed."""

from typing import Any

import msgspec
from msgspec.structs import replace

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.table.entry import ActorResult, Change, Entry, OptionsResult, encode, is_all_play
from tenagain_bridge.table.phases import Phased, at_one_go
from tenagain_bridge.table.pieces import one_by_one
from tenagain_bridge.table.records import Record
from tenagain_bridge.table.steps import SheetAsLeft, SheetEdited, Step
from tenagain_bridge.table.storing.defaults import without_defaults
from tenagain_bridge.table.storing.patches import difference
from tenagain_bridge.table.storing.reading import decode_entry, decode_record
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.events import SheetPut
from tenagain_rules.model.sheet import Sheet


def record_row(collection: str, id: str, record: Record | None) -> RecordRow:
    if record is None:
        return RecordRow(collection, id, None)
    if not isinstance(record, Actor):
        return RecordRow(collection, id, encode(without_defaults(record)))
    # Every hit stores an actor, so its wounds and figures, which have hardly a default, go as they are.
    afflictions = record.afflictions and without_defaults(record.afflictions)
    return RecordRow(
        collection, id, encode(replace(record, sheet=_encoded(record.sheet), afflictions=afflictions))
    )


def _encoded(sheet: Sheet) -> msgspec.Raw:
    """A sheet is most of an actor, and stays the same through a whole fight. So this is kept on it."""
    kept: dict[str, msgspec.Raw] = vars(sheet)
    if "encoded" not in kept:
        kept["encoded"] = msgspec.Raw(encode(without_defaults(sheet)))
    return kept["encoded"]


def entry_row(entry: Entry) -> EntryRow:
    """Raises if it could not be read back, since its table would then never open again."""
    return at_one_go(making_row(entry))


def making_row(entry: Entry) -> Phased[EntryRow]:
    if not entry.changes:
        return EntryRow(entry.seq, entry.by, entry.id, encode(entry))
    changes = tuple(map(_stored_change, one_by_one(entry.changes)))
    yield
    records = tuple(
        [record_row(change.collection, change.id, change.after) for change in one_by_one(entry.changes)]
    )
    is_play = is_all_play(entry.changes)
    steps = entry.steps if is_play else tuple([_stored_step(step, entry) for step in entry.steps])
    body = encode(replace(entry, result=_stored_result(entry), steps=steps, changes=changes))
    if not is_play:
        _read_back(body, records, entry)
    return EntryRow(entry.seq, entry.by, entry.id, body, records)


def _read_back(body: bytes, records: tuple[RecordRow, ...], entry: Entry) -> None:
    doubtful = [
        row.data for row, change in zip(records, entry.changes, strict=True) if _has_new_bounds(change)
    ]
    if doubtful:
        decode_entry(body)
        for data in one_by_one(filter(None, doubtful)):
            decode_record(data)


def _has_new_bounds(change: Change) -> bool:
    """msgspec checks bounds only when it decodes. Of an actor, only the sheet has any."""
    before, after = change.before, change.after
    return not (isinstance(before, Actor) and isinstance(after, Actor) and before.sheet is after.sheet)


def _stored_change(change: Change) -> Change:
    before, after = change.before, change.after
    if before is None or after is None:
        return Change(change.collection, change.id, without_defaults(before), without_defaults(after))
    return Change(change.collection, change.id, patch=difference(before, after))


def _stored_step(step: Step, entry: Entry) -> Step:
    effect = step.effect
    if isinstance(effect, SheetPut | SheetEdited):
        actor = entry.actor_as_left(step.id)
        if actor and actor.sheet == effect.sheet:
            return replace(
                step, effect=SheetAsLeft(effect.fields if isinstance(effect, SheetEdited) else None)
            )
    return step


def _stored_result(entry: Entry) -> Any:
    result = entry.result
    if type(result) is OptionsResult and entry.revision:
        return OptionsResult({})
    if type(result) is ActorResult:
        is_new = any(each.is_new and each.after is result.shown for each in entry.changes)
        return ActorResult(result.actor) if entry.revision or is_new else without_defaults(result)
    return result
