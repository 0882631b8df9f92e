"""Foundry's combat tracker and the bridge's fights stay in step, whichever side is used."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.group import API, Group, button
from tests.support.bridge import eventually


class Brawl(Group):
    """Mara and two thugs in the tracker, and a third thug nearby."""

    def __init__(self, world, bridge):
        super().__init__(world, bridge)
        self.second = world.add_token(self.thugs, at=(8, 5), name="Thug (2)")
        self.late = world.add_token(self.thugs, at=(6, 5), name="Thug (3)")
        self.cast = [self.mara, self.thug, self.second]
        self.gm = self.host()
        self.tracker = self.gm.sidebar("combat")

    def enlist(self, *tokens):
        script = "uuids => TokenDocument.createCombatants(uuids.map(fromUuidSync)).then(() => {})"
        self.gm.run(script, [token.uuid for token in tokens])

    def begin(self):
        """In the order Mara, Thug, Thug (2)."""
        self.enlist(*self.cast)
        for token, initiative in zip(self.cast, (30, 29, 28), strict=True):
            self.type_initiative(token, initiative)
        self.click("Begin Combat")
        self.reaches(1, self.mara)

    def click(self, name):
        """A turn is counted from the one that the GM's tab shows, so that must be the latest."""
        shown = "game.combats.contents.map(({ round, turn }) => [round, turn])"
        eventually(
            lambda: self.gm.run(shown) == [[it["round"], it["turn"]] for it in self.world.documents("Combat")]
        )
        button(self.tracker, name).click()

    def row(self, token):
        return self.tracker.locator(".combatant").filter(has=self.gm.page.get_by_text(token.name, exact=True))

    def type_initiative(self, token, value):
        self.row(token).locator("input").evaluate(
            "(field, value) => { field.value = value; field.dispatchEvent(new Event('change')) }", value
        )

    def fights(self):
        seat = self.seat.again()
        seat.close()
        fights = seat.welcome["state"]["combats"].values()
        return sorted(fights, key=lambda fight: int(fight["id"].removeprefix("c")))

    def shown(self, index=0):
        """An encounter in Foundry's database, in the bridge's terms."""
        combat = self.world.documents("Combat")[index]
        actors = {token.id: token.actor_uuid for token in [*self.cast, self.late]}
        rows = sorted(combat["combatants"], key=lambda row: (-(row["initiative"] or -99), row["_id"]))
        order = [
            {
                "actor": actors.get(row["tokenId"], row["name"]),
                "initiative": row["initiative"] and math.floor(row["initiative"]),
                "defeated": row["defeated"],
            }
            for row in rows
        ]
        current = dict(enumerate(order)).get(combat["turn"], {}).get("actor")
        return {"round": combat["round"], "current": current, "order": order}

    def in_step(self, condition=lambda fight: True, index=0):
        """The bridge's fight, once it meets the condition and the tracker shows just that."""

        def agreed():
            fights = self.fights()[index:]
            if not fights or len(self.world.documents("Combat")) <= index or not condition(fights[0]):
                return None
            fight = fights[0] | {"order": [{"defeated": False} | place for place in fights[0]["order"]]}
            return fight if self.shown(index).items() <= fight.items() else None

        try:
            return eventually(agreed)
        except AssertionError:
            pytest.fail(f"{self.fights()}\n{self.shown(index)}\n{self.gm.notified()}")

    def reaches(self, round, token):
        return self.in_step(lambda fight: (fight["round"], fight["current"]) == (round, token.actor_uuid))

    def lines_up(self, *tokens):
        wanted = [token.actor_uuid for token in tokens]
        return self.in_step(lambda fight: [place["actor"] for place in fight["order"]] == wanted)

    def commands(self):
        kinds = [entry["kind"] for entry in self.seat.do("log", limit=500)["entries"]]
        return [kind.removeprefix("combat.") for kind in kinds if kind.startswith("combat.")]

    def undo(self, kind):
        self.seat.do("undo", seq=self.log(kind)[-1]["seq"])

    def warnings(self):
        return [note["message"] for note in self.gm.notified() if note["type"] != "info"]


@pytest.fixture
def brawl(foundry, generation, bridge):
    return Brawl(foundry(generation=generation), bridge)


