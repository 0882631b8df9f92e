"""The frames of a connection, other than commands."""

from typing import Any, Literal

from msgspec import Struct, field

from tenagain_bridge.protocol.commands.base import Input, Role, Seq, Visibility
from tenagain_bridge.protocol.results import ThrowView
from tenagain_rules.limits import Amount, Id, Text
from tenagain_rules.model.actor import Health, Looks


class Hello(Input, frozen=True, kw_only=True, tag_field="type", tag="hello"):
    protocol: Amount
    key: Text
    since: Seq | None = None
    # With a GM's key: sit as this user, with their view and rights. It is how a GM's browser relays.
    as_user: Id | None = field(default=None, name="as")
    foundry_user: Id | None = None
    client: Text = ""  # "foundry" on a GM's own connection makes it a candidate for writer.
    packed: bool = False  # A large welcome, missed entry or answer to a query may come as a Packed.


class Frame(Struct, frozen=True, kw_only=True, tag_field="type"):
    pass


class You(Struct, frozen=True):
    user: str
    role: Role


class Welcome(Frame, frozen=True, kw_only=True, tag="welcome"):
    protocol: int
    version: str
    seq: int
    you: You
    state: Any  # A State.
    at: float = 0  # The time on the bridge's clock, which is the clock of every entry's `at`.
    waited: dict[str, float] = {}  # How many seconds each prompt has waited, if any.
    since: int = 0  # The missed entries that follow are all those after this one. `log` has the rest.


class Error(Frame, frozen=True, kw_only=True, tag="error"):
    id: str | None
    code: Literal[
        "invalid", "unauthorized", "forbidden", "not_found", "refused", "rate_limited", "unavailable"
    ]
    message: str


class Answer(Frame, frozen=True, kw_only=True, tag="ok"):
    """The answer to a query. A command's `ok` is its EntryView with `type` "ok"."""

    id: str
    seq: int
    result: Any


class Presence(Frame, frozen=True, kw_only=True, tag="presence"):
    """To GM connections, after the welcome and whenever it changes."""

    online: tuple[str, ...]
    writer: bool  # This is the table's oldest Foundry GM connection, so it writes Foundry's documents.


class Notice(Frame, frozen=True, kw_only=True, tag="notice"):
    """To GM connections, after the welcome and whenever it changes, if the table is running out of room."""

    message: str


class Resting(Frame, frozen=True, kw_only=True, tag="resting"):
    """Once a second, while this connection's frames wait because of long work by its user."""

    seconds: int  # About how many are left. 0: the rest is over.


class Progress(Frame, frozen=True, kw_only=True, tag="progress"):
    """Of a `rehearse` that asked for it, at least once a second until its answer."""

    rehearsal: str  # Its `id`.
    done: int
    runs: int


class Packed(Frame, frozen=True, kw_only=True, tag="packed"):
    """Stands for another frame, to a client whose hello asked for it."""

    data: str  # That frame's text, compressed with zlib and then in base64.


class ResourceShift(Struct, frozen=True):
    key: str
    label: str
    before: int
    after: int


class Shift(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """How an entry changed one actor. Pairs are before and after. Non-owners get `looks` alone."""

    actor: str
    looks: tuple[Looks, Looks] | None = None
    health: tuple[Health, Health] | None = None
    resources: tuple[ResourceShift, ...] = ()
    gained: tuple[str, ...] = ()  # Conditions, by label.
    lost: tuple[str, ...] = ()


class NoteView(Struct, frozen=True, omit_defaults=True):
    """Something that the rules point out about an actor, to GMs and its owners."""

    actor: str
    text: str
    throw: ThrowView | None = None


class DiceProof(Struct, frozen=True, gc=False, omit_defaults=True):
    """What an entry's dice were drawn from, together with that scene's seed."""

    scene: int
    user: str
    id: str
    hidden: bool = False


# "overrule": `roll.adjust`. "amend": `damage.resolve` while the hit waits, then `damage.amend`.
# "cancel": `prompt.cancel`.
CardAction = Literal["undo", "overrule", "amend", "cancel"]


class EntryView(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """An `entry` frame, or with `id` an `ok`.

    Kind "secret" has only `seq` and `changed`: something that the viewer may not see changed what they may.
    """

    type: Literal["entry", "ok"]
    id: str | None = None
    seq: int
    kind: str
    by: str | None = None  # A user, or "bridge" for a prompt that ran out.
    at: float | None = None  # Seconds since 1970.
    result: Any = None
    cast: dict[str, str] = {}  # The name of each actor in it.
    shifts: tuple[Shift, ...] = ()
    notes: tuple[NoteView, ...] = ()
    about: int | None = None  # The earlier entry whose card this one updates.
    ruled: Any = None  # Of a correction: the whole result of that card, as it now stands.
    closes: tuple[int, ...] = ()  # Cards whose question or waiting hit ended when an actor left the table.
    visibility: Visibility = "public"
    detail: str = ""  # What the command asked for, in words, where the result does not say: "to 60 mph".
    reason: str = ""
    by_hand: bool = False
    dice: DiceProof | None = None
    may: tuple[CardAction, ...] = ()  # What this viewer may do with its card.
    changed: dict[str, dict[str, Any]] | None = None  # Live frames only.


class LogResult(Struct, frozen=True):
    entries: tuple[EntryView, ...]
    before: int | None  # For the next older page; null at the beginning of the log.


class TellResult(Struct, frozen=True):
    line: str
    details: tuple[str, ...]
    entry: EntryView  # The view that the words were made from.


class Cost(Struct, frozen=True):
    key: str  # Of one of the actor's resources.
    label: str
    amount: int
    left: int


class PriceResult(Struct, frozen=True):
    costs: tuple[Cost, ...]


class MayResult(Struct, frozen=True):
    may: bool
