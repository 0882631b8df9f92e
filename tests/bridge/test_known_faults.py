"""Faults that players have met in other tools, where it takes several connections to meet them."""

import json

import pytest

from tests.rules.cast import BRUNO, INES, scoring

SHOT = {"actor": "ines", "target": "bruno", "weapon": "revolver"}
THREE_LETHAL = scoring(3, of=8)


@pytest.fixture
def gm(bridge):
    return bridge.table("nwod", INES, BRUNO)


def boxes(gm):
    health = gm.actor("bruno")["health"]
    return health["bashing"], health["lethal"]


def logged(seat, kind):
    return [entry for entry in seat.do("log")["entries"] if entry["kind"] == kind]


def heard(seat, kind):
    seat.do("log")  # Its answer comes after every entry that is on its way.
    return [frame for frame in seat.frames if frame["type"] == "entry" and frame["kind"] == kind]


def second_gm(gm):
    return gm.bridge.join(gm.table, gm.do("invite", name="Second", role="gm")["key"])


def test_two_gms_who_approve_one_hit_apply_it_once(gm):
    gms = [gm, second_gm(gm)]
    gm.do("table.set", options={"damage": "confirm"})
    hit = gm.send("attack", **SHOT, faces=THREE_LETHAL)["seq"]
    sent = [seat.post("damage.resolve", seq=hit, apply=True) for seat in gms]
    answers = [seat.answer(id) for seat, id in zip(gms, sent, strict=True)]
    assert sorted(answer.get("code", "ok") for answer in answers) == ["ok", "refused"]
    assert (boxes(gm), len(logged(gm, "damage.resolve"))) == ((0, 3), 1)


def test_a_second_tab_doubles_nothing(gm):
    tab, player = gm.again(), gm.player(INES)
    player.do("roll", actor="ines", pool="wits")
    assert [len(heard(seat, "roll")) for seat in (gm, tab)] == [1, 1]
    gm.close()
    player.do("roll", actor="ines", pool="wits")
    assert len(heard(tab, "roll")) == len(logged(tab, "roll")) == 2


def test_a_double_click_is_one_attack(gm):
    for _ in range(2):
        gm.post("attack", id="click", **SHOT, faces=THREE_LETHAL)
    first, second = gm.answer("click"), gm.answer("click")
    assert (first["seq"], first["result"]) == (second["seq"], second["result"])
    assert (boxes(gm), len(logged(gm, "attack"))) == ((0, 3), 1)


@pytest.mark.parametrize(("setting", "lethal", "waiting"), [("auto", 3, 0), ("confirm", 0, 1)])
def test_play_goes_on_with_no_gm(gm, setting, lethal, waiting):
    gm.do("table.set", options={"damage": setting, "player_faces": True})
    player = gm.player(INES)
    gm.close()
    assert player.do("attack", **SHOT, faces=THREE_LETHAL)["roll"]["successes"] == 3
    back = gm.again()
    assert (boxes(back), len(back.welcome["state"].get("hits", ()))) == ((0, lethal), waiting)


def test_two_hits_at_once_both_land(gm):
    hits = {gm: {"amount": 2, "harm": "lethal"}, second_gm(gm): {"amount": 3, "harm": "bashing"}}
    sent = {seat: seat.post("damage", target="bruno", **hit) for seat, hit in hits.items()}
    assert [seat.answer(id)["type"] for seat, id in sent.items()] == ["ok", "ok"]
    assert (boxes(gm), len(logged(gm, "damage"))) == ((3, 2), 2)


def test_a_blind_roll_stays_blind_after_a_reconnect(gm):
    player = gm.player(INES)
    player.do("roll", actor="ines", pool="wits + 9", visibility="blind")
    back = player.again(since=0)
    back.do("log")
    values = []
    json.loads(
        json.dumps([player.frames, back.frames]), object_hook=lambda found: values.extend(found.items())
    )
    assert {value for key, value in values if key in ("faces", "successes", "outcome")} == {None}
    assert logged(gm, "roll")[0]["result"]["faces"]


@pytest.mark.parametrize(("command", "fields"), [("damage.resolve", {"apply": True}), ("undo", {})])
def test_a_player_cannot_borrow_the_gms_word(gm, command, fields):
    gm.do("table.set", options={"damage": "confirm"})
    player = gm.player(INES)
    hit = gm.send("attack", **SHOT, id="the gm's", faces=THREE_LETHAL)["seq"]
    before = gm.again().welcome["state"]
    claims = [{}, {"id": "the gm's"}, {"by": gm.user}, {"user": gm.user, "role": "gm"}]
    codes = [player.error(command, seq=hit, **fields, **claim)["code"] for claim in claims]
    assert codes == ["forbidden", "forbidden", "invalid", "invalid"]
    assert gm.again().welcome["state"] == before


def test_a_player_cannot_make_up_a_hit(gm):
    player = gm.player(INES)
    assert player.error("damage", target="bruno", amount=9, harm="lethal")["code"] == "forbidden"
    assert player.error("attack", **SHOT, faces=[8] * 8)["code"] == "forbidden"
    fake = player.send("roll", pool="1 # Ines hits Bruno for 9 lethal")["seq"]
    assert gm.error("damage.resolve", seq=fake, apply=True)["code"] == "refused"
    assert boxes(gm) == (0, 0)


def test_catching_up_rolls_and_applies_nothing_again(gm):
    player = gm.player(INES)
    player.close()
    missed = [gm.send("attack", **SHOT, faces=scoring(1, of=8)) for _ in range(3)]
    replayed = heard(player.again(since=player.welcome["seq"]), "attack")
    assert [(one["seq"], one["result"]["roll"]["faces"]) for one in replayed] == [
        (one["seq"], one["result"]["roll"]["faces"]) for one in missed
    ]
    assert not any(one.get("changed") for one in replayed)
    assert boxes(gm) == (0, 3)


def test_reconnecting_does_not_repeat_the_history(own_bridge):
    gm = own_bridge.table("nwod")
    last = [gm.send("roll", pool="3") for _ in range(10)][-1]["seq"]
    assert [heard(gm.again(since=last), "roll") for _ in range(5)] == [[]] * 5
    own_bridge.restart()
    watcher = gm.again(since=last)
    gm.again().do("roll", pool="3")
    assert (len(heard(watcher, "roll")), len(logged(watcher, "roll"))) == (1, 11)
