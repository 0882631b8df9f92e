"""From a command's pool to an order for the rules, and from a roll to its result."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tenagain_bridge.protocol.commands.base import Modifiers
from tenagain_bridge.protocol.commands.rolls import Against, Pooled, Side
from tenagain_bridge.protocol.errors import Forbidden
from tenagain_bridge.protocol.results import PartView, RollView
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.records import Offer
from tenagain_rules.errors import Invalid, Problem, Refused, quoted
from tenagain_rules.limits import POOL_TEXT_MAX
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.orders import Resistance, RollOrder
from tenagain_rules.model.plans import Part, Roll
from tenagain_rules.model.ride import Ride
from tenagain_rules.rolls import helping
from tenagain_rules.rolls.notation import Typed, find_trait, spell
from tenagain_rules.rolls.typed_orders import no_target, read_pool
from tenagain_rules.upkeep import helpless, willpower


def parts_of(modifiers: Modifiers) -> tuple[Part, ...]:
    return tuple([Part(modifier.label or "Modifier", modifier.dice) for modifier in modifiers])


def read(draft: Draft, text: str, actor: Actor | None) -> Typed:
    """A sheet that the sender does not own lends no words, or an error would tell what is on it."""
    saved = draft.state.saved_rolls.get(draft.viewer.user)
    sheet = actor.sheet if actor and draft.viewer.controls(actor.sheet) else None
    return read_pool(draft.rules, text, sheet, saved.rolls if saved else None)


def spelled(typed: Typed) -> str:
    """For a pool that is kept for later. Past the limit, its record could not be read back."""
    text = spell(typed)
    if len(text) > POOL_TEXT_MAX:
        raise Invalid(f"Spelled out, that pool is over {POOL_TEXT_MAX} characters. Shorten it, or its note.")
    return text


def order_of(draft: Draft, pooled: Pooled | Side, typed: Typed, *, tags: tuple[str, ...] = ()) -> RollOrder:
    """The caller has checked that the sender may roll for the actor."""
    draft.roll_as(typed.visibility)
    if typed.die is not None:
        raise Invalid("That is a plain die or a sum, and this needs a pool. Give traits or a number of dice.")
    modifiers = parts_of(pooled.modifiers) if pooled.modifiers else ()
    if pooled.vehicle is not None:
        modifiers += driving(draft, pooled.vehicle, pooled.actor)
    for helper in pooled.helpers:
        check_helper(draft, helper, pooled.actor)
    against, helpers_max = (
        (pooled.against, pooled.helpers_max) if isinstance(pooled, Pooled) else (None, None)
    )
    if typed.target_trait and not against:
        raise no_target(typed.target_trait)
    order = RollOrder(
        terms=typed.terms,
        actor=pooled.actor,
        modifiers=modifiers,
        specialty=pooled.specialty or typed.specialty,
        again=typed.again if pooled.again is None else pooled.again,
        rote=pooled.rote or typed.rote,
        chance=typed.chance,
        willpower=pooled.willpower or typed.willpower,
        difficulty=pooled.difficulty or typed.difficulty,
        against=resistance(draft, against, typed.target_trait) if against else None,
        resistance=typed.resistance,
        tags=pooled.tags + tags,
        resolve=pooled.resolve,
        no_wounds=typed.no_wounds,
        trained=typed.trained,
    )
    return replace(order, helpers=pooled.helpers, helpers_max=helpers_max)


@contextmanager
def as_arranged(draft: Draft) -> Iterator[None]:
    """For a roll that another may have set up. Why it fails can be their secret, so only GMs are told."""
    is_gm = draft.viewer.is_gm
    try:
        with draft.on_authority():
            yield
    except Problem:
        if is_gm:
            raise
        raise Refused("That cannot be rolled as it was set up. The GM can try it, and see why.") from None


def traits_known(draft: Draft, actor: Actor) -> tuple[str, ...]:
    """Those that the sender may name for this actor."""
    if not draft.viewer.controls(actor.sheet):
        return draft.rules.trait_keys
    return (*draft.rules.trait_keys, *draft.rules.kind(actor.sheet).traits, *actor.sheet.traits)


def resistance(draft: Draft, against: Against, subtracted: str | None) -> Resistance:
    """`subtracted` is the trait that the pool names as the target's. Named both ways, it counts once."""
    actor = draft.own(against.actor) if against.willpower else draft.find(against.actor)
    known = (*traits_known(draft, actor), *["defense"] * (subtracted == "defense"))
    traits = {find_trait(name, known) for name in (against.trait, subtracted) if name}
    if not traits:
        raise Invalid('Name the trait that resists, or subtract it in the pool, as in "- composure".')
    if len(traits) > 1:
        raise Invalid(f"Both {' and '.join(map(quoted, sorted(traits)))} resist this roll. Keep one.")
    return Resistance(actor.id, traits.pop(), against.willpower)


