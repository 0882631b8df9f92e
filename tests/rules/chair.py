"""The GM's chair at a table in this process. The rule tests reach the rules only through its commands."""

from copy import copy

from tenagain_bridge.table import Table
from tenagain_rules.errors import Problem
from tests.rules.cast import blanks, scoring
from tests.support.table import Game, Seat


class Chair:
    """Also checks that undoing each command would restore the table, and that a refusal changes nothing."""

    def __init__(self, ruleset, *sheets):
        self.ruleset = ruleset
        self._game = Game(ruleset, *sheets)
        self._gm = self._game.gm
        self.last = self.seq = None

    def do(self, type, by=None, **fields):
        before = self.state()
        self.last = (by or self._gm).send(type, **fields)
        self.seq = self.last["seq"]
        if type != "scene.end":
            assert self._state_if_undone() == before, f"Undoing {type} does not restore the table"
        return self.last["result"]

    def _state_if_undone(self):
        trial = copy(self._game)
        trial.table, trial.entries, trial.seats = self._reopened(), dict(trial.entries), []
        gm = Seat(trial, self._gm.viewer)
        gm.send("undo", seq=self.seq)
        return gm.state()

    def _reopened(self):
        return Table(self._game.table.rows(), self._game.table.head, self._game.world)

    def reopen(self):
        """As after a restart."""
        self._game.table = self._reopened()

    def attempt(self, type, by=None, **fields):
        """The Problem, or None if it was accepted."""
        before = self.state()
        try:
            self.do(type, by, **fields)
        except Problem as problem:
            assert self.state() == before
            return problem
        return None

    def error(self, type, by=None, **fields):
        problem = self.attempt(type, by, **fields)
        assert problem is not None, f"{type} was accepted: {self.last['result']}"
        return problem

    def ask(self, type, **fields):
        return self._gm.do(type, **fields)

    def state(self):
        return self._gm.state()

    def put(self, sheet, traits=None, **changes):
        """`traits` are changes to the sheet's own."""
        return self.do(
            "actor.put", sheet=sheet | changes | {"traits": sheet.get("traits", {}) | (traits or {})}
        )

    def player_of(self, sheet):
        return self._gm.player(sheet)

    def adjust(self, actor, **values):
        self.do("adjust", actor=actor, values=values)

    def mark(self, actor, bashing=0, lethal=0, aggravated=0):
        self.adjust(actor, bashing=bashing, lethal=lethal, aggravated=aggravated)

    def next_turn(self, fight):
        fight = self.do("combat.next", combat=fight)
        return fight["round"], fight["current"]

    def pool(self, actor, pool, **fields):
        return self.ask("odds", actor=actor, pool=pool, **fields)["pool"]

    def attack_pool(self, actor, target, weapon, **fields):
        return self.ask("odds.attack", actor=actor, target=target, weapon=weapon, **fields)["pool"]

    def miss(self, actor, target, weapon, **fields):
        """Makes an attack in which every die fails, and returns its pool."""
        attack = {"actor": actor, "target": target, "weapon": weapon, **fields}
        preview = self.ask("odds.attack", **attack)
        faces = blanks(1 if preview["chance"] else preview["pool"])
        assert self.do("attack", **attack, faces=faces)["roll"]["pool"] == preview["pool"]
        return preview["pool"]

    def strike(self, actor, target, weapon, successes, **fields):
        faces = scoring(successes, of=self.attack_pool(actor, target, weapon, **fields))
        return self.do("attack", actor=actor, target=target, weapon=weapon, faces=faces, **fields)

    def get(self, actor):
        return self._gm.actor(actor)

    def health(self, actor):
        return self.get(actor)["health"]

    def status(self, actor):
        return self.health(actor)["status"]

    def left(self, actor):
        return self.health(actor)["left"]

    def boxes(self, actor):
        """Bashing, lethal, aggravated."""
        return self._gm.boxes(actor)

    def points(self, actor):
        return self.get(actor)["willpower"]["points"]

    def resource(self, actor, key):
        return self._gm.resource(actor, key)

    def condition_labels(self, actor):
        return [condition["label"].casefold() for condition in self.get(actor)["conditions"].values()]
