"""A target's Defense against one attack (S13, N3, N10, R4, R5)."""

from msgspec import Struct

from tenagain_rules.families.storytelling.base import Storytelling
from tenagain_rules.families.storytelling.pools import empty_penalty
from tenagain_rules.fight import weapons
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.actor_rules import armed
from tenagain_rules.model.orders import AttackOrder
from tenagain_rules.model.plans import Part, Plan
from tenagain_rules.model.ruleset import Play, Ruleset
from tenagain_rules.model.sheet import Weapon
from tenagain_rules.rolls.influences import at_least
from tenagain_rules.upkeep import willpower

ARMS_LENGTH_YARDS = 2


class Guard(Struct, frozen=True):
    dice: int = 0  # Come off the attack's pool.
    dodge: Plan | None = None
    can_dodge: bool = False
    can_spend: bool = False


_NO_GUARD = Guard()


def defend(rules: Storytelling, play: Play, order: AttackOrder, weapon: Weapon, *, unaware: bool) -> Guard:
    """Also pays for the defender's choices, and wears its Defense."""
    id, options = order.target, rules.options
    target = play.actor(id)
    if rules.kind(target.sheet).thing:
        return _NO_GUARD
    if order.dodge:
        weapons.start_dodging(play, id)
    gun = weapon.skill == "firearms"
    out_of_reach = gun and (order.distance is None or order.distance > ARMS_LENGTH_YARDS)
    if unaware or out_of_reach or is_defenseless(play, target):
        return _NO_GUARD

    dodging = bool(play.this_turn(id, tallies.DODGING))
    can_spend = willpower.obstacle(play, id) is None
    if order.defender_willpower:
        willpower.spend(play, id)
    base = (
        weapon.size + 1
        if gun and options.close_gun_defense == "gun_size"
        else _defense(rules, target, weapon)
    )
    base -= empty_penalty(rules, play, target)
    worn = play.this_turn(id, tallies.DEFENSE_USED) if options.defense_wears else 0
    play.count_this_turn(id, tallies.DEFENSE_USED)

    if dodging and options.dodge == "roll":
        parts = [Part("Dodge", 2 * max(0, base - worn))]
        if order.defender_willpower:
            parts.append(Part("Willpower", options.willpower_dice))
        dodge = Plan(parts=tuple(parts), actor=id, exceptional_at=options.exceptional_at)
        return Guard(dodge=dodge, can_spend=can_spend)
    bonus = options.willpower_resistance if order.defender_willpower else 0
    again = at_least(rules, target, "defense", Part("Dodge", base), {"dodge", *armed(target.sheet)}).dice
    dice = max(0, base + (again if dodging else 0) - worn) + bonus
    can_dodge = not dodging and not play.this_turn(id, tallies.ACTED) and base > 0
    return Guard(dice, None, can_dodge, can_spend)


def is_defenseless(play: Play, target: Actor) -> bool:
    if target.is_helpless or play.this_turn(target.id, tallies.NO_DEFENSE):
        return True
    return _leaves_no_defense(play.rules, target)


def _leaves_no_defense(rules: Ruleset, actor: Actor) -> bool:
    had = actor.afflictions
    return bool(had) and any(rules.condition(key).defense_left == "none" for key in had)


def _defense(rules: Storytelling, target: Actor, weapon: Weapon) -> int:
    short = not weapons.is_ranged(weapon) and (weapon.skill == "brawl" or weapon.size <= 1)
    outreaches = short and any(held.reach and held.wielded for held in target.sheet.weapons)
    return _hindered(rules, target, bonus=int(outreaches))


def defense_now(rules: Storytelling, actor: Actor) -> int:
    return 0 if _leaves_no_defense(rules, actor) else max(0, _hindered(rules, actor))


def _hindered(rules: Storytelling, target: Actor, bonus: int = 0) -> int:
    """Defense after armor and conditions."""
    armor = target.sheet.armor
    defense = target.figures.derived.defense + (armor.defense if armor else 0) + bonus
    halved = False
    for key, affliction in target.afflictions.items():
        condition = rules.condition(key)
        defense += condition.defense * (affliction.level if condition.defense_per_level else 1)
        halved |= condition.defense_left == "half"
    return defense // 2 if halved else defense