def driving(draft: Draft, vehicle_id: str, driver: str | None) -> tuple[Part, ...]:
    vehicle = draft.find(vehicle_id)
    ride = draft.get(Ride, vehicle_id) or Ride(vehicle_id)
    if driver is None or ride.driver != driver:
        draft.own(vehicle_id)
    return draft.rules.driving(vehicle, ride)


def check_helper(draft: Draft, id: str, lead: str | None) -> None:
    helper = draft.find(id)
    offer = draft.get(Offer, id)
    if not draft.viewer.controls(helper.sheet) and not (offer and offer.to == lead):
        name = draft.viewer.name_of(helper.sheet)
        raise Forbidden(f"{name} has not offered to help. Ask their player, or the GM, to offer it.")
    if helper.is_helpless and not draft.viewer.controls(helper.sheet):
        raise Refused(f"{draft.viewer.name_of(helper.sheet)} is in no state to help. Roll without them.")
    helpless.check(draft, id, by_gm=draft.viewer.is_gm)
    helping.check_not_busy(draft, id, draft.viewer.name_of(helper.sheet))


def roll_view(
    draft: Draft, roll: Roll, order: RollOrder | None = None, note: str = "", label: str = ""
) -> RollView:
    """With its `order`, it is a roll of the actor's own choosing, on which a bargain can be struck."""
    plan, thresholds = roll.plan, draft.rules.thresholds(roll.plan)
    if plan.actor is not None:
        draft.involve(plan.actor)
    failed = order is not None and roll.outcome == "failure"
    view = RollView(
        actor=plan.actor,
        pool=roll.pool,
        parts=tuple([PartView(part.label, part.dice, part.actor) for part in plan.parts]),
        chance=roll.chance,
        faces=roll.faces,
        marks=roll.marks,
        draw=roll.draw,
        successes=roll.successes,
        outcome=roll.outcome,
        label=label or plan.label,
        note=note,
        again=thresholds.again,
        difficulty=thresholds.difficulty,
        needed=thresholds.needed,
        bargain=failed and plan.actor is not None and willpower.can_bargain(draft, plan.actor),
    )
    if order and (order.willpower or order.against):
        view = replace(view, willpower=order.willpower, against=order.other if order.against else None)
    if plan.rote or plan.resisted or roll.opposed or roll.helpers:
        view = replace(
            view,
            rote=plan.rote,
            resisted=plan.resisted or None,
            opposed=roll_view(draft, roll.opposed) if roll.opposed else None,
            helpers=tuple([roll_view(draft, helper) for helper in roll.helpers]),
        )
    return view


def rolled(draft: Draft, order: RollOrder, note: str = "", label: str = "") -> RollView:
    roll = draft.rules.roll(draft.rules.plan(draft, order), draft.dice)
    return roll_view(draft, roll, order, note, label)


def without_secrets(draft: Draft, order: RollOrder) -> RollOrder:
    """For odds: leaves out the figures of actors that the sender does not own."""
    if draft.viewer.is_gm:
        return order

    def owned(id: str) -> bool:
        return draft.viewer.controls(draft.actor(id).sheet)

    against = order.against if order.against and owned(order.against.actor) else None
    rolls_own_dice = draft.rules.helpers_roll
    return replace(
        order, against=against, helpers=tuple(id for id in order.helpers if owned(id) or not rolls_own_dice)
    )
