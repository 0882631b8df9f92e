"""A world that the first release linked, and what happens when either side goes back in time."""

import json

from playwright.sync_api import expect

from tests.browser.chromium import double_click
from tests.browser.foundry.group import MODULE, button, cards, connected, new_card, paste_link
from tests.support.archives import FIXTURES
from tests.support.bridge import eventually

# Made by the first release in the stand-in. With the bridge off, the thug's Willpower then went from 4 to 1.
LINKED = FIXTURES / "linked-world-1"


def figures(actor):
    wounds = {harm: actor["health"][harm] for harm in ("max", "bashing", "lethal", "aggravated")}
    return wounds | {resource["key"]: resource["value"] for resource in actor["resources"]}


def sheet(stored):
    return stored["system"], [item["system"] for item in stored["items"]]


def test_a_world_of_the_first_release_carries_on_through_an_import_and_a_restore(
    foundry, own_bridge, browsers, screenshot, tmp_path
):
    browsers.allow("WebSocket connection to")
    old = json.loads((LINKED / "world.json").read_text("utf-8"))
    hero, thug, then = old["hero"], old["thug"], old["state"]
    own_bridge.cli("table", "import", LINKED / "table.export")
    seat = own_bridge.join(old["table"], old["key"])
    world = foundry(generation=13)
    world.install_folder(MODULE)
    world.open_backup(old["documents"])
    sheets = {id: sheet(world.stored(id)) for id in then["actors"]}
    exported = world.stored(hero)
    gm = world.join()
    paste_link(gm, seat.link)

    def wait(condition):
        eventually(lambda: gm.run("true") and condition())

    def rounds():
        other = seat.again()
        other.close()  # A user may have only so many connections.
        return [fight["round"] for fight in other.welcome["state"]["combats"].values()]

    wait(lambda: all('"moment"' in world.stored(id)["flags"]["tenagain"]["baseline"] for id in sheets))
    assert {id: sheet(world.stored(id)) for id in sheets} == sheets
    for id, actor in then["actors"].items():
        assert figures(seat.actor(id)) == figures(actor) | ({"willpower": 1} if id == thug else {})
    assert seat.actor(hero)["traits"]["drive"] == 4
    gm.run("async () => void (await game.combats.contents[0].nextTurn())")
    wait(lambda: rounds() == [3])

    dexterity = seat.actor(hero)["traits"]["dexterity"]
    changes = {"system.attributes_physical.dexterity.value": 5}
    gm.run("async ([id, changes]) => void (await fromUuidSync(id).update(changes))", [hero, changes])
    wait(lambda: seat.actor(hero)["traits"]["dexterity"] == 5)
    gm.import_data(hero, exported)
    wait(lambda: seat.actor(hero)["traits"]["dexterity"] == dexterity)

    own_bridge.cli("table", "export", old["table"], tmp_path / "before.export")
    new_card(gm, lambda: gm.chat("/ta 3 # lost"))
    seat.do("damage", target=hero, amount=1, harm="lethal")
    wait(lambda: world.stored(hero)["system"]["health"]["value"] == 3)
    seat.do("adjust", actor=thug, values={"willpower": 2})
    wait(lambda: world.stored(thug)["system"]["willpower"]["value"] == 2)
    head = seat.do("log", limit=1)["entries"][0]["seq"]

    # The restored table is played past the point that Foundry had reached, before Foundry is back.
    own_bridge.kill()
    gm.run("window.Socket = WebSocket; window.WebSocket = null")
    own_bridge.cli("table", "delete", old["table"], "--yes")
    own_bridge.cli("table", "import", tmp_path / "before.export")
    seat = own_bridge.start().join(old["table"], old["key"])
    while seat.send("roll", pool="4 # another")["seq"] <= head:
        pass
    gm.run("() => { window.WebSocket = Socket; }")
    connected(gm)

    question = gm.page.locator("dialog").filter(has_text="Mara Voss").filter(has_text="Lethal")
    expect(question).to_contain_text("In Foundry: Bashing 1, Lethal 3")
    expect(question).to_contain_text("On the table: Bashing 1, Lethal 2")
    lost = gm.messages.filter(has_text="lost")
    expect(lost).to_have_count(1)
    expect(lost.locator(".ta-card")).to_have_count(0)
    since = [entry for entry in seat.do("log", limit=50)["entries"] if "another" in str(entry)]
    expect(cards(gm).filter(has_text="another")).to_have_count(len(since))
    screenshot(gm.page, "foundry-which-is-right")
    next_question = gm.page.locator("dialog").filter(has_text="Willpower 2")
    double_click(button(question, "Keep Foundry's"), expect(next_question).to_be_visible)
    wait(lambda: seat.actor(hero)["health"]["lethal"] == 3)
    button(next_question, "Keep the table's").press("Enter")
    wait(lambda: world.stored(thug)["system"]["willpower"]["value"] == 1)
