"""An attack, from its pool to the damage that gets through (N10, R5)."""

from msgspec import Struct
from msgspec.structs import replace

from tenagain_rules.errors import Refused
from tenagain_rules.families.storytelling import pools
from tenagain_rules.families.storytelling.base import Storytelling
from tenagain_rules.families.storytelling.defense import Guard, defend, is_defenseless
from tenagain_rules.families.storytelling.options import Situation
from tenagain_rules.families.storytelling.situation import range_band, rounds_fired, situation_parts
from tenagain_rules.fight import blows, grapples, weapons
from tenagain_rules.forms.fields import read_fields
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor, Damage
from tenagain_rules.model.boxes import damage_of
from tenagain_rules.model.dice import Dice
from tenagain_rules.model.orders import AttackOrder, AttackOutcome, AttackPlan, Blow, RollOrder, Strike
from tenagain_rules.model.plans import Part, Plan, Term
from tenagain_rules.model.ruleset import Play
from tenagain_rules.model.sheet import Armor, Weapon
from tenagain_rules.rolls.influences import end_bursts
from tenagain_rules.rolls.repeats import unless_repeated

_ORDINARY = Situation()
_NO_ARMOR = Armor()


class StorytellingAttack(AttackPlan, frozen=True, kw_only=True):
    added: int  # To the successes of a hit: the weapon's rating where it counts so, less any cover.
    stopped: bool  # By cover, or because it only grabs.
    spot: str | None

    def blow(self, successes: int) -> Blow:
        weapon = self.weapon
        return Blow(
            amounts=(max(0, successes + self.added) if successes and not self.stopped else 0,),
            harm=weapon.harm,
            weapon=True,
            firearm=weapon.skill == "firearms",
            mundane=is_mundane(weapon),
            piercing=weapon.piercing,
            spot=self.spot,
        )


def is_mundane(weapon: Weapon) -> bool:
    return weapon.harm != "aggravated" if weapon.mundane is None else weapon.mundane


class _Shot(Struct, frozen=True):
    """What an attack's pool follows from, beside its two actors."""

    roll: RollOrder
    weapon: Weapon
    bonuses: list[Part]  # To its damage.
    grabs: bool
    situation: Situation
    band: Part | None
    targets: int
    cover: int
    guard: Guard
    defenseless: bool


class _Aimed(Struct, frozen=True):
    roll: Plan
    added: int
    stopped: bool
    effects: tuple[Part, ...]


def aim(rules: Storytelling, play: Play, order: AttackOrder) -> StorytellingAttack:
    situation = read_fields(Situation, order.situation, "situation") if order.situation else _ORDINARY
    weapon = weapons.find(play, order.wielder, order.weapon)
    grabs = grapples.is_grab(play, order.wielder, weapon)
    weapon, bonuses = (weapon, []) if grabs else blows.as_wielded(play, order, weapon)
    ranged = weapons.is_ranged(weapon)
    band = range_band(weapon, order.distance, rules.options)
    attacker, target = weapons.take_action(play, order), play.actor(order.target)
    weapons.fire(play, order.wielder, weapon, rounds_fired(weapon, situation, order))
    if not ranged and (situation.all_out or situation.charge):
        _give_up_defense(play, play.actor(attacker), first=order.pays)
    defenseless = situation.surprise or is_defenseless(play, target)
    guard = defend(rules, play, order, weapon, unaware=situation.surprise)
    cover = situation.cover if ranged and "cover" in order.situation else order.hull_cover
    shot = _Shot(
        order.roll, weapon, bonuses, grabs, situation, band, order.targets, cover, guard, defenseless
    )
    aimed = _aimed(rules, play, play.actor(attacker), target, shot)
    end_bursts(play, target, protecting=True)
    return StorytellingAttack(
        roll=aimed.roll,
        weapon=weapon,
        target=target,
        band=band.label if band else None,
        can_dodge=guard.can_dodge,
        can_spend=guard.can_spend,
        effects=aimed.effects,
        added=aimed.added,
        stopped=aimed.stopped,
        spot=situation.called_shot,
    )


