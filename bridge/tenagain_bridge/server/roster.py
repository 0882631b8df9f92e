"""Who sits at a table, and what each of them is told."""

import msgspec
from msgspec import Struct

from tenagain_bridge.protocol.errors import RateLimited, Unauthorized
from tenagain_bridge.protocol.frames import Notice, Presence
from tenagain_bridge.server.logs import log
from tenagain_bridge.server.seat import Close, Seat
from tenagain_bridge.server.services import Services
from tenagain_bridge.table import Announcement, Table, Viewer
from tenagain_rules.errors import Problem

# When a connection sat down, and a random tie-break.
Seniority = tuple[float, str]


class Attendance(Struct, frozen=True):
    """One bridge's share of a table, as other bridges read it."""

    users: frozenset[str]
    eldest: Seniority | None  # Of its Foundry GM connections.


class Roster:
    __slots__ = ("_candidates", "_elsewhere", "_services", "_warning", "online", "seats")

    def __init__(self, services: Services) -> None:
        self.seats: dict[Seat, Viewer] = {}
        self.online: frozenset[str] = frozenset()  # On any bridge.
        self._services = services
        self._candidates: dict[Seat, Seniority] = {}  # For writer, oldest first.
        self._elsewhere: list[Attendance] = []
        self._warning: str | None = None

    def check_space(self, viewer: Viewer) -> None:
        limits = self._services.limits
        for count, limit, holder in (
            (sum(other == viewer for other in self.seats.values()), limits.connections_per_user, "You have"),
            (len(self.seats), limits.connections_per_table, "This table has"),
            (self._services.seated, limits.connections, "This bridge has"),
        ):
            if count >= limit:
                raise RateLimited(
                    f"{holder} {limit} connections open, which is the limit. Close one, or wait."
                )

    def add(self, seat: Seat, viewer: Viewer) -> None:
        assert seat.hello
        seat.viewer = self.seats[seat] = viewer
        self._services.seated += 1
        if viewer.role == "gm" and seat.hello.client == "foundry" and seat.hello.as_user is None:
            world = self._services.world
            self._candidates[seat] = world.now(), world.random_bytes(8).hex()
        log.info("joined", table=seat.table, user=viewer.user)

    def remove(self, seat: Seat) -> None:
        seat.shut_out()
        if viewer := self.seats.pop(seat, None):
            self._candidates.pop(seat, None)
            self._services.seated -= 1
            log.info("left", table=seat.table, user=viewer.user)

    def dismiss_all(self) -> None:
        for seat in list(self.seats):
            self.remove(seat)
            seat.link.hang_up(Close.RELOAD)

    def announce(self, table: Table, announcement: Announcement, sender: Seat | None = None) -> None:
        if announcement.keys_changed:
            self.check_keys(table)
        for seat, viewer in self.seats.items():
            if seat is not sender and (frame := announcement.frame(viewer)):
                seat.link.write(frame)

    def by_viewer(self, *, but: Seat | None) -> dict[Viewer, list[Seat]]:
        seats: dict[Viewer, list[Seat]] = {}
        for seat, viewer in self.seats.items():
            if seat is not but:
                seats.setdefault(viewer, []).append(seat)
        return seats

    def warn_gms(self, warning: str | None) -> bool:
        """It stands until the next call. Returns whether it is news."""
        is_news, self._warning = warning not in (None, self._warning), warning
        for seat in self.seats if is_news else ():
            self.tell_warning(seat)
        return is_news

    def tell_warning(self, seat: Seat) -> None:
        if self._warning and self.seats[seat].is_gm:
            seat.link.write(msgspec.json.encode(Notice(message=self._warning)))

    def attendance(self) -> bytes | None:
        return msgspec.json.encode(self._here(), order="deterministic") if self.seats else None

    def hear_from_others(self, attendances: list[bytes]) -> None:
        self._elsewhere = [msgspec.json.decode(data, type=Attendance) for data in attendances]

    def tell_presence(self) -> None:
        """To each GM connection for which it has changed."""
        everywhere = [self._here(), *self._elsewhere]
        self.online = frozenset().union(*(bridge.users for bridge in everywhere))
        online = tuple(sorted(self.online))
        eldest = min((bridge.eldest for bridge in everywhere if bridge.eldest), default=None)
        for seat, viewer in self.seats.items():
            if viewer.role == "gm":
                presence = Presence(
                    online=online, writer=bool(eldest) and self._candidates.get(seat) == eldest
                )
                if presence != seat.presence:
                    seat.presence = presence
                    seat.link.write(msgspec.json.encode(presence))

    def _here(self) -> Attendance:
        """A client that has gone keeps its seat until all that it sent has run."""
        users = frozenset(viewer.user for seat, viewer in self.seats.items() if not seat.gone)
        candidates = (seniority for seat, seniority in self._candidates.items() if not seat.gone)
        return Attendance(users, next(candidates, None))

    def check_keys(self, table: Table) -> None:
        for seat, viewer in list(self.seats.items()):
            assert seat.hello
            try:
                still_valid = table.authenticate(seat.hello) == viewer
            except Problem:
                still_valid = False
            if not still_valid:
                self.remove(seat)
                seat.turn_away(Unauthorized("Your key was revoked or replaced. Ask the GM for a new link."))
