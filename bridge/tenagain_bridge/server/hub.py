"""All of a bridge's rooms. It knows no socket, and time passes for it only in `tick`."""

import asyncio

from tenagain_bridge.server.cohorts import Cohorts
from tenagain_bridge.server.limits import Allowance
from tenagain_bridge.server.logs import report_fault
from tenagain_bridge.server.room import Room
from tenagain_bridge.server.seat import Link, Seat
from tenagain_bridge.server.services import Services
from tenagain_bridge.store.base import StoreError

_CLOSE_SECONDS = 5


class Hub:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room] = {}
        self._cohorts = Cohorts(services)

    def connect(self, table: str, link: Link) -> Seat:
        limits = self.services.limits
        allowance = None
        if limits.commands_per_second:
            allowance = Allowance(limits.commands_per_second, limits.command_burst, self.services.clock)
        return Seat(table, link, allowance)

    def receive(self, seat: Seat, data: bytes | None) -> None:
        """`data` is None for a binary frame."""
        if seat.shut:
            return
        room = self.rooms.get(seat.table)
        if room is None:
            room = self.rooms[seat.table] = Room(seat.table, self.services, self._cohorts)
        room.receive(seat, data)

    def disconnect(self, seat: Seat) -> None:
        seat.gone = True
        if (seat.hello or seat.inbox) and (room := self.rooms.get(seat.table)):
            room.attend_to(seat)

    def entry_written(self, table: str) -> None:
        """By another process."""
        if room := self.rooms.get(table):
            room.check_store()

    def presence_changed(self, table: str) -> None:
        """On another bridge."""
        if room := self.rooms.get(table):
            room.check_presence()

    async def tick(self) -> None:
        """Once a second: lets idle tables go, runs what is due, and looks for other processes' writes."""
        for table, room in list(self.rooms.items()):
            if room.is_abandoned:
                self.rooms.pop(table).close()
                continue
            try:
                room.tick()
            except Exception:
                report_fault(table=table)
        await self._poll()

    async def close(self) -> None:
        if workers := [room.close() for room in self.rooms.values()]:
            _, stuck = await asyncio.wait(workers, timeout=_CLOSE_SECONDS)
            for worker in stuck:
                worker.cancel()

    async def _poll(self) -> None:
        watched = [(room, room.keeper, room.keeper.table.head) for room in self.rooms.values() if room.keeper]
        if not watched:
            return
        try:
            heads = await self.services.store.heads([keeper.number for _, keeper, _ in watched])
        except StoreError as error:
            self.services.storage_failed(error)
            return
        for room, keeper, known in watched:
            stored = heads.get(keeper.number)
            # A table that wrote meanwhile, or is about to hear that it did, was up to date then.
            has_written = keeper.table.head != known or (room.has_errand and stored == known + 1)
            if stored != known and not has_written:
                room.check_store()
