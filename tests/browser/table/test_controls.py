"""Every button that a GM or a player can find: clicked once, twice in 150 ms, and offline."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.protocol.commands.base import Query
from tests.browser.table.group import cards, group, latest
from tests.browser.table.tour import leave_questions_open, play

QUERIES = [name for name, kind in COMMANDS.items() if issubclass(kind, Query)]
CRAWLER = Path(__file__).with_name("crawler.js").read_text("utf-8")
CAUGHT_UP = "seq => document.querySelector('.ta-table').view.client.seq >= seq"
# A crawler that found nothing would pass.
KNOWN_SENDERS = {
    "player": {"cast: Next turn", "Take it"},
    "gm": {"cast: Delay", "own: Apply", "play: Undo", "own: Who: End the night"},
}


def seated(browsers, seat):
    page = browsers.page()
    page.add_init_script(f"window.QUERIES = {json.dumps(QUERIES)}; {{ {CRAWLER} }}")
    page.goto(seat.link)
    expect(cards(page).first).to_be_attached()
    return page


def clicks(page):
    while found := page.evaluate("crawler.untilSent()"):
        yield from found


@pytest.mark.long
def test_every_button_answers_acts_once_and_can_be_withdrawn(own_bridge, browsers):
    browsers.allow("WebSocket connection to")
    seats = group(own_bridge, "requiem2e")
    play(seats.gm, seats.player)
    seats.gm.send("combat.goto", combat=combat_of(seats.gm), actor="mara")
    seats.gm.send("table.set", options={"prompt_seconds": 3600})  # No question may run out in mid-crawl.
    leave_questions_open(seats.gm, seats.player)

    head = latest(seats.gm)["seq"]
    offline = clicks_offline(own_bridge, browsers, {"player": seats.player, "gm": seats.gm})
    gm = seats.gm.again()
    assert latest(gm)["seq"] == head, "What was withdrawn was sent after all."

    for role, must_be_found in KNOWN_SENDERS.items():
        found = list(clicks_online(seated(browsers, getattr(seats, role)), gm))
        assert [click["name"] for click in found if not click["answers"]] == [], "These do nothing."
        assert [click["name"] for click in found if click["again"]] == [], "These act twice."
        senders = {click["name"] for click in found if click["once"]}
        tried_offline = [click for click in offline[role] if click["name"] in senders]
        assert must_be_found <= senders
        assert len(tried_offline) > len(senders) / 2
        unseen = [click["name"] for click in tried_offline if not (click["withdrawn"] or click["saysWhyNot"])]
        assert unseen == [], "These wait unseen."


def clicks_offline(bridge, browsers, seats):
    pages = {role: seated(browsers, seat) for role, seat in seats.items()}
    bridge.kill()
    found = {}
    for role, page in pages.items():
        expect(page.get_by_role("alert")).to_contain_text("The bridge does not answer")
        found[role] = list(clicks(page))
    bridge.start()
    for page in pages.values():
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator(".ta-status")).to_have_text("Connected")
        page.close()
    return found


def clicks_online(page, gm):
    head = latest(gm)["seq"]
    for click in clicks(page):
        yield click
        if click["once"]:
            head = undo_since(gm, head)
            page.wait_for_function(CAUGHT_UP, arg=head)
    page.close()


def combat_of(gm):
    return next(iter(gm.again().welcome["state"]["combats"]))


def undo_since(gm, head):
    """Puts the table back, so that one button does not take the others away. Gives the new head."""
    newest = latest(gm)
    if newest["kind"] == "undo":
        return newest["seq"]
    return max((gm.send("undo", seq=seq)["seq"] for seq in range(newest["seq"], head, -1)), default=head)
