"""An actor in play: its sheet, what has happened to it, and the figures that follow from both."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenagain_rules.model.effects import Effect
from tenagain_rules.model.sheet import Scale, Sheet

Status = Literal["ok", "faint", "unconscious", "dying", "torpor", "dead", "destroyed"]
Looks = Literal["unhurt", "hurt", "badly_hurt", "near_death", "down", "dead", "destroyed"]

GONE: tuple[Status, ...] = ("dead", "destroyed")
HELPLESS: tuple[Status, ...] = (*GONE, "dying", "unconscious", "torpor")


class Wounds(Struct, frozen=True, gc=False):
    """Marked health boxes, or damage of the three kinds."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated


class Damage(Struct, frozen=True, gc=False, omit_defaults=True):
    """Damage after armor: the three kinds where there are boxes, else an amount in the target's scale."""

    bashing: int | None = None
    lethal: int | None = None
    aggravated: int | None = None
    amount: int | None = None
    scale: Scale | None = None

    @property
    def wounds(self) -> Wounds:
        return Wounds(self.bashing or 0, self.lethal or 0, self.aggravated or 0)

    @property
    def total(self) -> int:
        if self.amount is None:
            return (self.bashing or 0) + (self.lethal or 0) + (self.aggravated or 0)
        return self.amount


class Health(Struct, frozen=True, gc=False, omit_defaults=True):
    """Boxes have the three kinds; Damage Capacity and Structure have `left`."""

    max: int
    penalty: int
    status: Status
    bashing: int | None = None
    lethal: int | None = None
    aggravated: int | None = None
    left: int | None = None
    scale: Scale | None = None
    level: str | None = None  # The name of the lowest marked box, where boxes have names.


class Derived(Struct, frozen=True):
    defense: int
    initiative: int
    speed: int
    size: int


class Resource(Struct, frozen=True):
    """A figure that play changes and a GM can adjust: "willpower", "vitae", "ammo.pistol" and so on."""

    key: str
    label: str
    value: int
    max: int | None = None


class Affliction(Struct, frozen=True):
    """A Condition, Tilt or injury that an actor has, or a power that is at work on it."""

    label: str
    kind: str
    level: int = 1
    rounds: int | None = None
    minutes: int | None = None
    age: int = 0  # Rounds or minutes since it last grew worse, if it does.
    scene: bool = False  # It ends with the scene.
    giver: str | None = None
    effects: tuple[Effect, ...] = ()  # A power's, with their amounts worked out when it was used.


class Figures(Struct, frozen=True, gc=False):
    """Worked out whenever an actor changes and stored with it, so that showing it runs no rule."""

    derived: Derived
    health: Health
    looks: Looks
    willpower_dots: int
    resources: tuple[Resource, ...]


class Actor(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="record", tag="actor"):
    sheet: Sheet
    figures: Figures
    wounds: Wounds = Wounds()
    lost: int = 0  # Damage Capacity or Structure.
    tallies: dict[str, int] = {}  # See tallies.py. Absent means 0.
    afflictions: dict[str, Affliction] = {}

    @property
    def id(self) -> str:
        return self.sheet.id

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_helpless(self) -> bool:
        """S15."""
        return self.figures.health.status in HELPLESS

    def tally(self, key: str) -> int:
        return self.tallies.get(key, 0)


def with_tally(actor: Actor, key: str, value: int) -> Actor:
    tallies = actor.tallies | {key: value}
    if not value:
        del tallies[key]
    return replace(actor, tallies=tallies)
