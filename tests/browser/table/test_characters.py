"""Players make, keep and advance their own characters, on a phone."""

import json
import re

from playwright.sync_api import expect

from tests.browser.foundry.group import sample
from tests.browser.table.group import PHONE, box, button, dialog, dots, group, latest, pane, rate, sit


def begin(browsers, seat):
    page = sit(browsers, seat, **PHONE)
    button(pane(page, "own"), "Make a character").click()
    return page, dialog(page)


def part(sheet, title):
    return sheet.get_by_role("region", name=title, exact=True)


def add(sheet, what, name):
    button(sheet, what).click()
    typed = sheet.get_by_role("group", name=what).get_by_role("textbox").first
    typed.fill(name)
    typed.press("Enter")


def owned(seat):
    return [actor for actor in seat.again().welcome["state"]["actors"].values() if actor["shape"] == "actor"]


def test_a_player_makes_a_vampire_and_the_gm_accepts_it(bridge, browsers, screenshot):
    seat = bridge.table("requiem2e")
    player = seat.player(name="Robin")
    page, sheet = begin(browsers, player)
    box(sheet, "Name").fill("Ada Crane")
    box(sheet, "Kind").select_option(label="Vampire")
    box(sheet, "Clan").select_option(label="Mekhet")
    box(sheet, "Concept").fill("Night-shift coroner")
    button(sheet, "Add a Discipline").click()
    button(sheet, "Auspex").click()
    add(sheet, "Add a Discipline", "vigor")
    rate(sheet, Intelligence=4, Wits=3, Resolve=3, Dexterity=3, Medicine=3, Auspex=2, Vigor=2)
    add(sheet, "Add a merit", "Morgue Keys")
    add(sheet, "Add a merit", "giant")
    expect(part(sheet, "Disciplines")).to_contain_text("Uncanny Perception")
    box(sheet, "Aspirations, line 1").fill("Learn who left the body")
    box(sheet, "Touchstones, line 1").fill("Her sister")
    count = sheet.get_by_role("status", name="Creation check")
    expect(count).to_contain_text("Disciplines: 1 too many.")
    expect(part(sheet, "Attributes")).to_contain_text("Mental6 / 5")
    expect(part(sheet, "Merits")).to_contain_text("4 / 10")
    assert page.evaluate("document.querySelector('dialog').scrollWidth <= innerWidth")
    screenshot(page, "phone")

    page.reload()
    button(pane(page, "own"), "Make a character").click()
    expect(dots(sheet, "Intelligence")).to_have_attribute("aria-valuenow", "4")
    button(sheet, "Send to the GM").click()
    expect(sheet).to_contain_text("It waits for the GM")

    gm = sit(browsers, seat)
    request = gm.get_by_role("group", name=re.compile("Ada Crane"))
    expect(request).to_contain_text("Over the budget")
    button(request, "See the sheet").click()
    expect(dialog(gm).get_by_role("img", name="Auspex 2")).to_be_visible()
    screenshot(gm, "offered")
    gm.keyboard.press("Escape")
    button(request, "Accept").click()

    expect(button(sheet, "Spend experience")).to_be_visible()
    [ada] = owned(player)
    assert (ada["clan"], ada["profile"], ada["traits"]["morgue_keys"]) == (
        "Mekhet",
        {"concept": "Night-shift coroner"},
        1,
    )
    assert ada["derived"]["size"] == 6
    assert (ada["aspirations"], ada["touchstones"]) == (["Learn who left the body"], ["Her sister"])
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('sheet'))") == []


def test_a_player_starts_from_a_block_or_an_export(bridge, browsers):
    seat = bridge.table("deepblack")
    seat.do("table.set", options={"trust_players": True})
    player = seat.player(name="Robin")
    _, sheet = begin(browsers, player)
    start = button(sheet, "Start from a stat block or a Foundry export")
    start.click()
    box(sheet, "Stat block").fill("Vega: str 4, dex 3, firearms 3, contacts 2")
    button(sheet, "Fill in the sheet").click()
    expect(dots(part(sheet, "Backgrounds"), "Contacts")).to_have_attribute("aria-valuenow", "2")
    box(sheet, "Tier").select_option("seasoned")
    add(sheet, "Add a Background", "Safe House")
    expect(part(sheet, "Backgrounds")).to_contain_text("3 / 5")

    start.click()
    export = sample("wod20-mortal")
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(export).encode()}
    box(sheet, "Or a Foundry actor export").set_input_files(file)
    expect(box(sheet, "Name")).to_have_value(export["name"])
    button(sheet, "Save").click()
    expect(sheet).to_have_count(0)
    assert [actor["name"] for actor in owned(player)] == [export["name"]]


def test_a_player_rolls_writes_buys_and_prints(bridge, browsers, screenshot):
    seats = group(bridge, "requiem2e")
    seats.gm.do("experience.award", actors=["mara"], experience=4)
    page = sit(browsers, seats.player, **PHONE)
    button(pane(page, "own"), "Sheet").click()
    sheet = dialog(page)
    for trait in ("Dexterity", "Firearms"):
        button(sheet, trait).click()
    expect(sheet.locator(".ta-dock")).to_contain_text("7 dice")
    screenshot(page, "rolling")
    button(sheet, "Roll").click()
    expect(button(sheet, "Roll")).to_have_count(0)
    assert latest(seats.gm)["result"]["pool"] == 7

    box(sheet, "Notes").last.fill("The thug knows my name.")
    rate(sheet, Brawl=1)
    button(sheet, "Send to the GM").click()
    expect(sheet).to_contain_text("It waits for the GM")
    # The notes follow in a command of their own, and nothing can be bought until that is answered.
    expect(button(sheet, "Spend experience")).to_be_enabled()
    mara = seats.gm.actor("mara")
    assert (mara["notes"], mara["traits"].get("brawl")) == ("The thug knows my name.", None)

    button(sheet, "Spend experience").click()
    button(sheet, "Raise Stealth for 2 experience").click()
    expect(button(sheet, "Raise Wits for 4 experience")).to_be_disabled()
    screenshot(page, "spending")
    add(sheet, "Add a specialty", "Law")
    expect(sheet).to_contain_text("Experience to spend: 1.")
    mara = seats.gm.actor("mara")
    assert (mara["traits"]["stealth"], mara["specialties"]["academics"]) == (3, ["Law"])
    add(sheet, "Add a merit", "Defensive Combat")
    box(sheet, "Brawl or Weaponry").fill("Brawl")
    screenshot(page, "merit")
    button(sheet, "Add · 1 xp").click()
    expect(sheet).to_contain_text("Experience to spend: 0.")
    assert seats.gm.actor("mara")["merits"][-1]["choice"] == "Brawl"

    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1
    expect(page.locator(".ta-printed")).to_have_count(0)
