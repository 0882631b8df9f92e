"""Building a pool (S1, N2, N4, N5, N9, R2, R3)."""

from msgspec.structs import replace

from tenagain_rules.errors import Invalid, Refused
from tenagain_rules.families.storytelling.base import Storytelling
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.orders import Resistance, RollOrder
from tenagain_rules.model.plans import Part, Plan
from tenagain_rules.model.ruleset import Play
from tenagain_rules.rolls import helping, pool_parts
from tenagain_rules.rolls.influences import Influences, at_least, influences_on, tags_of, traits_of
from tenagain_rules.rolls.repeats import unless_repeated
from tenagain_rules.upkeep import willpower

_COMBAT_SKILLS = ("brawl", "firearms", "weaponry")
_INSPIRED_EXCEPTIONAL_AT = 3
_BOOSTS_OF_A_ROLL = tuple(tallies.BOOST + name for name in ("strength", "dexterity", "stamina"))


def plan(rules: Storytelling, play: Play, order: RollOrder) -> Plan:
    if order.actor is None or order.against or order.toward or order.helpers:
        return _plan(rules, play, order)
    return _plan_alone(rules, play, play.actor(order.actor), None, order)


@unless_repeated
def _plan_alone(
    rules: Storytelling, play: Play, roller: Actor, other: Actor | None, order: RollOrder
) -> Plan:
    return _plan(rules, play, order)


def _plan(rules: Storytelling, play: Play, order: RollOrder) -> Plan:
    if order.difficulty is not None:
        raise Invalid(f"{rules.book.title} has no difficulty: a die succeeds on 8. Use modifiers or 9again.")
    options = rules.options
    if (other := order.other) is not None:
        order = replace(order, tags=(*order.tags, f"against_{play.actor(other).sheet.kind}"))
    actor = None if order.actor is None else play.actor(order.actor)
    parts = pool_parts.term_parts(rules, actor, order)
    influences = Influences([]) if actor is None else influences_on(rules, actor, order)
    again = influences.again if order.again is None else order.again
    for _, name in pool_parts.find_specialties(actor, order):
        parts.append(Part(f"Specialty: {name}" if name else "Specialty", 1))
    parts += order.modifiers
    if order.willpower:
        bought = Part("Willpower", options.willpower_dice)
        if actor is not None:
            bought = at_least(rules, actor, "willpower_bonus", bought, tags_of(rules, actor, order))
        parts.append(bought)
        pool_parts.pay_willpower(play, order)
    if actor is not None:
        parts += influences.parts
        parts += _own_parts(rules, play, actor, order, wounds=not influences.no_wounds)
    helpers: tuple[Plan, ...] = ()
    if order.helpers:
        helpers = _help(rules, play, order, parts)
    resisted = _resist(rules, play, order, order.against, parts) if order.against else 0
    if options.resistance_takes == "successes":
        resisted += order.resistance
    elif order.resistance:
        parts.append(Part("Resistance", -order.resistance))
    benefit = pool_parts.spend_condition(play, order)
    exceptional_at = _INSPIRED_EXCEPTIONAL_AT if benefit == "inspired" else options.exceptional_at
    return Plan(
        parts=pool_parts.finished(play, order, parts),
        actor=order.actor,
        again=10 if again is None else again,
        rote=order.rote or influences.rote,
        forced_chance=order.chance or influences.chance,
        fails_dramatically=influences.dramatic,
        resisted=resisted,
        helpers=helpers,
        exceptional_at=max(1, min(exceptional_at, influences.exceptional_at or exceptional_at)),
        steadfast=benefit == "steadfast",
        informed=benefit == "informed",
    )


def _own_parts(
    rules: Storytelling, play: Play, actor: Actor, order: RollOrder, *, wounds: bool
) -> list[Part]:
    """`actor` is as it was before it paid for this roll."""
    parts = []
    for trait in traits_of(order):
        known = rules.book.traits.get(trait)
        if known and known.category == "skill" and not order.trained and not rules.rating(actor, trait):
            parts.append(Part("Untrained", -3 if known.group == "mental" else -1))
        elif boost := actor.tallies.get(tallies.BOOST + trait):
            parts.append(Part("Physical Intensity", boost))
    if rules.options.vampires and not play.in_fight(actor.id):
        play.clear(actor.id, *_BOOSTS_OF_A_ROLL)
    if wounds and actor.figures.health.penalty:
        parts.append(Part("Wounds", actor.figures.health.penalty))
    if penalty := empty_penalty(rules, play, actor):
        parts.append(Part("No Willpower", -penalty))
    return parts


def empty_penalty(rules: Storytelling, play: Play, before_paying: Actor) -> int:
    """N5. The roll that spends the last point is spared, unless the table says otherwise."""
    actor = play.actor(before_paying.id) if rules.options.last_point_penalised else before_paying
    if actor.tally(tallies.WILLPOWER) or rules.kind(actor.sheet).thing:
        return 0
    return rules.options.empty_willpower_penalty


def _resist(rules: Storytelling, play: Play, order: RollOrder, against: Resistance, parts: list[Part]) -> int:
    """Takes the trait off the pool, or returns how many successes it takes."""
    resister = play.actor(against.actor)
    bonus = pool_parts.resistance_shift(rules, resister, against.traits, order)
    if against.willpower:
        willpower.spend(play, resister.id)
        usual = Part("Willpower", rules.options.willpower_resistance)
        tags = {"resisting", *tags_of(rules, None, order)} - {"contest"}
        bonus += at_least(rules, resister, "willpower_bonus", usual, tags).dice
    sheet = resister.sheet
    is_defense = against.trait == "defense" and "defense" not in sheet.traits
    rating = rules.rating(resister, against.trait)
    if is_defense and resister.is_helpless:
        return 0
    if is_defense:
        rating = resister.figures.derived.defense + (sheet.armor.defense if sheet.armor else 0)
    rating += sum(rules.rating(resister, trait) for trait in against.more_traits)
    figure = max(0, rating + bonus - empty_penalty(rules, play, resister))
    if rules.options.resistance_takes == "successes" and not is_defense:
        return figure
    traits = " + ".join(map(rules.label, against.traits))
    parts.append(Part(f"Resisted by {traits}", -figure, resister.id))
    return 0


def _help(rules: Storytelling, play: Play, order: RollOrder, parts: list[Part]) -> tuple[Plan, ...]:
    """Adds the helpers' dice to the pool, or returns the rolls that they make."""
    helping.enlist(play, order)
    skills = pool_parts.skills_of(rules, order)
    if rules.options.helping == "roll":
        shared = RollOrder(terms=order.terms, tags=order.tags)
        return tuple(plan(rules, play, replace(shared, actor=helper)) for helper in order.helpers)
    if order.actor and play.in_fight(order.actor) and any(skill in _COMBAT_SKILLS for skill in skills):
        raise Refused("No one can help with a combat action. Roll without helpers.")
    for helper in map(play.actor, order.helpers):
        for skill in skills:
            if not rules.rating(helper, skill):
                raise Refused(
                    f"A helper needs a dot in {rules.label(skill)}, and one has none. Leave them out."
                )
    parts.append(Part("Help", len(order.helpers)))
    return ()
