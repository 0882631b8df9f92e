"""Which of Foundry's actors are on the bridge, and as what."""

import json

import pytest
from playwright.sync_api import Error, expect

from tests.browser.foundry.group import PISTOL, button, connected, sample
from tests.browser.systems.campaign import Campaign
from tests.browser.table.group import rate

DELETE = "async uuid => { await fromUuidSync(uuid).delete(); }"


def test_linking_and_reloading_change_nothing(foundry, bridge, generation):
    game = Campaign(foundry(generation=generation), bridge, "mta-vampire", "requiem2e")
    overfed = sample("mta-vampire")
    overfed["system"]["vitae"]["value"] = 14
    elder = f"Actor.{game.world.add_actor(overfed, owners=['Ann'], name='Elder')}"
    before = [game.world.stored(id) | {"flags": None} for id in (game.hero, elder)]
    gm = game.host()
    game.wait(lambda: game.is_linked(elder))

    assert [game.world.stored(id) | {"flags": None} for id in (game.hero, elder)] == before
    assert (game.wounds(), game.view()["health"]["max"]) == ((2, 1, 1), 9)
    figures = {"willpower": 2, "vitae": 6, "humanity": 5, "experience": 2, "beats": 2}
    assert {key: game.resource(key) for key in figures} == figures
    assert game.kinds() == ["invite", "actor.put", "actor.put"]

    written = len(game.world.writes)
    gm.reload()
    connected(gm)
    game.settle()
    assert game.kinds()[3:] == ["actor.update"]
    assert [it.uuid for it in game.world.writes[written:] if it.type != "Setting"] == [game.hero]


def test_a_sheet_edit_keeps_what_was_set_on_the_bridge(foundry, bridge):
    game = Campaign(foundry(), bridge)
    gm = game.host()
    view, guest = game.view(), game.seat.do("invite", name="Guest", role="player")["user"]
    changes = {
        "mask": "Rebel",
        "owners": [*view["owners"], guest],
        "traits": view["traits"] | {"drive": 4},
        "weapons": [view["weapons"][0] | {"damage": 5}, "knife"],
    }
    game.seat.do("actor.update", actor=game.hero, changes=changes)
    game.edit(gm, {"system.capacity": 20}, f"{game.hero}.Item.{PISTOL}")
    game.edit(gm, {"system.skills_physical.brawl.value": 0, f"ownership.{game.world.users['Ann']}": 2})
    game.wait(lambda: game.view()["owners"] == [guest])

    view = game.view()
    assert (view["mask"], view["traits"]["drive"], "brawl" in view["traits"]) == ("Rebel", 4, False)
    assert [(it["damage"], it["capacity"]) for it in view["weapons"]] == [(5, 20), (1, 0)]

    spare = sample("mta-mortal")["items"][0] | {"_id": "spare00000000001"}
    spare["system"]["magazine"]["system"]["quantity"] = 3
    add = "([id, item]) => { fromUuidSync(id).createEmbeddedDocuments('Item', [item], {keepId: true}); }"
    gm.run(add, [game.hero, spare])
    game.wait(lambda: game.resource("ammo.spare00000000001") == 3)


def test_an_edit_made_while_the_last_is_being_converted_arrives_in_one_piece(foundry, bridge):
    game = Campaign(foundry(), bridge)
    gm = game.host()
    game.settle()
    edit_before_converting = """([uuid, changes]) => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = async function (frame) {
        if (`${frame}`.includes("sheet.convert")) {
          WebSocket.prototype.send = send;
          await fromUuidSync(uuid).update(changes);
        }
        send.call(this, frame);
      };
    }"""
    gm.run(edit_before_converting, [game.hero, {"system.skills_physical.brawl.value": 0, "name": "Meek"}])
    game.edit(gm, {"system.capacity": 20}, f"{game.hero}.Item.{PISTOL}")
    game.wait(lambda: game.view()["name"] == "Meek")

    sheets = [it["result"] for it in game.seat.do("log")["entries"] if it["kind"] == "actor.update"]
    renamed = next(sheet for sheet in sheets if sheet["name"] == "Meek")
    assert ("brawl" in renamed["traits"], renamed["weapons"][0]["capacity"]) == (False, 20)


