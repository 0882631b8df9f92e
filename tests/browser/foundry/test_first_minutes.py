"""A GM's first ten minutes, from the two addresses that the bridge prints to a hit that is undone."""

from playwright.sync_api import expect

from tests.browser.foundry.group import (
    Group,
    button,
    card,
    cards,
    faces,
    hud_button,
    light,
    new_card,
    paste_link,
    seq_of,
    until_it_hurts,
    window,
)
from tests.support.bridge import eventually


def test_a_player_who_cannot_reach_the_bridge_shoots_a_thug(foundry, generation, bridge, screenshot):
    theme = "dark" if generation == 14 else "light"
    manifest = f"{bridge.url}/module.json"
    assert manifest in bridge.output
    world = foundry(generation=generation, dice_so_nice=True)
    world.install(manifest)
    group = Group(world, bridge, "nwod", installed=True)

    ann = world.join("Ann", isolated=True, theme=theme)
    expect(light(ann)).to_contain_text("nothing for you to set up")
    gm = world.join("Gamemaster", theme=theme)
    expect(window(gm, "connect")).to_be_visible()
    screenshot(gm.page, f"foundry-connect-{theme}")
    paste_link(gm, group.link)
    expect(light(ann)).to_have_attribute("data-state", "connected")

    other_world = foundry(generation=generation, world_id="elsewhere")
    other_world.install(manifest)
    others = Group(other_world, bridge, "deepblack", installed=True)
    other_gm = others.host()

    ann.target(group.thug)
    shot = until_it_hurts(group, lambda: new_card(ann, hud_button(ann, group.mara, "Light Pistol").click))
    other_gm.chat("/ta 6")

    attacks = group.log("attack")
    result = attacks[-1]["result"]
    assert result["distance"] == 5.5
    for drawn in (shot, card(gm, seq_of(shot))):
        expect(drawn).to_contain_text("Dexterity 4")
        expect(drawn).to_contain_text("Firearms 4")
        expect(drawn).to_contain_text(f"{result['damage']['lethal']} lethal")
        assert faces(drawn) == result["roll"]["faces"]
    assert ann.dice_shown()[-1] == result["roll"]["faces"]
    assert len(group.messages()) == len(attacks)
    left = max(7 - result["damage"]["lethal"], 0)
    eventually(lambda: gm.bar(group.thug, "bar1") == (left, 7))
    screenshot(ann.page, f"foundry-attack-player-{theme}")
    screenshot(gm.page, f"foundry-attack-gm-{theme}")

    expect(button(shot, "Undo")).to_have_count(0)
    button(card(gm, seq_of(shot)), "Undo").click()
    expect(shot).to_have_attribute("data-state", "undone")
    eventually(lambda: gm.bar(group.thug, "bar1") == (7, 7))
    assert len(group.messages()) == len(attacks)

    expect(cards(other_gm)).to_have_count(1)
    assert others.log("roll")[0]["result"]["difficulty"] == 6
    assert group.log("roll") == []

    assert ann.sockets == []
    assert not any(group.seat.key in frame for frame in ann.received)
