"""Wounds and what follows from them (S9, R6), and how they heal."""

from msgspec.structs import replace

from tenagain_rules.families.storytelling import banes, exposure
from tenagain_rules.families.storytelling.base import Storytelling
from tenagain_rules.model import boxes, tallies
from tenagain_rules.model.actor import Actor, Damage, Health, Status
from tenagain_rules.model.book import Condition
from tenagain_rules.model.events import Counted, Harmed, Healed, TallySet
from tenagain_rules.model.orders import Blow, RollOrder
from tenagain_rules.model.plans import Roll, terms_of
from tenagain_rules.model.ruleset import Play
from tenagain_rules.model.sheet import Harm
from tenagain_rules.upkeep import afflictions, experience

_MINUTES_TO_HEAL: dict[Harm, int] = {"bashing": 15, "lethal": 2 * 24 * 60, "aggravated": 7 * 24 * 60}
_TILT_BY_SPOT = {"arm": "arm_wrack", "hand": "arm_wrack", "leg": "leg_wrack"}
_DAMAGE_TO_STAKE = {"dice": 3, "damage": 5}
_TERMINAL_FALL_YARDS = 30


def fit(rules: Storytelling, actor: Actor) -> tuple[Actor, Health]:
    sheet = actor.sheet
    kind = rules.kind(sheet)
    if kind.thing:
        capacity = sheet.capacity or 1
        actor = replace(actor, lost=min(actor.lost, capacity))
        left = capacity - actor.lost
        return actor, Health(
            capacity, -(actor.lost > sheet.durability), "ok" if left else "destroyed", left=left
        )
    bonus = sheet.bonuses.health if sheet.bonuses else 0
    most = max(1, rules.size(sheet) + rules.dots(sheet, "stamina") + bonus)
    wounds, marked = actor.wounds, actor.wounds.total
    if marked > most:
        wounds, marked = boxes.fitted(wounds, most), most
    free = most - marked
    status: Status = "ok"
    if wounds.aggravated == most:
        status = "destroyed" if kind.vampire else "dead"
    elif kind.vampire:
        status = "torpor" if (not free and not wounds.bashing) or "staked" in actor.afflictions else "ok"
    elif not free:
        status = "faint" if wounds.bashing else "dying"
    penalty = min(0, free - 3) if marked else 0
    health = Health(most, penalty, status, wounds.bashing, wounds.lethal, wounds.aggravated)
    return actor if wounds is actor.wounds else replace(actor, wounds=wounds), health


def land(rules: Storytelling, play: Play, target: str, damage: Damage, blow: Blow | None = None) -> None:
    if not damage.total:
        return
    before = play.actor(target)
    play.change(target, Harmed(damage))
    if rules.kind(before.sheet).thing:
        return
    if before.afflictions:
        afflictions.end_on_damage(play, target)
    health = play.actor(target).figures.health
    if health.penalty and before.sheet.owners:
        experience.award_beat(play, target, "Wounded in the last three boxes", tallies.WOUND_BEAT)
    if blow and blow.weapon and (blow.spot or rules.options.automatic_tilts == "all"):
        for tilt in _tilts(rules, before, damage, blow):
            afflictions.add(play, target, tilt)
    if health.status == "torpor" and before.figures.health.status != "torpor" and rules.options.vampires:
        humanity = banes.humanity_for(rules, before, "torpor")
        days = rules.book.tables["torpor_days"][humanity] * rules.dots(before.sheet, "blood_potency")
        play.note(target, f"Falls into torpor, for about {max(1, days)} days unless roused.")


def stakes(rules: Storytelling, target: Actor, damage: Damage, blow: Blow) -> bool:
    at_the_heart = blow.spot == "heart" and not blow.firearm and rules.kind(target.sheet).vampire
    return at_the_heart and damage.total >= _DAMAGE_TO_STAKE[rules.options.weapons_add]


