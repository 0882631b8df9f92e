"""What a family of rules must answer, and what it is given to work on.

The three classes call on each other, which is why they share a file. A family of rules is one subclass of
Ruleset, and a ruleset is that family with its data.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, TypeVar

from msgspec import Struct

from tenagain_rules.errors import Invalid, Refused, quoted
from tenagain_rules.forms.fields import Field, Form
from tenagain_rules.model.actor import Actor, Damage
from tenagain_rules.model.actor_rules import ActorRules, Reserve, once_per_ruleset
from tenagain_rules.model.book import Condition
from tenagain_rules.model.bursts import Burst, Victim
from tenagain_rules.model.combat import Combat
from tenagain_rules.model.dialect import Dialect
from tenagain_rules.model.dice import Dice, Throw
from tenagain_rules.model.events import ActorEvent, Cleared, Counted
from tenagain_rules.model.options import Options
from tenagain_rules.model.orders import (
    AttackOrder,
    AttackOutcome,
    AttackPlan,
    Blow,
    CrashOutcome,
    Deed,
    RollOrder,
    Strike,
)
from tenagain_rules.model.plans import AttackOdds, Odds, Part, Plan, Roll, Thresholds
from tenagain_rules.model.ride import Ride
from tenagain_rules.model.sheet import Harm, Scale, Sheet, Weapon

Kept = TypeVar("Kept", Combat, Ride)


class Play(ABC):
    """A working copy of the game. Its owner throws it away on a Problem, so a refusal spends nothing."""

    __slots__ = ("_own_turn", "dice", "initiatives", "rules")

    def __init__(self, rules: "Ruleset", dice: Dice) -> None:
        self.rules = rules
        self.dice = dice
        self.initiatives: dict[str, Throw] = {}  # By actor, of those rolled because a round began.
        self._own_turn: dict[tuple[str, str], int] = {}

    @abstractmethod
    def actor(self, id: str) -> Actor: ...

    @abstractmethod
    def change(self, id: str, event: ActorEvent) -> None: ...

    @abstractmethod
    def note(self, id: str, text: str, throw: Throw | None = None) -> None:
        """Points something out to the GM and the actor's owners. The text does not name the actor."""

    @abstractmethod
    def record_experience(self, id: str, experience: int, beats: int, reason: str) -> None:
        """Writes a line in the actor's ledger."""

    @abstractmethod
    def fight_of(self, id: str) -> Combat | None: ...

    @abstractmethod
    def ride(self, vehicle: str) -> Ride | None: ...

    @abstractmethod
    def rides(self) -> Collection[Ride]: ...

    @abstractmethod
    def keep(self, record: Kept) -> Kept:
        """Stores a fight or a ride as it now is, and hands it back."""

    @abstractmethod
    def trial(self) -> "Play":
        """Another copy, for seeing whether something would be refused. Its dice are not the real ones."""

    def is_helping(self, id: str) -> bool:
        """With an extended action that is still open. Only a table keeps those."""
        return False

    def in_fight(self, id: str) -> bool:
        return self.fight_of(id) is not None

    def this_turn(self, id: str, key: str) -> int:
        """Outside a fight each command is a turn of its own (S10), so its counts are not kept."""
        return self.actor(id).tallies.get(key, 0) if self.fight_of(id) else self._own_turn.get((id, key), 0)

    def count_this_turn(self, id: str, key: str, by: int = 1) -> None:
        if self.fight_of(id):
            self.change(id, Counted(key, by))
        else:
            self._own_turn[id, key] = self._own_turn.get((id, key), 0) + by

    def clear(self, id: str, *prefixes: str) -> None:
        for key in self.actor(id).tallies:
            if key.startswith(prefixes):
                self.change(id, Cleared(prefixes))
                return


class Being:
    """What a kind of being brings with it. This one, a mortal's or a thing's, brings nothing."""

    def reserves(self, sheet: Sheet) -> tuple[Reserve, ...]:
        return ()

    def forms(self) -> Sequence[Form]:
        """How a client offers the actions that are its own."""
        return ()

    def wake(self, play: Play, id: str, nights: int) -> None:
        """What it takes to rise for so many new nights."""

    def pass_time(self, play: Play, id: str, minutes: int) -> None:
        """What time costs it, beside waking."""

    def act(self, play: Play, id: str, deed: Deed) -> tuple[str, Roll | None]:
        """Does one of the things that its forms offer. Hands back what that is called, and any roll."""
        name = play.actor(id).name
        raise Invalid(f"{name} has no action {quoted(deed.action)}. Choose one of the actions on its sheet.")


_ORDINARY = Being()