def test_a_fight_run_from_the_tracker(brawl, screenshot):
    mara, thug, second, late = *brawl.cast, brawl.late
    ann = brawl.join("Ann", isolated=True)
    brawl.begin()
    assert brawl.fights()[0]["link"] == brawl.world.documents("Combat")[0]["_id"]
    setting_up = len(brawl.commands())

    button(ann.sidebar("combat"), "End Turn").click()
    brawl.reaches(1, thug)
    brawl.click("Previous Turn")
    brawl.reaches(1, mara)
    brawl.click("Next Turn")
    brawl.reaches(1, thug)

    brawl.enlist(late)
    brawl.lines_up(mara, thug, second, late)
    brawl.type_initiative(late, 40)
    assert brawl.lines_up(late, mara, thug, second)["current"] == thug.actor_uuid

    button(brawl.row(second), "Mark Defeated").click()
    brawl.in_step(lambda fight: fight["order"][3].get("defeated"))
    brawl.click("Next Turn")
    brawl.reaches(1, late)
    brawl.click("Next Turn")
    brawl.reaches(2, late)
    screenshot(brawl.gm.page, "foundry-tracker")

    button(brawl.row(late), "Remove").click()
    assert brawl.lines_up(mara, thug, second)["current"] == mara.actor_uuid
    brawl.click("End Combat")
    button(brawl.gm.page, "Yes").click()
    eventually(lambda: not brawl.fights())
    one_each = ["next", "goto", "next", "join", "place", "place", "next", "next", "leave", "end"]
    assert brawl.commands()[setting_up:] == one_each

    brawl.undo("combat.end")
    assert brawl.lines_up(mara, thug, second)["round"] == 2
    assert brawl.warnings() == []


def test_fights_run_from_the_bridge(brawl):
    mara, thug, second, late = *brawl.cast, brawl.late
    seat = brawl.seat
    ids = [brawl.gm.run(f"uuid => {API}.actorId(fromUuidSync(uuid))", t.uuid) for t in [*brawl.cast, late]]
    seat.put({"id": "Ghost", "name": "Ghost"})
    combat = seat.do("combat.start", actors=[*ids[:3], "Ghost"], faces=[1, 5, 5, 1])["combat"]
    brawl.in_step()
    expect(brawl.tracker.locator(".name")).to_have_text(["Thug", "Thug (2)", "Mara Voss", "Ghost"])
    expect(brawl.row(thug).locator("input")).to_have_value("9.01")

    seat.do("combat.delay", combat=combat, actor=ids[1])
    brawl.reaches(1, second)
    seat.do("combat.next", combat=combat)
    brawl.reaches(1, thug)
    brawl.undo("combat.next")
    brawl.reaches(1, second)
    seat.do("combat.leave", combat=combat, actor=ids[2])
    seat.do("combat.leave", combat=combat, actor="Ghost")
    brawl.lines_up(thug, mara)

    other = seat.do("combat.start", actors=ids[2:])["combat"]
    brawl.in_step(index=1)
    brawl.click("Next Turn")
    brawl.reaches(1, mara)
    assert brawl.in_step(index=1)["round"] == 1
    seat.do("combat.end", combat=other)
    eventually(lambda: len(brawl.world.documents("Combat")) == 1)
    assert brawl.commands() == ["start", "delay", "next", "leave", "leave", "start", "next", "end"]
    assert brawl.warnings() == []


def test_mistakes_and_oddities(brawl):
    mara, thug, second = brawl.cast
    ann = brawl.join("Ann", isolated=True)
    brawl.click("Create Encounter")
    brawl.click("Begin Combat")
    expect(brawl.gm.notifications.last).to_contain_text("Nobody in this encounter")
    brawl.enlist(*brawl.cast)
    brawl.in_step(lambda fight: len(fight["order"]) == 3)
    brawl.undo("combat.start")
    eventually(lambda: [place["initiative"] for place in brawl.shown()["order"]] == [None] * 3)
    assert brawl.shown()["round"] == 0

    brawl.begin()
    before = brawl.commands()
    written = len(brawl.world.writes)
    brawl.click("Previous Turn")
    eventually(
        lambda: [it.data["round"] for it in brawl.world.writes[written:] if "round" in it.data] == [0, 1]
    )
    brawl.gm.until("game.combat.previous.round === 0")
    ann.run("game.combat.update({round: 5}).then(() => {})")
    ann.until("game.combat.round === 1")
    ann.run("game.combat.combatant.update({initiative: 99}).then(() => {})")
    ann.until("game.combat.turns[0].initiative === 30")
    assert brawl.commands() == before

    brawl.type_initiative(second, 30.5)
    assert brawl.lines_up(second, mara, thug)["current"] == mara.actor_uuid
    brawl.type_initiative(second, 28)
    brawl.lines_up(mara, thug, second)
    button(brawl.row(thug), "Mark Defeated").click()
    brawl.in_step(lambda fight: fight["order"][1].get("defeated"))
    brawl.undo("combat.place")
    brawl.gm.until("!game.combat.turns[1].isDefeated")

    fire = {"name": "The fire spreads", "initiative": 29.5}
    brawl.gm.run("data => game.combat.createEmbeddedDocuments('Combatant', [data]).then(() => {})", fire)
    brawl.click("Next Turn")
    expect(brawl.tracker.locator(".active")).to_contain_text("The fire spreads")
    brawl.click("Next Turn")
    eventually(lambda: brawl.fights()[0]["current"] == thug.actor_uuid)
    brawl.gm.run("game.combat.turns[1].delete().then(() => {})")

    brawl.gm.run("uuid => fromUuidSync(uuid).delete().then(() => {})", thug.uuid)
    assert brawl.lines_up(mara, second)["current"] == second.actor_uuid
    assert brawl.warnings() == []
