"""The servers that the bridge is measured against, and parties that play on them."""

import json
from contextlib import AbstractContextManager
from pathlib import Path

from bench.bridge import check_dice, roll_command
from bench.load import SEATS, Party
from bench.process import PYTHON, Server, running
from bench.wire import Wire, WrongAnswer

_HERE = Path(__file__).parent
_SOCKET_IO = "/socket.io/?EIO=4&transport=websocket"


def bare_relay() -> AbstractContextManager[Server]:
    return running(PYTHON, _HERE / "relay.py")


def socket_io_relay() -> AbstractContextManager[Server]:
    return running("node", _HERE / "socket-io.cjs")


def boardgame_io() -> AbstractContextManager[Server]:
    return running("node", _HERE / "boardgame-io.cjs")


class Relaying(Party):
    """Sends the bridge's own command, with a number that comes back in the event."""

    def __init__(self, port: int, table: int) -> None:
        super().__init__([self.join(port, table, seat) for seat in range(SEATS)])
        self.table = table
        self.turn = 0

    def join(self, port: int, table: int, seat: int) -> Wire:
        wire = Wire(port, f"/{table}")
        wire.wait_for(b"ready")
        return wire

    def send_next(self) -> None:
        self.turn += 1
        seat = 1 + self.turn % (SEATS - 1)
        self.mark = b"[%d,{" % self.turn
        self.wires[seat].send(self.wrapped(b"[%d,%b]" % (self.turn, roll_command(seat))))

    def wrapped(self, command: bytes) -> bytes:
        return command

    def pass_over(self, wire: Wire, frame: bytes) -> None:
        raise WrongAnswer(frame.decode())

    def check(self, news: list[bytes]) -> None:
        if len(set(news)) != 1:
            raise WrongAnswer(f"The seats heard different things: {news}")


class SocketIoRelaying(Relaying):
    def join(self, port: int, table: int, seat: int) -> Wire:
        return _open_socket_io(port, b'40{"table":"%d"}' % table)

    def wrapped(self, command: bytes) -> bytes:
        return b'42["command",%b]' % command

    def pass_over(self, wire: Wire, frame: bytes) -> None:
        if frame != b"2":
            raise WrongAnswer(frame.decode())
        wire.send(b"3")  # Its own ping and pong.


class BoardgameRolling(SocketIoRelaying):
    def join(self, port: int, table: int, seat: int) -> Wire:
        wire = _open_socket_io(port, b"40/dice,")
        wire.send(b'42/dice,["sync","%d","%d",null,%d]' % (table, seat, SEATS))
        wire.wait_for(b'42/dice,["sync"')
        return wire

    def send_next(self) -> None:
        seat = 1 + self.turn % (SEATS - 1)
        move = b'{"type":"MAKE_MOVE","payload":{"type":"roll","args":[7],"playerID":"%d"}}' % seat
        self.wires[seat].send(b'42/dice,["update",%b,%d,"%d","%d"]' % (move, self.turn, self.table, seat))
        self.turn += 1
        self.mark = b'"rolls":%d,' % self.turn

    def pass_over(self, wire: Wire, frame: bytes) -> None:
        if not frame.startswith(b'42/dice,["matchData"'):
            super().pass_over(wire, frame)

    def check(self, news: list[bytes]) -> None:
        for frame in news:
            game = json.loads(frame.partition(b",")[2])[2]["G"]
            check_dice(game["faces"], game["successes"])


def _open_socket_io(port: int, connect: bytes) -> Wire:
    wire = Wire(port, _SOCKET_IO)
    wire.wait_for(b"0")
    wire.send(connect)
    wire.wait_for(b"40")
    return wire
