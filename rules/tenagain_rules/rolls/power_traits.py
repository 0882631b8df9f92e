"""Reading the traits that a power names: in its pool, and in what opposes it."""

from msgspec.structs import replace

from tenagain_rules.errors import Invalid
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.ruleset import Play, Ruleset
from tenagain_rules.model.sheet import Power, Sheet
from tenagain_rules.model.spelling import fold
from tenagain_rules.rolls.notation import Typed, find_trait
from tenagain_rules.rolls.typed_orders import read_stored_pool


@once_per_ruleset
def shared_traits(rules: Ruleset) -> tuple[str, ...]:
    """What a power may name though a sheet lacks it."""
    catalogue = rules.book.catalogue
    of_kinds = [trait for kind in rules.book.kinds.values() for trait in kind.traits]
    of_powers = [power.trait for power in catalogue.powers.values() if power.trait]
    of_pools = [pool.trait or key for key, pool in catalogue.pools.items()]
    return tuple(
        dict.fromkeys((*rules.trait_keys, *of_kinds, *of_powers, *of_pools, *catalogue.merits, "size"))
    )


def read_power_pool(rules: Ruleset, power: Power, sheet: Sheet) -> Typed:
    """A catalogue's power reads the same for whoever has it."""
    if rules.book.catalogue.powers.get(power.id) is power:
        sheet = replace(sheet, traits=dict.fromkeys(shared_traits(rules), 0))
    return read_stored_pool(rules, power.pool, sheet)


def opposing_traits(play: Play, written: str, target: Actor) -> tuple[str, ...]:
    """A trait that the target lacks counts as 0. An error would tell what is on its sheet."""
    traits = []
    for word in written.split("+"):
        try:
            traits.append(
                find_trait(word.strip(), (*shared_traits(play.rules), "defense", *target.sheet.traits))
            )
        except Invalid:
            traits.append(fold(word.strip()))
    return tuple(traits)
