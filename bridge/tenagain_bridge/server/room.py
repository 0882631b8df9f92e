"""One table's connections take turns here: one frame at a time, and each connection's in order."""

import asyncio
from functools import partial

from tenagain_bridge.protocol.commands.base import Query
from tenagain_bridge.protocol.commands.rehearsals import Rehearse, RehearseCancel
from tenagain_bridge.protocol.decode import Unreadable, decode_command, decode_hello
from tenagain_bridge.protocol.errors import RateLimited, Unavailable
from tenagain_bridge.rehearsal_script import Script
from tenagain_bridge.server import metrics
from tenagain_bridge.server.cohorts import Cohorts
from tenagain_bridge.server.courier import Courier
from tenagain_bridge.server.history import OutOfStep
from tenagain_bridge.server.keeper import Keeper
from tenagain_bridge.server.logs import log, report_fault
from tenagain_bridge.server.packing import packed_if_asked
from tenagain_bridge.server.rehearsals import Rehearsals
from tenagain_bridge.server.rests import Rests
from tenagain_bridge.server.roster import Roster
from tenagain_bridge.server.seat import Seat, error_frame
from tenagain_bridge.server.services import Services
from tenagain_bridge.server.turns import Turns
from tenagain_bridge.store.base import StoreError
from tenagain_bridge.table import BRIDGE, Viewer
from tenagain_rules.errors import NotFound, Problem

# Refusing a flood at full speed would still take the other tables' time.
_FLOOD_PAUSE_SECONDS = 0.002
_FRAME_BYTES_ON_THE_LOOP = 8 * 1024
_PRESENCE_RENEWAL_TICKS = 3