class Ruleset(ActorRules):
    options_type: ClassVar[type[Options]]
    situation_type: ClassVar[type[Struct]]
    roll_fields: ClassVar[tuple[Field, ...]]
    damage_fields: ClassVar[tuple[Field, ...]]  # What a GM says of damage, beside its amount.
    willpower_needs_dodge: ClassVar[bool] = False  # A defender's point counts only with a dodge.
    botch_clears_progress: ClassVar[bool] = False  # Of an extended action, which otherwise ends.
    lacks: ClassVar[tuple[str, ...]] = ()  # Common commands that it refuses, and so are not offered.
    has_guards: ClassVar[bool] = False  # A defender may block or parry.
    splits_actions: ClassVar[bool] = False  # Several targets share one turn's dice.
    at_a_glance: ClassVar[tuple[str, ...]] = ("willpower", "vitae")  # The resources to show in a list.
    sheet_fields: ClassVar[dict[str, tuple[Field, ...]]]  # Those that matter, by "weapon", "armor" and so on.

    @property
    @abstractmethod
    def dialect(self) -> Dialect: ...

    def defense_now(self, actor: Actor) -> int:
        """As the round's first attack would meet it."""
        return actor.figures.derived.defense

    @property
    def punishes_empty_willpower(self) -> bool:
        return False

    @property
    def helpers_roll(self) -> bool:
        return True

    @property
    def rolls_initiative_each_round(self) -> bool:
        return False

    def takes(self, key: str, on: str = "roll") -> bool:
        """Whether a roll, or a "weapon", "armor" and so on, has that field under these rules."""
        return any(
            field.key == key for field in (self.roll_fields if on == "roll" else self.sheet_fields[on])
        )

    @property
    def clamps_difficulty(self) -> bool:
        """Whether one that is typed past its bounds counts as the nearer. Otherwise it is refused."""
        return False

    def refuse(self, what: str) -> Refused:
        return Refused(f"{self.book.title} has no rule for {what}. The GM can use adjust instead.")

    def special_beings(self) -> Mapping[str, Being]:
        """By the key of their kind."""
        return {}

    @once_per_ruleset
    def _beings(self) -> Mapping[str, Being]:
        return self.special_beings()

    def being(self, sheet: Sheet) -> Being:
        return self._beings().get(sheet.kind, _ORDINARY)

    def reserves(self, sheet: Sheet) -> tuple[Reserve, ...]:
        return self.being(sheet).reserves(sheet) + self.own_pools(sheet)

    def forms(self) -> Sequence[Form]:
        """What actors can do under these rules beyond what every ruleset has."""
        return [form for being in dict.fromkeys(self._beings().values()) for form in being.forms()]

    @abstractmethod
    def plan(self, play: Play, order: RollOrder) -> Plan:
        """Builds the pool and pays for it."""

    @abstractmethod
    def roll(self, plan: Plan, dice: Dice) -> Roll: ...

    @abstractmethod
    def odds(self, plan: Plan) -> Odds: ...

    @abstractmethod
    def thresholds(self, plan: Plan) -> Thresholds: ...

    def is_chance(self, plan: Plan) -> bool:
        return False

    @abstractmethod
    def aim(self, play: Play, order: AttackOrder) -> AttackPlan:
        """Builds the attack's pool and pays for it, on both sides."""

    @abstractmethod
    def attack(self, plan: AttackPlan, dice: Dice) -> AttackOutcome: ...

    def after_attack(self, play: Play, plan: AttackPlan, outcome: AttackOutcome) -> None:
        """What follows from the dice, beside damage."""

    @abstractmethod
    def attack_odds(self, plan: AttackPlan) -> AttackOdds: ...

    @abstractmethod
    def burst_of(self, situation: Mapping[str, object]) -> object:
        """What of a situation is paid for once in a spread, and so must be the same for each target."""

    @abstractmethod
    def plain_blow(self, target: Actor, amount: int, harm: Harm | None, scale: Scale | None) -> Blow:
        """Damage that the GM names."""

    @abstractmethod
    def strike(self, blow: Blow, target: Actor, dice: Dice) -> Strike: ...

    @abstractmethod
    def land(self, play: Play, target: str, damage: Damage, blow: Blow | None = None) -> None:
        """Marks the damage, and all that follows from it."""

    @abstractmethod
    def suffer(self, play: Play, id: str, condition: Condition, amount: int) -> None:
        """Lands one round's damage from a Condition."""

    @abstractmethod
    def begin_round(self, play: Play, id: str) -> None: ...

    def end_fight(self, play: Play, id: str) -> None:
        """Ends what is the family's own, beside what fight/turns.py ends in every ruleset."""

    def end_scene(self, play: Play, id: str) -> None:
        """Ends what is the family's own, beside what upkeep/downtime.py ends in every ruleset."""

    @abstractmethod
    def rest(self, play: Play, id: str, minutes: int, care: str) -> None: ...

    @abstractmethod
    def first_aid(self, play: Play, order: RollOrder, patient: str) -> Roll: ...

    @abstractmethod
    def driving(self, vehicle: Actor, ride: Ride) -> tuple[Part, ...]:
        """What a vehicle adds to its driver's pool."""

    @abstractmethod
    def crash(self, play: Play, ride: Ride, target: str | None) -> CrashOutcome:
        """`ride` has the closing speed. Those in a vehicle that is hit have crashed too."""

    def hull_cover(self, vehicle: Actor) -> int | None:
        """What a closed vehicle takes off a hit on someone in it. None: it takes the hit itself."""
        return None

    def beyond_hull(self, strike: Strike, vehicle: Actor) -> Blow | None:
        """What goes on to someone inside, of a hit that a closed vehicle is about to take."""
        return None

    def throw(self, play: Play, order: RollOrder, weapon: Weapon, distance: float | None) -> Plan:
        """Builds the pool that puts an explosive on a spot, and pays for it."""
        raise self.refuse("blasts")

    def burst(self, play: Play, weapon: Weapon, victims: Sequence[Victim]) -> Burst:
        raise self.refuse("blasts")

    def fall(self, play: Play, id: str, yards: float) -> tuple[Blow, Roll | None]:
        raise self.refuse("falling")

    def expose(self, play: Play, id: str, to: str, turns: int, level: int, *, covered: bool) -> Strike:
        """To "sunlight", or to "fire" of that level. The caller lands it."""
        raise self.refuse("sunlight and fire")

    def sustain(self, play: Play, id: str, name: str, on: bool) -> None:
        raise self.refuse("Willpower against wounds")
