"""What commands answer with. `shape` tells them apart. A field that a viewer may not see is null or absent.

Results name actors by id; an entry's `cast` has the names. A hidden actor's id is null.
Any object with `faces` also has `draw`, and `sides` unless they are 10: enough to check it against a seed.
"""

from typing import Literal

from msgspec import Struct

from tenagain_rules.model.actor import Damage
from tenagain_rules.model.plans import Outcome
from tenagain_rules.rolls.extended import ActionStatus as ActionStatus

HitState = Literal["missed", "waiting", "applied", "dismissed"]


class Result(Struct, frozen=True, gc=False, kw_only=True, tag_field="shape"):
    pass


class PartView(Struct, frozen=True, gc=False, omit_defaults=True):
    label: str
    dice: int | None  # Null: the viewer may not know this figure.
    actor: str | None = None  # Whose figure it is, if not the roller's.


class ThrowView(Struct, frozen=True, kw_only=True):
    """Dice that are added up: damage, initiative, an injury."""

    label: str = ""
    faces: tuple[int, ...]
    sides: int = 10
    draw: int
    total: int | None = None


class RollView(Result, frozen=True, kw_only=True, omit_defaults=True, tag="roll"):
    """A blind roller gets only `actor`, `label` and `note`.

    Each of `marks` is words about the face at that place: "success", "again" (earned a die), "added" (was
    earned), "replaced" (rolled again by rote), "reroll" (the rote reroll), "cancel" (a 1 that takes a
    success away), "critical", "double".
    """

    actor: str | None
    pool: int | None
    parts: tuple[PartView, ...] | None
    chance: bool | None
    faces: tuple[int, ...] | None
    marks: tuple[str, ...] | None
    draw: int | None
    successes: int | None
    outcome: Outcome | None
    label: str = ""  # What it was for, such as a power's name.
    note: str = ""
    again: int | None = None
    rote: bool = False
    willpower: bool = False
    difficulty: int | None = None
    needed: int | None = None
    against: str | None = None
    resisted: int | None = None  # Successes that the other side's trait took away.
    opposed: "RollView | None" = None  # A dodge or opposed roll, whose successes came off.
    helpers: tuple["RollView", ...] = ()
    bargain: bool = False  # Its actor's owner may send `roll.dramatic`.


class DieResult(Result, frozen=True, kw_only=True, tag="die"):
    """Dice that are added up, as typed with `one`, `init 5`, `3d6` or `sum 2d10+3`."""

    actor: str | None
    throw: ThrowView | None
    note: str = ""


class ContestResult(Result, frozen=True, kw_only=True, tag="contest"):
    rolls: tuple[RollView, ...]
    winner: str | None
    tie: bool | None  # A hidden winner is null too.


class ExtendedResult(Result, frozen=True, kw_only=True, tag="extended"):
    action: str
    actor: str | None
    name: str
    target: int | None
    total: int | None
    rolls_left: int | None  # Null also when there is no limit.
    status: ActionStatus | None
    roll: RollView | None = None


class PowerResult(Result, frozen=True, kw_only=True, tag="power"):
    actor: str | None
    power: str | None  # Its name.
    target: str | None = None  # The first of its `targets`.
    roll: RollView | None = None
    targets: tuple[str, ...] = ()
    rolls: tuple[RollView, ...] = ()  # Of the targets who contested it.
    affected: tuple[str, ...] | None = None  # The targets on whom it took hold.
    gives: tuple[str, ...] = ()  # The names of the Conditions that they got.
    shares: tuple["Share", ...] = ()  # These four are for a power that does harm.
    soaks: tuple[RollView, ...] = ()
    applied: bool | None = None
    state: HitState | None = None


class Share(Struct, frozen=True):
    target: str | None
    damage: Damage


class AttackResult(Result, frozen=True, kw_only=True, tag="attack"):
    actor: str | None
    target: str | None
    weapon: str  # Its name.
    roll: RollView
    effects: tuple[PartView, ...] = ()  # What merits and powers added to the damage, or took from it.
    hit: bool | None
    damage: Damage | None  # After armor.
    applied: bool | None
    state: HitState | None
    distance: float | None = None
    band: str | None = None  # "Short range".
    raw: Damage | None = None  # Before armor. For GMs and the target's owners.
    throws: tuple[ThrowView, ...] = ()  # Each bullet's damage dice.
    soaks: tuple[RollView, ...] = ()  # For GMs and the target's owners.
    shares: tuple[Share, ...] | None = None  # The target's, then a vehicle's or a fallen attacker's.
    rolls: tuple[RollView, ...] = ()  # The chain's other pools, each with a label, such as "Damage".
    riposte: Damage | None = None  # A parry's wound. Unless `hit`, `state` and `applied` are of this.
    riposte_target: str | None = None  # Who takes it: the attacker, unless the GM moved it.


class DamageResult(Result, frozen=True, kw_only=True, tag="damage"):
    """Of `damage` and `fall`; and of `damage.resolve` and `damage.amend`, which are `about` the attack."""

    target: str | None
    damage: Damage | None
    applied: bool | None
    state: HitState | None
    raw: Damage | None = None
    soaks: tuple[RollView, ...] = ()
    roll: RollView | None = None
    throw: ThrowView | None = None  # Of an amount that was given as dice.


