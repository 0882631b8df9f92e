"""How a secret could slip out sideways: by an error, a note, or a later entry about an earlier one."""

import json

import pytest

from tests.bridge.table.actors import ANN, BO, CAR, LURKER, THUG
from tests.support.table import Game


@pytest.fixture
def gm():
    return Game("nwod", THUG, LURKER).gm


@pytest.fixture
def ann(gm):
    return gm.player(ANN, CAR)


def all_told(seat):
    seat.do("log")
    return json.dumps(seat.frames).lower()


AT_THE_WHEEL = [
    ("attack", {"actor": "car", "target": "thug", "weapon": "derringer"}),
    ("odds.attack", {"actor": "car", "target": "thug", "weapon": "derringer"}),
    ("reload", {"actor": "car", "weapon": "derringer"}),
    ("vehicle.ram", {"vehicle": "car", "target": "thug"}),
]


@pytest.mark.parametrize(("kind", "fields"), AT_THE_WHEEL)
def test_a_hidden_driver_is_not_named_to_the_cars_owner(gm, ann, kind, fields):
    gm.do("vehicle.board", actor="lurker", vehicle="car", driver=True)
    gm.do("vehicle.speed", vehicle="car", mph=10, force=True)
    problem = ann.problem(kind, **fields)
    assert problem.code == "forbidden"
    assert "lurker" not in problem.message.lower()


@pytest.mark.parametrize(("kind", "fields"), AT_THE_WHEEL)
@pytest.mark.parametrize("driver", ["lurker", "thug"])
def test_a_stranger_cannot_tell_whether_a_car_has_a_driver(gm, ann, kind, fields, driver):
    bo = gm.player(BO)
    empty = bo.problem(kind, **fields).message
    gm.do("vehicle.board", actor=driver, vehicle="car", driver=True)
    assert bo.problem(kind, **fields).message == empty


def test_why_a_contest_was_called_off_is_for_the_gm_alone(gm, ann):
    sides = [{"actor": "ann", "pool": "wits", "willpower": False, "helpers": ["lurker"]}]
    bo = gm.player(BO)
    [prompt] = gm.do("contest", sides=[*sides, {"actor": "bo", "pool": "wits"}])["prompts"]
    gm.do("extended.start", actor="thug", pool="wits", target=5, helpers=["lurker"])
    answer = bo.send("prompt.answer", prompt=prompt)
    assert answer["result"]["cancelled"]
    assert "Lurker is busy" in json.dumps(gm.heard(answer["seq"]))
    assert "lurker" not in all_told(ann) + all_told(bo)


def test_an_action_that_the_gm_set_up_does_not_list_the_opponents_traits(gm, ann):
    gm.put(THUG, traits={"old_secret": 1, "old_secrets": 2})
    against = {"actor": "thug", "trait": "old_secret"}
    action = gm.do("extended.start", actor="ann", pool="wits", target=5, against=against)["action"]
    gm.put(THUG, traits={"old_sickness": 2})
    assert "old_s" not in ann.problem("extended.roll", action=action).message
    assert "old_secret" in gm.problem("extended.roll", action=action).message


def test_a_helper_is_not_told_who_leads_in_hiding(gm, ann):
    action = gm.do("extended.start", actor="lurker", pool="wits", target=5, helpers=["ann"])["action"]
    problem = ann.problem("extended.roll", action=action)
    assert problem.code == "forbidden"
    assert "lurker" not in (problem.message + all_told(ann)).lower()


@pytest.mark.parametrize("since", [("actor.remove", {}), ("actor.update", {"changes": {"hidden": False}})])
@pytest.mark.parametrize(("kind", "fields"), [("roll.adjust", {"successes": 1}), ("undo", {})])
def test_a_hidden_actors_roll_stays_hidden_when_it_is_changed_later(gm, ann, since, kind, fields):
    seq = gm.send("roll", actor="lurker", pool="wits # stalks her")["seq"]
    gm.do(since[0], actor="lurker", **since[1])
    assert ann.heard(gm.send(kind, seq=seq, **fields)["seq"]) is None
    assert "stalks" not in all_told(ann)


def test_a_hidden_opponents_id_cannot_be_guessed_through_a_bargain(gm, ann):
    sides = [{"actor": "lurker", "pool": "wits"}, {"actor": "ann", "pool": "wits"}]
    seq = gm.send("contest", sides=sides, faces=[2] * 4)["seq"]
    right, wrong = (ann.problem("roll.dramatic", seq=seq, actor=guess) for guess in ("lurker", "sneak"))
    assert (right.code, right.message) == (wrong.code, wrong.message)


def test_a_ruling_on_a_removed_actors_roll_cannot_be_bargained_over(gm, ann):
    seq = gm.send("roll", actor="ann", pool="2", faces=[2, 2])["seq"]
    gm.do("actor.remove", actor="ann")
    gm.do("roll.adjust", seq=seq, outcome="failure")
    assert ann.error("roll.dramatic", seq=seq) in ("refused", "forbidden", "not_found")


def test_the_order_of_a_cast_does_not_tell_who_was_noted_in_private():
    casts = []
    for dodges in (False, True):
        gm = Game("nwod", THUG).gm
        ann = gm.player(ANN)
        fight = gm.do("combat.start", actors=["ann", "thug"], faces=[10, 1])["combat"]
        if dodges:
            gm.do("dodge", actor="thug")
        casts.append(list(ann.send("combat.next", combat=fight)["cast"]))
    assert casts[0] == casts[1]