def _tilts(rules: Storytelling, target: Actor, damage: Damage, blow: Blow) -> list[str]:
    automatic, stamina = rules.options.automatic_tilts, rules.rating(target, "stamina")
    vampire, wounds = rules.kind(target.sheet).vampire, damage.wounds
    tilts = ["staked"] if stakes(rules, target, damage, blow) else []
    if automatic == "none":
        return tilts
    if blow.spot in _TILT_BY_SPOT and damage.total > stamina:
        tilts.append(_TILT_BY_SPOT[blow.spot])
    if blow.spot == "eye":
        tilts.append("blinded_one_eye")
    if (blow.spot == "head" or automatic == "all") and damage.total >= target.figures.derived.size:
        tilts.append("stunned")
    if automatic == "all" and not vampire and (wounds.bashing > stamina or wounds.total > wounds.bashing):
        tilts.append("beaten_down")
    return tilts


def suffer(rules: Storytelling, play: Play, id: str, condition: Condition, amount: int) -> None:
    actor = play.actor(id)
    if condition.fire and rules.kind(actor.sheet).vampire:
        land(rules, play, id, exposure.fire(rules, actor, amount).damage)
    else:
        land(rules, play, id, boxes.damage_of(condition.harm, amount))


def begin_round(rules: Storytelling, play: Play, id: str) -> None:
    afflictions.do_round_damage(play, id)
    actor = play.actor(id)
    if "sunlight" in actor.afflictions and rules.kind(actor.sheet).vampire:
        land(rules, play, id, exposure.sunlight(rules, play, id, 1, covered=False).damage)
    if play.actor(id).figures.health.status == "faint":
        play.note(id, 'Must roll Stamina to stay awake: "stamina nowound".')


def rest(rules: Storytelling, play: Play, id: str, minutes: int, care: str) -> None:
    """The mildest wounds heal first. Minutes toward the next box are kept."""
    actor = play.actor(id)
    kind, status = rules.kind(actor.sheet), actor.figures.health.status
    if kind.thing or kind.vampire or status == "dead":
        return
    if status == "dying" and care == "none":
        land(rules, play, id, Damage(0, min(minutes, actor.wounds.lethal), 0))
        return
    if actor.wounds.bashing and any(rules.condition(key).no_bashing_healing for key in actor.afflictions):
        return
    for harm, each in _MINUTES_TO_HEAL.items():
        marked, key = getattr(actor.wounds, harm), tallies.RESTED + harm
        minutes += actor.tally(key) if marked else 0
        healed = min(marked, minutes // each)
        minutes -= healed * each
        if healed:
            play.change(id, Healed(boxes.damage_of(harm, healed)))
        carried = minutes if healed < marked else 0
        if carried != actor.tally(key):
            play.change(id, TallySet(key, carried))
        if healed < marked:
            return


def first_aid(rules: Storytelling, play: Play, order: RollOrder, patient: str) -> Roll:
    """One minute's roll. Successes add up, and as many as there is damage heal one bashing."""
    terms = terms_of("dexterity", "medicine")
    roll = rules.roll(rules.plan(play, replace(order, terms=terms)), play.dice)
    wounds = play.actor(patient).wounds
    if wounds.bashing and roll.successes:
        play.change(patient, Counted(tallies.FIRST_AID, roll.successes))
        so_far = play.actor(patient).tally(tallies.FIRST_AID)
        if so_far >= wounds.total:
            play.change(patient, Healed(Damage(bashing=1)))
            play.change(patient, TallySet(tallies.FIRST_AID, 0))
        else:
            play.note(patient, f"First aid has {so_far} of the {wounds.total} successes that it needs.")
    return roll


def fall(rules: Storytelling, play: Play, id: str, yards: float) -> tuple[Blow, Roll | None]:
    if yards >= _TERMINAL_FALL_YARDS:
        return Blow(amounts=(10,)), None
    order = RollOrder(terms=terms_of("dexterity", "athletics"), actor=id)
    roll = rules.roll(rules.plan(play, order), play.dice)
    return Blow(amounts=(max(0, int(yards // 3) - min(3, roll.successes)),), harm="bashing"), roll