class MoveResult(Result, frozen=True, kw_only=True, tag="move"):
    """Of `grapple` and `lash_out`. The fields after `rolls` are an attack's, and set if it did harm."""

    actor: str | None
    target: str | None
    move: str  # Its name.
    won: bool | None
    rolls: tuple[RollView, ...]  # The actor's, then any of the target's. None if it needed no roll.
    damage: Damage | None = None
    applied: bool | None = None
    state: HitState | None = None
    raw: Damage | None = None
    throws: tuple[ThrowView, ...] = ()
    soaks: tuple[RollView, ...] = ()


class CrashResult(Result, frozen=True, kw_only=True, tag="crash"):
    vehicle: str | None
    target: str | None
    mph: float
    total: int | None
    shares: tuple[Share, ...]
    hit: bool | None
    applied: bool | None
    state: HitState | None
    roll: RollView | None = None  # A ram's roll to hit.
    impact: RollView | None = None  # The damage roll: a pool, or in deepblack `throws`.
    throws: tuple[ThrowView, ...] = ()
    soaks: tuple[RollView, ...] = ()


class GroupResult(Result, frozen=True, kw_only=True, tag="group"):
    """Of `blast` and `group.damage`. After a miss, `shares` are what a hit would have done, for GMs alone."""

    shares: tuple[Share, ...]
    hit: bool | None
    applied: bool | None
    state: HitState | None
    actor: str | None = None
    weapon: str = ""  # Its name.
    roll: RollView | None = None  # The throw.
    impact: RollView | None = None  # The damage roll: a pool, or else `throws`.
    throws: tuple[ThrowView, ...] = ()
    soaks: tuple[RollView, ...] = ()  # And rolls against a stun.


class PlaceView(Struct, frozen=True):
    actor: str
    initiative: int
    defeated: bool = False


class InitiativeRoll(Struct, frozen=True):
    actor: str
    throw: ThrowView


class CombatResult(Result, frozen=True, kw_only=True, tag="combat"):
    combat: str
    round: int
    order: tuple[PlaceView, ...]
    current: str | None
    ended: bool = False
    rolls: tuple[InitiativeRoll, ...] = ()  # Players get those of their own actors.


class PromptResult(Result, frozen=True, kw_only=True, tag="prompt"):
    """The command waits in `state.prompts`. The entry that settles an attack or contest is `about` this."""

    prompts: tuple[str, ...]
    actor: str | None = None
    target: str | None = None
    label: str = ""
    cancelled: bool = False


class KeyResult(Result, frozen=True, kw_only=True, tag="key"):
    user: str
    name: str
    role: str
    key: str | None = None  # In the sender's first answer alone.


class SceneResult(Result, frozen=True, kw_only=True, tag="scene"):
    """`seed` is hex, and the SHA-256 of its bytes is `commitment`, as it stood in `state.table.scene`."""

    scene: int
    seed: str
    commitment: str
    hidden_commitment: str
    next_commitment: str
    next_hidden_commitment: str
    hidden_seed: str | None = None  # GMs alone.
    goes_on: bool = False  # Only the seeds changed.


class UndoResult(Result, frozen=True, kw_only=True, tag="undo"):
    undone: tuple[int, ...]
    kind: str  # Of the first of them.


class RecapLine(Struct, frozen=True, kw_only=True):
    """One actor's night, from public entries alone."""

    name: str
    rolls: int = 0
    exceptional: int = 0
    dramatic_failures: int = 0
    hits: int = 0
    damage_dealt: int = 0
    looks: str | None = None


class NightResult(Result, frozen=True, kw_only=True, tag="night"):
    experience: int
    beats: int
    minutes: int
    fights: int
    recap: tuple[RecapLine, ...]


class DoneResult(Result, frozen=True, kw_only=True, tag="done"):
    """Of a command whose effect is all in the entry's `shifts`, `notes` and `changed`."""

    actors: tuple[str, ...] = ()
    minutes: int | None = None


class OddsResult(Result, frozen=True, kw_only=True, tag="odds"):
    """`partial`: worked out without figures that the sender may not see, such as the target's Defense."""

    pool: int
    parts: tuple[PartView, ...]
    chance: bool
    success: float
    exceptional: float
    dramatic_failure: float
    mean: float
    distribution: tuple[float, ...]  # The chance of exactly 0, 1, 2... successes.
    again: int | None = None
    rote: bool = False
    difficulty: int | None = None
    needed: int | None = None
    partial: bool = False


class AttackOddsResult(OddsResult, frozen=True, kw_only=True, tag="attack_odds"):
    hit: float
    damage: float | None  # Expected, counting misses as 0.
    drop: float | None  # That the target's status is no longer "ok". Null if `partial`.
    band: str | None = None
    situation: dict[str, bool | float] = {}  # What vehicles fill in, where the attack does not say.


class ContestOddsResult(Result, frozen=True, kw_only=True, tag="contest_odds"):
    pools: tuple[int, int]
    first: float
    second: float
    tie: float


class ExtendedOddsResult(Result, frozen=True, kw_only=True, tag="extended_odds"):
    pool: int
    rolls_left: int | None
    done: float
    mean_rolls: float


class LinkResult(Result, frozen=True, kw_only=True, tag="link"):
    link: str
    qr: tuple[str, ...]  # Rows of squares, with 1 for black. Empty if the link works on this computer alone.
