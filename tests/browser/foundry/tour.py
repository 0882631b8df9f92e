"""Walks every screen of the module in the stand-in, for the accessibility test and for the screenshots."""

from playwright.sync_api import expect

from tests.browser.foundry.group import (
    Group,
    button,
    cards,
    connected,
    hud_button,
    light,
    new_card,
    paste_link,
    until_it_hurts,
    window,
)

GM_TABS = ("Glance", "Harm", "Story", "Time", "Cast", "Rules", "Players", "Log")


def close(tab, name):
    button(window(tab, name), "Close Window").click()
    expect(window(tab, name)).to_have_count(0)


def tour(world, bridge, ruleset, theme):
    """Yields each screen's name and page while it shows."""
    group = Group(world, bridge, ruleset)
    brute = world.add_token(group.thugs, at=(4, 4), name="Brute")
    gm = world.join("Gamemaster", theme=theme)
    expect(window(gm, "connect")).to_be_visible()
    yield "connect", gm.page
    paste_link(gm, group.link)
    ann = connected(world.join("Ann", isolated=True, theme=theme))
    yield from ((name, ann.page) for name in player_screens(group, ann))

    gm.target(group.mara)
    gm.select(brute)
    new_card(gm, hud_button(gm, brute, "Knife").click)
    expect(window(ann, "prompts")).to_be_visible()
    yield "prompt", ann.page
    button(window(ann, "prompts"), "Take it").click()
    expect(window(gm, "prompts")).to_have_count(0)
    expect(cards(gm).last.locator(".ta-die").first).to_be_visible()
    expect(cards(gm).last.locator("footer")).to_be_in_viewport()
    yield from ((name, gm.page) for name in gm_screens(gm))


def player_screens(group, ann):
    ann.target(group.thug)
    until_it_hurts(group, lambda: new_card(ann, hud_button(ann, group.mara, "Light Pistol").click))
    yield "attack"
    hud_button(ann, group.mara, "Light Pistol").click(modifiers=["Shift"])
    expect(window(ann, "attack").locator(".ta-histogram")).to_be_visible()
    yield "attack-dialog"
    close(ann, "attack")
    hud_button(ann, group.mara, "Roll").click()
    for trait in ("Dexterity", "Firearms"):
        window(ann, "roll").get_by_role("button", name=trait).click()
    expect(window(ann, "roll").get_by_label("Odds")).to_contain_text("Firearms")
    yield "roll-dialog"
    close(ann, "roll")
    hud_button(ann, group.mara, "More").click()
    expect(window(ann, "actor")).to_be_visible()
    yield "actor"
    close(ann, "actor")


def gm_screens(gm):
    gm.tool("tenagain-panel")
    for title in GM_TABS:
        button(window(gm, "gm").get_by_role("group", name="GM panel"), title).click()
        yield f"gm-{title.lower()}"
    close(gm, "gm")
    light(gm).click()
    expect(window(gm, "connect")).to_be_visible()
    yield "connected"
