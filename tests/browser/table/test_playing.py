"""Rolling, attacking and taking turns at the browser table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.group import faces
from tests.browser.table.group import (
    box,
    button,
    card,
    cards,
    dialog,
    fill_in,
    group,
    latest,
    pane,
    roll_box,
    sit,
    type_roll,
)


def test_the_first_click_at_a_sample_table_is_an_attack(bridge, page):
    made = bridge.create_table("requiem2e", "--sample")
    page.goto(f"{bridge.url}/t/{made.table}#{made.key}")
    assert page.get_by_role("link", name="Set up Foundry").evaluate("link => link.href") == f"{bridge.url}/"
    page.get_by_role("button", name="Try it: Ines the Hunter attacks Thug").click()
    expect(cards(page)).to_have_attribute("data-kind", "attack")
    assert faces(cards(page)) == latest(bridge.join(made.table, made.key))["result"]["roll"]["faces"]


def test_enter_rolls_and_a_slip_keeps_its_text(bridge, browsers):
    seats = group(bridge)
    player, gm = sit(browsers, seats.player), sit(browsers, seats.gm)
    type_roll(player, "dex + firearms 9again # the lock")
    for page in (player, gm):
        expect(cards(page)).to_contain_text("Dexterity 4 + Firearms 3 = 7 dice")
        assert faces(cards(page)) == latest(seats.gm)["result"]["faces"]
    expect(roll_box(player)).to_have_value("")
    roll_box(player).press("ArrowUp")
    expect(roll_box(player)).to_have_value("dex + firearms 9again # the lock")

    for slip, cause in (("dexterty", "dexterity"), ("9999999", "at most 100")):
        type_roll(player, slip)
        expect(player.get_by_role("alert")).to_contain_text(cause, ignore_case=True)
        expect(roll_box(player)).to_have_value(slip)

    box(player, "Seen by").select_option(label="GM alone")
    type_roll(player, "wits + stealth")
    expect(cards(player).last).to_contain_text("Rolled for the GM's eyes")
    expect(cards(player).last.locator(".ta-die")).to_have_count(0)
    expect(cards(gm)).to_have_count(2)
    assert faces(cards(gm).last) == latest(seats.gm)["result"]["faces"]


@pytest.mark.parametrize("ruleset", ["nwod", "deepblack"])
def test_an_attack_is_two_clicks(bridge, browsers, ruleset):
    seats = group(bridge, ruleset)
    page = sit(browsers, seats.player)
    button(page, "Attack Dock Thug").click()
    button(dialog(page), "Attack").click()
    expect(cards(page)).to_have_attribute("data-state", re.compile("applied|missed"))
    result = latest(seats.gm)["result"]
    assert (result["actor"], result["target"]) == ("mara", "thug")
    assert faces(cards(page))[: len(result["roll"]["faces"])] == result["roll"]["faces"]
    looks = seats.gm.actor("thug")["looks"].replace("_", " ").capitalize()
    expect(pane(page, "cast").locator('[data-actor="thug"] .ta-badge')).to_have_text(looks)


def test_a_defender_is_asked_and_the_gm_can_answer_for_them(bridge, browsers):
    seats = group(bridge, "deepblack")
    seats.gm.send("table.set", options={"damage": "confirm"})
    player, gm = sit(browsers, seats.player), sit(browsers, seats.gm)
    punch = {"actor": "thug", "target": "mara", "weapon": "unarmed"}
    asked = card(player, seats.gm.send("attack", **punch)["seq"])
    expect(asked).to_have_attribute("data-state", "asking")
    player.reload()
    prompt = player.get_by_role("group", name="Mara Voss is under attack")
    box(prompt, "Spend Willpower (5 left)").check()
    button(prompt, "Dodge").click()
    expect(asked).to_contain_text("Willpower 5 → 4")

    seq = seats.gm.send("attack", **punch)["seq"]
    asked = card(player, seq)
    expect(card(gm, seq)).to_have_attribute("data-state", "asking")
    button(gm, "Take it").click()
    expect(asked).to_have_attribute("data-state", re.compile("waiting|applied|missed"))
    expect(prompt).to_have_count(0)
    assert seats.gm.actor("mara")["willpower"]["points"] == 4


def test_a_penalty_ticked_ten_times_counts_once(bridge, browsers):
    seats = group(bridge)
    page = sit(browsers, seats.gm)
    box(page, "As").select_option(label="Mara Voss")
    button(page, "Attack Dock Thug").click()
    button(dialog(page), "Situation").click()
    odds, penalty = box(dialog(page), "Odds"), box(dialog(page), "Off-hand")
    for _ in range(5):
        expect(odds).to_contain_text("= 10 dice")
        penalty.check()
        expect(odds).to_contain_text("= 8 dice")
        penalty.uncheck()
    # Faster than the odds can follow.
    for _ in range(11):
        penalty.click()
    expect(odds).to_have_attribute("aria-busy", "false")
    expect(odds).to_contain_text("= 8 dice")
    button(dialog(page), "Attack").click()
    expect(cards(page)).to_contain_text("= 8 dice")
    assert latest(seats.gm)["result"]["roll"]["pool"] == 8


def test_everyone_sees_one_turn_order_and_a_player_ends_their_turn(bridge, browsers):
    seats = group(bridge)
    player, gm = sit(browsers, seats.player), sit(browsers, seats.gm)
    button(gm, "Start a fight").click()
    fill_in(pane(gm, "cast"), "Roll initiative")
    button(gm, "Change Mara Voss's place").click()
    fill_in(pane(gm, "cast"), "Save", {"Initiative": 30})
    button(gm, "Give the turn").click()

    def current(page):
        return pane(page, "cast").locator('[aria-current="step"]')

    for page in (player, gm):
        expect(pane(page, "cast").locator(".ta-places > li")).to_contain_text(["Mara Voss", "Dock Thug"])
        expect(current(page)).to_contain_text("Mara Voss")
    button(player, "Next turn").dblclick()
    expect(current(gm)).to_contain_text("Dock Thug")
    expect(button(player, "Next turn")).to_have_count(0)
    button(gm, "Next turn").click()
    expect(pane(player, "cast")).to_contain_text("Round 2")
    button(gm, "End fight").click()
    expect(current(player)).to_have_count(0)


def test_namesakes_are_told_apart(bridge, browsers):
    thugs = (
        {"id": id, "name": "Thug", "alias": alias} for id, alias in (("a", ""), ("b", ""), ("c", "Brute"))
    )
    seat = bridge.table("nwod", *thugs)
    page = sit(browsers, seat)
    expect(pane(page, "cast").locator("button.ta-name")).to_have_text(["Thug (Brute)", "Thug #1", "Thug #2"])
    box(page, "Character").select_option(label="Thug #2")
    fill_in(pane(page, "own"), "Damage", {"Amount": 1})
    assert [seat.actor(id)["health"]["lethal"] for id in "abc"] == [0, 1, 0]
    seat.send("combat.start", actors=["a", "b"], faces=[1, 9])
    expect(pane(page, "cast").get_by_role("listitem")).to_contain_text(["Thug #2", "Thug #1"])


def test_reconnecting_doubles_nothing_and_a_roll_typed_offline_arrives(own_bridge, browsers):
    browsers.allow("WebSocket connection to")
    seats = group(own_bridge)
    page = sit(browsers, seats.player)
    rolled = [seats.gm.send("roll", pool="3")["seq"] for _ in range(10)]
    for _ in range(5):
        page.reload()
        expect(card(page, rolled[-1])).to_be_visible()

    card(page, rolled[0]).scroll_into_view_if_needed()
    own_bridge.kill()
    expect(page.get_by_role("alert")).to_contain_text("The bridge does not answer")
    type_roll(page, "5 # while it was away")
    own_bridge.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(cards(page).last).to_contain_text("while it was away")
    expect(cards(page).last).to_be_in_viewport()
    seqs = cards(page).evaluate_all("cards => cards.map((card) => Number(card.dataset.seq))")
    assert seqs == [*rolled, latest(seats.gm.again())["seq"]]


def test_an_emptied_box_of_physical_dice_leaves_the_roll_to_the_bridge(browsers, bridge):
    table = group(bridge)
    page = sit(browsers, table.gm)
    button(page, "Pick dice…").click()
    button(dialog(page), "Resistance, helpers and more").click()
    for typed in ("8 8 8", ""):
        box(dialog(page), "Physical dice").fill(typed)
        box(dialog(page), "Physical dice").blur()
    fill_in(dialog(page), "Roll", {"Pool": "3"})
    entry = latest(table.gm)
    assert (entry["kind"], entry.get("by_hand", False)) == ("roll", False)
