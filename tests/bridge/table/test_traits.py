"""Which traits a command may name."""

from tests.bridge.table.actors import ANN


def test_a_trait_that_comes_with_the_kind_can_be_raised_and_can_resist(gm):
    gm.put({"id": "vampire", "kind": "vampire"})
    against = {"actor": "vampire", "trait": "blood_potency"}
    assert gm.do("roll", pool="4", against=against)["pool"] == 3
    gm.do("experience.spend", actor="vampire", trait="blood_potency", amount=0)
    assert gm.actor("vampire")["traits"]["blood_potency"] == 2


def test_a_saved_roll_may_name_a_trait_of_ones_own_sheets_alone(gm, bo):
    ann = gm.player(ANN | {"traits": {"second_sight": 3}})
    ann.do("roll.save", name="peer", pool="second sight + 1")
    assert ann.do("roll", actor="ann", pool="peer")["pool"] == 4
    assert bo.error("roll.save", name="peer", pool="second sight + 1") == "invalid"