@unless_repeated
def _aimed(rules: Storytelling, play: Play, attacker: Actor, target: Actor | None, shot: _Shot) -> _Aimed:
    assert target
    weapon, situation, cover = shot.weapon, shot.situation, shot.cover
    plan = pools.plan(rules, play, _order_of(rules, attacker, target, shot))
    rating, by_damage = int(weapon.damage), rules.options.weapons_add == "damage"
    covered = Part("Cover", -(cover // 2 if situation.transparent_cover else cover), target.id)
    protections = _protections(rules, weapon, target) if rules.effects.sources(target) else []
    return _Aimed(
        roll=replace(plan, opposed=shot.guard.dodge) if shot.guard.dodge else plan,
        added=(rating if by_damage else 0) + sum([part.dice for part in shot.bonuses]) + covered.dice,
        stopped=shot.grabs or (by_damage and cover > rating and not situation.transparent_cover),
        effects=(*shot.bonuses, *([covered] if cover else []), *protections),
    )


def _order_of(rules: Storytelling, attacker: Actor, target: Actor, shot: _Shot) -> RollOrder:
    roll, weapon, situation, options = shot.roll, shot.weapon, shot.situation, rules.options
    parts = [
        Part(weapon.name, weapon.dice + (int(weapon.damage) if options.weapons_add == "dice" else 0)),
        *roll.modifiers,
        *([shot.band] if shot.band else []),
        *([] if situation is _ORDINARY else situation_parts(weapon, situation, shot.targets, options)),
        *_burden(rules, attacker, weapon, situation),
        *_opposition(rules, target, weapon, situation, armored=not shot.grabs),
        Part("Defense", -shot.guard.dice, target.id),
    ]
    attribute = weapon.attribute or ("dexterity" if weapons.is_ranged(weapon) else "strength")
    return replace(
        roll,
        terms=(Term(attribute, 0, 1), Term(weapon.skill, 0, 1)),
        modifiers=tuple([part for part in parts if part.dice]),
        again=weapon.again if roll.again is None and weapon.again != 10 else roll.again,
        tags=(
            *roll.tags,
            *blows.attack_tags(weapon),
            "sight",
            *(["defenseless"] if shot.defenseless else []),
        ),
        toward=target.id,
    )


def _blow_of(weapon: Weapon) -> Blow:
    """Enough of it to tell what protects against it."""
    return Blow(amounts=(), harm=weapon.harm, firearm=weapon.skill == "firearms", mundane=is_mundane(weapon))


def _protections(rules: Storytelling, weapon: Weapon, target: Actor) -> list[Part]:
    """For the card. Where armor comes off the dice, the pool names it."""
    blow = _blow_of(weapon)
    armor = blows.protections(rules, target, "armor", blow) if rules.options.weapons_add == "damage" else []
    softening = blows.protections(rules, target, "downgrade", blow) if blow.harm == "aggravated" else []
    return [
        *[Part(part.label, -part.dice, target.id) for part in armor],
        *[
            Part(part.label, 0, target.id)
            for part in softening + blows.protections(rules, target, "immune", blow)
        ],
    ]


def _give_up_defense(play: Play, attacker: Actor, *, first: bool) -> None:
    if first and play.this_turn(attacker.id, tallies.DEFENSE_USED):
        raise Refused(f"{attacker.name} has used Defense this round, so cannot give it up. Attack as usual.")
    play.count_this_turn(attacker.id, tallies.NO_DEFENSE)


def _burden(rules: Storytelling, attacker: Actor, weapon: Weapon, situation: Situation) -> list[Part]:
    if not weapon.strength and not attacker.sheet.armor:
        return []
    strength, armor = rules.rating(attacker, "strength"), attacker.sheet.armor or _NO_ARMOR
    needed = weapon.strength + (weapon.two_handed and situation.one_handed)
    return [
        Part("Weapon too heavy", -(strength < needed)),
        Part("Armor too heavy", -(strength < armor.strength and weapon.skill in ("brawl", "weaponry"))),
    ]


def _opposition(
    rules: Storytelling, target: Actor, weapon: Weapon, situation: Situation, *, armored: bool
) -> list[Part]:
    parts = []
    gun = weapon.skill == "firearms"
    is_prone = target.afflictions and any(rules.condition(key).prone for key in target.afflictions)
    if situation.target_prone or is_prone:
        whose = None if situation.target_prone else target.id
        parts.append(Part("Target prone", -2 if weapons.is_ranged(weapon) else 2, whose))
    if not armored or rules.options.weapons_add != "dice":
        return parts
    if armor := target.sheet.armor:
        rating = armor.ballistic if gun else armor.general
        parts.append(Part("Armor", -max(0, rating - weapon.piercing), target.id))
    if rules.effects.sources(target):
        natural = blows.protections(rules, target, "armor", _blow_of(weapon))
        parts += [Part(it.label, -it.dice, target.id) for it in natural]
    return parts


def attack(rules: Storytelling, plan: AttackPlan, dice: Dice) -> AttackOutcome:
    assert isinstance(plan, StorytellingAttack)
    roll = rules.roll(plan.roll, dice)
    return AttackOutcome(roll=roll, strike=strike(rules, plan.blow(roll.successes), plan.target))


def strike(rules: Storytelling, blow: Blow, target: Actor) -> Strike:
    raw = damage_of(blow.harm, blow.amounts[0])
    damage = _through_armor(rules, blow, raw, target) if blow.weapon and blow.amounts[0] else raw
    if blow.mundane and not blow.weapon and rules.options.vampires and rules.kind(target.sheet).vampire:
        damage = damage_of("bashing", raw.total)
    return Strike(target=target.id, blow=blow, damage=damage, raw=raw)


def _through_armor(rules: Storytelling, blow: Blow, raw: Damage, target: Actor) -> Damage:
    if blows.protections(rules, target, "immune", blow):
        return Damage(0, 0, 0)
    sheet, bashing, lethal, aggravated = target.sheet, raw.bashing or 0, raw.lethal or 0, raw.aggravated or 0
    armor, kind = sheet.armor or _NO_ARMOR, rules.kind(sheet)
    if blow.blast:
        worn = armor.general if rules.options.weapons_add == "dice" else armor.ballistic // 2
        softened, general = 0, max(0, worn + blows.protection(rules, target, "armor", blow) - blow.piercing)
    elif rules.options.weapons_add == "dice":
        softened = lethal if blow.firearm and armor.bulletproof else 0
        general = 0
    else:
        ballistic = armor.ballistic if blow.firearm else 0
        softened = min(lethal, max(0, ballistic - blow.piercing))
        general = armor.general + blows.protection(rules, target, "armor", blow)
        general = max(0, general - max(0, blow.piercing - ballistic))
    bashing, lethal = bashing + softened, lethal - softened
    if kind.thing and not aggravated:
        general += max(0, sheet.durability - blow.piercing)
    if general:
        aggravated, general = max(0, aggravated - general), max(0, general - aggravated)
        lethal, general = max(0, lethal - general), max(0, general - lethal)
        bashing = max(0, bashing - general)
    if kind.vampire and rules.options.vampires:
        if blow.mundane:
            bashing, lethal, aggravated = bashing + lethal, aggravated, 0
    elif not kind.thing and blow.harm != "bashing" and not bashing + lethal + aggravated:
        bashing = 1
    softened = aggravated and min(aggravated, blows.protection(rules, target, "downgrade", blow))
    return Damage(bashing, lethal + softened, aggravated - softened)
