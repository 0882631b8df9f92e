"""Whatever is stored can be read back. One record that could not would keep its table from ever opening."""

import pytest

from tenagain_rules.limits import DOTS_MAX, POOL_TEXT_MAX, TRAITS_MAX
from tests.bridge.table.actors import ANN, THUG
from tests.support.table import Game

# Within the limit as typed, and past it with the traits spelled out.
GROWING_POOL = "dex+man # ".ljust(POOL_TEXT_MAX, "x")
HER_SIDE = {"actor": "ann", "pool": GROWING_POOL}
FULL_SHEET = ANN | {"kind": "vampire", "traits": {f"lore {number}": 1 for number in range(TRAITS_MAX)}}


@pytest.fixture
def gm():
    return Game("requiem2e", THUG).gm


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("extended.start", HER_SIDE | {"target": 5}),
        ("roll.request", {"actors": ["ann"], "pool": GROWING_POOL}),
        ("contest", {"sides": [HER_SIDE, {"actor": "thug", "pool": "1"}]}),
    ],
)
def test_a_pool_that_outgrows_its_limit_when_spelled_out(gm, kind, fields):
    gm.player(ANN)
    assert gm.error(kind, **fields) == "invalid"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("experience.spend", {"trait": "brawl", "amount": 0}), ("adjust", {"values": {"humanity": 3}})],
)
def test_one_trait_too_many(gm, kind, fields):
    gm.put(FULL_SHEET)
    assert gm.error(kind, actor="ann", **fields) == "invalid"


def test_an_undo_that_would_raise_a_trait_past_its_limit(gm):
    gm.put(ANN, traits={"brawl": DOTS_MAX})
    lowered = gm.send("actor.put", sheet=ANN)["seq"]
    gm.do("experience.spend", actor="ann", trait="brawl", amount=0)
    assert gm.error("undo", seq=lowered) == "invalid"
