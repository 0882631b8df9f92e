"""The views send each field to the seats that `redactions.py` names, and to no others."""

from typing import get_args

import pytest
from msgspec.structs import replace

from tenagain_bridge.protocol import results
from tenagain_bridge.protocol.commands.requests import Ask
from tenagain_bridge.protocol.frames import DiceProof, NoteView, Shift
from tenagain_bridge.table import BRIDGE, Entry, Viewer
from tenagain_bridge.table import records as stored
from tenagain_bridge.table.entry import Member, StoredResult
from tenagain_bridge.table.kinds import KINDS, view_record
from tenagain_bridge.table.views import results as result_views
from tenagain_bridge.table.views.records import view_nothing
from tenagain_bridge.table.views.sight import Sight
from tenagain_rules.loading import load_ruleset
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.book import HouseRules
from tenagain_rules.model.effects import Effect
from tenagain_rules.model.sheet import Merit, Power, Sheet
from tests.bridge.table.actors import ANN, THUG
from tests.bridge.trust.redactions import ENTRY, PARTS, RECORDS, RESULTS, SHIFT
from tests.bridge.trust.specimens import ACTOR, TARGET, specimen
from tests.support.table import Game

ME, STRANGER = Viewer("me", "player"), Viewer("stranger", "player")
MINE, THEIRS = Member("Mine", owners=("me",)), Member("Theirs", owners=("them",))
NPC, HIDDEN = Member("NPC"), Member("Hidden", hidden=True)
SEATS = {
    "O": (MINE, NPC),
    "T": (NPC, MINE),
    "P": (THEIRS, NPC),
    "N": (NPC, NPC),
    "H": (HIDDEN, MINE),
    "U": (NPC, HIDDEN),
    "B": (MINE, NPC),
}
EFFECTS = (Effect(does="shift", what="speed"), Effect(does="dice", on=("chase",)))
TABLE = Game("nwod").table


def seen_from(seat, result, viewer=ME):
    actor, target = SEATS[seat]
    entry = Entry(
        seq=9,
        kind="attack",
        by="me" if seat in "OB" else "gm",
        id="command",
        at=1.0,
        result=result,
        cast={ACTOR: actor, TARGET: target},
        visibility="blind" if seat == "B" else "public",
        about=8,
        detail="its detail",
        reason="its reason",
        by_hand=True,
        dice=specimen(DiceProof),
        notes=(specimen(NoteView),),
    )
    return TABLE.view(entry, viewer)


def as_if_alone(seat, value):
    """A roll within a result is shown as any roll is."""
    if isinstance(value, tuple):
        return tuple(as_if_alone(seat, each) for each in value)
    return seen_from(seat, value).result if isinstance(value, results.RollView) else value


def mark(seat, view, name, whole):
    if not hasattr(view, name):
        return "-"
    value = getattr(view, name)
    return seat if value == whole else "~" if value else "-"


def by_field(rows):
    return {name: row for row, names in rows.items() for name in names.split()}


def rows_of(whole, views, expected=lambda seat, value: value):
    return {
        name: "".join(
            mark(seat, view, name, expected(seat, getattr(whole, name))) for seat, view in views.items()
        )
        for name in whole.__struct_fields__
    }


# An actor as a result is shown as its record is, and options are public.
@pytest.mark.parametrize(
    "kind", [kind for kind in get_args(StoredResult) if kind.__module__ == results.__name__]
)
def test_a_result(kind):
    whole = specimen(kind)
    views = {seat: seen_from(seat, whole).result for seat in SEATS}
    assert rows_of(whole, views, as_if_alone) == by_field(RESULTS.get(kind, {}))


PLAIN_ROLL = specimen(results.RollView, against=None, opposed=None, helpers=())
PLAIN_ATTACK = replace(
    specimen(results.AttackResult, roll=PLAIN_ROLL),
    **dict.fromkeys(("effects", "throws", "soaks", "rolls"), ()),
    **dict.fromkeys(("shares", "riposte", "riposte_target")),
)


