"""Hears what other bridges announce through PostgreSQL. Missing some only costs time: bridges also poll."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncpg

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_RETRY_SECONDS = 1
_CHECK_SECONDS = 30


class Listener:
    def __init__(self, url: str, bridge: str, callbacks: Mapping[str, Callable[[str], None]]) -> None:
        """`callbacks` are by channel. A payload is the sending bridge and a table's id."""
        self._url, self._bridge, self._callbacks = url, bridge, callbacks
        self._task = asyncio.create_task(self._listen_for_ever())

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _listen_for_ever(self) -> None:
        while True:
            with suppress(*FAILURES):
                await self._listen()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self) -> None:
        connection = await asyncpg.connect(
            self._url,
            command_timeout=_CHECK_SECONDS,
            server_settings={"application_name": "tenagain listener"},
        )
        try:
            lost = asyncio.Event()
            connection.add_termination_listener(lambda _: lost.set())
            for channel in self._callbacks:
                await connection.add_listener(channel, self._hear)
            while not lost.is_set():
                try:
                    await asyncio.wait_for(lost.wait(), _CHECK_SECONDS)
                except TimeoutError:
                    await connection.execute("SELECT 1")  # A dead network closes nothing.
        finally:
            connection.terminate()

    def _hear(self, _connection: object, _process: int, channel: str, payload: object, /) -> None:
        bridge, _, table = str(payload).partition(" ")
        if bridge != self._bridge:
            self._callbacks[channel](table)
