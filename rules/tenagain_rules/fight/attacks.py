"""The course of an attack in every ruleset: who may make it, what a spread pays, and dodging.

An attack is declared, and then carried out. Between the two it may wait for the defender's answer.
"""

from msgspec.structs import replace

from tenagain_rules.errors import Invalid, Refused
from tenagain_rules.fight import grapples, hulls, weapons
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Damage
from tenagain_rules.model.events import TallySet
from tenagain_rules.model.orders import AttackOrder, AttackOutcome, AttackPlan, Blow, Grab
from tenagain_rules.model.ruleset import Play
from tenagain_rules.upkeep import afflictions, helpless

# The values of tallies.SPREAD_DEBT.
_OWED = 1
_PAID_AHEAD = 2


def roller_of(play: Play, wielder: str) -> str:
    """A vehicle's weapons are rolled by its driver."""
    ride = play.ride(wielder)
    return ride.driver if ride and ride.driver else wielder


def declare(play: Play, order: AttackOrder, *, by_gm: bool) -> None:
    id = order.roller
    if not by_gm:
        check_able(play, order, by_gm=False)
        if play.rules.options.strict_turns:
            check_turn(play, id, goes_on=order.index > 0)
            _check_targets(play, id, order)
    _follow_spread(play, id, order)


def carry_out(play: Play, order: AttackOrder, *, by_gm: bool) -> tuple[AttackPlan, AttackOutcome]:
    """Pays and rolls. The caller lands the strike, or holds it for the GM's word."""
    plan = take_aim(play, order, by_gm=by_gm)
    return plan, let_fly(play, order, plan)


def take_aim(play: Play, order: AttackOrder, *, by_gm: bool) -> AttackPlan:
    """The first half of `carry_out`."""
    check_able(play, order, by_gm=by_gm)
    if order.targets > 1:
        order = replace(order, pays=_takes_the_debt(play, order.roller, order))
    return aim(play, order)


def let_fly(play: Play, order: AttackOrder, plan: AttackPlan) -> AttackOutcome:
    meets_hull = plan.target.id != order.target
    grabs = grapples.is_grab(play, order.wielder, plan.weapon)
    if grabs and meets_hull:
        raise Refused("A vehicle is in the way of that grab. If it is open, turn its cover off.")
    if grabs:
        grapples.check_grab(play, order)
    outcome = play.rules.attack(plan, play.dice)
    play.rules.after_attack(play, plan, outcome)
    if meets_hull:
        outcome = replace(
            outcome, strike=hulls.behind(play, outcome.strike, order.target), hull=outcome.strike
        )
    if not grabs:
        return outcome
    blow = replace(outcome.strike.blow, grab=Grab(order.wielder, plan.weapon.id, outcome.roll.successes))
    return replace(outcome, strike=replace(outcome.strike, blow=blow))


def aim(play: Play, order: AttackOrder) -> AttackPlan:
    """The plan's target is a vehicle, if one takes the hit for whoever is in it."""
    if not play.rides():
        return play.rules.aim(play, order)
    return hulls.with_speed_veiled(play, order, play.rules.aim(play, hulls.as_met(play, order)))


def land(play: Play, target: str, damage: Damage, blow: Blow) -> None:
    """Marks the damage, gives the blow's Conditions, and begins or ends a grapple if the blow does."""
    play.rules.land(play, target, damage, blow)
    for key in blow.inflicts:
        is_known = key in play.rules.book.catalogue.conditions  # A held hit can outlast a house rule.
        if is_known and not play.rules.kind(play.actor(target).sheet).thing:
            afflictions.add(play, target, key)
    grapples.end_if_over(play, target)
    if blow.grab:
        grapples.begin(play, blow.grab, target)


def dodge(play: Play, id: str, *, by_gm: bool) -> None:
    """Gives up the round's action to dodge until the round ends."""
    _check_has_round(play, id)
    helpless.check(play, id, by_gm=by_gm)
    grapples.check_hands_free(play, id, by_gm=by_gm)
    weapons.start_dodging(play, id)


def take_back_dodge(play: Play, id: str) -> None:
    _check_has_round(play, id)
    play.change(id, TallySet(tallies.DODGING, 0))


def check_spread(index: int, count: int) -> None:
    if not 0 <= index < count:
        raise Invalid("A spread's index counts from 0, so it must be below its count.")


def _check_has_round(play: Play, id: str) -> None:
    if not play.in_fight(id):
        name = play.actor(id).name
        raise Refused(f"{name} is in no fight, so there is no round to dodge in. Dodge when attacked.")


def check_able(play: Play, order: AttackOrder, *, by_gm: bool) -> None:
    roller = order.roller
    helpless.check(play, roller, by_gm=by_gm)
    grapples.check_hands_free(play, roller, by_gm=by_gm)
    if order.wielder != roller:
        helpless.check_vehicle(play, order.wielder, by_gm=by_gm)


def check_turn(play: Play, id: str, *, goes_on: bool = False) -> None:
    """Before a player's action. One that `goes_on` is a further part of the last."""
    combat = play.fight_of(id) if play.rules.options.strict_turns else None
    if combat is None:
        return
    extra = play.this_turn(id, tallies.EXTRA_TURN) and play.this_turn(id, tallies.EXTRA_ACTIONS)
    goes_on = goes_on or bool(extra or play.this_turn(id, tallies.ACTIONS_LEFT))
    repeated = play.this_turn(id, tallies.ACTED) and not goes_on
    if combat.current != id or repeated:
        raise Refused("This table keeps strict turns, and it is not your turn to act. Wait for it.")


def _check_targets(play: Play, id: str, order: AttackOrder) -> None:
    """Under strict turns a spread is one action only if it is one burst."""
    if order.targets == 1 or play.rules.splits_actions or not play.in_fight(id):
        return
    is_ranged = weapons.is_ranged(weapons.find(play, order.wielder, order.weapon))
    if not (is_ranged and play.rules.burst_of(order.situation)):
        raise Refused("This table keeps strict turns, so only a burst has several targets. Choose one.")
    if play.this_turn(id, tallies.ATTACKED + order.target):
        raise Refused("This table keeps strict turns, so a burst takes each target once. Choose another.")
    play.count_this_turn(id, tallies.ATTACKED + order.target)


def _follow_spread(play: Play, id: str, order: AttackOrder) -> None:
    """A spread goes from its first target to its last, with one weapon and one burst. It may skip some."""
    if order.targets == 1:
        play.clear(id, tallies.SPREAD_NEXT)
        return
    key = f"{tallies.SPREAD_NEXT}{order.targets}.{play.rules.burst_of(order.situation)}.{order.weapon}"
    if not order.index:
        play.change(id, TallySet(tallies.SPREAD_DEBT, _OWED))
    elif not 0 < play.actor(id).tally(key) <= order.index:
        raise Refused(
            "A spread starts with its first target, and takes each once, with the same weapon and burst. "
            "Start it again from the first."
        )
    play.clear(id, tallies.SPREAD_NEXT)
    if order.index + 1 < order.targets:
        play.change(id, TallySet(key, order.index + 1))


def _takes_the_debt(play: Play, id: str, order: AttackOrder) -> bool:
    """Whichever attack of a spread is rolled first pays for all, as the first may wait and be called off."""
    debt = play.actor(id).tally(tallies.SPREAD_DEBT)
    if order.index:
        if debt == _OWED:
            play.change(id, TallySet(tallies.SPREAD_DEBT, _PAID_AHEAD))
        return debt == _OWED
    play.clear(id, tallies.SPREAD_DEBT)
    return debt != _PAID_AHEAD
