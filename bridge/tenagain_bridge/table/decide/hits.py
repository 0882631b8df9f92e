"""Damage: landing it, holding it for the GM's word, and healing it. That word is in corrections.py."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenagain_bridge.protocol.commands import harm as commands
from tenagain_bridge.protocol.commands.vampires import Expose
from tenagain_bridge.protocol.results import DamageResult, HitState, RollView, Share, ThrowView
from tenagain_bridge.table.decide import pools, suggestions
from tenagain_bridge.table.decide.registry import handles
from tenagain_bridge.table.decide.shares import check_hit_room
from tenagain_bridge.table.draft import Draft, throw_view
from tenagain_bridge.table.entry import ActorResult
from tenagain_bridge.table.records import Hit, Landing
from tenagain_rules.fight import attacks
from tenagain_rules.model.orders import RollOrder, Strike
from tenagain_rules.model.plans import Part
from tenagain_rules.rolls.typed_orders import read_summed_dice
from tenagain_rules.upkeep import adjusting, helpless, vampires


def deliver(
    draft: Draft, strikes: Sequence[Strike], attacker: str, weapon: str, *, hit: bool, first_share: int = 0
) -> HitState:
    """Lands the strikes or holds them, as the table's `damage` option says."""
    landings = _landings_of(strikes)
    mode = draft.state.settings.options.damage
    check_hit_room(draft)
    draft.landings = dict(enumerate(landings, first_share))
    if not hit:
        return "missed"
    on_players = mode == "confirm_players" and any(draft.actor(each.target).sheet.owners for each in landings)
    if mode == "confirm" or on_players:
        waiting = Hit(
            seq=draft.seq,
            card=draft.about or draft.seq,
            actor=attacker,
            weapon=weapon,
            landings=landings,
            visibility=draft.visibility,
            roller=draft.roller or draft.viewer.user,
        )
        draft.put(str(draft.seq), waiting)
        return "waiting"
    land_shares(draft, draft.landings)
    return "applied"


def deliver_riposte(draft: Draft, riposte: Strike, parried: Sequence[Strike], defender: str) -> HitState:
    """It is the card's last landing. The parried strikes are kept before it, for an overrule."""
    state = deliver(draft, [riposte], defender, "Parry", hit=True, first_share=len(parried))
    draft.landings = dict(enumerate(_landings_of(parried))) | draft.landings
    return state


def _landings_of(strikes: Sequence[Strike]) -> tuple[Landing, ...]:
    return tuple([Landing(strike.target, strike.damage, strike.blow) for strike in strikes])


def land(draft: Draft, strikes: Sequence[Strike]) -> None:
    """In the order of the result's `shares`, by which a GM can later edit or move each."""
    land_shares(draft, dict(enumerate(_landings_of(strikes))))


def land_shares(draft: Draft, landings: dict[int, Landing]) -> None:
    draft.landings = landings
    for share, landing in landings.items():
        draft.share = share  # `as_landing`, without the cost of a context manager on every hit.
        attacks.land(draft, landing.target, landing.damage, landing.blow)
    draft.share = None


def shares_of(draft: Draft, strikes: Sequence[Strike]) -> tuple[Share, ...]:
    for strike in strikes:
        draft.involve(strike.target)
    return tuple([Share(strike.target, strike.damage) for strike in strikes])


def amount_of(draft: Draft, amount: int | str) -> tuple[int, ThrowView | None]:
    """A number, or dice to add up."""
    if isinstance(amount, int):
        return amount, None
    thrown = read_summed_dice(amount).throw(draft.dice)
    return max(0, thrown.total), throw_view(thrown)


def soak_views(draft: Draft, strike: Strike) -> tuple[RollView, ...]:
    return tuple([pools.roll_view(draft, soak) for soak in strike.soaks])


def _landed(draft: Draft, strike: Strike, roll: RollView | None = None) -> DamageResult:
    land(draft, [strike])
    return replace(damage_result(draft, strike), roll=roll)


def damage_result(draft: Draft, strike: Strike) -> DamageResult:
    return DamageResult(
        target=strike.target,
        damage=strike.damage,
        applied=True,
        state="applied",
        raw=strike.raw,
        soaks=soak_views(draft, strike),
    )


@handles(commands.Damage)
def damage(draft: Draft, command: commands.Damage) -> DamageResult:
    target = draft.find(command.target)
    draft.reason = command.reason
    amount, throw = amount_of(draft, command.amount)
    blow = draft.rules.plain_blow(target, amount, command.harm, command.scale)
    return replace(_landed(draft, draft.rules.strike(blow, target, draft.dice)), throw=throw)


@handles(commands.Fall)
def fall(draft: Draft, command: commands.Fall) -> DamageResult:
    id = draft.find(command.actor).id
    blow, roll = draft.rules.fall(draft, id, command.yards)
    view = pools.roll_view(draft, roll, label="Breaking the fall") if roll else None
    return _landed(draft, draft.rules.strike(blow, draft.actor(id), draft.dice), view)


@handles(Expose)
def expose(draft: Draft, command: Expose) -> DamageResult:
    id, cause = draft.find(command.target).id, command.to.capitalize()
    strike = vampires.expose(
        draft,
        id,
        command.to,
        command.level,
        turns=command.turns,
        minutes=command.minutes,
        covered=command.covered,
    )
    result = _landed(draft, strike)
    draft.reason = cause
    suggestions.suggest_frenzy(draft, id, Part(cause, 0))
    return result


@handles(commands.Heal)
def heal(draft: Draft, command: commands.Heal) -> ActorResult:
    adjusting.heal(draft, draft.find(command.target).id, command.amount, command.harm)
    draft.reason = command.reason
    return draft.the_actor(command.target)


@handles(commands.FirstAid)
def first_aid(draft: Draft, command: commands.FirstAid) -> RollView:
    order = RollOrder(actor=draft.own(command.actor).id, willpower=command.willpower)
    helpless.check(draft, command.actor, by_gm=draft.viewer.is_gm)
    roll = draft.rules.first_aid(draft, order, draft.find(command.target).id)
    return pools.roll_view(draft, roll, order, label="First aid")
