"""Refuses a power, merit or Condition that could not be used, when it is saved and not in mid-scene."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from tenagain_rules.errors import Invalid, Problem, quoted, suggestion
from tenagain_rules.model import tallies
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.book import HouseRules
from tenagain_rules.model.effects import COUNTS, FIGURES, ONCE, Effect, Verb
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Again, Power, Sheet
from tenagain_rules.model.spelling import fold
from tenagain_rules.rolls.notation import find_trait
from tenagain_rules.rolls.power_traits import read_power_pool, shared_traits
from tenagain_rules.rolls.power_use import HARMS

_ROLL_FIELD_OF = {"again": "again", "rote": "rote", "chance": "again", "dramatic": "again"}
_ROLL_FIELD_OF |= {
    "exceptional": "again",
    "resist": "again",
    "difficulty": "difficulty",
    "successes": "difficulty",
}
_GEAR_FIELD_OF = {"soak": ("soak", "armor"), "piercing": ("piercing", "weapon")}
_GEAR_FIELD_OF |= dict.fromkeys(("downgrade", "immune"), ("harm", "weapon"))
_TAKEN_KEYS = {value for name, value in vars(tallies).items() if name.isupper()} | {
    *("willpower_dots", "left", "lost", *HARMS)
}
_SWAPPED_FIGURES = ("defense", "willpower_bonus")


@contextmanager
def _checking(name: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Invalid(f"{name} could not be used. {problem.message}") from None


def check_house_items(rules: Ruleset, house: HouseRules) -> None:
    catalogue, traits = rules.book.catalogue, shared_traits(rules)
    for id in house.catalogue.get("pools", ()):
        changing = [trait for kind in rules.book.kinds.values() for trait in kind.changing]
        if id != fold(id) or "." in id or id in _TAKEN_KEYS or id in changing:
            raise Invalid(
                f"{quoted(id)} cannot be a pool's id. Use a new word in small letters, such as mana."
            )
    for id in house.catalogue.get("powers", ()):
        _check_power(rules, catalogue.powers[id], traits, traits)
    for id in house.catalogue.get("merits", ()):
        with _checking(catalogue.merits[id].name):
            if id != fold(id) or id in rules.trait_keys:
                raise Invalid(
                    f"Its dots are kept as the trait {quoted(id)}. Give it a new id in small letters."
                )
            _check_effects(rules, catalogue.merits[id].effects, traits)
    for id in house.catalogue.get("conditions", ()):
        condition = catalogue.conditions[id]
        with _checking(condition.name):
            _check_effects(rules, condition.effects, traits)
            _check_among(filter(None, [condition.leaves]), catalogue.conditions, "condition")


def check_own_items(rules: Ruleset, sheet: Sheet, before: Sheet | None, others: Iterable[Sheet]) -> None:
    """Those that it had `before` stay as they are. A power may name a trait that any of the `others` has."""
    powers = [it for it in sheet.powers if not (before and it in before.powers)]
    merits = [it for it in sheet.merits if not (before and it in before.merits)]
    _check_among([it.model for it in powers if it.model], rules.book.catalogue.powers, "power")
    _check_among([it.model for it in merits if it.model], rules.book.catalogue.merits, "merit")
    own = (*shared_traits(rules), *sheet.traits)
    theirs = own
    for power in (it for it in powers if not it.model):
        try:
            _check_power(rules, power, own, theirs, sheet)
        except Invalid:
            if not (power.resisted_by or power.contested_by):
                raise
            # Only now, since it takes as long as there are actors at the table.
            theirs = (*theirs, *dict.fromkeys(trait for other in others for trait in other.traits))
            _check_power(rules, power, own, theirs, sheet)
    for merit in merits:
        with _checking(merit.name):
            _check_effects(rules, merit.effects, own)


def _check_power(
    rules: Ruleset, power: Power, own: Collection[str], theirs: Collection[str], user: Sheet | None = None
) -> None:
    with _checking(power.name):
        opposed = power.resisted_by or power.contested_by
        if power.resisted_by and power.contested_by:
            raise Invalid("It is both resisted and contested. Keep one.")
        if power.contested_by and not power.pool:
            raise Invalid("A contest needs a pool. Give it one.")
        if power.target == "none" and (opposed or power.needs):
            raise Invalid("It takes no target, yet has one to oppose it or to need something. Change one.")
        for word in opposed.split("+") if opposed else ():
            # Only an exact name is looked for on other sheets, or the error would list what is on them.
            if fold(word.strip()) not in map(fold, theirs):
                find_trait(word.strip(), (*own, "defense"))
        if power.pool:
            anyone = Sheet(id="anyone", name="Anyone")
            _check_pool(rules, power, user or anyone, theirs)
        _check_effects(rules, power.always, own)
        _check_effects(rules, power.effects, own, of_a_use=True)
        _check_among(filter(None, [power.length_per]), (*COUNTS, *own), "trait")
        _check_among(power.needs, rules.book.catalogue.conditions, "condition")
        _check_among(power.costs, rules.book.catalogue.pools, "pool")
        bases = (*rules.book.catalogue.powers, *[it.id for it in (user.powers if user else ())])
        _check_among(filter(None, [power.builds_on]), bases, "power")
        if power.model or (power.trait and not user and power.trait != fold(power.trait)):
            raise Invalid("Leave out its model, and write its trait in small letters, such as dominate.")
        blooded = (Sheet(id="anyone", name="Anyone", kind=kind) for kind in rules.book.kinds)
        if power.vitae and not user and not any(rules.reserve_max(it, tallies.VITAE) for it in blooded):
            raise Invalid("It costs Vitae, which no one has at this table. Turn vampire rules on first.")


def _check_pool(rules: Ruleset, power: Power, user: Sheet, theirs: Collection[str]) -> None:
    typed = read_power_pool(rules, power, user)
    if typed.die is not None:
        raise Invalid("Its pool is a plain die or a sum. Give traits or a number of dice.")
    if (power.difficulty or typed.difficulty) and not rules.takes("difficulty"):
        raise Invalid(f"{rules.book.title} has no difficulty. Leave that out.")
    if (typed.again or typed.rote or typed.chance) and not rules.takes("again"):
        raise Invalid(f"{rules.book.title} has no again, rote or chance die. Leave that out.")
    if typed.target_trait:
        named = [
            find_trait(word.strip(), (*theirs, "defense"))
            for word in (power.resisted_by or "").split("+")
            if word
        ]
        if power.contested_by or (named and typed.target_trait not in named):
            raise Invalid("Its pool subtracts a trait of the target's, and another opposes it. Keep one.")


def _check_effects(
    rules: Ruleset, effects: Iterable[Effect], traits: Collection[str], *, of_a_use: bool = False
) -> None:
    catalogue = rules.book.catalogue
    for effect in effects:
        does = effect.does
        if not of_a_use and (does in ONCE or effect.per == "successes"):
            raise Invalid("Only a power that is used can give a Condition, do harm or count successes.")
        if does not in verbs_of(rules):
            raise Invalid(f"{rules.book.title} has no rule for the effect {quoted(does)}. Choose another.")
        if effect.per:
            _check_among([effect.per], (*COUNTS, *traits), "trait")
        match does:
            case "again" if effect.amount not in get_args(Again) or effect.per:
                raise Invalid("Again is 8, 9, 10, or 0 for none. Give one of those as the amount.")
            case "cancel" if not effect.what:
                raise Invalid("Say what it cancels, as the card names it: wounds, say.")
            case "shift":
                _check_among([effect.what], (*FIGURES, *traits), "trait or figure")
            case "swap":
                _check_among([effect.what], (*_SWAPPED_FIGURES, *traits), "trait")
                _check_among([effect.to], traits, "trait")
            case "weapon":
                _check_among([effect.what], catalogue.weapons, "weapon")
            case "condition":
                _check_among([effect.what], catalogue.conditions, "condition")
            case "harm":
                _check_among(filter(None, [effect.what]), HARMS, "harm")


@once_per_ruleset
def verbs_of(rules: Ruleset) -> list[str]:
    """Those that mean something under these rules."""
    return [
        verb
        for verb in get_args(Verb)
        if (verb not in _ROLL_FIELD_OF or rules.takes(_ROLL_FIELD_OF[verb]))
        and (verb not in _GEAR_FIELD_OF or rules.takes(*_GEAR_FIELD_OF[verb]))
    ]


def _check_among(names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise Invalid(f"There is no {what} {quoted(name)}.{suggestion(name, known) or ' Add it first.'}")
