"""The sheet editor, and actors that were exported from Foundry."""

import json

from playwright.sync_api import expect

from tests.browser.foundry.group import sample
from tests.browser.table.group import (
    box,
    button,
    dialog,
    dots,
    fill_in,
    gm_tab,
    group,
    hit,
    latest,
    pane,
    rate,
    sit,
)
from tests.rules.stat_blocks import NEWER_LAYOUTS


def edit_sheet(page, name):
    button(pane(page, "cast"), name).click()
    button(dialog(page), "Sheet").click()
    return page.get_by_role("dialog", name=f"Sheet: {name}")


def actors(seat):
    return {actor["name"]: actor for actor in seat.again().welcome["state"]["actors"].values()}


def test_a_new_sheet_is_playable_by_its_owner(bridge, browsers):
    seats = group(bridge)
    gm, player = sit(browsers, seats.gm), sit(browsers, seats.player)
    button(gm_tab(gm, "Cast"), "New sheet").click()
    editor = dialog(gm)
    button(editor, "Robin").click()
    button(editor, "Add a weapon").click()
    button(editor, "Knife").click()
    box(editor, "Name").fill("Ada Crane")
    rate(editor, Strength=3, Stamina=4, Weaponry=2)
    button(editor, "Save").click()

    box(player, "As").select_option(label="Ada Crane")
    expect(pane(player, "own").get_by_role("img", name="Health 9: Unhurt")).to_be_visible()
    button(player, "Attack with Knife").click()
    button(dialog(player), "Dock Thug").click()
    expect(box(dialog(player), "Odds")).to_contain_text("Strength 3 + Weaponry 2")


def test_an_edit_reaches_everyone_and_keeps_a_wound_taken_meanwhile(bridge, browsers):
    seats = group(bridge)
    gm, player = sit(browsers, seats.gm), sit(browsers, seats.player)
    expect(pane(player, "own").get_by_role("img", name="Willpower 5 of 5")).to_be_visible()
    editor = edit_sheet(gm, "Mara Voss")
    rate(editor, Resolve=3)
    seats.gm.send("damage", target="mara", amount=4, harm="lethal")
    seats.gm.send(
        "actor.update", actor="mara", changes={"traits": seats.gm.actor("mara")["traits"] | {"wits": 5}}
    )
    expect(dots(editor, "Wits")).to_have_attribute("aria-valuenow", "5")
    button(editor, "Details").click()
    box(editor, "Size").fill("4")
    button(editor, "Save").click()

    for page in (gm, player):
        row = pane(page, "cast").locator('[data-actor="mara"]')
        expect(row.locator(".ta-track")).to_have_attribute("aria-label", "Health 6: 4 lethal")
        expect(row.locator(".ta-pip")).to_have_count(6)
        expect(row).to_contain_text("Wounds −1")
    assert seats.gm.actor("mara")["traits"]["wits"] == 5


def test_an_open_form_does_not_put_old_wounds_back(bridge, browsers):
    seats = group(bridge)
    panel = gm_tab(sit(browsers, seats.gm), "Harm")
    box(panel, "Character").select_option(label="Dock Thug")
    for fold in ("Add a condition", "Correct any figure"):
        button(panel, fold).click()
    box(panel, "Condition").select_option(label="Blinded")
    box(panel, "Willpower").fill("1")
    hit(seats.gm, successes=2)
    fill_in(panel, "Add")
    fill_in(panel, "Correct")
    thug = seats.gm.actor("thug")
    assert (thug["health"]["lethal"], thug["willpower"]["points"]) == (2, 1)
    assert list(thug["conditions"]) == ["blinded"]


def upload(page, files):
    chosen = [{"name": name, "mimeType": "application/json", "buffer": data} for name, data in files.items()]
    box(gm_tab(page, "Cast"), "Import Foundry actor exports").set_input_files(chosen)


def test_an_export_is_the_same_however_it_was_saved(bridge, browsers):
    seat = bridge.table("requiem2e")
    page = sit(browsers, seat)
    text = json.dumps(sample("mta-vampire") | {"name": "Zoë"}, indent=2, ensure_ascii=False)
    windows = text.replace("\n", "\r\n")
    saved = [
        text.encode(),
        text.encode("utf-8-sig"),
        windows.encode(),
        windows.encode("utf-16"),
        ("\ufeff" + windows).encode("utf-16-be"),
        windows.encode("utf-16-le"),
        windows.encode("cp1252"),
    ]
    upload(page, {f"{number}.json": data for number, data in enumerate(saved)})
    expect(pane(page, "cast").locator("[data-actor]")).to_have_count(len(saved))

    imported = actors(seat)
    assert imported.keys() == {"Zoë", *(f"Zoë {number}" for number in range(2, len(saved) + 1))}
    first, *others = (actor | {"id": "", "name": ""} for actor in imported.values())
    assert others == [first] * len(others)
    assert (first["kind"], first["health"]["lethal"], first["willpower"]["points"]) == ("vampire", 1, 2)


def test_a_file_that_cannot_be_read_says_why_and_the_others_arrive(bridge, browsers):
    seat = bridge.table()
    page = sit(browsers, seat)
    broken = sample("mta-mortal")
    del broken["system"]["attributes_physical"]["dexterity"]
    good = ("wod20-mortal", "wod20-pc", "worldbuilding")
    files = {"cut.json": b'{"name": "Ma', "empty.json": b"", "list.json": b"[]"}
    files |= {"broken.json": json.dumps(broken).encode()}
    upload(page, files | {f"{name}.json": json.dumps(sample(name)).encode() for name in good})
    for cause in (
        "cut.json: It is not JSON",
        "empty.json: It is not JSON",
        "list.json: This file is not a Foundry actor",
        "broken.json: The sheet of Mara Voss cannot be read: the field system.attributes_physical.dexterity",
    ):
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert actors(seat).keys() == {sample(name)["name"] for name in good}
    assert latest(seat)["seq"] == len(good)


def test_a_pasted_npc_is_shown_before_it_is_added(bridge, browsers):
    seats = group(bridge)
    gm = sit(browsers, seats.gm)
    section = gm_tab(gm, "Cast").locator("section", has_text="From a stat block")
    box(section, "Stat block").fill(NEWER_LAYOUTS["first edition book"])
    preview = section.get_by_role("status")
    expect(preview).to_contain_text("Firearms 3 (Pistols)")
    expect(preview).to_contain_text("Light pistol, Garden fork · Kevlar vest · General 1 · Ballistic 2")
    expect(preview.get_by_role("listitem").last).to_contain_text('Not used: Quote: "I drive 55')
    button(section, "Add to the table").click()
    expect(box(section, "Stat block")).to_have_value("")
    assert actors(seats.gm)["Ann Lee"]["virtue"] == "Justice"
