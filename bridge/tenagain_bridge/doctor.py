"""Tries a table link as a browser would, step by step, and says how to fix the first thing that fails."""

import asyncio
import http.client
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from tenagain_bridge import __version__
from tenagain_bridge.client import BridgeError, Client
from tenagain_bridge.links import TableLink
from tenagain_bridge.protocol import VERSION

_PATIENCE_SECONDS = 8
_HEALTH_BYTES_MAX = 4096
_HELLO_FIXES = {
    "unauthorized": (
        'Ask the GM for a new link. A GM types "link" into the bridge\'s window, '
        "or runs `tenagain table key {table}`."
    ),
    "not_found": "Check with `tenagain table list`. Was the bridge started with another --data folder?",
    "unavailable": "If a proxy stands in front of the bridge, let it pass websockets. Else try again soon.",
    "rate_limited": "Wait a minute, and try again.",
}


class Finding(Struct, frozen=True):
    level: Literal["ok", "note", "problem"]
    text: str
    fix: str = ""


class _Health(Struct):
    ok: bool
    version: str
    protocol: int


def examine(text: str, foundry: str | None = None) -> Iterator[Finding]:
    """`foundry` is the address of the page that will use the link."""
    link = TableLink.read(text)
    yield from page_findings(link, foundry)
    health = _ask_health(link)
    if isinstance(health, Finding):
        yield health
        return
    yield Finding("ok", f"A bridge answers at {link.address}.")
    yield _compare_versions(health)
    if health.protocol == VERSION:
        yield asyncio.run(_sit_down(text, link))


def page_findings(link: TableLink, foundry: str | None) -> Iterator[Finding]:
    """A browser lets an https page open ws:// only to its own machine."""
    page_is_secure = None if foundry is None else not foundry.strip().lower().startswith("http://")
    if link.secure or page_is_secure is False:
        return
    if not link.loopback:
        yield Finding(
            "problem" if page_is_secure else "note",
            "This link uses ws://, which a Foundry page on https cannot open.",
            "Serve the bridge over https, with --tls-cert or behind Caddy, or run it on the GM's computer.",
        )
    elif page_is_secure:
        yield Finding(
            "note",
            "Foundry is on https and the bridge is on this computer. Safari blocks that.",
            "Use Chrome, Edge or Firefox, and allow access to the local network when it asks.",
        )


def _ask_health(link: TableLink) -> _Health | Finding:
    parts = urlsplit(link.address)
    kind = http.client.HTTPSConnection if link.secure else http.client.HTTPConnection
    try:
        with closing(kind(parts.netloc, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("GET", f"{parts.path}/healthz")
            reply = connection.getresponse()
            body = reply.read(_HEALTH_BYTES_MAX)
    except (OSError, http.client.HTTPException) as error:
        return Finding("problem", f"No bridge answers at {link.address}.", _reaching_fix(error, link))
    if reply.status >= 500:
        fix = "Read the bridge's log: it is stopped behind its proxy, or cannot use its storage."
        return Finding("problem", f"{link.address} cannot serve now (HTTP {reply.status}).", fix)
    try:
        return msgspec.json.decode(body, type=_Health)
    except (ValueError, msgspec.DecodeError, RecursionError):
        fix = "Check the link's port and path, and whether it should begin with https://."
        return Finding("problem", f"What answers at {link.address} is not a Ten Again bridge.", fix)


def _reaching_fix(error: Exception, link: TableLink) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return f"Its certificate is not trusted ({error.verify_message}). Renew it, or let Caddy get one."
        case ssl.SSLError() | ConnectionResetError() | http.client.HTTPException():
            return f"Something else is listening. Try the link with {'http' if link.secure else 'https'}://."
        case socket.gaierror():
            return "That host name is not known. Check its spelling, and your network."
        case _ if link.loopback:
            return "Start it with `tenagain serve`. This link works only on the computer that runs it."
    return "Check that it runs with --host 0.0.0.0, and that the firewall and router let its port through."


def _compare_versions(health: _Health) -> Finding:
    if (health.protocol, health.version) == (VERSION, __version__):
        return Finding("ok", f"It runs version {__version__}, as this command does.")
    return Finding(
        "note" if health.protocol == VERSION else "problem",
        f"It runs version {health.version} (protocol {health.protocol}); "
        f"this is {__version__} (protocol {VERSION}).",
        "Update the older of the two, then update the module in Foundry from the bridge's manifest address.",
    )


async def _sit_down(text: str, link: TableLink) -> Finding:
    try:
        async with Client(text) as seat:
            name, role = (
                seat.state["table"]["settings"]["name"],
                "a GM" if seat.you.role == "gm" else "a player",
            )
            return Finding("ok", f'The key opens the table "{name}" as {role}.')
    except BridgeError as error:
        cause = "Its websocket does not open." if error.__cause__ else f"The bridge says: {error.message}"
        return Finding("problem", cause, _HELLO_FIXES.get(error.code, "").format(table=link.table))
