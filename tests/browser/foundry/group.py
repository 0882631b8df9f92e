"""A gaming group: one Foundry world, its table on a bridge, and the things that people do there."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

MODULE = Path(__file__).parents[3] / "foundry-module"
ACTORS = Path(__file__).parents[1] / "actors"
API = "game.modules.get('tenagain').api"
PISTOL = "pistol0000000001"


def sample(name):
    return json.loads((ACTORS / f"{name}.json").read_text("utf-8"))


def sharpshooter():
    """Mara, good enough that a test seldom has to fire twice."""
    mara = sample("mta-mortal")
    mara["system"]["attributes_physical"]["dexterity"]["value"] = 4
    mara["system"]["skills_physical"]["firearms"]["value"] = 4
    return mara


class Group:
    """Ann plays Mara, who stands five metres from a thug. `seat` is a GM's connection outside Foundry."""

    def __init__(self, world, bridge, ruleset="nwod", *, host="127.0.0.1", installed=False, cast=True):
        self.world = world
        self.seat = bridge.table(ruleset)
        self.link = self.seat.link.replace("127.0.0.1", host)
        if not installed:
            world.install_folder(MODULE)
        if not cast:
            return
        world.add_user("Ann")
        self.mara = world.add_token(world.add_actor(sharpshooter(), owners=["Ann"]), at=(3, 3))
        self.thugs = world.add_actor(sample("mta-thug"))
        self.thug = world.add_token(self.thugs, at=(8, 3))

    def host(self, **options):
        """The GM's tab, after pasting the link into the window that greets them."""
        gm = self.world.join("Gamemaster", **options)
        paste_link(gm, self.link)
        return gm

    def join(self, name, **options):
        return connected(self.world.join(name, **options))

    def health(self, token):
        return self.seat.actor(token.actor_uuid)["health"]

    def log(self, kind):
        return [entry for entry in self.seat.do("log", limit=500)["entries"] if entry["kind"] == kind]

    def messages(self):
        return self.world.documents("ChatMessage")


def light(tab):
    return tab.page.locator(".tenagain-light")


def connected(tab):
    expect(light(tab)).to_have_attribute("data-state", "connected")
    return tab


def window(tab, name):
    return tab.page.locator(f".tenagain-window:has(.ta-window-{name})")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def paste_link(tab, link):
    dialog = window(tab, "connect")
    dialog.get_by_label("Table link").fill(link)
    button(dialog, "Connect").click()
    expect(dialog).to_have_count(0)
    connected(tab)


def cards(tab, kind=None):
    return tab.messages.locator(f"article.ta-card[data-kind='{kind}']" if kind else "article.ta-card")


def card(tab, seq):
    return tab.messages.locator(f"article.ta-card[data-seq='{seq}']")


def faces(drawn):
    expect(drawn.locator(".ta-die").first).to_be_visible()
    return drawn.locator(".ta-die").evaluate_all("dice => dice.map(die => Number(die.dataset.face))")


def new_card(tab, act):
    """The card that `act()` adds to this tab's chat."""
    before = cards(tab).count()
    act()
    expect(cards(tab)).to_have_count(before + 1)
    return card(tab, cards(tab).last.get_attribute("data-seq"))


def seq_of(drawn):
    return int(drawn.get_attribute("data-seq"))


def hud_button(tab, token, name):
    """Opens the token's HUD unless it is open."""
    if tab.run("id => canvas.tokens.hud.object?.id !== id", token.id):
        tab.open_hud(token)
    return button(tab.page.locator(".tenagain-hud"), name)


def until_it_hurts(group, attack):
    """Repeats `attack()`, which gives its card, until the bridge's own dice do damage."""
    for _ in range(15):
        drawn = attack()
        expect(drawn).to_have_attribute("data-state", re.compile("missed|waiting|applied"))
        result = group.log("attack")[-1]["result"]
        if result["hit"] and any(amount for kind, amount in result["damage"].items() if kind != "scale"):
            return drawn
    raise AssertionError("Fifteen attacks did no damage.")


def count_actions(tab):
    """Starts counting this user's clicks and key presses. Gives a function that reads the count."""
    tab.run(
        """() => {
          if (window.actionCount === undefined) {
            const count = (event) => { if (event.isTrusted) window.actionCount += 1; };
            for (const name of ["pointerdown", "keydown"]) window.addEventListener(name, count, true);
          }
          window.actionCount = 0;
        }"""
    )
    return lambda: tab.run("window.actionCount")
