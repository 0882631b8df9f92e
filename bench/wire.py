"""A websocket client on a bare socket. One built on asyncio would be slower than the servers it measures."""

import socket
from struct import Struct

_PATIENCE_SECONDS = 60
_READ_BYTES = 65536
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
# A mask of zeros leaves the payload as it is. The server cannot know that, and does its usual work.
_short, _medium = Struct("!BB4x").pack, Struct("!BBH4x").pack
_UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class WrongAnswer(Exception):
    """A fast wrong run is a failure."""


def framed(payload: bytes, opcode: int = _TEXT) -> bytes:
    size = len(payload)
    return (_short(opcode, 0x80 | size) if size < 126 else _medium(opcode, 0x80 | 126, size)) + payload


class Wire:
    def __init__(self, port: int, path: str) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), _PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket.sendall(_UPGRADE.format(path).encode())
        response = b""
        while b"\r\n\r\n" not in response:
            response += self._some_bytes()
        if not response.startswith(b"HTTP/1.1 101"):
            raise WrongAnswer(response.decode())
        self._partial = b""
        self._early = self._split(response.partition(b"\r\n\r\n")[2])

    def send(self, payload: bytes) -> None:
        self.socket.sendall(framed(payload))

    def read(self) -> list[bytes]:
        """The frames that one read completes."""
        return self._split(self._partial + self._some_bytes())

    def wait_for(self, start: bytes) -> bytes:
        while True:
            while self._early:
                if (frame := self._early.pop(0)).startswith(start):
                    return frame
            self._early = self.read()

    def _some_bytes(self) -> bytes:
        if data := self.socket.recv(_READ_BYTES):
            return data
        raise WrongAnswer("The server closed a connection.")

    def _split(self, data: bytes) -> list[bytes]:
        frames, at, end = [], 0, len(data)
        while end - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            if data[at] == _PING:
                self.socket.sendall(framed(data[start : start + size], _PONG))
            else:
                frames.append(data[start : start + size])
            at = start + size
        self._partial = data[at:]
        return frames
