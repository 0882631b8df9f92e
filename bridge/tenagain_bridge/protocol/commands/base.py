"""What all commands share."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from tenagain_bridge.protocol.limits import COMMAND_ID_MAX, FACES_MAX, FIGHTERS_MAX, MODIFIERS_MAX, SEQ_MAX
from tenagain_rules.limits import Bonus, Id, Label, Name

CommandId = Annotated[str, Meta(min_length=1, max_length=COMMAND_ID_MAX)]
Seq = Annotated[int, Meta(ge=0, le=SEQ_MAX)]
Role = Literal["gm", "player"]
Visibility = Literal["public", "gm", "blind"]
Ids = Annotated[tuple[Id, ...], Meta(max_length=FIGHTERS_MAX)]
Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(max_length=FACES_MAX)]
# Fields that depend on the table's ruleset, which checks them.
Values = Annotated[dict[Name, Any], Meta(max_length=100)]


class Input(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a command."""


class Modifier(Input, frozen=True, kw_only=True):
    label: Label = ""
    dice: Bonus


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=MODIFIERS_MAX)]


class Command(Input, frozen=True, kw_only=True, tag_field="type"):
    """If accepted, it makes one entry in the table's log."""

    id: CommandId

    gm_only: ClassVar[bool] = False
    # Its entry is for GMs and the owners of the actors in it. Others get only what changed for them.
    private: ClassVar[bool] = False
    # It may compute for some milliseconds, so it is decided or answered off the event loop.
    heavy: ClassVar[bool] = False

    @property
    def kind(self) -> str:
        return _tag_of(type(self))


@cache
def _tag_of(command: type[Command]) -> str:
    return str(command.__struct_config__.tag)


class Rolling(Command, frozen=True, kw_only=True):
    """A command that may roll. `faces` are physical dice, in the order in which the rules roll them."""

    faces: Faces | None = None
    visibility: Visibility = "public"

    # Its dice are the sender's own roll, and no upkeep: a client's standing choice of who sees applies to it.
    senders_roll: ClassVar[bool] = False


class Query(Command, frozen=True, kw_only=True):
    """Answered with `ok`, and makes no entry."""
