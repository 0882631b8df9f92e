"""Who is in a vehicle, and how fast it goes."""

from typing import Literal

from msgspec import Struct

from tenagain_rules.limits import Id
from tenagain_rules.sheet import Item

Restraint = Literal["none", "seatbelt", "shoulderbelt", "harness"]
YARDS_PER_TURN_AT_1_MPH = 22 / 15


class Occupant(Item, frozen=True, kw_only=True):
    actor: Id
    restraint: Restraint | None = "none"
    airbag: bool = False


class Ride(Struct, frozen=True, tag_field="record", tag="ride"):
    vehicle: str
    driver: str | None = None
    occupants: tuple[Occupant, ...] = ()  # The driver is one of them.
    mph: float = 0

    @property
    def yards_per_turn(self) -> int:
        return round(self.mph * YARDS_PER_TURN_AT_1_MPH)
