"""The effects, beside the rules' own, that undo can apply again.

A record that an entry changed with no step was replaced whole, and so depends on what it was before.
"""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tenagain_bridge.protocol.limits import LEDGER_LINES_MAX
from tenagain_bridge.protocol.state import LedgerLine
from tenagain_bridge.table.options import TableOptions
from tenagain_bridge.table.records import Action, Ledger, Record, Settings
from tenagain_rules.errors import Invalid
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.book import HouseRules
from tenagain_rules.model.events import (
    ActorEvent,
    Event,
    Impossible,
    Learned,
    SheetPut,
    TraitShifted,
    changed,
)
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Sheet
from tenagain_rules.rolls.extended import Progress
from tenagain_rules.sheets.reading import read_sheet, read_struct


class RecordEffect(Struct, frozen=True, tag_field="effect"):
    def apply(self, record: Any) -> Record | None:
        raise NotImplementedError


class Removed(RecordEffect, frozen=True, tag="removed"):
    def apply(self, record: Record | None) -> None:
        return None


class SettingsChanged(RecordEffect, frozen=True, tag="settings_changed"):
    """A null takes that setting back."""

    options: dict[str, Any]
    traits: dict[str, Any]
    catalogue: dict[str, dict[str, Any]]
    name: str | None = None

    def apply(self, record: Settings) -> Settings:
        own = {key: value for key, value in self.options.items() if key in TableOptions.__struct_fields__}
        rules = {key: value for key, value in self.options.items() if key not in own}
        house, shelves = record.house, record.house.catalogue
        changed = {shelf: _updated(shelves.get(shelf, {}), items) for shelf, items in self.catalogue.items()}
        fields = {
            "options": _updated(house.options, rules),
            "traits": _updated(house.traits, self.traits),
            "catalogue": {shelf: items for shelf, items in (shelves | changed).items() if items},
        }
        return replace(
            record,
            name=self.name or record.name,
            options=msgspec.convert(_updated(msgspec.to_builtins(record.options), own), TableOptions),
            house=read_struct(fields, HouseRules, "house rules"),
        )


def _updated(values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in (values | changes).items() if value is not None}


class ActionRolled(RecordEffect, frozen=True, tag="action_rolled"):
    successes: int
    dramatic: bool
    clears: bool = False

    def apply(self, record: Action | None) -> Action:
        if record is None or record.status != "open":
            raise Impossible
        before = Progress(record.target, record.total, record.rolls_left)
        after, status = before.after_roll(self.successes, dramatic=self.dramatic, clears=self.clears)
        return replace(record, total=after.total, rolls_left=after.rolls_left, status=status)


class LedgerWritten(RecordEffect, frozen=True, tag="ledger_written"):
    actor: str
    line: LedgerLine

    def apply(self, record: Ledger | None) -> Ledger:
        lines = (*(record.lines if record else ()), self.line)
        return Ledger(actor=self.actor, lines=lines[-LEDGER_LINES_MAX:])


class SheetEdited(RecordEffect, frozen=True, tag="sheet_edited"):
    """Only `fields` are taken from `sheet`, so the edit does not carry along what has since been undone."""

    sheet: Sheet
    fields: tuple[str, ...]

    def as_put(self, record: Record | None, rules: Ruleset) -> SheetPut:
        if not isinstance(record, Actor):
            raise Impossible
        sheet = replace(record.sheet, **{field: getattr(self.sheet, field) for field in self.fields})
        if sheet != self.sheet:
            try:
                read_sheet(msgspec.to_builtins(sheet), rules)
            except Invalid:
                raise Impossible from None
        return SheetPut(sheet)


class SheetAsLeft(RecordEffect, frozen=True, tag="sheet_as_left"):
    """Stored in place of a put or an edit, since the entry's changes give the sheet already."""

    fields: tuple[str, ...] | None  # None: a put.

    def spelled_out(self, left: Record | None) -> SheetPut | SheetEdited:
        assert isinstance(left, Actor)
        return SheetPut(left.sheet) if self.fields is None else SheetEdited(left.sheet, self.fields)


AnyEffect = ActorEvent | Removed | SheetEdited | SheetAsLeft | SettingsChanged | ActionRolled | LedgerWritten


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    collection: str
    id: str
    effect: AnyEffect
    landing: bool = False  # Part of a hit's landing, which `damage.amend` can take back alone.
    share: int = 0  # Which landing.


def applied(effect: AnyEffect, record: Record | None, rules: Ruleset) -> Record | None:
    if type(effect) is SheetEdited:
        effect = effect.as_put(record, rules)
    if not isinstance(effect, Event):
        return effect.apply(record)  # type: ignore[arg-type]  # A step names a record of its own kind.
    return actor_after(effect, record, rules)


def actor_after(event: ActorEvent, record: Record | None, rules: Ruleset) -> Actor:
    if isinstance(record, Actor):
        actor = changed(record, event, rules)
        if actor.sheet is not record.sheet and isinstance(event, TraitShifted | Learned):
            # A sheet past its limits could be stored, but never read back.
            read_struct(msgspec.to_builtins(actor.sheet), Sheet, "changed sheet")
        return actor
    if isinstance(event, SheetPut):
        return rules.new_actor(event.sheet)
    raise Impossible
