"""Conditions, Tilts and injuries: gaining them, losing them, and what they do as time passes."""

from msgspec import Struct
from msgspec.structs import replace

from tenagain_rules.errors import Invalid, Refused, quoted, suggestion
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import GONE, Actor, Affliction
from tenagain_rules.model.book import Condition
from tenagain_rules.model.events import Afflicted, Aged, Relieved, Shortened, TallySet
from tenagain_rules.model.ruleset import Play
from tenagain_rules.upkeep import experience

_MINUTES_THAT_END_A_SCENE = 6 * 60


class Length(Struct, frozen=True):
    """With none of these, it lasts until it is lifted."""

    rounds: int | None = None
    minutes: int | None = None
    scene: bool = False


def add(
    play: Play,
    id: str,
    key: str,
    level: int = 1,
    rounds: int | None = None,
    *,
    giver: str | None = None,
    length: Length | None = None,
) -> None:
    """A `length` takes the place of the Condition's own."""
    known = play.rules.book.catalogue.conditions
    if key not in known:
        raise Invalid(f"There is no condition {quoted(key)}.{suggestion(key, known)}")
    condition = known[key]
    if level > condition.level_max == 1:
        raise Invalid(f"{condition.name} has no levels. Leave out the level.")
    if level > condition.level_max:
        raise Invalid(f"{condition.name} goes up to level {condition.level_max}. Use that or less.")
    for other, _, had in conditions_of(play, play.actor(id)):
        if condition.group and had.group == condition.group and other != key:
            play.change(id, Relieved(other))
    length = length or Length(rounds or condition.rounds, condition.minutes, condition.scene)
    put(play, id, key, Affliction(condition.name, condition.kind, level, giver=giver), length)


def put(play: Play, id: str, key: str, affliction: Affliction, length: Length) -> None:
    affliction = replace(affliction, rounds=length.rounds, minutes=length.minutes, scene=length.scene)
    play.change(id, Afflicted(key, affliction))
    if affliction.rounds and (fight := play.fight_of(id)) and fight.current == id:
        play.change(id, TallySet(tallies.LENGTH_COUNTED + key, 1))


def worsen(play: Play, id: str, key: str) -> None:
    had = play.actor(id).afflictions.get(key)
    add(play, id, key, min(play.rules.condition(key).level_max, had.level + 1 if had else 1))


def remove(play: Play, id: str, key: str, *, resolved: bool = False) -> None:
    actor = play.actor(id)
    affliction = actor.afflictions.get(key)
    if affliction is None:
        raise Refused(f"{actor.name} does not have {quoted(key)}.{suggestion(key, actor.afflictions)}")
    play.change(id, Relieved(key))
    if resolved:
        _leave_behind(play, id, key)
    if resolved and affliction.kind == "condition":
        experience.award_beat(play, id, f"Resolved {affliction.label}", tallies.CONDITION_BEAT)


def _leave_behind(play: Play, id: str, key: str) -> None:
    if (left := play.rules.condition(key).leaves) in play.rules.book.catalogue.conditions:
        add(play, id, str(left))


def conditions_of(play: Play, actor: Actor) -> list[tuple[str, Affliction, Condition]]:
    return [(key, had, play.rules.condition(key)) for key, had in actor.afflictions.items()]


def end_tilts(play: Play, id: str) -> None:
    """Tilts are for a fight, and end with it or with the scene."""
    for key, affliction, condition in conditions_of(play, play.actor(id)):
        if affliction.kind == "tilt" and not condition.persistent:
            play.change(id, Relieved(key))


def end_on_damage(play: Play, id: str) -> None:
    for key in play.actor(id).afflictions:
        if play.rules.condition(key).ends_on_damage:
            play.change(id, Relieved(key))
            _leave_behind(play, id, key)


def end_scene(play: Play, id: str) -> None:
    for key, affliction in play.actor(id).afflictions.items():
        if affliction.scene:
            play.change(id, Relieved(key))


def age(play: Play, id: str, minutes: int) -> None:
    if play.actor(id).afflictions:
        play.change(id, Aged(minutes=minutes))
    if minutes >= _MINUTES_THAT_END_A_SCENE:
        end_scene(play, id)


def begin_round(play: Play, id: str) -> None:
    """Some grow worse."""
    if any(condition.worsens_every_rounds for _, _, condition in conditions_of(play, play.actor(id))):
        play.change(id, Aged(rounds=1, shortens=False))


def do_round_damage(play: Play, id: str) -> None:
    """Of those that have no length. The others do theirs in `end_turn`."""
    for _, affliction, condition in conditions_of(play, play.actor(id)):
        if affliction.rounds is None:
            _do_damage(play, id, affliction, condition)


def end_turn(play: Play, id: str) -> None:
    """A length and its damage are counted at the same moment, so N rounds are N turns and N times (S16)."""
    actor = play.actor(id)
    for key, affliction, condition in conditions_of(play, actor):
        if affliction.rounds is not None and not actor.tally(tallies.LENGTH_COUNTED + key):
            play.change(id, TallySet(tallies.LENGTH_COUNTED + key, 1))
            _do_damage(play, id, affliction, condition)
            play.change(id, Shortened(key))


def _do_damage(play: Play, id: str, affliction: Affliction, condition: Condition) -> None:
    if (amount := condition.round_damage(affliction.level)) and play.actor(
        id
    ).figures.health.status not in GONE:
        play.rules.suffer(play, id, condition, amount)