def test_each_unlinked_token_is_its_own_copy(foundry, bridge, generation):
    game = Campaign(foundry(generation=generation), bridge)
    thugs = game.world.add_actor(sample("mta-thug"))
    tokens = [game.world.add_token(thugs, at=(6, row), name=f"Thug ({row})") for row in (1, 2, 3)]
    gm = game.host()
    assert list(game.actors()) == [game.hero]
    first, second, third = map(game.link, tokens)

    game.hit(2, target=third)
    game.seat.do("willpower.spend", actor=first, on="power")
    game.wait(lambda: game.boxes(third) == (0, 2, 0) and game.system(first)["willpower"]["value"] == 3)
    fourth = game.link(game.world.add_token(thugs, at=(6, 4)))
    for id in (second, fourth):
        assert (game.wounds(id), game.view(id)["willpower"]["points"]) == ((0, 0, 0), 4)
    for id in (second, fourth, f"Actor.{thugs}"):
        assert (game.boxes(id), game.system(id)["willpower"]["value"]) == ((0, 0, 0), 4)
    assert game.view(third)["name"] == "Thug (3)"

    game.edit(gm, {"system.skills_physical.brawl.value": 4}, f"Actor.{thugs}")
    game.wait(lambda: all(game.view(id)["traits"]["brawl"] == 4 for id in (first, second, third, fourth)))
    gm.run(DELETE, tokens[0].uuid)
    game.wait(lambda: set(game.actors()) == {game.hero, second, third, fourth})
    gm.run(DELETE, f"Actor.{thugs}")
    game.wait(lambda: list(game.actors()) == [game.hero])
    assert "adjust" not in game.kinds()


def test_icons_and_numbers_tell_players_no_secret(foundry, bridge, generation, screenshot):
    game = Campaign(foundry(generation=generation), bridge, ruleset="requiem2e")
    prince = game.world.add_actor(sample("mta-vampire"), name="The Prince")
    token = game.world.add_token(prince, at=(6, 3), name="Stranger", hidden=True)
    gm, ann = game.host(), game.join()
    player = game.seat.again(**{"as": game.view()["owners"][0]})
    id = game.link(token)
    game.hit(1, "bashing", id)
    game.hit(2)
    ann.until("standin.floatingTexts.length > 0")
    gm.until("standin.floatingTexts.length > 1")
    assert (ann.floating_texts(), gm.floating_texts()) == (["-2"], ["-1", "-2"])
    player.do("log")
    assert id not in json.dumps(player.frames)

    game.edit(gm, {"hidden": False}, token.uuid)
    game.wait(lambda: not game.view(id)["hidden"])
    game.seat.do("adjust", actor=id, values={"bashing": 0, "lethal": 8})
    game.wait(lambda: game.icons(id) == {"tenagain-torpor"})
    player.do("log")
    assert "Stranger" in json.dumps(player.frames)
    assert "Prince" not in json.dumps(player.frames)

    game.seat.do("condition.add", actor=game.hero, condition="stunned")
    game.seat.do("condition.add", actor=game.hero, condition="guilty")
    afflicted = {"tenagain-hurt", "tenagain-stunned", "tenagain-condition"}
    game.wait(lambda: game.icons() == afflicted)
    screenshot(ann.page, f"status-icons-v{generation}")
    assert not any(char.isdigit() for text in ann.floating_texts()[1:] for char in text)
    fatal = game.hit(7, "aggravated")
    game.wait(lambda: game.icons() == {"dead"})
    game.seat.do("undo", seq=fatal["seq"])
    game.wait(lambda: game.icons() == afflicted)

    game.edit(gm, {"hidden": True}, token.uuid)
    game.wait(lambda: game.view(id)["hidden"])
    gm.run(DELETE, token.uuid)
    game.settle()
    assert (game.view(id)["hidden"], game.view(id)["alias"]) == (True, "Stranger")


def test_an_unreadable_sheet_says_which_field_and_links_once_mended(foundry, bridge):
    game = Campaign(foundry(), bridge)
    broken = sample("mta-mortal")
    del broken["system"]["health"]["lethal"]
    token = game.world.add_token(game.world.add_actor(broken, owners=["Ann"], name="Broken"), at=(5, 5))
    gm = game.host()
    message = "The sheet of Broken cannot be read: the field system.health.lethal is missing."
    expect(gm.notifications.filter(has_text=message)).to_have_count(1)
    with pytest.raises(Error, match=message):
        game.link(token)
    game.edit(gm, {"system.health.lethal": 7}, token.actor_uuid)
    game.wait(lambda: token.actor_uuid in game.actors())


def test_under_another_system_the_editor_makes_a_token_playable(foundry, bridge, screenshot):
    world = foundry(generation=14, system="dungeons")
    game = Campaign(world, bridge)
    goblins = world.add_actor({"name": "Goblin", "type": "npc", "system": {"hp": {"value": 5, "max": 5}}})
    first, second = (world.add_token(goblins, at=(6, row)) for row in (1, 2))
    gm = game.host()
    id = game.link(first)
    editor = gm.page.locator(".tenagain-window")
    rate(editor, Stamina=3)
    screenshot(gm.page, "other-system")
    button(editor, "Save").click()
    game.wait(lambda: game.view(id)["health"]["max"] == 8)

    game.hit(2, target=id)
    game.wait(lambda: gm.bar(first) == (6, 8) and game.icons(id) == {"tenagain-hurt"})
    assert game.view(game.link(second))["traits"]["stamina"] == 3
    assert game.system(id) == {"hp": {"value": 5, "max": 5}}
