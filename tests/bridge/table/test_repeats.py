"""A table that keeps pools and views from one command to the next decides as one that was just opened."""

import json
from random import Random

import msgspec
import pytest

from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.table import BRIDGE, Table, entry_row
from tenagain_rules.errors import Problem
from tests.support.table import Game

TRAITS = {"strength": 3, "dexterity": 3, "wits": 3, "stamina": 2, "resolve": 1, "composure": 1, "brawl": 2}
RIFLE = {"id": "rifle", "name": "Rifle", "skill": "firearms", "damage": 1, "range": 10, "capacity": 3}
VAMPIRE = {"kind": "vampire", "traits": TRAITS | {"vigor": 2, "resilience": 2, "celerity": 1}}
SHEETS = [{"id": "ann", "weapons": [RIFLE]} | VAMPIRE, {"id": "bo", "traits": TRAITS}, {"id": "cy"} | VAMPIRE]
REPEATED = [
    ("roll", {"actor": "ann", "pool": "strength + brawl"}),
    ("roll", {"actor": "bo", "pool": "willpower + size"}),
    ("attack", {"actor": "ann", "target": "bo", "weapon": "rifle", "distance": 5}),
    ("attack", {"actor": "bo", "target": "cy", "weapon": "unarmed"}),
]


def something_else(random, combat):
    id, one = random.choice(["ann", "bo", "cy"]), random.choice
    condition = one(["blinded", "knocked_down", "arm_wrack", "stunned", "sick"])
    return one(
        [
            ("damage", {"target": id, "amount": one([1, 2]), "harm": "bashing"}),
            *[("heal", {"target": id, "amount": 9, "harm": harm}) for harm in ("bashing", "lethal")],
            ("adjust", {"actor": id, "values": {"willpower": one([0, 1, 2]), "willpower_dots": one([1, 2])}}),
            ("condition.add", {"actor": id, "condition": condition}),
            ("condition.remove", {"actor": id, "condition": condition}),
            ("actor.update", {"actor": id, "changes": {"armor": {"general": one([0, 2]), "ballistic": 1}}}),
            ("vitae.spend", {"actor": id, "on": "intensity", "attribute": "strength"}),
            ("power.use", {"actor": id, "power": one(["vigor", "resilience"])}),
            ("reload", {"actor": "ann", "weapon": "rifle"}),
            ("dodge", {"actor": id}),
            ("combat.start", {"actors": ["ann", "bo", "cy"]}),
            ("combat.next", {"combat": combat}),
            ("combat.end", {"combat": combat}),
            ("table.set", {"options": {"empty_willpower_penalty": one([0, 1])}}),
            ("roll", {"actor": "ann", "pool": "strength + brawl", "willpower": True}),
            ("attack", REPEATED[2][1] | one([{"distance": 15}, {"target": "cy"}, {"situation": {"aim": 1}}])),
        ]
    )


def outcome(table, command):
    try:
        entry = table.decide(BRIDGE, command).entry
    except Problem as problem:
        return problem.message
    row = entry_row(msgspec.structs.replace(entry, revision=None))
    return row, json.loads(table.apply(entry).frame(BRIDGE))


@pytest.mark.parametrize("ruleset", ["nwod", "requiem2e"])
def test_whatever_happens_between_two_like_commands(ruleset):
    game, random, accepted = Game(ruleset, *SHEETS, options={"vampires": True}), Random(1), set()
    for number in range(700):
        combat = next(iter(json.loads(game.table.welcome(BRIDGE))["state"]["combats"]), "none")
        kind, fields = random.choice(REPEATED) if random.random() < 0.6 else something_else(random, combat)
        command = msgspec.convert({"id": f"c{number}", **fields}, COMMANDS[kind])
        anew = outcome(Table(game.table.rows(), game.table.head, game.world), command)
        assert outcome(game.table, command) == anew, (number, kind, fields)
        if not isinstance(anew, str):
            accepted.add(kind)
    assert accepted >= {something_else(random, "")[0] for _ in range(200)}


def test_a_roll_that_is_repeated_is_paid_for_again():
    gm = Game("nwod", SHEETS[1]).gm
    for _ in range(2):
        gm.do("adjust", actor="bo", values={"willpower": 2})
        gm.do("roll", actor="bo", pool="strength", willpower=True)
        assert gm.do("actor.get", actor="bo")["willpower"]["points"] == 1
