"""One accepted command. It holds outcomes, so nothing ever runs a rule to read it."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from tenagain_bridge.protocol import results
from tenagain_bridge.protocol.commands.base import Visibility
from tenagain_bridge.protocol.frames import DiceProof, NoteView, Shift
from tenagain_bridge.table.records import Landing, Record
from tenagain_bridge.table.steps import Step
from tenagain_bridge.table.viewer import is_unseen
from tenagain_rules.forms.fields import Value
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.sheet import Sheet

# "subject": the command is about it. "named": the result lists it. "touched": it only changed on the way.
Involvement = Literal["subject", "named", "touched"]


class Member(Struct, frozen=True, gc=False, omit_defaults=True):
    """An actor in an entry. Who may see what is judged by this, however the sheet changes later."""

    name: str
    involvement: Involvement = msgspec.field(default="subject", name="part")
    owners: tuple[str, ...] = ()
    hidden: bool = False
    alias: str = ""


def member_of(sheet: Sheet, how: Involvement = "subject") -> Member:
    return Member(sheet.name, how, sheet.owners, is_unseen(sheet), sheet.alias)


class Change(Struct, frozen=True, gc=False, omit_defaults=True):
    """To one record. If it is there before and after, only `patch` is stored: see storing/reading.py."""

    collection: str
    id: str
    before: Record | None = None
    after: Record | None = None
    patch: dict[str, Any] | None = None

    @property
    def is_bare(self) -> bool:
        return self.patch is not None

    @property
    def is_new(self) -> bool:
        return self.before is None and not self.is_bare


class PlayChange(Change, frozen=True):
    """Nearly every change is one: to an actor, leaving its sheet and Conditions as they were.

    So it adds no bulk to speak of, no burden and no viewer. It is stored as any other.
    """

    before: Actor
    after: Actor


def is_all_play(changes: tuple[Change, ...]) -> bool:
    for change in changes:  # noqa: SIM110  # Every attack asks several times, and `all` is slower.
        if type(change) is not PlayChange:
            return False
    return True


def change_of(collection: str, id: str, before: Record | None, after: Record | None) -> Change:
    if type(before) is not Actor or type(after) is not Actor:
        return Change(collection, id, before, after)
    is_play = before.sheet is after.sheet and before.afflictions is after.afflictions
    return (PlayChange if is_play else Change)(collection, id, before, after)


class Shifted(Struct, frozen=True, gc=False, omit_defaults=True, array_like=True):
    shift: Shift  # As the actor's owners see it.
    was: Member | None = None  # The actor before the entry, if that changed its sheet.


class Revision(Struct, frozen=True):
    """A result, as a patch on that of the entry `of`: see storing/revisions.py."""

    of: int
    depth: int  # How many patches it takes from a result that is stored whole.
    patch: dict[str, Any]


class Closed(Struct, frozen=True, omit_defaults=True):
    """A card whose question or waiting hit has ended, because an actor that it named left the table."""

    card: int
    roller: str
    is_public: bool


class ActorResult(results.Result, frozen=True, omit_defaults=True, tag="actor"):
    """Shown as the actor, as the entry left it."""

    actor: str
    shown: Actor | None = None  # Filled in when the draft is finished.


class OptionsResult(results.Result, frozen=True, tag="options"):
    """Shown flat."""

    options: dict[str, Value]


StoredResult = (
    ActorResult
    | OptionsResult
    | results.RollView
    | results.DieResult
    | results.ContestResult
    | results.ExtendedResult
    | results.PowerResult
    | results.AttackResult
    | results.DamageResult
    | results.MoveResult
    | results.CrashResult
    | results.GroupResult
    | results.CombatResult
    | results.PromptResult
    | results.KeyResult
    | results.SceneResult
    | results.UndoResult
    | results.NightResult
    | results.DoneResult
)


def rolls_in(result: object) -> list[results.RollView]:
    """The rolls that decided a result. Whatever its shape, it keeps them in `roll` or `rolls`."""
    if isinstance(result, results.AttackResult):
        return [result.roll]  # Its `rolls` are the lesser pools that follow, such as the damage.
    held = (result, getattr(result, "roll", None), *getattr(result, "rolls", ()))
    return [each for each in held if isinstance(each, results.RollView)]


class Entry(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    seq: int
    kind: str
    by: str
    id: str
    at: float
    result: StoredResult
    cast: dict[str, Member] = {}
    visibility: Visibility = "public"
    private: bool = False
    roller: str | None = None  # Whose roll it is, when someone else's command settled or changed it.
    about: int | None = None
    hushed: bool = False  # It settles in secret a prompt that was opened in public.
    detail: str = ""
    reason: str = ""
    by_hand: bool = False
    dice: DiceProof | None = None
    notes: tuple[NoteView, ...] = ()
    landings: dict[int, Landing] = {}  # The shares of its card's hit that it dealt, held or changed.
    replaces: dict[int, int] = {}  # By share, the entry whose landing it takes back.
    ruled: StoredResult | None = None  # Of a correction: its card's whole result, as it now stands.
    power: str = ""  # The id of the one that it used, for an overrule.
    closes: tuple[Closed, ...] = ()
    undoes: tuple[int, ...] = ()
    # Format 1 had these two for share 0. Reading turns them into `landings` and `replaces`.
    landing: Landing | None = None
    amends: int | None = None
    revision: Revision | None = None
    shifts: tuple[Shifted, ...] = ()
    steps: tuple[Step, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def card(self) -> int:
        return self.seq if self.about is None else self.about

    def actor_as_left(self, id: str) -> Actor | None:
        """If it is among the changes, and whole."""
        found = (change.after for change in self.changes if change.id == id)
        return next((record for record in found if isinstance(record, Actor)), None)


encode = msgspec.json.Encoder().encode
