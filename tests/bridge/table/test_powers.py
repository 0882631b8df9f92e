"""Powers at a table: the defender's prompt, secrets, corrections, and a table's own."""

from pathlib import Path

import pytest

from tenagain_bridge.textfiles import read_house_rules
from tests.bridge.table.actors import ANN, BO, LURKER, THUG
from tests.support.table import Game

DOMINANT = {"kind": "vampire", "traits": {"intelligence": 9, "expression": 5, "dominate": 5}}
HEX = {
    "pool": "12",
    "contested_by": "resolve",
    "target": "several",
    "effects": [{"does": "harm", "amount": 2}],
}
WINS = [8] * 12 + [2] * 4


@pytest.fixture
def game():
    return Game("requiem2e", THUG | DOMINANT | {"powers": ["hex"]}, catalogue={"powers": {"hex": HEX}})


def prompts_of(seat):
    return list(seat.state()["prompts"].values())


def test_each_defender_is_asked_and_nothing_happens_until_the_last_has_answered(game):
    gm, ann, bo = game.gm, game.gm.player(ANN), game.gm.player(BO)
    gm.do("power.use", actor="thug", power="hex", targets=["ann", "bo"])
    [asked] = prompts_of(ann)
    assert (asked["kind"], asked["label"], prompts_of(bo)) == ("resist", "", [])
    ann.do("prompt.answer", prompt=asked["id"], willpower=True)
    assert gm.resource("ann", "willpower") == 4
    result = bo.do("prompt.answer", prompt=prompts_of(bo)[0]["id"])
    assert ([roll["pool"] for roll in result["rolls"]], result["power"]) == ([5, 2], None)
    assert [gm.resource(id, "willpower") for id in ("ann", "bo")] == [3, 4]


def test_a_waiting_power_is_not_named_once_its_hidden_user_has_become_an_npc(game):
    gm, ann, bo = game.gm, game.gm.player(ANN), game.gm.player(BO)
    gm.do("actor.update", actor="thug", changes={"owners": [bo.user], "hidden": True})
    bo.do("power.use", actor="thug", power="mesmerize", target="ann")
    gm.do("actor.update", actor="thug", changes={"owners": [], "hidden": False})
    assert [prompt["label"] for seat in (gm, ann) for prompt in prompts_of(seat)] == ["Mesmerize", ""]


@pytest.mark.parametrize("what_follows", ["cancelled", "called off", "the next is asked"])
def test_nor_does_any_later_entry_name_it(game, what_follows):
    gm, ann, bo = game.gm, game.gm.player(ANN), game.gm.player(BO)
    user = gm.player()
    gm.do("actor.update", actor="thug", changes={"owners": [user.user], "hidden": True})
    targets = ["ann", "bo"] if what_follows == "the next is asked" else ["ann"]
    [prompt] = user.do("power.use", actor="thug", power="hex", targets=targets)["prompts"]
    lost = {"powers": []} if what_follows == "called off" else {}
    gm.do("actor.update", actor="thug", changes={"owners": [], "hidden": False} | lost)
    ender, kind = (gm, "prompt.cancel") if what_follows == "cancelled" else (ann, "prompt.answer")
    result = bo.heard(ender.send(kind, prompt=prompt)["seq"])["result"]
    assert (result["label"], result["cancelled"]) == ("", what_follows != "the next is asked")


def test_a_waiting_power_survives_a_restart_and_is_called_off_if_its_user_has_lost_it(game):
    ann = game.gm.player(ANN)
    game.gm.do("power.use", actor="thug", power="mesmerize", target="ann")
    game.restart()
    game.gm.do("actor.update", actor="thug", changes={"traits": {}})
    assert ann.do("prompt.answer", prompt=prompts_of(ann)[0]["id"], willpower=True)["cancelled"]
    assert ann.resource("ann", "willpower") == 4


def test_a_hidden_giver_stays_hidden(game):
    gm, ann = game.gm, game.gm.player(ANN)
    gm.put(LURKER | DOMINANT)
    seq = gm.send("power.use", actor="lurker", power="mesmerize", target="ann", faces=[8] * 19 + [2, 2])[
        "seq"
    ]
    assert gm.actor("ann")["conditions"]["mesmerized"]["giver"] == "lurker"
    assert "mesmerized" in ann.actor("ann")["conditions"]
    assert "lurker" not in str([ann.heard(seq), ann.state()]).lower()