@pytest.mark.parametrize("plain", [PLAIN_ROLL, PLAIN_ATTACK], ids=["roll", "attack"])
def test_the_short_cut_for_plain_results_shows_what_the_long_way_does(plain, monkeypatch):
    """It passes the result on whole, so a new field that is to be withheld must fail here."""
    full = specimen(type(plain))
    variants = [plain, *(replace(plain, **{name: getattr(full, name)}) for name in plain.__struct_fields__)]
    by_short_cut = [seen_from(seat, each).result for seat in SEATS for each in variants]
    assert seen_from("P", PLAIN_ROLL).result is PLAIN_ROLL
    monkeypatch.setattr(result_views, "_is_all_open", lambda roll, entry: False)
    assert by_short_cut == [seen_from(seat, each).result for seat in SEATS for each in variants]


def test_the_targets_part_of_a_pool_is_for_its_owner():
    defense = results.PartView("Defense", -2, TARGET)
    roll = specimen(results.RollView, parts=(defense,))
    assert [seat for seat in SEATS if defense in (seen_from(seat, roll).result.parts or ())] == ["T", "H"]


def test_what_is_around_a_result():
    result = specimen(results.UndoResult)
    wholes = {seat: seen_from(seat, result, BRIDGE) for seat in SEATS}
    found = {
        name: "".join(
            mark(seat, seen_from(seat, result), name, getattr(wholes[seat], name)) for seat in SEATS
        )
        for name in wholes["O"].__struct_fields__
    }
    assert found == by_field(ENTRY)


def an_actor(id, owners):
    sheet = replace(specimen(Sheet, id=id, owners=owners, hidden=False, unmet=False), kind="vampire")
    sheet = replace(sheet, powers=(Power(id="gaze"),), merits=(Merit(name="Fast", effects=EFFECTS),))
    return specimen(Actor, sheet=sheet, tallies={tallies.DODGING: 1, tallies.EXPERIENCE: 2})


def a_record(kind):
    if kind is Actor:
        return an_actor(ACTOR, ("me",))
    if kind is stored.Settings:
        return specimen(kind, ruleset="nwod", house=HouseRules(traits={"luck": {}}))
    if kind is stored.Prompt:
        return specimen(kind, opener="me", command=Ask(id="1", command={"type": "heal"}, reason="why"))
    if kind is stored.Action:
        action = specimen(kind, status="open")
        return replace(action, start=replace(action.start, visibility="public"))
    return specimen(kind, **({"user": "me"} if kind is stored.SavedRolls else {}))


@pytest.mark.parametrize("kind", [kind.type for kind in KINDS if kind.view is not view_nothing])
def test_a_record(kind):
    actors = {ACTOR: an_actor(ACTOR, ("me",)), TARGET: an_actor(TARGET, ())}
    whole, own, strangers = (
        view_record(a_record(kind), Sight(viewer, actors.get, load_ruleset("nwod")))
        for viewer in (BRIDGE, ME, STRANGER)
    )
    assert rows_of(whole, {"O": own, "S": strangers}) == by_field(RECORDS.get(type(whole), {}))


def test_how_an_entry_changed_an_actor():
    gm = Game("nwod", THUG).gm
    seats = {"O": gm.player(ANN), "S": gm.player()}
    gm.do("damage", target="ann", amount=3, harm="bashing")
    gm.do("willpower.spend", actor="ann", on="power")
    gm.do("condition.add", actor="ann", condition="stunned", rounds=1)
    gm.do("night.end", experience=1)
    gm.do("undo", seq=gm.send("scene.end")["seq"] - 1)
    sent = {seat: set() for seat in seats}
    for seat, player in seats.items():
        for frame in player.frames[1:]:
            sent[seat].update(name for shift in frame.get("shifts", ()) for name in shift)
    found = {
        name: "".join(seat if name in sent[seat] else "-" for seat in seats)
        for name in Shift.__struct_fields__
    }
    assert found == by_field(SHIFT)


@pytest.mark.parametrize("kind", PARTS)
def test_a_part_that_goes_whole(kind):
    assert set(kind.__struct_fields__) == set(PARTS[kind].split())
