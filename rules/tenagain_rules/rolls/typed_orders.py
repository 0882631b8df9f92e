"""From a pool as someone typed it to an order for the rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from tenagain_rules.errors import Invalid, quoted
from tenagain_rules.forms.fields import label_of
from tenagain_rules.limits import AMOUNT_MAX
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.orders import RollOrder
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Sheet
from tenagain_rules.rolls.notation import Typed, parse_pool
from tenagain_rules.rolls.summed_dice import SummedDice

COULD_BE_SUM = 'Rolled as a pool. To add the dice up, put "sum" before them.'


def read_pool(
    rules: Ruleset,
    text: str,
    sheet: Sheet | None,
    saved: Mapping[str, str] | None = None,
    extra: Sequence[str] = (),
) -> Typed:
    """Without a sheet, only the ruleset's own traits and the `extra` ones are known."""
    own = _own_traits(rules, sheet) if sheet else tuple(extra)
    if saved:
        return parse_pool(
            text, (*rules.trait_keys, *own), saved, rules.takes("difficulty"), clamps=rules.clamps_difficulty
        )
    return _reader(rules)(text, own, False)


def read_stored_pool(rules: Ruleset, text: str, sheet: Sheet) -> Typed:
    """For the pool of a power, an extended action or a prompt, which means what it meant when it was kept."""
    return _reader(rules)(text, _own_traits(rules, sheet), True)


def read_summed_dice(text: str) -> SummedDice:
    """Where no pool could be meant, "2d10 + 3" needs no "sum"."""
    written = re.fullmatch(r"(?i)\s*(?:sum\s)?(\s*\d*d[\d%].*)", text)
    typed = parse_pool(f"sum {written[1]}", (), {}, uses_difficulty=False) if written else Typed()
    if typed.die is None or typed != Typed(die=typed.die):
        raise Invalid(f'{quoted(text)} is no amount. Give a number, or dice such as "2d6 + 1".')
    if typed.die.count * typed.die.sides * typed.die.multiplier + typed.die.bonus > AMOUNT_MAX:
        raise Invalid(f"{quoted(text)} could come to over {AMOUNT_MAX}. Use fewer dice, or a larger scale.")
    return typed.die


def _own_traits(rules: Ruleset, sheet: Sheet) -> tuple[str, ...]:
    return (*sheet.traits, *rules.kind(sheet).traits, "size")


@once_per_ruleset
def _reader(rules: Ruleset) -> Callable[[str, tuple[str, ...], bool], Typed]:
    @lru_cache(maxsize=2048)
    def read(text: str, own: tuple[str, ...], stored: bool) -> Typed:
        return parse_pool(
            text,
            (*rules.trait_keys, *own),
            {},
            rules.takes("difficulty"),
            stored=stored,
            clamps=rules.clamps_difficulty,
        )

    return read


def no_target(trait: str) -> Invalid:
    name = label_of(trait)
    own = "" if trait == "defense" else f' For the roller\'s own, write "- own {trait}".'
    return Invalid(
        f"A subtracted {name} is the target's, and this roll has none. "
        f"Choose whom it is against, or subtract their {name} as a number.{own}"
    )


def order_of(typed: Typed, actor: str | None) -> RollOrder:
    if typed.target_trait:
        raise no_target(typed.target_trait)
    return RollOrder(
        terms=typed.terms,
        actor=actor,
        specialty=typed.specialty,
        again=typed.again,
        rote=typed.rote,
        chance=typed.chance,
        willpower=typed.willpower,
        difficulty=typed.difficulty,
        resistance=typed.resistance,
        no_wounds=typed.no_wounds,
        trained=typed.trained,
    )
