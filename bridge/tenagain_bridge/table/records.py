"""A table's state as it is stored, secrets included. Tags and field names are part of the stored format."""

from typing import Any

from msgspec import Struct

from tenagain_bridge.protocol.commands.base import Role, Visibility
from tenagain_bridge.protocol.commands.harm import Attack
from tenagain_bridge.protocol.commands.requests import Ask
from tenagain_bridge.protocol.commands.resources import WillpowerAsk
from tenagain_bridge.protocol.commands.rolls import Contest, ExtendedStart, PowerUse, Roll
from tenagain_bridge.protocol.commands.vampires import LashOut
from tenagain_bridge.protocol.results import ActionStatus
from tenagain_bridge.protocol.state import LedgerLine, PromptChoice, PromptKind
from tenagain_bridge.table.options import TableOptions
from tenagain_bridge.table.viewer import BRIDGE
from tenagain_rules.model.actor import Actor, Damage
from tenagain_rules.model.book import HouseRules
from tenagain_rules.model.combat import Combat as Combat
from tenagain_rules.model.orders import Blow
from tenagain_rules.model.ride import Ride
from tenagain_rules.model.sheet import Harm


class Stored(Struct, frozen=True, kw_only=True, tag_field="record"):
    pass


class Settings(Stored, frozen=True, kw_only=True, tag="settings"):
    name: str
    ruleset: str
    options: TableOptions
    house: HouseRules


class Scene(Stored, frozen=True, kw_only=True, tag="scene"):
    number: int
    seed: bytes
    hidden_seed: bytes


class Night(Stored, frozen=True, kw_only=True, tag="night"):
    ended_at: int  # The seq of the last End the night.


class Disguise(Stored, frozen=True, kw_only=True, tag="disguise"):
    """An alias given to an actor that the log already names. It outlasts the actor, as the log does."""

    name: str
    alias: str


def disguise_id(actor: str) -> str:
    return f"disguise.{actor}"


class Key(Struct, frozen=True):
    hash: str
    foundry_user: str | None = None  # Set on a key that a player's browser made.


class User(Stored, frozen=True, kw_only=True, tag="user"):
    id: str
    name: str
    role: Role
    keys: tuple[Key, ...]
    revoked: bool = False
    foundry_user: str | None = None


class Landing(Struct, frozen=True, gc=False):
    """Damage that is meant for one target, with the blow behind it in case it is moved to another."""

    target: str
    damage: Damage
    blow: Blow
    is_sized: bool = False  # The GM has said how much it does,
    harm: Harm | None = None  # or of what kind.


class Hit(Stored, frozen=True, kw_only=True, tag="hit"):
    seq: int
    card: int  # The entry that opened its prompt, or else `seq`.
    actor: str
    weapon: str
    landings: tuple[Landing, ...]
    visibility: Visibility
    roller: str


class Action(Stored, frozen=True, kw_only=True, tag="action"):
    id: str
    start: ExtendedStart
    starter: str
    helpers: tuple[str, ...]
    target: int
    total: int = 0
    rolls_left: int | None
    status: ActionStatus = "open"


class Prompt(Stored, frozen=True, kw_only=True, tag="prompt"):
    id: str
    kind: PromptKind
    seq: int
    opener: str
    dice_id: str
    command: Attack | Contest | PowerUse | LashOut | Roll | WillpowerAsk | Ask
    actor: str
    other: str | None = None
    label: str = ""
    choices: tuple[PromptChoice, ...] = ()
    seconds: int | None = None
    sides_to_ask: tuple[int, ...] = ()  # Of a contest or a power's targets, the one now asked first.
    was: dict[str, Any] = {}  # What a request would overwrite, as it stood when it was made.

    @property
    def is_request(self) -> bool:
        """It is to the GM, from a player."""
        return isinstance(self.command, Ask | WillpowerAsk)

    @property
    def is_suggestion(self) -> bool:
        """It is a request that no player made, but the rules."""
        return self.is_request and self.opener == BRIDGE.user

    @property
    def is_for_a_newcomer(self) -> bool:
        """Its `actor` is only the id that a new character would like."""
        return isinstance(self.command, Ask) and self.command.command.get("type") == "actor.put"

    @property
    def actors(self) -> list[str]:
        return [] if self.is_for_a_newcomer else [self.actor, *filter(None, [self.other])]


class Offer(Stored, frozen=True, kw_only=True, tag="offer"):
    actor: str
    to: str


class Ledger(Stored, frozen=True, kw_only=True, tag="ledger"):
    actor: str
    lines: tuple[LedgerLine, ...]


class SavedRolls(Stored, frozen=True, kw_only=True, tag="saved_rolls"):
    user: str
    rolls: dict[str, str]


class Link(Stored, frozen=True, kw_only=True, tag="link"):
    version: str
    notes: dict[str, str]


class Encounter(Stored, frozen=True, kw_only=True, tag="encounter"):
    id: str
    name: str
    actors: tuple[str, ...]


# Each of these is declared in kinds.py.
Record = (
    Settings
    | Scene
    | Night
    | Disguise
    | User
    | Actor
    | Hit
    | Action
    | Combat
    | Prompt
    | Ride
    | Offer
    | Ledger
    | SavedRolls
    | Link
    | Encounter
)
