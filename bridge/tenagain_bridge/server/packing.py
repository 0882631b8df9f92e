"""Compresses what a client reads as it opens a table, if its hello asked for that.

The websocket's own compression would triple each connection's memory, and slow every small frame of play.
"""

import base64
import zlib

import msgspec

from tenagain_bridge.protocol.frames import Hello, Packed
from tenagain_bridge.server.services import Offload

_SMALL_BYTES = 4096  # A few packets, which arrive together anyway.


async def packed_if_asked(hello: Hello | None, offload: Offload, *frames: bytes) -> tuple[bytes, ...]:
    if not (hello and hello.packed and any(len(frame) > _SMALL_BYTES for frame in frames)):
        return frames
    return await offload(lambda: tuple(map(_packed, frames)))


def _packed(frame: bytes) -> bytes:
    if len(frame) <= _SMALL_BYTES:
        return frame
    return msgspec.json.encode(Packed(data=base64.b64encode(zlib.compress(frame)).decode()))
