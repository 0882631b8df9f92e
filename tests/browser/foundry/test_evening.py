"""A whole evening for a GM and two players, by clicking, under each ruleset."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.group import (
    Group,
    button,
    card,
    cards,
    connected,
    count_actions,
    hud_button,
    light,
    new_card,
    sample,
    seq_of,
    until_it_hurts,
    window,
)
from tests.support.bridge import eventually


@pytest.mark.parametrize(("generation", "ruleset"), [(13, "nwod"), (14, "requiem2e"), (14, "deepblack")])
def test_an_evening(foundry, generation, ruleset, own_bridge, browsers, screenshot):
    browsers.allow("WebSocket connection to")
    evening = Evening(
        foundry(generation=generation), own_bridge, ruleset, "dark" if generation == 14 else "light"
    )
    if ruleset == "nwod":
        evening.decline_the_vampire_rules()
    evening.talk()
    evening.contest()
    evening.start_a_fight()
    shot = evening.shoot()
    evening.mend_a_mistake(shot)
    evening.shoot_with_the_gm_confirming()
    screenshot(evening.gm.page, f"foundry-evening-{ruleset}-{generation}-fight")
    evening.restart_the_bridge_under_a_prompt()
    evening.crash()
    evening.award_and_end_the_night()
    evening.check_the_dice()
    screenshot(evening.bob.page, f"foundry-evening-{ruleset}-{generation}-player")

    expect(cards(evening.gm)).to_have_count(len(evening.messages()))
    assert evening.log("adjust") == [], "Mirroring a hit came back as a hand edit."
    assert evening.ann.sockets == evening.bob.sockets == []
    assert [n for tab in evening.tabs for n in tab.notified() if n["type"] != "info"] == []


class Evening(Group):
    """Bob plays Lucian, who stands next to a second thug."""

    def __init__(self, world, bridge, ruleset, theme):
        super().__init__(world, bridge, ruleset)
        self.bridge, self.ruleset = bridge, ruleset
        world.add_user("Bob")
        self.lucian = world.add_token(world.add_actor(sample("mta-vampire"), owners=["Bob"]), at=(5, 5))
        self.brute = world.add_token(self.thugs, at=(6, 5), name="Thug (2)")
        self.gm = self.host(theme=theme)
        self.ann, self.bob = (self.join(name, isolated=True, theme=theme) for name in ("Ann", "Bob"))
        self.tabs = (self.gm, self.ann, self.bob)

    def decline_the_vampire_rules(self):
        """The bridge offers them as soon as it meets Lucian."""
        inbox = window(self.gm, "prompts")
        expect(inbox).to_contain_text("Turn on the vampire rules")
        button(inbox, "Decline").click()
        expect(inbox).to_have_count(0)

    def talk(self):
        hud_button(self.ann, self.mara, "Roll").click()
        dialog = window(self.ann, "roll")
        dialog.get_by_role("textbox", name="Pool", exact=True).fill("manipulation + persuasion")
        expect(dialog).to_contain_text("%")
        expect(new_card(self.bob, button(dialog, "Roll").click)).to_contain_text("Mara Voss")

        story = self.panel("Story")
        story.get_by_role("textbox", name="Pool", exact=True).fill("wits + investigation")
        button(story, "Ask").click()
        for player in (self.ann, self.bob):
            button(window(player, "prompts"), "Roll").click()
        expect(window(self.gm, "prompts")).to_have_count(0)
        rolled = {entry["result"]["actor"] for entry in self.log("prompt.answer")}
        assert rolled == {self.mara.actor_uuid, self.lucian.actor_uuid}
        self.close_panel()

    def contest(self):
        self.ann.target(self.lucian)
        hud_button(self.ann, self.mara, "Roll").click()
        dialog = window(self.ann, "roll")
        button(dialog, "Contest").click()
        dialog.get_by_role("textbox", name="Pool", exact=True).fill("wits + persuasion")
        dialog.get_by_label("Opponent rolls").fill("wits + investigation")
        self.await_card(self.ann, "roll.request")
        contest = new_card(self.ann, button(dialog, "Roll").click)
        expect(contest).to_have_attribute("data-state", "asking")
        button(window(self.bob, "prompts"), "Roll").click()
        expect(contest).to_have_attribute("data-state", "done")
        assert len(self.log("prompt.answer")[-1]["result"]["rolls"]) == 2

    def start_a_fight(self):
        self.gm.select(self.mara, self.lucian, self.thug, self.brute)
        button(self.gm.open_hud(self.thug), "Toggle Combat State").click()
        self.gm.run("canvas.hud.token.close()")  # It covers the second thug.
        tracker = self.gm.sidebar("combat")
        expect(tracker.locator("li.combatant")).to_have_count(4)
        button(tracker, "Begin Combat").click()
        order = eventually(lambda: self.log("combat.start"))[0]["result"]["order"]
        turns = "game.combat.turns.map((each) => each.actor.uuid).join()"
        self.ann.until(f"order => {turns} === order", ",".join(place["actor"] for place in order))
        self.await_card(self.ann, "combat.start")
        self.gm.sidebar("chat")

    def shoot(self):
        """Target, HUD, weapon: three actions for the player, and none for the GM."""
        gm_actions = count_actions(self.gm)

        def attack():
            self.ann.run("canvas.hud.token.close()")
            actions = count_actions(self.ann)
            self.ann.target(self.thug)
            drawn = new_card(self.ann, hud_button(self.ann, self.mara, "Light Pistol").click)
            assert actions() == 3
            return drawn

        shot = until_it_hurts(self, attack)
        assert gm_actions() == 0
        return shot

    def mend_a_mistake(self, shot):
        eventually(lambda: self.is_hurt(self.thug))
        ruling = card(self.gm, seq_of(shot))
        button(ruling, "Retarget").click()
        ruling.get_by_label("New target").select_option(label="Thug (2)")
        button(ruling, "Save").click()
        expect(shot).to_contain_text("Thug (2)")
        eventually(lambda: not self.is_hurt(self.thug))

        button(ruling, "Undo").click()
        expect(shot).to_have_attribute("data-state", "undone")
        eventually(lambda: not self.is_hurt(self.thug) and not self.is_hurt(self.brute))

    def shoot_with_the_gm_confirming(self):
        self.panel("Rules").get_by_role("combobox", name="Damage", exact=True).select_option("confirm")
        eventually(lambda: self.log("table.set"))
        self.close_panel()
        shot = self.shoot()
        expect(shot).to_have_attribute("data-state", "waiting")
        assert not self.is_hurt(self.thug)

        actions = count_actions(self.gm)
        button(card(self.gm, seq_of(shot)), "Apply").click()
        expect(shot).to_have_attribute("data-state", "applied")
        eventually(lambda: self.is_hurt(self.thug))
        assert actions() == 1

    def restart_the_bridge_under_a_prompt(self):
        self.gm.target(self.lucian)
        self.gm.select(self.brute)
        self.await_card(self.bob, "attack")
        stab = new_card(self.bob, hud_button(self.gm, self.brute, "Knife").click)
        expect(stab).to_have_attribute("data-state", "asking")
        wounds = self.health(self.thug)
        willpower = self.seat.actor(self.lucian.actor_uuid)["willpower"]["points"]

        self.bridge.kill()
        expect(light(self.bob)).to_have_attribute("data-state", "offline")
        self.bridge.start()
        self.seat = self.seat.again()
        for tab in self.tabs:
            connected(tab)

        window(self.bob, "prompts").get_by_label("Spend Willpower").check()
        button(window(self.bob, "prompts"), "Dodge").click()
        expect(stab).to_have_attribute("data-state", re.compile("missed|waiting|applied"))
        assert self.health(self.thug) == wounds
        assert self.seat.actor(self.lucian.actor_uuid)["willpower"]["points"] == willpower - 1
        tracker = self.gm.sidebar("combat")
        button(tracker, "Next Turn").click()
        assert eventually(lambda: self.log("combat.next") + self.log("combat.goto"))
        button(tracker, "End Combat").click()
        button(self.gm.page, "Yes").click()
        assert eventually(lambda: self.log("combat.end"))
        self.gm.sidebar("chat")

    def crash(self):
        garage = self.panel("Cast").locator(".ta-section", has_text="From the catalogue")
        garage.get_by_label("Archetype or vehicle").select_option(label=self.car_model())
        garage.get_by_label("Name", exact=True).fill("Getaway car")
        button(garage, "Add to the table").click()
        form = self.panel("Harm").locator(".ta-section", has_text="Speed in mph")
        form.get_by_label("Speed in mph").fill("40")
        button(form, "Mara Voss").click()
        self.await_card(self.ann, "combat.end")
        expect(new_card(self.ann, button(form, "Crash").click)).to_contain_text("Getaway car")
        assert self.mara.actor_uuid in self.log("crash")[0]["cast"]

    def award_and_end_the_night(self):
        awards = self.panel("Story").locator(".ta-section", has_text="Awards")
        awards.get_by_label("Experience").fill("2")
        awards.get_by_label("Reason").fill("Got away")
        before = self.seat.actor(self.mara.actor_uuid)["experience"]
        expect(new_card(self.ann, button(awards, "Award").click)).to_contain_text("Got away")
        assert self.seat.actor(self.mara.actor_uuid)["experience"] == before + 2

        self.await_card(self.bob, "experience.award")
        recap = new_card(self.bob, button(self.panel("Time"), "End the night").click)
        expect(recap).to_contain_text("Mara Voss")

    def check_the_dice(self):
        panel = self.panel("Time")
        button(panel, "End scene").click()
        self.await_card(self.ann, "night.end")
        ending = new_card(self.ann, button(panel, "End scene: sure?").click)
        button(ending, "Check dice").click()
        button(window(self.ann, "dice"), "Check finished scenes").click()
        expect(window(self.ann, "dice")).to_contain_text("All dice agree")

    def await_card(self, tab, kind):
        """The latest of that kind, which `new_card` would take for its own if it came late."""
        expect(card(tab, self.log(kind)[-1]["seq"])).to_be_attached()

    def panel(self, tab):
        panel = window(self.gm, "gm")
        if not panel.count():
            self.gm.tool("tenagain-panel")
        button(panel, tab).click()
        return panel

    def close_panel(self):
        button(window(self.gm, "gm"), "Close Window").click()

    def car_model(self):
        names = (vehicle["name"] for vehicle in self.seat.do("catalogue")["vehicles"].values())
        return next(name for name in names if "sedan" in name.lower())

    def is_hurt(self, token):
        """By the bar that Foundry shows. Damage Capacity has the second."""
        value, most = self.gm.bar(token, "bar2" if self.ruleset == "deepblack" else "bar1")
        return value < most
