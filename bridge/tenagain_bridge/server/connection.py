"""A seat's websocket. Frames go straight between the transport and the hub, through no task."""

import asyncio
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import BINARY, CONT, TEXT, Frame
from websockets.protocol import OPEN, Event

from tenagain_bridge.server.backlogs import Backlog, Backlogs
from tenagain_bridge.server.framing import is_between_frames, unframed
from tenagain_bridge.server.hub import Hub
from tenagain_bridge.server.outlet import Outlet, Outlets
from tenagain_bridge.server.seat import Seat
from tenagain_rules.errors import Invalid

# One read can hold tens of thousands of frames. Parsing them all at once would stall every table.
_SLICE_BYTES = 2048
_HANG_UP_SECONDS = 5


class Connections:
    """What all of a bridge's connections share."""

    def __init__(self) -> None:
        self.strangers: dict[Connection, None] = {}  # They have had no frame from a table. Oldest first.
        self.outlets = Outlets()
        self.backlogs = Backlogs()


class Connection(ServerConnection):
    """Until `sit` is called it behaves as any other: an HTTP request, or a sign-up."""

    _backlog: Backlog  # From `connection_made` on.

    def __init__(self, hub: Hub, connections: Connections, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._hub = hub
        self._connections = connections
        self._seat: Seat | None = None
        self._outlet: Outlet | None = None
        self._unparsed = bytearray()
        self._has_parsed = False
        self._is_between_frames = False
        self._fragments: bytearray | None = None  # None in a binary message.

    async def sit(self, table: str) -> None:
        """Returns when the connection has closed."""
        self._outlet = Outlet(self, self.transport, self._backlog, self._connections.outlets)
        self._outlet.is_open = self.protocol.state is OPEN
        seat = self._seat = self._backlog.seat = self._hub.connect(table, self._outlet)
        timer = self.loop.call_later(self._hub.services.limits.hello_seconds, self._check_hello, seat)
        try:
            await self.wait_closed()
        finally:
            timer.cancel()
            self._hub.disconnect(seat)

    def send_data(self) -> None:
        """The library calls this after all that can begin to close a connection."""
        if self._outlet and self.protocol.state is not OPEN:
            self._outlet.is_open = False
        super().send_data()

    def become_known(self) -> None:
        self._connections.strangers.pop(self, None)

    def hang_up(self, code: int) -> None:
        if self.protocol.state is OPEN and not self.transport.is_closing():
            self.protocol.send_close(code)
            self.send_data()
            self.loop.call_later(_HANG_UP_SECONDS, self.transport.abort)
            self.read_on()

    def read_on(self) -> None:
        if self._unparsed:
            self.loop.call_soon(self._parse_some)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._backlog = Backlog(self.transport, self._hub.services, self._connections.backlogs)
        # Dropping the oldest, where refusing the newest would let idle sockets lock everyone out.
        strangers = self._connections.strangers
        if len(strangers) >= self._hub.services.limits.strangers:
            oldest = next(iter(strangers))
            del strangers[oldest]
            oldest.transport.abort()
        strangers[self] = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.strangers.pop(self, None)
        self._backlog.close()
        self._unparsed.clear()
        super().connection_lost(exc)

    def eof_received(self) -> None:
        self._unparsed.clear()
        super().eof_received()

    def data_received(self, data: bytes) -> None:
        seat = self._seat
        if len(data) <= _SLICE_BYTES and not self._unparsed and not (seat and seat.inbox):
            if seat and self._is_between_frames and (text := unframed(data)):
                self._hub.receive(seat, text)
            else:
                self._parse(data)
            return
        self._unparsed += data
        self.transport.pause_reading()
        self._parse_some()

    def process_event(self, event: Event) -> None:
        self._has_parsed = True
        if self._seat is None or not isinstance(event, Frame) or event.opcode not in (TEXT, BINARY, CONT):
            super().process_event(event)
        elif event.opcode is TEXT and event.fin:
            self._hub.receive(self._seat, bytes(event.data))
        else:
            self._assemble(self._seat, event)

    def _assemble(self, seat: Seat, fragment: Frame) -> None:
        if fragment.opcode is TEXT:
            self._fragments = bytearray()
        if self._fragments is not None:
            self._fragments += fragment.data
        if fragment.fin:
            text, self._fragments = self._fragments, None
            self._hub.receive(seat, None if text is None else bytes(text))

    def _parse(self, data: bytes) -> None:
        super().data_received(data)
        self._is_between_frames = is_between_frames(self.protocol)
        if self.transport.get_write_buffer_size() > self._backlog.largest_write:  # Pongs count too.
            self._backlog.check()

    def _parse_some(self) -> None:
        """Up to the end of a slice that completes a frame. The rest waits until the seat takes more."""
        seat = self._seat
        if not self._unparsed or (seat and not seat.takes_more):
            return
        self._has_parsed = False
        while self._unparsed and not self._has_parsed:
            data = bytes(self._unparsed[:_SLICE_BYTES])
            del self._unparsed[:_SLICE_BYTES]
            self._parse(data)
        if self._unparsed:
            self.read_on()
        elif not self.transport.is_closing():
            self.transport.resume_reading()

    def _check_hello(self, seat: Seat) -> None:
        if not (seat.hello or seat.inbox or seat.shut):
            seconds = self._hub.services.limits.hello_seconds
            seat.turn_away(Invalid(f"No hello came within {seconds:g} seconds. Send it as the first frame."))
