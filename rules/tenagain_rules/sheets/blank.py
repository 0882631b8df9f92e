"""The blank character sheet of each kind of being, described so that a client can draw it."""

from typing import Literal

from msgspec import Struct

from tenagain_rules.forms.fields import Choice, label_of
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.layout import Blank, Section, is_for
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Sheet
from tenagain_rules.sheets.sections import printed_rows, usual_section


class Column(Struct, frozen=True):
    group: str | None
    label: str
    traits: tuple[str, ...]


class BlankSection(Struct, frozen=True, kw_only=True):
    """A sheet's further traits go where offered, else where its `filed_under` says, else in the `rest`."""

    key: str
    label: str
    usual: bool  # If not, it is shown only where it has a row.
    columns: tuple[Column, ...]
    offers: tuple[Choice, ...]  # Traits that belong here and have no row yet.
    add: str  # What one more row is called. Empty: none can be added.
    rest: bool
    holds: Literal["merits", "powers"] | None
    specialties: bool
    dots: int  # The length of a row.
    numbers: tuple[str, ...]  # Its traits that are written as a figure, and not in dots.


class Line(Struct, frozen=True):
    """Something to write in."""

    key: str
    label: str
    in_profile: bool = False  # Else it is a field of the sheet.
    choices: tuple[str, ...] = ()


class BlankSheet(Struct, frozen=True):
    head: tuple[Line, ...]
    sections: tuple[BlankSection, ...]
    lists: tuple[Line, ...]
    free_dots: dict[str, int]  # The ratings of traits that a sheet leaves out, where they are not 0.
    starting_sums: dict[str, tuple[str, ...]]  # The traits that begin as a sum of these others.
    powers_by_dot: dict[str, list[list[str]]]  # The names of the powers that each dot of a trait brings.


@once_per_ruleset
def blank_sheets(rules: Ruleset) -> dict[str, BlankSheet]:
    return {key: _blank_sheet(rules, key) for key, kind in rules.book.kinds.items() if not kind.thing}


def _blank_sheet(rules: Ruleset, kind: str) -> BlankSheet:
    layout, rows = rules.book.sheet, printed_rows(rules, kind)
    blank = Sheet(id="blank", name="Blank", kind=kind)
    ratings = {trait: rules.dots(blank, trait) for traits in rows.values() for trait in traits}
    return BlankSheet(
        head=_lines(rules, layout.blanks, kind),
        sections=tuple(_section(rules, key, part, kind, rows[key]) for key, part in layout.sections.items()),
        lists=_lines(rules, layout.lists, kind),
        free_dots={trait: dots for trait, dots in ratings.items() if dots},
        starting_sums=layout.starting_sums(kind),
        powers_by_dot=_powers_by_dot(rules),
    )


def _powers_by_dot(rules: Ruleset) -> dict[str, list[list[str]]]:
    names: dict[str, list[list[str]]] = {}
    for power in rules.book.catalogue.powers.values():
        if power.trait and power.id != power.trait:
            by_dot = names.setdefault(power.trait, [])
            by_dot += ([] for _ in range(power.level - len(by_dot)))
            by_dot[power.level - 1].append(power.name)
    return names


def _lines(rules: Ruleset, blanks: dict[str, Blank], kind: str) -> tuple[Line, ...]:
    choices = {"clan": tuple(map(label_of, rules.book.clans))}
    return tuple(
        Line(key, blank.label, key not in Sheet.__struct_fields__, choices.get(key, ()))
        for key, blank in blanks.items()
        if is_for(blank, kind)
    )


def _section(rules: Ruleset, key: str, section: Section, kind: str, rows: list[str]) -> BlankSection:
    columns: dict[str | None, list[str]] = {}
    for trait in rows:
        known = rules.book.traits.get(trait)
        columns.setdefault(known.group if known else None, []).append(trait)
    merits = rules.book.catalogue.merits
    belonging = dict.fromkeys((*section.traits, *section.offers, *rules.book.traits, *merits))
    offered = [trait for trait in belonging if trait not in rows and usual_section(rules, trait) == key]
    return BlankSection(
        key=key,
        label=section.label,
        usual=is_for(section, kind),
        columns=tuple(Column(group, label_of(group or ""), tuple(keys)) for group, keys in columns.items()),
        offers=tuple(Choice(key, merits[key].name if key in merits else rules.label(key)) for key in offered),
        add=section.add,
        rest=section.rest,
        holds=section.holds,
        specialties=section.specialties,
        dots=section.dots,
        numbers=section.numbers,
    )
