"""A roll before its dice fall, its odds, and the roll once they have fallen."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from tenagain_rules.model.sheet import Again

Outcome = Literal["dramatic_failure", "failure", "success", "exceptional"]


class Term(Struct, frozen=True):
    trait: str | None
    number: int  # 0 for a trait.
    sign: int


def terms_of(*traits: str) -> tuple[Term, ...]:
    """A pool that adds these traits."""
    return tuple([Term(trait, 0, 1) for trait in traits])


class Part(Struct, frozen=True, gc=False):
    label: str
    dice: int
    actor: str | None = None  # Set when the figure is not the roller's but, say, the target's Defense.


_dice_of: Callable[[Part], int] = attrgetter("dice")


class Plan(Struct, frozen=True, kw_only=True):
    """All that decides a roll but the faces. Rolling and exact odds both start from it."""

    parts: tuple[Part, ...]
    actor: str | None = None
    label: str = ""  # Of one roll among several, such as "Parry".
    again: Again = 10
    rote: bool = False
    forced_chance: bool = False
    difficulty: int = 6
    needed: int = 1
    automatic: int = 0  # Successes that 1s cannot cancel, and that prevent a botch.
    double_tens: bool = False
    tens_explode: bool = False  # Against a difficulty, each 10 adds a die, and so does an added one.
    ones_cancel: bool = True
    can_botch: bool = True
    critical_on: int | None = None
    criticals_explode: bool = False  # Each critical among the first dice adds one die.
    resisted: int = 0  # Comes off the successes.
    opposed: "Plan | None" = None  # Rolled after; its successes come off.
    helpers: tuple["Plan", ...] = ()  # Rolled first.
    helpers_can_spoil: bool = False  # A helper's botch fails the roll.
    exceptional_at: int = 5
    steadfast: bool = False  # A failure counts as one success.
    informed: bool = False  # A failure counts as one success, and a success as exceptional.
    fails_dramatically: bool = False

    @property
    def pool(self) -> int:
        return sum(map(_dice_of, self.parts))


class Roll(Struct, frozen=True, gc=False, kw_only=True):
    plan: Plan  # As rolled, with any dice that helpers earned.
    pool: int
    faces: tuple[int, ...]
    marks: tuple[str, ...]  # For each face, words such as "success again"; see RollView.
    draw: int  # How many dice its source had given before these.
    successes: int
    outcome: Outcome
    chance: bool = False
    criticals: int = 0
    helpers: tuple["Roll", ...] = ()
    opposed: "Roll | None" = None

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("success", "exceptional")


class Thresholds(Struct, frozen=True, gc=False, kw_only=True):
    """What a roll's faces are read against. Each is None under rules that have no such thing."""

    again: Again | None = None
    difficulty: int | None = None
    needed: int | None = None


class Odds(Struct, frozen=True):
    distribution: tuple[float, ...]  # Item k is the chance of exactly k successes, after resistance.
    success: float  # Exceptional ones included.
    exceptional: float
    dramatic_failure: float
    mean: float


class AttackOdds(Struct, frozen=True):
    roll: Odds
    hit: float
    damage: float  # The mean, after armor, with a miss as 0.
    drop: float  # That the attack leaves the target out of the fight.
