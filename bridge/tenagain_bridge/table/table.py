"""One table: decides commands, answers queries, and applies entries once they are stored."""

from collections.abc import Collection, Container, Iterable

from msgspec import Struct

from tenagain_bridge import __version__, protocol
from tenagain_bridge.protocol.commands.base import Command, Rolling
from tenagain_bridge.protocol.commands.combat import PromptAnswer
from tenagain_bridge.protocol.errors import Forbidden
from tenagain_bridge.protocol.frames import Answer, EntryView, Hello, Welcome, You
from tenagain_bridge.protocol.state import UserView
from tenagain_bridge.rows import RecordRow
from tenagain_bridge.table.announcement import Announcement, repeated_answer
from tenagain_bridge.table.bulk import Bulk
from tenagain_bridge.table.decide import HANDLERS, PHASED_HANDLERS, REPLIERS
from tenagain_bridge.table.decide.aftermath import follow_up
from tenagain_bridge.table.draft import Draft, World
from tenagain_bridge.table.entry import Entry, encode, is_all_play
from tenagain_bridge.table.ids import with_stored_ids
from tenagain_bridge.table.keys import authenticate
from tenagain_bridge.table.meeting import meet_the_cast
from tenagain_bridge.table.past import NO_ENTRIES, Past
from tenagain_bridge.table.phases import Phased, at_one_go
from tenagain_bridge.table.pieces import in_pieces
from tenagain_bridge.table.records import Prompt, User
from tenagain_bridge.table.state import TableState
from tenagain_bridge.table.storing.writing import record_row
from tenagain_bridge.table.viewer import BRIDGE, Viewer
from tenagain_bridge.table.views.changes import view_state
from tenagain_bridge.table.views.entries import view_entry
from tenagain_bridge.table.views.records import view_user


class Decision(Struct, frozen=True, gc=False):
    entry: Entry
    key: str | None = None  # A new key. It is never stored.


class Table:
    __slots__ = ("_last_tick", "_prompts_noticed", "_state", "_world")

    def __init__(self, records: Iterable[RecordRow], head: int, world: World) -> None:
        self._state = TableState(records, head)
        self._world = world
        self._prompts_noticed: dict[str, float] = {}
        self._last_tick = 0.0

    @property
    def head(self) -> int:
        return self._state.head

    @property
    def name(self) -> str:
        return self._state.settings.name

    @property
    def ruleset(self) -> str:
        return self._state.settings.ruleset

    def users(self) -> list[UserView]:
        return [view_user(user, BRIDGE) for user in self._state.all(User).values()]

    def rows(self) -> list[RecordRow]:
        collections = self._state.records.items()
        return [
            record_row(name, id, record) for name, records in collections for id, record in records.items()
        ]

    def weigh(self, rows: Iterable[RecordRow]) -> Bulk:
        """`rows` are those that it was opened with."""
        return Bulk(rows, self._state.actors)

    def authenticate(self, hello: Hello) -> Viewer:
        return authenticate(self._state.all(User), hello)

    def welcome(self, viewer: Viewer, at: float = 0, since: int = 0) -> bytes:
        you, state = You(viewer.user, viewer.role), view_state(self._state, viewer)
        waited = {
            id: round(self._last_tick - noticed, 1)
            for id, noticed in self._prompts_noticed.items()
            if id in state["prompts"]
        }
        return encode(
            Welcome(
                protocol=protocol.VERSION,
                version=__version__,
                seq=self.head,
                you=you,
                state=in_pieces(state),
                at=at,
                waited=waited,
                since=since,
            )
        )

    def view(self, entry: Entry, viewer: Viewer) -> EntryView | None:
        """Of a past entry."""
        return view_entry(entry, viewer, self._state)

    def answer_again(self, entry: Entry, viewer: Viewer) -> bytes:
        """To a command that was sent a second time."""
        return repeated_answer(entry, viewer, self._state)

    def decide(
        self,
        viewer: Viewer,
        command: Command,
        online: Container[str] = (),
        past: Past = NO_ENTRIES,
    ) -> Decision:
        """Changes nothing. Raises a Problem, or EntriesNeeded."""
        return at_one_go(self.deciding(viewer, command, online, past))

    def deciding(
        self, viewer: Viewer, command: Command, online: Container[str], past: Past
    ) -> Phased[Decision]:
        command = with_stored_ids(command, self._state)
        draft = self._draft(viewer, command, online, past)
        if isinstance(command, Rolling) and (command.faces is not None or command.visibility != "public"):
            draft.choose_dice(command)
        yield
        if handler := PHASED_HANDLERS.get(type(command)):
            result = yield from handler(draft, command)
        else:
            result = HANDLERS[type(command)](draft, command)
        follow_up(draft)
        meet_the_cast(draft)
        yield
        entry = draft.finish(result)
        # New rules have been checked as a whole.
        if not is_all_play(entry.changes) and draft.rules is self._state.rules:
            self._state.burdens.check(entry.changes, draft.rules)
        return Decision(entry, draft.key)

    def answer(self, viewer: Viewer, query: Command, past: Past = NO_ENTRIES) -> bytes:
        """Raises a Problem, or EntriesNeeded."""
        return encode(Answer(id=query.id, seq=self.head, result=self.reply(viewer, query, past)))

    def reply(self, viewer: Viewer, query: Command, past: Past = NO_ENTRIES) -> Struct | None:
        """To `rehearse`, this is the Script that is yet to be played."""
        query = with_stored_ids(query, self._state)
        return REPLIERS[type(query)](self._draft(viewer, query, (), past), query)

    def _draft(self, viewer: Viewer, command: Command, online: Container[str], past: Past) -> Draft:
        if command.gm_only and not viewer.is_gm:
            raise Forbidden("Only a GM may do that. Ask yours.")
        return Draft(self._state, viewer, command, self._world, online, past)

    def apply(self, entry: Entry) -> Announcement:
        return Announcement(self._state.apply(entry), self._state)

    def frame_of(self, entry: Entry, viewer: Viewer) -> bytes | None:
        """Of the entry that was just applied. Unlike its announcement, this keeps nothing."""
        return Announcement(entry, self._state).frame(viewer)

    def due(self, now: float, unheard: Collection[Viewer] = ()) -> list[Command]:
        """Answers to the prompts that have run out, for BRIDGE to send.

        `now` is on a clock that nobody can set. The time counts from when this process first saw a prompt, so
        a restart or an undo gives it anew. One that any of the `unheard` may have answered stays open.
        """
        # A copy, since a thread may be applying an entry.
        prompts, noticed = dict(self._state.all(Prompt)), self._prompts_noticed
        if not prompts and not noticed:
            return []
        self._last_tick = now
        noticed = self._prompts_noticed = {id: noticed.get(id, now) for id in prompts}
        return [
            PromptAnswer(id=f"{id}@{self.head}", prompt=id)
            for id, prompt in prompts.items()
            if prompt.seconds is not None and now - noticed[id] >= prompt.seconds
            if not any(viewer.controls(self._state.actors[prompt.actor].sheet) for viewer in unheard)
        ]