def test_a_player_cannot_waive_a_cost_roll_for_a_target_or_read_its_figures(game):
    ann = game.gm.player(ANN | DOMINANT)
    use = {"actor": "ann", "power": "mesmerize", "target": "thug"}
    game.gm.do("table.set", options={"player_faces": True})
    for more in ({"free": True}, {"defenders_willpower": []}, {"faces": [8] * 20}):
        assert ann.error("power.use", **use, **more) == "forbidden"
    theirs, whole = (seat.do("odds.power", **use) for seat in (ann, game.gm))
    assert theirs["partial"]
    assert theirs["success"] == pytest.approx(1 - 0.7**19)
    assert whole["success"] < theirs["success"]


def test_the_gm_can_waive_what_a_power_costs_and_needs(game):
    gm = game.gm
    gm.put(ANN)
    use = {"actor": "thug", "power": "iron_edict", "target": "ann"}
    assert gm.error("power.use", **use) == "refused"
    assert gm.do("power.use", **use, free=True)["gives"] == ["Dominated"]
    assert gm.resource("thug", "vitae") == 10


def test_a_powers_damage_can_be_held_edited_and_undone(game):
    gm = game.gm
    gm.put(ANN)
    gm.put(BO)
    gm.do("table.set", options={"damage": "confirm"})
    seq = gm.send("power.use", actor="thug", power="hex", targets=["ann", "bo"], faces=WINS)["seq"]
    assert gm.boxes("ann") == (0, 0, 0)
    gm.do("damage.resolve", seq=seq, apply=True, share=1, amount=1)
    assert (gm.boxes("ann"), gm.boxes("bo")) == ((0, 2, 0), (0, 1, 0))
    gm.do("undo", seq=seq, whole=True)
    assert (gm.boxes("ann"), gm.boxes("bo")) == ((0, 0, 0), (0, 0, 0))


def test_overruling_a_targets_roll_leaves_the_users_alone(game):
    game.gm.put(ANN)
    seq = game.gm.send("power.use", actor="thug", power="hex", target="ann", faces=WINS[:-2])["seq"]
    ruled = game.gm.send("roll.adjust", seq=seq, actor="ann", successes=1)["ruled"]
    assert (ruled["roll"]["successes"], ruled["rolls"][0]["successes"]) == (12, 1)


def test_a_player_ends_only_a_power_of_their_own(game):
    ann = game.gm.player(ANN | {"kind": "vampire", "traits": {"obfuscate": 3}})
    ann.do("power.use", actor="ann", power="cloak_of_night")
    use = {"actor": "thug", "power": "possession", "target": "ann", "free": True}
    game.gm.do("power.use", **use, faces=[8] * 13)
    assert ann.error("power.end", actor="ann", power="possession") == "refused"
    assert list(ann.do("power.end", actor="ann", power="cloak_of_night")["conditions"]) == [
        "power.possession"
    ]


def test_a_house_merit_follows_the_catalogue_and_a_new_pool_starts_full(game):
    gm = game.gm
    lucky = {"effects": [{"does": "dice", "per": "dots", "on": ["gambling"]}]}
    gm.do("table.set", catalogue={"merits": {"lucky": lucky}})
    gm.put(ANN | {"merits": [{"model": "lucky", "dots": 2}]})
    assert gm.actor("ann")["tags"] == ["gambling"]
    odds = {"actor": "ann", "pool": "wits", "tags": ["gambling"]}
    assert gm.do("odds", **odds)["pool"] == 4
    gm.do("table.set", catalogue={"merits": {"lucky": None}, "pools": {"luck": {"max": 3}}})
    assert (gm.do("odds", **odds)["pool"], gm.resource("ann", "luck")) == (2, 3)
    gm.do("actor.update", actor="ann", changes={"name": "Anne"})


def test_a_sheets_power_is_checked_when_it_changes_and_not_before(game):
    gm = game.gm
    gaze = {"id": "gaze", "pool": "wits", "resisted_by": "resolve + gnosis"}
    assert gm.error("actor.put", sheet=ANN | {"powers": [gaze]}) == "invalid"
    gm.put(BO | {"traits": {"gnosis": 2}})
    gm.put(ANN | {"powers": [gaze]})
    gm.do("actor.remove", actor="bo")
    gm.do("actor.update", actor="ann", changes={"name": "Anne"})


def test_the_manuals_house_rule_file_plays(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "powers.md").read_text("utf-8")
    file = tmp_path / "house.toml"
    file.write_text(page.split("```toml")[1].split("```")[0], "utf-8")
    gm = Game("nwod", ANN | {"traits": {"forces": 2, "mana": 5}}, THUG).gm
    gm.do("table.set", catalogue=read_house_rules(file).catalogue)
    gm.do("power.use", actor="ann", power="frost_bolt", target="thug", faces=[8, 8, 2, 2, 2, 2, 2])
    assert (gm.boxes("thug"), gm.actor("thug")["derived"]["speed"]) == ((2, 0, 0), 8)
    assert gm.resource("ann", "mana") == 3


