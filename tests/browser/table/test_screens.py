"""Every screen of the browser table: on a phone, by keyboard, and under its Content-Security-Policy."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import findings, sideways_scrolling
from tests.browser.table.group import PHONE, box, button, cards, dialog, group, latest, pane, roll_box, sit
from tests.browser.table.tour import tour

MARKUP = "<b>Bob</b><img src=x>"
TAB_STOPS_MAX = 80


@pytest.mark.parametrize(
    ("device", "ruleset"), [({}, "deepblack"), (PHONE, "requiem2e")], ids=["desktop", "phone"]
)
def test_every_screen_is_accessible_and_fits(bridge, browsers, device, ruleset):
    # Chromium logs a breach of the Content-Security-Policy as an error, and any error fails the test.
    screens = tour(bridge, browsers, ruleset, **device)
    found = {name: findings(page, "html") + sideways_scrolling(page) for name, page in screens}
    assert {"player", "sheet", "gm-log", "front"} <= found.keys()
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_the_policy_stops_a_script_that_is_not_ours(bridge, browsers):
    browsers.allow("Content Security Policy")
    page = sit(browsers, bridge.table())
    breached = page.evaluate(
        """() => new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" }));
        })"""
    )
    assert (breached, page.evaluate("window.ran")) == ("script-src-elem", None)


def test_names_and_notes_are_text_and_long_ones_wrap(bridge, browsers):
    gm = bridge.table("nwod", {"id": "long", "name": "W" * 100, "archetype": "thug"})
    gm.do("table.set", name=MARKUP)
    weapons = [{"id": "knife", "model": "knife", "name": MARKUP}]
    player = gm.player({"id": "bob", "name": MARKUP, "traits": {"wits": 3}, "weapons": weapons}, name=MARKUP)
    player.do("roll", actor="bob", pool=f"wits # {MARKUP}")
    player.do("attack", actor="bob", target="long", weapon="knife", modifiers=[{"label": MARKUP, "dice": 1}])
    gm.do("damage", target="long", amount=1, harm="bashing", reason=MARKUP + "W" * 200)
    gm.do("combat.start", actors=["bob", "long"], name=MARKUP)
    gm.do("roll.request", actors=["bob"], pool=f"wits # {MARKUP}")
    page = sit(browsers, gm, **PHONE)

    def is_plain():
        assert page.locator('img[src="x"], b:text-is("Bob")').count() == 0
        assert sideways_scrolling(page) == []

    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(cards(page).filter(has_text=MARKUP)).to_have_count(5)
    expect(page.get_by_role("group", name=f"A roll for {MARKUP}")).to_be_visible()
    is_plain()
    for tab in ("Players", "Story", "Log"):
        button(pane(page, "own"), tab).click()
        expect(pane(page, "own")).to_contain_text(MARKUP)
        is_plain()
    button(pane(page, "cast"), MARKUP).click()
    expect(dialog(page).get_by_role("heading", level=2)).to_have_text(MARKUP)
    is_plain()
    button(dialog(page), f"Attack with {MARKUP}").click()
    expect(button(box(dialog(page), "Target"), "W" * 100)).to_be_visible()
    is_plain()


def tab_to(control):
    expect(control).to_be_visible()
    for _ in range(TAB_STOPS_MAX):
        if control.evaluate("control => control === document.activeElement"):
            assert control.evaluate("control => getComputedStyle(control).outlineStyle") != "none"
            return
        control.page.keyboard.press("Tab")
    pytest.fail(f"The Tab key never reaches {control}.")


def test_a_player_needs_only_a_keyboard(bridge, browsers):
    seats = group(bridge)
    page = sit(browsers, seats.player)
    keys = page.keyboard

    tab_to(roll_box(page))
    keys.type("wits + stealth\n")
    expect(cards(page)).to_have_count(1)

    opener = button(page, "Attack Dock Thug")
    tab_to(opener)
    keys.press("Enter")
    expect(button(dialog(page), "Attack")).to_be_focused()
    keys.press("Escape")
    expect(opener).to_be_focused()
    keys.press("Enter")
    expect(button(dialog(page), "Attack")).to_be_focused()
    tab_to(button(dialog(page), "Knife"))
    keys.press("Space")
    tab_to(box(dialog(page), "Dice + or −"))
    keys.type("2\n")
    expect(cards(page)).to_have_count(2)
    result = latest(seats.gm)["result"]
    assert (result["weapon"], result["target"]) == ("Knife", "thug")
    assert {"label": "Modifier", "dice": 2} in result["roll"]["parts"]

    seats.gm.send("attack", actor="thug", target="mara", weapon="unarmed")
    tab_to(button(page, "Take it"))
    keys.press("Enter")
    expect(cards(page).last.locator(".ta-die").first).to_be_visible()
