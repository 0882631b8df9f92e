"""What is asked of the rules, and what they hand back, in every ruleset."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tenagain_rules.model.actor import Actor, Damage
from tenagain_rules.model.dice import Throw
from tenagain_rules.model.plans import Part, Plan, Roll, Term
from tenagain_rules.model.sheet import Again, Harm, Material, Scale, Weapon

Guard = Literal["block", "parry"]  # A defense other than a dodge.


class Resistance(Struct, frozen=True):
    actor: str
    trait: str
    willpower: bool = False
    more_traits: tuple[str, ...] = ()  # Of a sum.

    @property
    def traits(self) -> tuple[str, ...]:
        return (self.trait, *self.more_traits)


class RollOrder(Struct, frozen=True, gc=False, kw_only=True):
    terms: tuple[Term, ...] = ()
    actor: str | None = None
    modifiers: tuple[Part, ...] = ()
    specialty: str | bool = False
    again: Again | None = None
    rote: bool = False
    chance: bool = False
    willpower: bool = False
    difficulty: int | None = None
    against: Resistance | None = None
    resistance: int = 0  # A flat one, which counts as a target's trait would.
    helpers: tuple[str, ...] = ()
    helpers_max: int | None = None  # For this task, where that is fewer than the table allows.
    tags: tuple[str, ...] = ()
    resolve: str | None = None
    no_wounds: bool = False
    trained: bool = False
    toward: str | None = None  # Whom it is aimed at, where no trait of theirs resists it.

    @property
    def other(self) -> str | None:
        return self.against.actor if self.against else self.toward


class Deed(Struct, frozen=True, kw_only=True):
    """Something that only one kind of being can do. Its form says which of these it takes."""

    action: str
    choice: str | None = None
    amount: int = 1
    difficulty: int | None = None
    willpower: bool = False


class AttackOrder(Struct, frozen=True, gc=False, kw_only=True):
    roll: RollOrder  # Without terms: the weapon decides those. Its actor is who rolls.
    wielder: str  # Who has the weapon: the roller, or the vehicle that they drive.
    weapon: str
    target: str
    distance: float | None = None
    situation: Mapping[str, object] = {}
    hull_cover: int = 0  # Of the vehicle that the target is in. fight/hulls.py fills it in.
    targets: int = 1  # More than one is a spread.
    index: int = 0  # Which of them this is.
    pays: bool = True  # For what a spread pays once, such as a burst.
    dodge: bool = False
    guard: Guard | None = None
    defender_willpower: bool = False

    @property
    def roller(self) -> str:
        return self.roll.actor or self.wielder


class AttackPlan(Struct, frozen=True, gc=False, kw_only=True):
    """All that decides an attack but the faces. Each family of rules adds its own fields."""

    roll: Plan
    weapon: Weapon
    target: Actor
    band: str | None = None
    can_dodge: bool = False  # Whether it could matter to ask the defender about these.
    can_spend: bool = False
    guards: tuple[Guard, ...] = ()
    must_abort: bool = False  # A defense would first take a Willpower roll, or a point.
    effects: tuple[Part, ...] = ()  # What merits and powers add to the damage, or take from it.


class Grab(Struct, frozen=True):
    """What a blow that begins a grapple carries, so that the grapple comes and goes with the hit."""

    by: str
    weapon: str
    successes: int


class Blow(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """Damage before the target has any say. It is stored, so that a hit can be moved to another target."""

    amounts: tuple[int, ...]  # One for each bullet.
    harm: Harm = "lethal"
    scale: Scale = "sdc"
    weapon: bool = False  # Armor and the target's nature count.
    firearm: bool = False
    mundane: bool = False
    piercing: int = 0
    spot: str | None = None  # Of a called shot.
    blast: bool = False
    inflicts: tuple[str, ...] = ()  # Conditions that land with it.
    material: Material | None = None
    soak_at: int | None = None  # The difficulty to soak what is no weapon. None: it cannot be.
    grab: Grab | None = None


class Strike(Struct, frozen=True, gc=False, kw_only=True):
    """A blow as one target would take it."""

    target: str
    blow: Blow
    damage: Damage
    raw: Damage
    soaks: tuple[Roll, ...] = ()


class AttackOutcome(Struct, frozen=True, gc=False, kw_only=True):
    roll: Roll
    strike: Strike  # Of no damage, on a miss.
    hull: Strike | None = None  # On the vehicle that took the hit for the target.
    rolls: tuple[Roll, ...] = ()  # Further pools of either side, each with a label.
    riposte: Strike | None = None  # What a defense did to the attacker.
    recoil: Strike | None = None  # What the hit itself did to the attacker.
    throws: tuple[Throw, ...] = ()

    @property
    def strikes(self) -> tuple[Strike, ...]:
        if self.hull or self.recoil:
            return tuple(filter(None, (self.strike, self.hull, self.recoil)))
        return (self.strike,)

    @property
    def landing(self) -> tuple[Strike, ...]:
        """Those that land as the roll went."""
        if self.riposte:
            return (self.riposte,)
        return self.strikes if self.roll.succeeded else ()


class CrashOutcome(Struct, frozen=True, kw_only=True):
    total: int
    strikes: tuple[Strike, ...]  # What was hit comes first.
    stops: bool
    roll: Roll | None = None
    throws: tuple[Throw, ...] = ()


class MoveOutcome(Struct, frozen=True, kw_only=True):
    """Of something that one actor tries on another, and that is no attack: a grapple's move, say."""

    label: str
    target: str
    won: bool
    rolls: tuple[Roll, ...] = ()  # The actor's, then any of the target's.
    strike: Strike | None = None
    throws: tuple[Throw, ...] = ()
