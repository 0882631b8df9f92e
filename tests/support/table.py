"""A table in this process, driven by commands as they look on the wire. No sockets and no store."""

import itertools
import json
from random import Random

import msgspec
from msgspec.structs import astuple

from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.protocol.commands.base import Query
from tenagain_bridge.protocol.frames import Hello
from tenagain_bridge.table import (
    EntriesNeeded,
    LogReader,
    Table,
    World,
    decode_entry,
    entry_row,
    found_table,
)
from tenagain_rules.errors import Invalid, Problem
from tenagain_rules.model.book import HouseRules


class Game:
    """Every entry passes through its stored form, and every seat hears what the bridge would send it."""

    def __init__(self, ruleset, *sheets, seed=0, **house):
        self.now = 1_700_000_000.0
        self.world = World(lambda: self.now, Random(seed).randbytes)
        founding = found_table("Friday", ruleset, HouseRules(**house), self.world)
        self.table = Table(founding.records, 0, self.world)
        self.entries = {}  # With their changes whole.
        self.stored = {}  # As they are read back.
        self.seats = []
        self.ids = itertools.count()
        self.gm = self.join(founding.key)
        for sheet in sheets:
            self.gm.put(sheet)

    def join(self, key):
        seat = Seat(self, self.table.authenticate(Hello(protocol=1, key=key)))
        self.seats.append(seat)
        return seat

    def restart(self):
        self.table = Table(self.table.rows(), self.table.head, self.world)

    def run(self, viewer, command, sender=None):
        """The `ok` frame. Raises the Problem."""
        outcome = self.consider(viewer, command)
        if isinstance(outcome, bytes):
            return json.loads(outcome)
        announcement = self.commit(outcome)
        for seat in self.seats:
            if frame := announcement.frame(seat.viewer):
                _check_shared_view(self.table, frame, outcome.entry, seat.viewer)
                if seat is not sender:
                    seat.frames.append(json.loads(frame))
        return json.loads(announcement.answer(viewer, outcome.key))

    def consider(self, viewer, command):
        """A query's answer, or a Decision that has changed nothing yet. Raises the Problem."""
        past = {}
        while True:
            try:
                if isinstance(command, Query):
                    return self.table.answer(viewer, command, past)
                return self.table.decide(viewer, command, {seat.user for seat in self.seats}, past)
            except EntriesNeeded as needed:
                past |= {seq: self.stored[seq] for seq in range(needed.first, needed.last + 1)}

    def commit(self, decision):
        entry, reader = decode_entry(entry_row(decision.entry).body), LogReader()
        if earlier := reader.lacks(entry):
            reader.read(msgspec.structs.replace(self.stored[earlier], revision=None))
        entry = self.stored[entry.seq] = reader.read(entry)
        announcement = self.table.apply(entry)
        self.entries[entry.seq] = announcement.entry
        assert [*map(astuple, announcement.entry.changes)] == [*map(astuple, decision.entry.changes)]
        for seat in self.seats:  # The bridge that decided an entry takes short cuts that a reader cannot.
            frames = (self.table.frame_of(each, seat.viewer) for each in (decision.entry, announcement.entry))
            assert json.loads(next(frames) or "null") == json.loads(next(frames) or "null")
        return announcement


def _check_shared_view(table, frame, entry, viewer):
    """Viewers share encoded frames, and each must get what a view of their own would hold."""
    shared = json.loads(frame)
    if shared["kind"] != "secret":
        own = msgspec.structs.replace(table.view(entry, viewer), changed=shared["changed"])
        assert shared == (alone := json.loads(msgspec.json.encode(own))), f"{viewer}\n{shared}\n{alone}"
    else:
        assert table.view(entry, viewer) is None


class Seat:
    def __init__(self, game, viewer):
        self.game = game
        self.viewer = viewer
        self.user = viewer.user
        self.frames = [json.loads(game.table.welcome(viewer))]

    def send(self, type, **fields):
        """The whole `ok` frame. Raises the Problem."""
        fields = json.loads(json.dumps({"id": f"c{next(self.game.ids)}", **fields}))
        try:
            command = msgspec.convert(fields, COMMANDS[type])
        except msgspec.ValidationError as error:
            raise Invalid(str(error)) from None
        self.frames.append(self.game.run(self.viewer, command, self))
        return self.frames[-1]

    def do(self, type, **fields):
        return self.send(type, **fields)["result"]

    def problem(self, type, **fields):
        try:
            answer = self.send(type, **fields)
        except Problem as problem:
            return problem
        raise AssertionError(f"{type} was accepted: {answer}")

    def error(self, type, **fields):
        return self.problem(type, **fields).code

    def put(self, sheet, **changes):
        return self.do("actor.put", sheet=sheet | changes)

    def actor(self, id):
        return self.do("actor.get", actor=id)

    def boxes(self, id):
        health = self.actor(id)["health"]
        return health["bashing"], health["lethal"], health["aggravated"]

    def resource(self, id, key):
        return next(each["value"] for each in self.actor(id)["resources"] if each["key"] == key)

    def state(self):
        return json.loads(self.game.table.welcome(self.viewer))["state"]

    def heard(self, seq):
        """The frame that this seat was sent for an entry, if any."""
        return next((f for f in self.frames[1:] if f["seq"] == seq and "kind" in f), None)

    def player(self, *sheets, name="Player"):
        """Invites a player who owns these sheets, and seats them."""
        invited = self.do("invite", name=name)
        for sheet in sheets:
            self.put(sheet, owners=[invited["user"]])
        return self.game.join(invited["key"])
