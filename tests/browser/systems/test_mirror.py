"""The bridge's figures on each system's sheet, and hand edits back."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.group import PISTOL
from tests.browser.systems.campaign import Campaign

# Stalls this tab's own messages to Foundry's server until `release()`, as a slow network would.
HOLD_UPDATES = """() => {
  const send = WebSocket.prototype.send, held = [];
  WebSocket.prototype.send = function (text) {
    if (text.includes('"event":"write"')) held.push([this, text]);
    else send.call(this, text);
  };
  window.held = held;
  window.release = () => {
    WebSocket.prototype.send = send;
    for (const [socket, text] of held) send.call(socket, text);
  };
}"""


def test_an_mta_sheet_follows_the_bridge_and_the_bridge_its_hand_edits(foundry, bridge, generation):
    game = Campaign(foundry(generation=generation), bridge, ruleset="requiem2e")
    game.host()
    ann = game.join()

    hit = game.hit(2)
    game.seat.do("adjust", actor=game.hero, values={"willpower": 3, f"ammo.{PISTOL}": 9, "beats": 7})
    game.wait(lambda: game.system()["progress"] == [{"name": "Ten Again", "beats": 7, "arcaneBeats": 0}])
    assert (game.boxes(), game.system()["willpower"]["value"]) == ((0, 2, 0), 3)
    assert game.item("Light Pistol")["system"]["magazine"]["system"]["quantity"] == 9
    game.seat.do("undo", seq=hit["seq"])
    game.wait(lambda: game.boxes() == (0, 0, 0))

    game.catch_up(ann)
    ann.set_bar(game.token, "-2")
    game.wait(lambda: game.wounds() == (2, 0, 0))
    game.edit(ann, {"system.magazine.system.quantity": 17}, f"{game.hero}.Item.{PISTOL}")
    game.wait(lambda: game.resource(f"ammo.{PISTOL}") == 17)
    game.edit(ann, {"system.attributes_mental.resolve.value": 4, "system.willpower.value": 6})
    game.wait(lambda: game.view()["willpower"] == {"points": 6, "dots": 6})
    game.edit(ann, {"system.attributes_mental.resolve.value": 3, "system.willpower.value": 5})
    game.wait(lambda: game.view()["willpower"] == {"points": 5, "dots": 5})
    game.settle()
    assert (game.kinds().count("adjust"), game.boxes()) == (1 + 4, (2, 0, 0))


def test_one_of_two_tabs_writes_and_the_other_takes_over(foundry, bridge):
    game = Campaign(foundry(), bridge)
    first = game.host()
    game.gm = game.join("Gamemaster")
    written = len(game.world.writes)
    game.hit(2)
    game.wait(lambda: game.icons() == {"tenagain-hurt"})
    mine = [it.type for it in game.world.writes[written:] if it.uuid.startswith(game.hero)]
    assert mine == ["Actor", "ActiveEffect"]

    # The writer dies after its correction is stored, and before it can note that on the actor.
    first.run(HOLD_UPDATES)
    game.edit(game.gm, {"system.health.value": 4})
    first.until("held.length > 0")
    game.hit(1)
    first.close()
    game.wait(lambda: game.boxes() == (1, 3, 0))
    game.settle()
    assert (game.wounds(), game.kinds().count("adjust")) == ((1, 3, 0), 1)


def test_worldofdarkness_writing_itself_back_is_no_edit(foundry, bridge):
    game = Campaign(foundry(system="worldofdarkness"), bridge, "wod20-mortal")
    game.host()
    ann = game.join()
    values = {"lethal": 3, "willpower": 1, "ammo.revolver00000001": 2, "experience": 7}
    game.seat.do("adjust", actor=game.hero, values=values)
    game.wait(lambda: game.system()["health"]["damage"]["lethal"] == 3)
    assert game.item("Service Revolver")["system"]["clip"]["value"] == 2
    assert game.item("Ten Again")["system"]["amount"] == 3

    game.edit(ann, {"system.advantages.willpower.temporary": 2, "system.settings.isupdated": False})
    game.wait(lambda: game.resource("willpower") == 2 and game.system()["settings"]["isupdated"])
    game.settle()
    assert (game.wounds(), game.kinds().count("adjust")) == ((1, 3, 0), 1 + 1)

    game.catch_up(ann)
    typed = "modifyTokenAttribute('traits.health.totalhealthlevels', -2, true)"
    ann.run(f"async uuid => void (await fromUuidSync(uuid).{typed})", game.hero)
    game.wait(lambda: sum(game.wounds()) == 6)


def test_damage_capacity_is_drawn_in_boxes_and_on_a_bar(foundry, bridge):
    game = Campaign(foundry(generation=14, system="worldofdarkness"), bridge, "wod20-pc", "deepblack")
    gm = game.host()
    assert gm.bar(game.token, "bar2") == (15, 20)

    game.seat.do("damage", target=game.hero, amount=6)
    game.seat.do("adjust", actor=game.hero, values={"vitae": 5})
    game.wait(lambda: game.item("Blood Pool")["system"]["temporary"] == 5)
    game.wait(lambda: game.system()["health"]["damage"] == {"bashing": 0, "lethal": 3, "aggravated": 1})
    expect(gm.token(game.token).locator(".bar2")).to_have_attribute("data-value", "9")

    game.edit(gm, {"system.health.damage.lethal": 0, "system.health.damage.aggravated": 0})
    game.wait(lambda: game.view()["health"]["left"] == 20)


@pytest.mark.parametrize(("ruleset", "field", "healed"), [("nwod", "lethal", 1), ("deepblack", "left", 27)])
def test_worldbuilding_counts_plain_points(foundry, bridge, ruleset, field, healed):
    game = Campaign(foundry(system="worldbuilding"), bridge, "worldbuilding", ruleset)
    gm = game.host()
    # The face is for the apron's soak die.
    hit = {"amount": 2, "harm": "bashing"} if ruleset == "nwod" else {"amount": 6, "faces": [2]}
    game.seat.do("damage", target=game.hero, **hit)
    game.wait(lambda: game.system()["health"]["value"] == 5)
    game.catch_up(gm)
    gm.set_bar(game.token, "9")
    game.wait(lambda: game.view()["health"][field] == healed)
    game.settle()
    assert game.system()["health"]["value"] == 9
