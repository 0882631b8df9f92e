"""On a sheet that is read in from elsewhere, what has the name of a merit or power is that one."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tenagain_rules.limits import ITEMS_MAX, NAME_MAX
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Merit, Power, Sheet
from tenagain_rules.model.spelling import fold


def merit_named(rules: Ruleset, trait: str) -> str | None:
    """Its id in the catalogue. One that asks for a choice may have it after its name."""
    if trait in rules.book.traits:
        return None
    for name, key, asks in _merit_names(rules):
        if trait == name or (asks and trait.startswith((f"{name}_", f"{name}:", f"{name}("))):
            return key
    return None


@once_per_ruleset
def _merit_names(rules: Ruleset) -> list[tuple[str, str, str]]:
    merits = rules.book.catalogue.merits
    return [(name, key, it.asks) for key, it in merits.items() for name in (key, fold(it.name))]


def power_named(rules: Ruleset, name: str) -> Power | None:
    """Of those that are used. One that works by itself comes with its dots."""
    return _powers_by_name(rules).get(fold(name))


@once_per_ruleset
def _powers_by_name(rules: Ruleset) -> dict[str, Power]:
    """Of two with one name, the first."""
    powers = reversed(rules.book.catalogue.powers.values())
    return {name: it for it in powers if not it.always for name in (it.id, fold(it.name))}


def with_working_merits(sheet: Sheet, rules: Ruleset, written: Mapping[str, str]) -> Sheet:
    """`written` has the words that a trait was read from. What is in brackets there is the merit's choice."""
    merits, traits = list(sheet.merits), dict(sheet.traits)
    had = {fold(merit.model or merit.name) for merit in merits}
    for trait, dots in sheet.traits.items():
        key = merit_named(rules, trait)
        if key is None or key in had or len(merits) >= ITEMS_MAX:
            continue
        model = rules.book.catalogue.merits[key]
        brackets = re.search(r"\(([^()]*)\)", written.get(trait, trait)) if model.asks else None
        choice = brackets[1].strip()[:NAME_MAX] if brackets else ""
        merits.append(Merit(name=model.name, model=key, choice=choice))
        del traits[trait]
        traits[key] = max(dots, traits.get(key, 0))
    return replace(sheet, merits=tuple(merits), traits=traits)


def lacking_choices(sheet: Sheet, rules: Ruleset) -> list[str]:
    """The names of its merits that were taken for nothing in particular."""
    catalogue = rules.book.catalogue.merits
    return [it.name for it in sheet.merits if catalogue.get(it.model or "", it).asks and not it.choice]
