"""Lets whoever knows the host's code make a table."""

import asyncio
from contextlib import suppress
from hmac import compare_digest

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from tenagain_bridge.protocol.decode import decode_first
from tenagain_bridge.protocol.errors import Forbidden, RateLimited, Unauthorized
from tenagain_bridge.protocol.signup import NewTable, SignedUp, Signup
from tenagain_bridge.server.addresses import table_link
from tenagain_bridge.server.limits import Allowance
from tenagain_bridge.server.logs import log, report_fault
from tenagain_bridge.server.seat import error_frame
from tenagain_bridge.server.services import Services
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store.base import StoreError
from tenagain_rules.errors import Problem


class SignupDesk:
    def __init__(self, services: Services, code: str | None) -> None:
        self._services = services
        self._code = code
        self._limits = limits = services.limits
        self._tables = Allowance(limits.signups_per_hour / 3600, limits.signups_per_hour, services.clock)
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def serve(self, connection: ServerConnection, address: str) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            async with asyncio.timeout(self._limits.hello_seconds):
                message = await connection.recv()
            data = message.encode() if isinstance(message, str) else None
            await connection.send(await self._answer(data, address), text=True)

    async def _answer(self, data: bytes | None, address: str) -> bytes:
        try:
            signup = decode_first(Signup, data)
            await self._check_code(signup.code)
            if not self._tables.take():
                raise RateLimited("This bridge has made many tables in the last hour. Try again later.")
            made = await create_table(self._services.store, signup.name, signup.ruleset)
        except StoreError as error:
            return error_frame(self._services.storage_failed(error))
        except Problem as problem:
            return error_frame(problem)
        except Exception:
            return error_frame(report_fault(command="signup"))
        log.info("signed up", table=made.table)
        link = table_link(address, made.table, made.key)
        return msgspec.json.encode(SignedUp(result=NewTable(made.table, made.key, link)))

    async def _check_code(self, code: str) -> None:
        """People choose codes, so unlike keys they can be guessed: a wrong one holds up all other tries."""
        if self._code is None:
            raise Forbidden("This bridge takes no sign-ups. Ask its host to make you a table.")
        if self._waiting >= self._limits.signups_waiting:
            raise RateLimited("Too many sign-ups at once. Try again in a minute.")
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                if not compare_digest(code.strip().encode(), self._code.encode(errors="replace")):
                    await asyncio.sleep(self._limits.wrong_code_delay)
                    raise Unauthorized("That is not this bridge's sign-up code. Ask its host for it.")
        finally:
            self._waiting -= 1
