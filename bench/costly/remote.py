"""A giant table on a real bridge, with its GM and all its players connected."""

import json
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from bench.costly.giant import Giant
from bench.costly.inputs import Fields
from bench.costly.local import frame_of
from bench.costly.search import Candidate
from bench.costly.starts import Scene, starts_of
from bench.process import Server
from bench.tables import StoredTable
from bench.wire import WrongAnswer
from tenagain_bridge.server.logs import FAULT_MESSAGE
from tenagain_rules.errors import Problem

_PATIENCE_SECONDS = 120
_ANSWERS = (b'{"type":"ok"', b'{"type":"error"', b'{"type":"welcome"')


@dataclass(frozen=True)
class Bill:
    """What one command took of the bridge."""

    cpu_seconds: float
    peak_bytes: int  # With its preparation and its undo.
    refusal: str | None


def refusal_in(error: Fields, kind: str) -> Exception:
    """A fault, as when memory runs out, comes with the code of any refusal. It must end the run."""
    is_fault = error["message"] == FAULT_MESSAGE or error["code"] == "unavailable"
    return (WrongAnswer if is_fault else Problem)(f"{kind}: {error['message']}")


class _Seat:
    """It reads all that it is sent, and keeps only the answers."""

    def __init__(self, port: int, table: str, hello: Fields) -> None:
        address = f"ws://127.0.0.1:{port}/t/{table}/ws"
        self._socket = connect(address, max_size=None, compression=None, proxy=None, ping_interval=None)
        self._answers: SimpleQueue[bytes | None] = SimpleQueue()
        self.is_dropped = False
        Thread(target=self._read, args=(self._socket,), daemon=True).start()
        if not self.ask(json.dumps({"type": "hello", "protocol": 1, **hello}).encode()).startswith(
            _ANSWERS[2]
        ):
            raise WrongAnswer("A seat at a giant table was turned away.")

    def ask(self, frame: bytes) -> bytes:
        self._socket.send(frame, text=True)
        if (answer := self._answers.get(timeout=_PATIENCE_SECONDS)) is None:
            raise WrongAnswer(f"The bridge hung up on {frame[:60]!r}.")
        return answer

    def close(self) -> None:
        self._socket.close()

    def _read(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                if (frame := socket.recv(decode=False)).startswith(_ANSWERS):
                    self._answers.put(frame)
        self.is_dropped = True
        self._answers.put(None)


class RemoteTable:
    def __init__(self, server: Server, giant: Giant, stored: StoredTable) -> None:
        self._server, self._giant, self._stored = server, giant, stored
        self._seats = [self._sit(seat) for seat in range(len(stored.keys))]
        self._entries: list[int] = []  # Those that are yet to be undone.

    def _sit(self, seat: int, **hello: object) -> _Seat:
        return _Seat(self._server.port, self._stored.id, {"key": self._stored.keys[seat], **hello})

    def _come_back(self) -> None:
        """A bridge drops some when they cannot all read as fast as it writes."""
        self._seats = [self._sit(n) if seat.is_dropped else seat for n, seat in enumerate(self._seats)]

    def send(self, kind: str, fields: Fields, *, by_player: bool = False) -> Fields:
        answer: Fields = json.loads(self._seats[by_player].ask(frame_of(kind, fields)))
        if answer["type"] == "error":
            raise refusal_in(answer, kind)
        if "kind" in answer:
            self._entries.append(answer["seq"])
        return answer

    def bill_for(self, candidate: Candidate) -> Bill:
        """Prepares for it and sends it, and then undoes all of that which can be undone."""
        refusal = None
        self._server.forget_peak()
        self._come_back()
        fields = starts_of(candidate.kind)[candidate.start](Scene(self._giant, self)) | candidate.changes
        before = self._cpu_at_the_turn_of(self._seats[candidate.by_player])
        try:
            self.send(candidate.kind, fields, by_player=candidate.by_player)
        except Problem as problem:
            refusal = problem.message
        cpu_seconds = self._cpu_at_the_turn_of(self._seats[-1]) - before  # The sender may now have to rest.
        for seq in reversed(self._entries.copy()):
            with suppress(Problem):
                self.send("undo", {"seq": seq})
        self._entries.clear()
        return Bill(cpu_seconds, self._server.peak_bytes(), refusal)

    def _cpu_at_the_turn_of(self, seat: _Seat) -> float:
        """A query is answered once all have been told of the last entry, and its sender has rested."""
        seat.ask(frame_of("rehearse.cancel", {"rehearsal": "none"}))
        return self._server.cpu_seconds()

    def bill_for_hello(self) -> Bill:
        """A GM comes back, having missed everything. The peak is that of opening the table too."""
        before = self._cpu_at_the_turn_of(self._seats[0])
        self._sit(0, since=0).close()
        return Bill(self._server.cpu_seconds() - before, self._server.peak_bytes(), None)

    def close(self) -> None:
        for seat in self._seats:
            seat.close()
