"""The stand-in's one port, served from a thread of its own."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl, unquote, urlsplit

from websockets.asyncio.server import broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from tests.browser.standin.site import serve_path


class Server:
    def __init__(self, hub):
        self._hub = hub
        started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run(started)), daemon=True)
        self._thread.start()
        self.port = started.result(timeout=20)

    def close(self):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    async def _run(self, started):
        self._loop = asyncio.get_running_loop()
        self._stop = asyncio.Event()
        options = {"max_size": None, "compression": None, "ping_interval": None, "close_timeout": 0}
        server = await serve(self._play, "127.0.0.1", 0, process_request=self._http, **options)
        started.set_result(server.sockets[0].getsockname()[1])
        await self._stop.wait()
        # Not awaited: Chromium keeps spare connections open that never send a request.
        server.close()
        await asyncio.sleep(0)

    def _http(self, connection, request):
        url = urlsplit(request.path)
        if url.path == "/socket":
            return None
        found = serve_path(unquote(url.path), self._hub.module)
        if found is None:
            return connection.respond(404, "Not found")
        headers = Headers({"Content-Type": found[0], "Content-Length": str(len(found[1]))})
        headers["Connection"] = "close"
        if url.path.startswith(("/client/", "/modules/")):
            headers["Cache-Control"] = "max-age=3600"
        if "isolated" in dict(parse_qsl(url.query)):
            headers["Content-Security-Policy"] = "connect-src 'self'"
        return Response(200, "OK", headers, found[1])

    async def _play(self, connection):
        send = partial(self._loop.call_soon_threadsafe, broadcast, [connection])
        self._hub.join(send, dict(parse_qsl(urlsplit(connection.request.path).query))["user"])
        try:
            with suppress(ConnectionClosed):
                async for text in connection:
                    self._hub.receive(send, text)
        finally:
            self._hub.leave(send)
