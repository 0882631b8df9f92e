"""A running bridge: the hub, joined to real sockets, time and threads."""

import asyncio
import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any, Self

from msgspec.structs import replace
from websockets.asyncio.server import Server, ServerConnection, serve

from tenagain_bridge import __version__
from tenagain_bridge.protocol.limits import FRAME_BYTES_MAX
from tenagain_bridge.server import metrics, process
from tenagain_bridge.server.addresses import local_url
from tenagain_bridge.server.connection import Connection, Connections
from tenagain_bridge.server.cpu_clock import CpuClock
from tenagain_bridge.server.hub import Hub
from tenagain_bridge.server.logs import log, report_fault
from tenagain_bridge.server.services import Services
from tenagain_bridge.server.settings import Settings
from tenagain_bridge.server.signup import SignupDesk
from tenagain_bridge.server.site import TABLE_PATH, Site
from tenagain_bridge.server.tables import REAL_WORLD, renew_seeds_if_restored
from tenagain_bridge.server.threads import Threads
from tenagain_bridge.store.base import Store, StoreError
from tenagain_rules.errors import Refused

_TICK_SECONDS = 1
_GOODBYE_SECONDS = 2


class Bridge:
    """Serves for the length of an `async with`."""

    def __init__(self, store: Store, listener: socket.socket, address: str, settings: Settings) -> None:
        self._threads = Threads()
        world = replace(REAL_WORLD, shared_address=lambda: self._shared_address)
        services = Services(store, world, settings.limits, time.perf_counter, self._threads.offload)
        self._cpu_clock = CpuClock()
        services.cpu_clock = self._cpu_clock.read
        services.make_way = self._threads.make_way
        self.hub = Hub(services)
        self._site = Site(services, settings, address)
        self._signups = SignupDesk(services, settings.signup_code)
        self._connections = Connections()
        self._store, self._listener, self._address, self._settings = store, listener, address, settings
        self._shared_address: str | None = None
        self._shared_server: Server | None = None

    async def __aenter__(self) -> Self:
        await self._store.enlist(self.hub.entry_written, self.hub.presence_changed)
        await renew_seeds_if_restored(self._store)
        await self._publish_address()
        metrics.CONNECTIONS.set_function(lambda: self.hub.services.seated)
        metrics.OPEN_TABLES.set_function(lambda: len(self.hub.rooms))
        self._server = await self._serve(self._listener)
        self._cpu_clock.start()
        self._ticker = asyncio.create_task(self._tick_for_ever())
        log.info("serving", version=__version__, address=self._address, store=self._store.place)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._ticker.cancel()
        await self.hub.close()
        self._connections.outlets.flush()
        for stranger in list(self._connections.strangers):
            stranger.transport.abort()
        await asyncio.gather(*map(_close, filter(None, [self._server, self._shared_server])))
        self._threads.close()
        self._cpu_clock.stop()
        log.info("stopped")

    async def share(self, host: str) -> str:
        """Also serves at this address of the computer, and returns what links then start with."""
        if self._settings.public_url:
            raise Refused(f"Links already start with {self._address}, which --public-url gave.")
        await self.unshare()
        own_host, port = self._listener.getsockname()[:2]
        if own_host not in (host, "0.0.0.0", "::"):
            self._shared_server = await self._serve(process.listen(host, port))
        self._shared_address = local_url(host, port, self._settings.tls is not None)
        await self._publish_address()
        log.info("shared", address=self._shared_address)
        return self._shared_address

    async def unshare(self) -> None:
        server, self._shared_server, self._shared_address = self._shared_server, None, None
        if server:
            await _close(server)
        await self._publish_address()

    async def _publish_address(self) -> None:
        with suppress(StoreError):  # With a full disk, tables can still be read.
            await self._store.set_address(self._shared_address or self._address)

    async def _serve(self, listener: socket.socket) -> Server:
        connection: Any = partial(Connection, self.hub, self._connections)
        return await serve(
            self._handle,
            sock=listener,
            backlog=socket.SOMAXCONN,
            ssl=self._settings.tls,
            create_connection=connection,
            process_request=lambda _, request: self._site.respond(request),
            server_header=f"tenagain/{__version__}",
            compression=None,  # It triples a connection's memory, and frames are small.
            max_size=FRAME_BYTES_MAX,
            # Connection bounds the backlog itself. Pausing here would also stop the keepalive's clock.
            write_limit=2**30,
        )

    async def _handle(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        assert connection.request
        if path := TABLE_PATH.fullmatch(self._site.path_of(connection.request)):
            # A browser's headers would otherwise be most of what an idle connection costs.
            connection.request.headers.clear()
            await connection.sit(path["table"])
        else:
            await self._signups.serve(connection, self._site.address_for(connection.request))

    async def _tick_for_ever(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            try:
                await self.hub.tick()
            except Exception:
                report_fault()


async def _close(server: Server) -> None:
    server.close()
    try:
        await asyncio.wait_for(server.wait_closed(), _GOODBYE_SECONDS)
    except TimeoutError:
        for connection in list(server.all_connections):
            connection.transport.abort()
