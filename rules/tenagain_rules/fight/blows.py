"""What merits, powers and Conditions do to a blow, on the side that deals it and the side that takes it."""

from msgspec.structs import replace

from tenagain_rules.fight.weapons import is_ranged
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.effects import Verb
from tenagain_rules.model.interpreter import WITH
from tenagain_rules.model.orders import AttackOrder, Blow
from tenagain_rules.model.plans import Part
from tenagain_rules.model.ruleset import Play, Ruleset
from tenagain_rules.model.sheet import Weapon
from tenagain_rules.model.spelling import fold


def attack_tags(weapon: Weapon) -> tuple[str, ...]:
    names = [WITH + name for name in (weapon.id, weapon.name, weapon.model, weapon.skill) if name]
    return ("attack", "combat", "ranged" if is_ranged(weapon) else "melee", *names)


def as_wielded(play: Play, order: AttackOrder, weapon: Weapon) -> tuple[Weapon, list[Part]]:
    """The weapon with any piercing that the attacker adds, and by name what is added to its damage."""
    rules, attacker = play.rules, play.actor(order.roller)
    if not rules.effects.sources(attacker):
        return weapon, []
    tags = {*map(fold, (*attack_tags(weapon), *order.roll.tags)), weapon.skill, weapon.harm}
    if rules.kind(play.actor(order.target).sheet).thing:
        tags.add("against_thing")
    piercing = rules.effects.parts(attacker, "piercing", tags, order.target)
    bonuses = rules.effects.parts(attacker, "damage", tags, order.target)
    weapon = replace(weapon, piercing=max(0, weapon.piercing + sum(part.dice for part in piercing)))
    return weapon, [*bonuses, *[Part(part.label, 0) for part in piercing]]


def protections(rules: Ruleset, target: Actor, verb: Verb, blow: Blow) -> list[Part]:
    if not rules.effects.sources(target):
        return []
    tags = [blow.harm, target.sheet.kind, *["firearm"] * blow.firearm, *["mundane"] * blow.mundane]
    return [part for part in rules.effects.parts(target, verb, tags) if part.dice > 0]


def protection(rules: Ruleset, target: Actor, verb: Verb, blow: Blow) -> int:
    return sum([part.dice for part in protections(rules, target, verb, blow)])
