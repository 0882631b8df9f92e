"""The three damage modes, and a GM's word on a hit before and after it lands."""

import pytest

from tenagain_bridge.protocol.limits import WAITING_HITS_MAX
from tests.bridge.table.actors import THUG, stab


@pytest.fixture
def waiting(gm, ann, bo):
    """The seq of a hit on Ann for 3 lethal."""
    gm.do("table.set", options={"damage": "confirm"})
    return stab(gm, "thug", "ann", 3)["seq"]


@pytest.mark.parametrize(
    ("mode", "target", "waits"),
    [
        ("auto", "ann", False),
        ("auto", "thug", False),
        ("confirm", "ann", True),
        ("confirm", "thug", True),
        ("confirm_players", "ann", True),
        ("confirm_players", "thug", False),
    ],
)
def test_which_hits_wait(gm, ann, bo, mode, target, waits):
    gm.do("table.set", options={"damage": mode})
    assert stab(gm, "bo", target, 2)["result"]["applied"] is not waits
    assert (len(gm.state()["hits"]), gm.boxes(target)) == ((1, (0, 0, 0)) if waits else (0, (0, 2, 0)))
    assert ann.state()["hits"] == {}


def test_neither_a_miss_nor_the_gms_own_damage_waits(gm, ann):
    gm.do("table.set", options={"damage": "confirm"})
    assert stab(gm, "thug", "ann", 0)["result"]["state"] == "missed"
    gm.do("damage", target="ann", amount=1, harm="lethal")
    assert (gm.state()["hits"], gm.boxes("ann")) == ({}, (0, 1, 0))


@pytest.mark.parametrize(
    ("ruling", "hers", "his"),
    [
        ({"apply": True}, (0, 3, 0), (0, 0, 0)),
        ({"apply": False}, (0, 0, 0), (0, 0, 0)),
        ({"apply": True, "amount": 1}, (0, 1, 0), (0, 0, 0)),
        ({"apply": True, "harm": "bashing"}, (3, 0, 0), (0, 0, 0)),
        ({"apply": True, "target": "bo"}, (0, 0, 0), (0, 3, 0)),
    ],
)
def test_a_waiting_hit_outlasts_a_restart_and_is_resolved_once(game, gm, waiting, ruling, hers, his):
    game.restart()
    assert gm.send("damage.resolve", seq=waiting, **ruling)["about"] == waiting
    assert gm.error("damage.resolve", seq=waiting, apply=True) == "refused"
    assert (gm.boxes("ann"), gm.boxes("bo"), gm.state()["hits"]) == (hers, his, {})


def test_undoing_the_ruling_makes_the_hit_wait_again(gm, waiting):
    gm.do("undo", seq=gm.send("damage.resolve", seq=waiting, apply=True)["seq"])
    gm.do("damage.resolve", seq=waiting, apply=True, amount=1)
    assert gm.boxes("ann") == (0, 1, 0)


def test_a_waiting_hit_cannot_be_amended_and_leaves_with_its_target(gm, waiting):
    assert gm.error("damage.amend", seq=waiting, amount=1) == "refused"
    gm.do("actor.remove", actor="ann")
    assert gm.state()["hits"] == {}


def test_when_too_many_wait_the_refusal_does_not_depend_on_the_dice(gm, waiting):
    for _ in range(WAITING_HITS_MAX - 1):
        stab(gm, "thug", "ann", 1)
    for faces in ([2] * 4, [8] * 4):
        assert gm.error("attack", actor="thug", target="ann", weapon="knife", faces=faces) == "refused"


def test_an_amendment_replaces_the_last_and_spares_later_wounds(gm, ann):
    seq = stab(gm, "thug", "ann", 3)["seq"]
    gm.do("damage", target="ann", amount=1, harm="bashing")
    gm.do("damage.amend", seq=seq, amount=1)
    second = gm.send("damage.amend", seq=seq, amount=2)["seq"]
    assert gm.boxes("ann") == (1, 2, 0)
    gm.do("undo", seq=second)
    assert gm.boxes("ann") == (1, 1, 0)
    gm.do("undo", seq=seq, whole=True)
    assert gm.boxes("ann") == (1, 0, 0)


def test_undoing_an_earlier_wound_does_not_bring_back_an_amended_hit(gm, ann):
    earlier = gm.send("damage", target="ann", amount=1, harm="bashing")["seq"]
    gm.do("damage.amend", seq=stab(gm, "thug", "ann", 3)["seq"], amount=1)
    gm.do("undo", seq=earlier)
    assert gm.boxes("ann") == (0, 1, 0)


def test_a_moved_hit_meets_the_new_target_and_what_it_cost_stays_spent(gm, ann):
    gm.put(THUG, id="door", kind="object", capacity=10, durability=2, weapons=[])
    seq = stab(gm, "thug", "ann", 3, willpower=True, modifiers=[{"dice": -3}])["seq"]
    gm.do("damage.amend", seq=seq, target="door")
    assert (gm.boxes("ann"), gm.actor("door")["health"]["left"]) == ((0, 0, 0), 9)
    assert gm.resource("thug", "willpower") == 3


def test_an_undone_hit_cannot_be_amended(gm, ann):
    seq = stab(gm, "thug", "ann", 3)["seq"]
    gm.do("undo", seq=seq)
    assert gm.error("damage.amend", seq=seq, amount=1) == "refused"
