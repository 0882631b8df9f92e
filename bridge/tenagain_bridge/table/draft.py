"""One command while it is decided: who sent it, who may see it, and whom it names.

It becomes an entry, or is thrown away.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

from msgspec import Struct, structs

from tenagain_bridge.protocol.commands.base import Command, Rolling, Visibility
from tenagain_bridge.protocol.errors import Forbidden
from tenagain_bridge.protocol.frames import DiceProof, NoteView
from tenagain_bridge.protocol.limits import UNDO_REACH
from tenagain_bridge.protocol.results import ThrowView
from tenagain_bridge.protocol.state import LedgerLine
from tenagain_bridge.table import past
from tenagain_bridge.table.details import detail_of
from tenagain_bridge.table.dice import SeededDice
from tenagain_bridge.table.entry import (
    ActorResult,
    Closed,
    Entry,
    Involvement,
    Member,
    StoredResult,
    member_of,
)
from tenagain_bridge.table.records import Landing
from tenagain_bridge.table.ruled_card import RuledCard
from tenagain_bridge.table.secrecy import strictest
from tenagain_bridge.table.shifts import shifts_in
from tenagain_bridge.table.state import TableState
from tenagain_bridge.table.steps import LedgerWritten
from tenagain_bridge.table.viewer import BRIDGE, Viewer
from tenagain_bridge.table.working_copy import WorkingCopy
from tenagain_rules.errors import NotFound, Refused, quoted, suggestion
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.dice import FixedDice, Throw

_SUGGESTIONS_FROM_MAX = 200  # Comparing spellings with more would hold up other tables.


class World(Struct, frozen=True):
    """All that a table takes from outside, so that a simulation can supply it."""

    now: Callable[[], float]
    random_bytes: Callable[[int], bytes]
    shared_address: Callable[[], str | None] = lambda: None  # The bridge's, on the GM's own network.

    def timestamp(self) -> float:
        """To the millisecond. `round` with digits would go by way of a string."""
        return round(self.now() * 1000) / 1000


class Draft(WorkingCopy):
    __slots__ = (
        *("viewer", "command", "world", "online", "past", "seq", "key", "_card", "_dice_of", "_involved"),
        *("visibility", "hushed", "private", "roller", "about", "reason", "by_hand", "proof", "notes"),
        *("landings", "replaces", "ruled", "power", "closes", "undoes"),
    )

    def __init__(
        self,
        state: TableState,
        viewer: Viewer,
        command: Command,
        world: World,
        online: Container[str],
        entries: Mapping[int, Entry],
    ) -> None:
        super().__init__(state, SeededDice(state.scene.seed, viewer.user, command.id))
        self.viewer = viewer
        self.command = command
        self.world = world
        self.online = online
        self.past = entries
        self.seq = state.head + 1
        self._dice_of = (viewer.user, command.id)
        self._involved: dict[str, Involvement] = {}
        self._card: RuledCard | None = None
        self.key: str | None = None  # A new key, for the sender's first answer alone.
        # What the entry will say beside its result: see Entry.
        self.visibility: Visibility = "public"
        self.hushed = self.private = self.by_hand = False
        self.roller: str | None = None
        self.about: int | None = None
        self.reason = self.power = ""
        self.proof: DiceProof | None = None
        self.notes: tuple[NoteView, ...] = ()
        self.landings: dict[int, Landing] = {}
        self.replaces: dict[int, int] = {}
        self.ruled: StoredResult | None = None
        self.closes: tuple[Closed, ...] = ()
        self.undoes: tuple[int, ...] = ()

    def choose_dice(self, command: Rolling) -> None:
        """Physical or hidden ones, if the sender asked for them."""
        if command.faces is not None:
            if not self.viewer.is_gm and not self.state.settings.options.player_faces:
                raise Forbidden("Only the GM may enter physical dice here. Roll without faces.")
            self.dice = FixedDice(command.faces)
        self.roll_as(command.visibility)

    def start_over(self) -> None:
        """Forgets all that its handler has done."""
        Draft.__init__(self, self.state, self.viewer, self.command, self.world, self.online, self.past)
        if isinstance(self.command, Rolling):
            self.choose_dice(self.command)

    def trial(self) -> "Draft":
        """For seeing whether something would be refused. Its dice are not the real ones."""
        trial = Draft(self.state, self.viewer, self.command, self.world, self.online, self.past)
        trial.dice = SeededDice(b"trial", "", "")
        trial.visibility = "blind"  # So that no wish for secrecy brings it real dice.
        return trial

    def roll_as(self, wish: Visibility | None, user: str | None = None, id: str | None = None) -> None:
        """Before any die falls, and as often as anything wishes for secrecy: no call takes any away.

        Hidden rolls use the hidden seed, and one that waited uses its opener's id.
        """
        if user is None and wish in (None, "public"):
            return
        was = (self.visibility == "public", self._dice_of)
        self.visibility = strictest(self.visibility, wish)
        if user is not None and id is not None:
            self._dice_of = (user, id)
            self.roller = user
        is_public, scene = self.visibility == "public", self.state.scene
        if (is_public, self._dice_of) != was and not isinstance(self.dice, FixedDice):
            assert not self.dice.drawn, "Who sees a roll is settled before its first die."
            self.dice = SeededDice(scene.seed if is_public else scene.hidden_seed, *self._dice_of)

    @contextmanager
    def as_landing(self, share: int) -> Iterator[None]:
        self.share = share
        yield
        self.share = None

    @contextmanager
    def on_authority(self) -> Iterator[None]:
        """For carrying out what someone else was allowed to ask for. Errors here are seen by the sender."""
        sender, self.viewer = self.viewer, BRIDGE
        try:
            yield
        except NotFound:
            raise Refused("An actor that this needs has left the table. Start it anew.") from None
        finally:
            self.viewer = sender

    def find(self, id: str) -> Actor:
        """An actor that the sender may know of. A hidden one is refused like one that is not there."""
        actor = self.actor(id)
        if not self.viewer.sees(actor.sheet):
            raise self.no_such_actor(id)
        self._involved[id] = "subject"
        return actor

    def own(self, id: str) -> Actor:
        actor = self.actor(id)
        if not self.viewer.controls(actor.sheet):
            name = self.viewer.name_of(self.find(id).sheet)
            raise Forbidden(f"You do not own {name}. Act through your own character, or ask the GM.")
        self._involved[id] = "subject"
        return actor

    def no_such_actor(self, id: str) -> NotFound:
        seen = (key for key, actor in self.state.actors.items() if self.viewer.sees(actor.sheet))
        known = list(islice(seen, _SUGGESTIONS_FROM_MAX + 1))
        hint = suggestion(id, known) if len(known) <= _SUGGESTIONS_FROM_MAX else ""
        return NotFound(f"There is no actor {quoted(id)} at this table.{hint}")

    def involve(self, id: str, how: Involvement = "subject") -> None:
        """Puts the actor in the entry's cast."""
        if how == "subject" or id not in self._involved:
            self._involved[id] = how

    def unmet_actors(self) -> list[Actor]:
        """Of those that are involved so far."""
        changed, unmet = self._changed_actors, []
        for id in self._involved:
            actor = changed[id] if id in changed else self._stored_actors.get(id)
            if actor and actor.sheet.unmet:
                unmet.append(actor)
        return unmet

    def demote(self, id: str) -> None:
        """The result names this actor, but who sees the entry does not depend on it."""
        self._involved[id] = "named"

    def note(self, id: str, text: str, throw: Throw | None = None) -> None:
        self.involve(id, "touched")
        self.notes += (NoteView(id, text, throw_view(throw) if throw else None),)

    def record_experience(self, id: str, experience: int, beats: int, reason: str) -> None:
        line = LedgerLine(self.seq, self.world.timestamp(), experience, beats, reason)
        self.step("ledgers", id, LedgerWritten(id, line))

    def the_actor(self, id: str) -> ActorResult:
        self.put(id, self.actor(id))
        return ActorResult(id)

    def entries_since(self, seq: int) -> list[Entry]:
        """That entry, and all after it."""
        if not 1 <= seq <= self.state.head:
            raise past.no_such_entry(seq)
        if seq <= self.state.head - UNDO_REACH:
            raise Refused(
                f"Entry {seq} is more than {UNDO_REACH:,} entries back. The GM can use adjust instead."
            )
        return past.between(self.past, seq, self.state.head)

    def follow(self, card: RuledCard) -> None:
        """Makes this entry an update of that card, seen by the same people."""
        entry, self._card = card.entry, card
        self.roll_as(entry.visibility)
        self.about, self.roller = entry.card, entry.roller or entry.by
        for id, member in card.cast.items():
            if member.involvement != "touched":
                self.involve(id, member.involvement)

    def _cast(self) -> dict[str, Member]:
        cast, earlier = {}, self._card.cast if self._card else {}
        for id, how in self._involved.items():
            if actor := self._changed_actors.get(id) or self._stored_actors.get(id):
                cast[id] = member_of(actor.sheet, how)
                if id in earlier and earlier[id].hidden:
                    # A correction tells its card anew, and must tell no more than the card did.
                    cast[id] = structs.replace(cast[id], hidden=True)
            elif id in earlier:
                cast[id] = earlier[id]
        return cast

    def finish(self, result: StoredResult) -> Entry:
        if type(self.dice) is FixedDice:
            self.dice.check_used_up()
            if self.dice.drawn:
                self.by_hand = True
        elif self.dice.drawn:
            self.proof = DiceProof(self.state.scene.number, *self._dice_of, self.visibility != "public")
        changes = self.changes()
        for id in self._changed_actors:
            self._involved.setdefault(id, "touched")
        if type(result) is ActorResult:
            result = ActorResult(result.actor, self.actor(result.actor))
        # In two calls, since Python passes more than 15 keywords by a dict, which takes four times as long.
        entry = Entry(
            seq=self.seq,
            kind=self.command.kind,
            by=self.viewer.user,
            id=self.command.id,
            at=self.world.timestamp(),
            result=result,
            cast=self._cast(),
            visibility=self.visibility,
            private=self.private or self.command.private,
            roller=self.roller,
            about=self.about,
            hushed=self.hushed,
            detail=detail_of(self.command, self.rules),
            by_hand=self.by_hand,
            dice=self.proof,
        )
        return structs.replace(
            entry,
            reason=self.reason,
            notes=self.notes,
            landings=self.landings,
            replaces=self.replaces,
            ruled=self.ruled,
            power=self.power,
            closes=self.closes,
            undoes=self.undoes,
            revision=self.state.last_shown.revision_to(result) if changes else None,
            shifts=shifts_in(changes) if changes else (),
            steps=tuple(self.steps),
            changes=changes,
        )


def throw_view(throw: Throw) -> ThrowView:
    return ThrowView(
        label=throw.label, faces=throw.faces, sides=throw.sides, draw=throw.draw, total=throw.total
    )
