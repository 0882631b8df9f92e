"""Where the module meets Foundry's own keyboard, token bars and status palette."""

from playwright.sync_api import expect

from tests.browser.foundry.group import Group, button, card, hud_button, new_card, seq_of, window


def test_keys_bars_and_the_palette(foundry, generation, bridge):
    group = Group(foundry(generation=generation), bridge, "deepblack")
    gm = group.host()
    keyboard = gm.page.keyboard

    # The HUD is a form. After a click there, T still targets, and Space pauses and does not attack again.
    gm.target(group.thug)
    shot = new_card(gm, hud_button(gm, group.mara, "Light Pistol").click)
    gm.token(group.thug).hover()
    keyboard.press("t")
    keyboard.press("Space")
    assert gm.run("[game.user.targets.size, game.paused]") == [0, True]

    # A card and a panel are not forms. Tab and Space work their buttons there, and Escape is still Foundry's.
    button(shot, "Undo").focus()
    keyboard.press("Space")
    expect(shot).to_have_attribute("data-state", "undone")
    gm.tool("tenagain-panel")
    button(window(gm, "gm"), "Glance").focus()
    keyboard.press("Tab")
    keyboard.press("Space")
    expect(button(window(gm, "gm"), "Harm")).to_have_attribute("aria-pressed", "true")
    assert gm.run("[canvas.tokens.controlled[0].id, game.paused]") == [group.mara.id, True]
    keyboard.press("Escape")
    expect(window(gm, "gm")).to_have_count(0)
    assert len(group.log("attack")) == 1

    palette = gm.open_hud(group.thug).locator(".status-effects")
    expect(palette.locator("[data-status-id=dead]")).to_have_count(1)
    expect(palette.locator("[data-status-id^=tenagain]")).to_have_count(0)

    # Damage Capacity is on the bridge alone, so its bar must be drawn with no help from Foundry's redrawing.
    gm.run("void (standin.redraw = () => {})")
    group.seat.do("damage", target=group.thug.actor_uuid, amount=18)  # More than its dice can soak.
    health = group.health(group.thug)
    assert health["left"] < health["max"]
    expect(gm.token(group.thug).locator(".bar2")).to_have_attribute("data-value", str(health["left"]))

    # In a grapple, the HUD has its moves in place of the weapons.
    healed = group.seat.send("heal", target=group.thug.actor_uuid, amount=99)
    expect(card(gm, healed["seq"])).to_be_attached()
    gm.target(group.thug)
    grab = new_card(gm, hud_button(gm, group.mara, "Grab").click)
    group.seat.do("roll.adjust", seq=seq_of(grab), successes=1)
    expect(new_card(gm, hud_button(gm, group.mara, "Let go").click)).to_contain_text("Let go")
    expect(hud_button(gm, group.mara, "Light Pistol")).to_be_visible()