class Room:
    __slots__ = (
        "_courier",
        "_rehearsals",
        "_rests",
        "_roster",
        "_services",
        "_table_id",
        "_ticks",
        "_turns",
        "_used_at",
        "keeper",
    )

    def __init__(self, table_id: str, services: Services, cohorts: Cohorts) -> None:
        self.keeper: Keeper | None = None
        self._table_id = table_id
        self._services = services
        self._roster = Roster(services)
        self._rehearsals = Rehearsals(table_id, services)
        self._rests = Rests(table_id, services)
        self._turns = Turns(self._problem_from)
        self._courier = Courier(cohorts, self._turns, self._hand_back, self._refuse)
        self._used_at = services.clock()
        self._ticks = 0

    @property
    def is_busy(self) -> bool:
        return self._turns.is_busy

    @property
    def has_errand(self) -> bool:
        return self._turns.is_held

    @property
    def is_abandoned(self) -> bool:
        if self.is_busy or self._roster.seats or self._rests.waiting:
            return False
        waited = self._services.clock() - self._used_at
        return self.keeper is None or waited >= self._services.limits.idle_table_seconds

    def receive(self, seat: Seat, data: bytes | None) -> None:
        viewer, is_free = seat.viewer, False
        if viewer:
            self._services.hear_from(self._table_id)
            is_free = not (self._turns.is_busy or seat.in_line or self._rests.is_resting(viewer.user))
        if is_free and self.keeper and viewer and data and len(data) <= _FRAME_BYTES_ON_THE_LOOP:
            self._courier.take(self.keeper, seat, viewer, data)
        else:
            seat.inbox.append(data)
            self.attend_to(seat)

    def attend_to(self, seat: Seat) -> None:
        """The seat has a frame in its inbox, or has gone."""
        if not seat.in_line:
            seat.in_line = True
            # A GM can then revoke whoever is holding the table up, without waiting behind them.
            is_gm = seat.viewer is not None and seat.viewer.is_gm
            self._turns.add(partial(self._take_turn, seat), urgent=is_gm)
        elif seat.gone and seat in self._rests.waiting:
            self.check_presence()

    def check_store(self) -> None:
        self._turns.add_once(self._catch_up)

    def check_presence(self) -> None:
        if self._roster.seats:
            self._turns.add_once(self._share_presence)

    def tick(self) -> None:
        """Once a second."""
        self._ticks += 1
        self._rehearsals.tick()
        for seat in self._rests.release():
            self._turns.add(partial(self._take_turn, seat))
        if self._services.store.is_shared and self._ticks % _PRESENCE_RENEWAL_TICKS == 0:
            self.check_presence()
        if self.keeper and self.keeper.table.due(self._services.clock()):
            self._turns.add_once(self._run_due)

    def close(self) -> asyncio.Task[None]:
        """The task ends once the command in hand has its answer."""
        self._rehearsals.close()
        return self._turns.finish(self._withdraw_presence)

    def _problem_from(self, error: Exception) -> Problem:
        """Deals with the exception being handled, and returns what a client may be told."""
        if isinstance(error, StoreError):
            return self._services.storage_failed(error)
        if isinstance(error, Problem):
            return error
        if isinstance(error, OutOfStep):
            self._forget_table()
            return Unavailable("The table is being loaded again. Connect again.")
        return report_fault(table=self._table_id)

    def _forget_table(self) -> None:
        self._roster.dismiss_all()
        self.keeper = None

    def _hand_back(self, seat: Seat, data: bytes) -> None:
        if not seat.shut:
            seat.inbox.appendleft(data)
            self.attend_to(seat)

    def _refuse(self, seat: Seat, command_id: str | None, error: Exception) -> None:
        seat.link.write(error_frame(self._problem_from(error), command_id))

    async def _take_turn(self, seat: Seat) -> None:
        is_flooding, viewer = False, seat.viewer
        if seat.inbox and not (viewer and self._rests.holds_back(seat, viewer.user)):
            data = seat.inbox.popleft()
            if not seat.inbox:
                seat.link.read_on()
            self._rests.unbilled = 0
            if viewer is None:
                await self._greet(seat, data)
            else:
                is_flooding = not await self._obey(seat, viewer, data)
            if viewer := viewer or seat.viewer:
                self._rests.bill(viewer.user)
        if seat in self._rests.waiting:
            if seat.gone:
                self.check_presence()
            return
        if not seat.inbox:
            seat.in_line = seat.has_rested = False
            if seat.gone:
                self._roster.remove(seat)
                await self._share_presence()
        elif is_flooding:
            again = partial(self._take_turn, seat)
            asyncio.get_running_loop().call_later(_FLOOD_PAUSE_SECONDS, self._turns.add, again)
        else:
            self._turns.add(partial(self._take_turn, seat))

    async def _obey(self, seat: Seat, viewer: Viewer, data: bytes | None) -> bool:
        """Returns whether the seat is within its rate."""
        assert self.keeper
        is_allowed = seat.allowance is None or seat.allowance.take()
        command_id = None
        try:
            if data and len(data) > _FRAME_BYTES_ON_THE_LOOP:
                command = await self._rests.offload(partial(decode_command, data))
            else:
                command = decode_command(data)
            command_id = command.id
            if not is_allowed:
                rate = self._services.limits.commands_per_second
                raise RateLimited(f"More than {rate} commands a second. Wait a moment, then send it again.")
            if isinstance(command, Query):
                await self.keeper.catch_up()
                if not seat.shut:
                    await self._answer(self.keeper, seat, viewer, command)
                    metrics.QUERIES.inc()
            else:
                await self.keeper.run(viewer, command, seat)
        except Unreadable as problem:
            seat.link.write(error_frame(problem, problem.id))
        except Exception as error:
            self._refuse(seat, command_id, error)
        return is_allowed

    async def _answer(self, keeper: Keeper, seat: Seat, viewer: Viewer, query: Query) -> None:
        if isinstance(query, Rehearse):
            script = await self._rests.offload(partial(keeper.table.reply, viewer, query))
            assert isinstance(script, Script)
            self._rehearsals.start(seat, query, script, keeper.table.head)
            return
        answer = await keeper.answer(viewer, query)
        seat.link.write(*await packed_if_asked(seat.hello, self._rests.offload, answer))
        if isinstance(query, RehearseCancel):
            self._rehearsals.cancel(seat, query.rehearsal)

    async def _greet(self, seat: Seat, data: bytes | None) -> None:
        try:
            seat.hello = hello = decode_hello(data)
            keeper = await self._fresh_keeper()
            viewer = keeper.table.authenticate(hello)
            self._roster.check_space(viewer)  # Before the work of a greeting, and again after the wait.
            if self._rests.holds_back(seat, viewer.user):
                seat.inbox.appendleft(data)
                return
            frames = await keeper.greeting(viewer, hello.since)
            greeting = await packed_if_asked(hello, self._rests.offload, *frames)
            self._roster.check_space(viewer)
        except Exception as error:
            self._turn_away(seat, self._problem_from(error))
            return
        self._roster.add(seat, viewer)
        seat.link.write(*greeting)
        self._roster.tell_warning(seat)
        await self._share_presence()

    async def _fresh_keeper(self) -> Keeper:
        if self.keeper:
            try:
                await self.keeper.catch_up()
            except OutOfStep:
                self._forget_table()
        self.keeper = self.keeper or await Keeper.open(
            self._services, self._roster, self._rests, self._table_id
        )
        if self.keeper is None:
            raise NotFound("This bridge has no such table. Check the link, or ask the GM for a new one.")
        return self.keeper

    def _turn_away(self, seat: Seat, problem: Problem) -> None:
        seat.shut_out()
        if self._services.failed_hellos.take():
            log.info("hello failed", code=problem.code)
            seat.turn_away(problem)
        else:
            delay = self._services.limits.failed_hello_delay
            asyncio.get_running_loop().call_later(delay, seat.turn_away, problem)

    async def _catch_up(self) -> None:
        if self.keeper:
            await self.keeper.catch_up()

    async def _run_due(self) -> None:
        if keeper := self.keeper:
            await keeper.catch_up()
            unheard = [viewer for seat, viewer in self._roster.seats.items() if seat.has_rested]
            for command in keeper.table.due(self._services.clock(), unheard):
                try:
                    await keeper.run(BRIDGE, command, None)
                except StoreError:
                    raise
                except Problem:
                    continue

    async def _share_presence(self) -> None:
        self._used_at = self._services.clock()
        if self.keeper:
            try:
                others = await self._services.store.attend(self.keeper.number, self._roster.attendance())
                self._roster.hear_from_others(others)
            except Exception as error:
                self._problem_from(error)
            self._roster.tell_presence()

    async def _withdraw_presence(self) -> None:
        if self.keeper and self._roster.seats:
            await self._services.store.attend(self.keeper.number, None)