def test_overruling_a_power_gives_its_condition_or_takes_it_back(game):
    gm = game.gm
    gm.put(ANN)
    use = gm.send("power.use", actor="thug", power="mesmerize", target="ann", faces=[2] * 21)
    assert "overrule" in use["may"]

    def rule(actor, **said):
        card = gm.send("roll.adjust", seq=use["seq"], actor=actor, **said)["ruled"]
        is_held = "mesmerized" in gm.actor("ann")["conditions"]
        assert (card["affected"], card["gives"]) == ((["ann"], ["Mesmerized"]) if is_held else ([], []))
        return is_held

    assert rule("thug", successes=2)
    gm.do("condition.add", actor="ann", condition="shaken")
    game.restart()
    assert not rule("ann", successes=2)
    gm.do("undo", seq=game.table.head)
    assert list(gm.actor("ann")["conditions"]) == ["mesmerized", "shaken"]
    assert not rule("thug", outcome="failure")
    assert rule("thug", outcome="success")
    gm.do("undo", seq=use["seq"], whole=True)
    assert list(gm.actor("ann")["conditions"]) == ["shaken"]


def test_what_goes_by_successes_follows_an_overrule(game):
    gm = game.gm
    might = {"pool": "2", "effects": [{"does": "shift", "what": "speed", "per": "successes"}]}
    gm.do("table.set", catalogue={"powers": {"might": might}})
    gm.put(ANN | {"powers": ["might"]})
    speed = gm.actor("ann")["derived"]["speed"]
    seq = gm.send("power.use", actor="ann", power="might", faces=[8, 2])["seq"]
    for successes in (3, 0, 2):
        gm.do("roll.adjust", seq=seq, successes=successes)
        assert gm.actor("ann")["derived"]["speed"] == speed + successes


@pytest.mark.parametrize("mode", ["auto", "confirm"])
def test_a_powers_damage_follows_each_overrule_and_keeps_its_edits(game, mode):
    gm = game.gm
    gm.put(ANN)
    gm.put(BO)
    gm.do("table.set", options={"damage": mode})
    faces = [8] + [2] * 11 + [8, 2] + [2, 2]
    seq = gm.send("power.use", actor="thug", power="hex", targets=["ann", "bo"], faces=faces)["seq"]

    def rule(actor, successes):
        card = gm.send("roll.adjust", seq=seq, actor=actor, successes=successes)["ruled"]
        wounds = {id: gm.boxes(id)[1] for id in ("ann", "bo")}
        if card["applied"]:
            assert {share["target"]: share["damage"].get("lethal", 0) for share in card["shares"]} == wounds
        return list(wounds.values())

    assert rule("thug", 2) == ([2, 2] if mode == "auto" else [0, 0])
    if mode == "confirm":
        rule("bo", 2)
        gm.do("damage.resolve", seq=seq, apply=True)
        assert (gm.boxes("ann"), gm.boxes("bo")) == ((0, 2, 0), (0, 0, 0))
        assert rule("bo", 0) == [2, 2]
    gm.do("damage.amend", seq=seq, share=0, amount=1)
    assert rule("ann", 5) == [0, 1]
    assert rule("thug", 0) == [0, 0]
    assert gm.error("damage.amend", seq=seq, amount=3) == "refused"
    assert rule("thug", 6) == [2, 1]
    gm.do("undo", seq=seq, whole=True)
    assert (gm.boxes("ann"), gm.boxes("bo")) == ((0, 0, 0), (0, 0, 0))


def test_a_moves_roll_is_not_overruled_on_the_card_alone(game):
    game.gm.put(ANN)
    seq = game.gm.send("lash_out", actor="thug", target="ann", aspect="bestial")["seq"]
    assert game.gm.error("roll.adjust", seq=seq, actor="thug", outcome="failure") == "refused"


@pytest.mark.parametrize(
    ("potency", "choice", "is_chosen", "rolls", "willpower"),
    [
        (0, "willpower", True, 2, 3),
        (0, "willpower", False, 1, 4),
        (1, "flee", True, 1, 4),
        (1, "flee", False, 2, 4),
    ],
)
def test_a_player_is_asked_whether_to_fight_the_beast(game, potency, choice, is_chosen, rolls, willpower):
    ann = game.gm.player(ANN | {"kind": "vampire" if potency else "mortal"})
    seq = game.gm.send("lash_out", actor="thug", target="ann")["seq"]
    game.restart()
    [asked] = prompts_of(ann)
    assert (asked["kind"], asked["choices"]) == ("lash", [choice])
    entry = ann.send("prompt.answer", prompt=asked["id"], **{choice: is_chosen})
    assert (entry["about"], len(entry["result"]["rolls"])) == (seq, rolls)
    assert ann.resource("ann", "willpower") == willpower
