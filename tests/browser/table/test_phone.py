"""A player on a phone knows what happened and what is wanted, and one intent acts once."""

import re
import time

from playwright.sync_api import expect

from tests.browser.chromium import double_click
from tests.browser.table.group import PHONE, box, button, dialog, group, latest, pane, sit


def test_a_turn_on_a_phone(own_bridge, browsers, screenshot):
    browsers.allow("WebSocket connection to")
    seats = group(own_bridge)
    seats.gm.put({"id": "ally", "name": "Ally", "archetype": "thug"}, owners=[seats.player.user])
    page = sit(browsers, seats.player, **PHONE)
    # This phone's clock is five minutes fast.
    page.add_init_script("{ const { now } = Date; Date.now = () => now() + 300_000; }")
    page.reload()
    expect(page.locator(".ta-status")).to_have_text("Connected")
    life = page.context.new_cdp_session(page)
    life.send("Page.setWebLifecycleState", {"state": "frozen"})
    seats.gm.send("combat.start", actors=["ally", "mara", "thug"], faces=[10, 1, 1])
    life.send("Page.setWebLifecycleState", {"state": "active"})
    expect(page.get_by_text("Your turn: Ally")).to_be_visible()
    double_click(button(page, "End my turn"), expect(page.get_by_text("Your turn: Mara Voss")).to_be_visible)
    expect(page.get_by_text("Your turn: Mara Voss")).to_be_visible()
    # A key that is already down repeats. That is no press, so the turn is still hers below.
    page.locator("h1").click()
    page.keyboard.down("Enter")
    button(page, "End my turn").focus()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")

    attack = button(pane(page, "cast"), "Attack Dock Thug")
    attack.click()
    for leave in (page.go_back, lambda: page.keyboard.press("Escape")):
        box(dialog(page), "Distance in yards").fill("7")
        leave()
        expect(page.get_by_role("dialog")).to_have_count(0)
        attack.press("Enter")
        expect(box(dialog(page), "Distance in yards")).to_have_value("7")
    button(dialog(page), "Attack").click()
    expect(box(page, "What you just did")).to_contain_text("Dock Thug")
    expect(page.get_by_text("Your turn: Mara Voss")).to_be_visible()
    screenshot(page, "phone-result")

    attack.click()
    seats.gm.send("table.set", options={"prompt_seconds": 60})
    asked = time.monotonic()
    seats.gm.send("attack", actor="thug", target="mara", weapon="unarmed")
    # A busy machine may skip any one figure. It must count down, and no faster than time passes.
    timer = dialog(page).get_by_role("timer")
    expect(timer).to_contain_text(re.compile(r"after (5[0-8]|[34]\d) seconds"))
    assert int(re.search(r"\d+", timer.inner_text())[0]) >= int(60 - (time.monotonic() - asked))
    screenshot(page, "phone-question")
    button(dialog(page), "Answer").click()
    before = latest(seats.gm)["seq"]

    own_bridge.kill()
    expect(page.get_by_role("alert")).to_contain_text("The bridge does not answer")
    for _ in range(2):
        attack.press("Enter")
        button(dialog(page), "Attack").press("Enter")
        expect(button(dialog(page), "Withdraw")).to_have_count(1)
        page.keyboard.press("Escape")
    asks_before_leaving = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert page.evaluate(asks_before_leaving)
    button(page, "Withdraw").click()
    assert not page.evaluate(asks_before_leaving)
    own_bridge.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".ta-status")).to_have_text("Connected")
    assert latest(seats.gm.again())["seq"] == before
