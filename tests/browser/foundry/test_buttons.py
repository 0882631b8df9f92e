"""A game system's own buttons roll through Ten Again, and are left to the system when anything is amiss."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.group import (
    Group,
    button,
    card,
    connected,
    light,
    new_card,
    sample,
    seq_of,
    until_it_hurts,
    window,
)
from tests.browser.foundry.test_selftest import failures, run
from tests.support.bridge import eventually

BUTTONS_ON = {"tenagain.sheetButtons": True}


def own_rolls(tab, expected):
    eventually(lambda: tab.run("standin.ownRolls") == expected)


def submit(tab, name):
    window(tab, name).locator("button[type=submit]").click()


def test_mta_asks_once_then_its_weapons_and_traits_roll_here(foundry, bridge, screenshot):
    group = Group(foundry(generation=14, settings={}), bridge)
    gm = group.host()
    ann = group.join("Ann", isolated=True)
    ann.target(group.thug)
    sheet = ann.open_sheet(group.mara)
    pistol = button(sheet, "Light Pistol")
    pistol.click()
    own_rolls(ann, ["Light Pistol"])

    screenshot(gm.page, "foundry-buttons-question")
    expect(ann.page.locator("dialog")).to_have_count(0)
    button(gm.page.locator("dialog"), "Roll through Ten Again").click()
    ann.until("game.settings.get('tenagain', 'askedAboutButtons')")

    shot = until_it_hurts(group, lambda: new_card(ann, lambda: pistol.click(button="right")))
    attack = group.log("attack")[-1]["result"]
    assert (attack["target"], attack["distance"]) == (group.thug.actor_uuid, 5.5)
    eventually(lambda: gm.bar(group.thug) != (7, 7))
    button(card(gm, seq_of(shot)), "Undo").click()
    eventually(lambda: gm.bar(group.thug) == (7, 7))
    pistol.click()
    expect(window(ann, "attack")).to_contain_text("Firearms 4")
    button(window(ann, "attack"), "Close Window").click()

    for trait in ("dexterity", "firearms"):
        button(sheet, trait).click()
    rolled = new_card(ann, lambda: button(sheet, "Roll").click(button="right"))
    expect(rolled).to_contain_text("Dexterity 4")
    expect(rolled).to_contain_text("Firearms 4")
    mara = f"fromUuidSync('{group.mara.actor_uuid}')"
    ann.run(f"{mara}.roll({{traits: ['attributes_mental.wits'], diceBonus: -1}})")
    expect(window(ann, "roll").get_by_label("Pool", exact=True)).to_have_value("wits - 1")
    button(window(ann, "roll"), "Close Window").click()
    assert ann.run(f"{mara}.roll({{traits: ['attributes_mental.wits'], rollType: 'count'}}).dicePool") == 1
    own_rolls(ann, ["Light Pistol"])
    assert not [line for line in run(ann) if "own buttons" in line or "left to the system" in line]

    # A trait that we do not read, a fault of ours, and an actor that is not in the world.
    ann.run(f"{mara}.roll({{traits: ['clarity.value']}})")
    ann.run(f"{{ const gun = {mara}.items.getName('Light Pistol'); gun.isWeapon = null; gun.roll() }}")
    gm.run(f"new CONFIG.Actor.documentClass({{...{mara}.toObject(), _id: 'x'.repeat(16)}}).roll({{}})")
    own_rolls(ann, ["Light Pistol", "clarity.value", "Light Pistol"])
    own_rolls(gm, [""])
    report = run(ann)
    assert any("clarity.value is not a trait that Ten Again reads" in line for line in report)
    assert failures(report) == ["a click that was left to the system: item.isWeapon is not a function"]

    gm.reload()
    expect(light(gm)).to_have_attribute("data-state", "connected")
    expect(gm.page.locator("dialog")).to_have_count(0)
    gm.close()
    expect(light(ann)).not_to_have_attribute("data-state", "connected")
    ann.run(f"{mara}.roll({{traits: ['attributes_mental.wits'], rollType: 'quick'}})")
    assert ann.run("standin.ownRolls.at(-1)") == "attributes_mental.wits, quick"
    assert len(group.log("roll")) == 1


def test_worldofdarkness_dialogs_give_way_to_ours(foundry, generation, bridge):
    """Foundry 13 has that system's version 6, whose weapon dialog is another."""
    world = foundry(generation=generation, system="worldofdarkness", settings=BUTTONS_ON)
    group = Group(world, bridge, "deepblack", cast=False)
    officer = world.add_token(world.add_actor(sample("wod20-mortal")), at=(1, 1))
    rival = world.add_token(world.add_actor(sample("wod20-pc")), at=(3, 1))
    gm = group.host()
    gm.target(rival)
    sheet = gm.open_sheet(officer)
    theirs = gm.page.locator("button", has_text="The system's roll")

    button(sheet, "Service Revolver").click()
    new_card(gm, lambda: submit(gm, "attack"))
    attack = group.log("attack")[-1]["result"]
    assert (attack["actor"], attack["target"]) == (officer.actor_uuid, rival.actor_uuid)
    button(sheet, "dexterity").click()
    expect(new_card(gm, lambda: submit(gm, "roll"))).to_contain_text("Dexterity")
    gm.header_control(sheet, "Close")
    newer = gm.open_sheet(rival)
    for trait, rating in [("melee", "Melee 4"), ("willpower", "Willpower")]:
        button(newer, trait).click()
        expect(new_card(gm, lambda: submit(gm, "roll"))).to_contain_text(rating)
    button(newer, "Close Window").click()
    gm.open_sheet(officer)
    expect(theirs).to_have_count(0)

    for uncovered in ("Service Revolver: damage", "dice"):
        button(sheet, uncovered).click()
        theirs.click()
    # A target with no actor cannot be linked. Its dialog then stays the system's, through any redrawing.
    gm.run("id => canvas.tokens.get(id).document.update({actorId: null})", rival.id)
    button(sheet, "Service Revolver").click()
    expect(theirs).to_be_visible()
    gm.run("for (const token of game.user.targets) token.setTarget(false)")
    button(gm.page, "Difficulty 7").click()
    theirs.click()
    own_rolls(gm, ["Service Revolver", "dice", "Service Revolver"])
    expect(window(gm, "attack")).to_have_count(0)


@pytest.mark.parametrize(
    ("version", "sabotage", "why"),
    [
        ("2.0.0", "", "version 2.0.0 is not from 1 to before 2"),
        ("1.0.81", "delete CONFIG.Actor.documentClass.prototype.roll", "its items and actors have no roll()"),
    ],
    ids=["version", "shape"],
)
def test_a_system_that_is_not_as_expected_is_left_alone(foundry, bridge, version, sabotage, why):
    world = foundry(system="vampire-the-requiem-2e", system_version=version, settings=BUTTONS_ON)
    group = Group(world, bridge)
    gm = group.host()
    if sabotage:
        on_setup = f"Hooks.once('i18nInit', () => {{ {sabotage} }})"
        gm.page.add_init_script(f"addEventListener('DOMContentLoaded', () => {on_setup})")
        gm.reload()
        connected(gm)
    button(gm.open_sheet(group.mara), "Light Pistol").click()
    own_rolls(gm, ["Light Pistol"])
    assert failures(run(gm)) == [f"the sheets' own buttons: {why}, so the system makes its own rolls"]
