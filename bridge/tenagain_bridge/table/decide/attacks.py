"""Attacks, dodges and reloading."""

from msgspec.structs import replace

from tenagain_bridge.protocol.commands.harm import Aimed, Attack, Defender, Dodge, Reload
from tenagain_bridge.protocol.errors import Forbidden
from tenagain_bridge.protocol.results import AttackResult, DoneResult, PartView, PromptResult
from tenagain_bridge.protocol.state import PromptChoice
from tenagain_bridge.table.decide import hits, pools, prompts, vehicles
from tenagain_bridge.table.decide.registry import handles, handles_in_phases
from tenagain_bridge.table.draft import Draft, throw_view
from tenagain_bridge.table.entry import ActorResult
from tenagain_bridge.table.phases import Phased
from tenagain_bridge.table.records import Prompt
from tenagain_rules.errors import Invalid
from tenagain_rules.fight import attacks, weapons
from tenagain_rules.model.orders import AttackOrder, RollOrder
from tenagain_rules.upkeep import helpless

_NO_CHOICE = Defender()


def own_wielder(draft: Draft, id: str) -> None:
    roller = attacks.roller_of(draft, id)
    if roller == id:
        draft.own(id)
    else:
        draft.find(id)
        vehicles.own_driver(draft, id, roller)


def check_sender(draft: Draft, command: Aimed) -> None:
    own_wielder(draft, command.actor)
    draft.find(command.target)
    if command.defender is not None and not draft.viewer.is_gm:
        raise Forbidden("Only the GM may answer for the defender. Attack without it.")
    if command.spread:
        attacks.check_spread(command.spread.index, command.spread.count)


def order_of(draft: Draft, command: Aimed) -> AttackOrder:
    defender, spread = command.defender or _NO_CHOICE, command.spread
    if defender.dodge + defender.block + defender.parry > 1:
        raise Invalid("One attack meets one defense. Choose a dodge, a block or a parry.")
    if (defender.block or defender.parry) and not draft.rules.has_guards:
        raise Invalid(f"{draft.rules.book.title} has no block or parry. Dodge instead.")
    roll = RollOrder(
        actor=attacks.roller_of(draft, command.actor),
        modifiers=pools.parts_of(command.modifiers) if command.modifiers else (),
        specialty=command.specialty,
        again=command.again,
        rote=command.rote,
        willpower=command.willpower,
        tags=command.tags,
    )
    return AttackOrder(
        roll=roll,
        wielder=command.actor,
        weapon=command.weapon,
        target=command.target,
        distance=command.distance,
        situation=command.situation,
        targets=spread.count if spread else 1,
        index=spread.index if spread else 0,
        pays=not spread or not spread.index,
        dodge=defender.dodge,
        guard="block" if defender.block else "parry" if defender.parry else None,
        defender_willpower=defender.willpower,
    )


@handles_in_phases(Attack)
def attack(draft: Draft, command: Attack) -> Phased[AttackResult | PromptResult]:
    check_sender(draft, command)
    order, by_gm = order_of(draft, command), draft.viewer.is_gm
    attacks.declare(draft, order, by_gm=by_gm)
    yield
    if command.defender is None and prompts.can_ask(draft, draft.actor(command.target)):
        trial = draft.trial()
        plan = attacks.aim(trial, order)
        yield
        trial.rules.roll(plan.roll, trial.dice)
        yield
        choices: list[PromptChoice] = ["dodge"] if plan.can_dodge else []
        choices += plan.guards
        if plan.must_abort:
            choices.append("abort")
        if plan.can_spend:
            choices.append("willpower")
        if choices:
            return prompts.open_prompt(draft, _prompt(draft, command, plan.weapon.name, tuple(choices)))
    return (yield from carry_out(draft, command, order, by_gm=by_gm))


def _prompt(draft: Draft, command: Attack, weapon: str, choices: tuple[PromptChoice, ...]) -> Prompt:
    return prompts.prompt_for(
        draft,
        command,
        "defend",
        command.target,
        other=command.actor,
        label=weapon,
        choices=choices,
        seconds=draft.state.settings.options.prompt_seconds,
    )


def carry_out(draft: Draft, command: Attack, order: AttackOrder, *, by_gm: bool) -> Phased[AttackResult]:
    """`by_gm` is of whoever declared it."""
    plan = attacks.take_aim(draft, order, by_gm=by_gm)
    yield
    outcome = attacks.let_fly(draft, order, plan)
    yield
    strike, strikes, hit = outcome.strike, outcome.strikes, outcome.roll.succeeded
    if outcome.riposte:
        state = hits.deliver_riposte(draft, outcome.riposte, strikes, command.target)
    else:
        state = hits.deliver(draft, strikes, command.actor, plan.weapon.name, hit=hit)
    yield
    only_grabs = strike.blow.grab is not None and not strike.raw.total
    result = AttackResult(
        actor=command.actor,
        target=command.target,
        weapon=plan.weapon.name,
        roll=pools.roll_view(draft, outcome.roll, order.roll),
        hit=hit,
        damage=None if only_grabs else strike.damage,
        applied=state == "applied",
        state=state,
        distance=command.distance,
        band=plan.band,
        raw=None if only_grabs else strike.raw,
    )
    if len(strikes) > 1:
        result = replace(result, shares=hits.shares_of(draft, strikes))
    if not (plan.effects or outcome.throws or strike.soaks or outcome.rolls or outcome.riposte):
        return result
    return replace(
        result,
        effects=tuple([PartView(part.label, part.dice, part.actor) for part in plan.effects]),
        throws=tuple([throw_view(throw) for throw in outcome.throws]),
        soaks=hits.soak_views(draft, outcome.riposte or strike),
        rolls=tuple([pools.roll_view(draft, roll) for roll in outcome.rolls]),
        riposte=outcome.riposte.damage if outcome.riposte else None,
        riposte_target=outcome.riposte.target if outcome.riposte else None,
    )


@handles(Reload)
def reload(draft: Draft, command: Reload) -> ActorResult:
    own_wielder(draft, command.actor)
    helpless.check(draft, attacks.roller_of(draft, command.actor), by_gm=draft.viewer.is_gm)
    weapons.reload(draft, command.actor, command.weapon)
    return draft.the_actor(command.actor)


@handles(Dodge)
def dodge(draft: Draft, command: Dodge) -> DoneResult:
    actor = draft.own(command.actor)
    if command.on:
        attacks.dodge(draft, actor.id, by_gm=draft.viewer.is_gm)
    elif draft.viewer.is_gm:
        attacks.take_back_dodge(draft, actor.id)
    else:
        raise Forbidden("A dodge lasts the round. Only the GM may take it back.")
    return DoneResult(actors=(actor.id,))
