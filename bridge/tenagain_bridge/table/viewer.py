"""Who is asking, and what that lets them see of an actor."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import force_setattr

from tenagain_bridge.protocol.commands.base import Role
from tenagain_rules.model.sheet import Sheet


class Owned(Protocol):
    """A sheet, or what an entry recorded of one."""

    @property
    def name(self) -> str: ...
    @property
    def alias(self) -> str: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def owners(self) -> tuple[str, ...]: ...


def is_unseen(actor: Owned) -> bool:
    """Whether only GMs and its owners know of it. An entry records either reason as `hidden`."""
    return actor.hidden or (isinstance(actor, Sheet) and actor.unmet)


class Viewer(Struct, frozen=True):
    user: str
    role: Role
    is_gm: bool = False  # Always set from the role. It is asked too often to be a property.

    def __post_init__(self) -> None:
        force_setattr(self, "is_gm", self.role == "gm")

    def controls(self, actor: Owned) -> bool:
        return self.is_gm or self.user in actor.owners

    def sees(self, actor: Owned) -> bool:
        return not is_unseen(actor) or self.controls(actor)

    def name_of(self, actor: Owned) -> str:
        return actor.name if not actor.alias or self.controls(actor) else actor.alias


BRIDGE = Viewer("bridge", "gm")
BYSTANDER = Viewer("", "player")
