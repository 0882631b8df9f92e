"""Takes the manual's pictures from a real bridge in Chromium, or with --all every screen, to look over."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from setup.debian import WRAPPERS

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.chromium import FLAGS, Browsers, find_chromium  # noqa: E402
from tests.browser.foundry.tour import tour as foundry_tour  # noqa: E402
from tests.browser.standin import World  # noqa: E402
from tests.browser.table.group import PHONE, card, cards, dialog, group, sit  # noqa: E402
from tests.browser.table.tour import tour  # noqa: E402
from tests.support.bridge import Bridge  # noqa: E402

IMAGES = ROOT / "docs" / "images"
TRIES = 200


def attack_card(bridge: Bridge, browsers: Browsers) -> None:
    """Real dice, rolled until they show a success that earns another."""
    seats = group(bridge, "requiem2e")
    seats.gm.send("damage", target="thug", amount=2, harm="bashing")
    for _ in range(TRIES):
        attack = seats.player.send("attack", actor="mara", target="thug", weapon="gun", distance=12)
        roll = attack["result"]["roll"]
        if roll["successes"] == 3 and roll["faces"].count(10) == 1:
            break
        seats.gm.send("undo", seq=attack["seq"], whole=True)
    page = sit(browsers, seats.gm, viewport={"width": 460, "height": 800}, device_scale_factor=2)
    expect(card(page, attack["seq"])).to_be_visible()
    card(page, attack["seq"]).screenshot(path=IMAGES / "attack-card.png")


def manual(bridge: Bridge, browsers: Browsers) -> None:
    attack_card(bridge, browsers)
    for name, page in tour(bridge, browsers, "requiem2e", viewport={"width": 1280, "height": 860}):
        if name == "roll-dialog":
            dialog(page).screenshot(path=IMAGES / "roll-dialog.png")
        if name == "gm-harm":
            page.screenshot(path=IMAGES / "table.png")
            return


def everything(bridge: Bridge, browsers: Browsers, folder: Path, ruleset: str) -> None:
    for device, options in (("desktop", {}), ("phone", PHONE)):
        for name, page in tour(bridge, browsers, ruleset, **options):
            page.screenshot(path=folder / f"{device}-{name}.png")
            if device == "phone" and name in ("player", "gm"):
                for number, each in enumerate(cards(page).all()):
                    each.screenshot(path=folder / f"card-{name}-{number:02}.png")
        browsers.close()
    for generation, theme in ((13, "light"), (14, "dark")):
        with World(browsers, generation=generation) as world:
            for name, page in foundry_tour(world, bridge, ruleset, theme):
                page.screenshot(path=folder / f"foundry-{theme}-{name}.png", animations="disabled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="every screen, in Foundry's stand-in too")
    parser.add_argument(
        "--ruleset", choices=("requiem2e", "deepblack"), default="requiem2e", help="for --all"
    )
    arguments = parser.parse_args()
    # Where scripts/test.py puts the Chromium that it fetches.
    os.environ["PATH"] += os.pathsep + str(WRAPPERS)
    with tempfile.TemporaryDirectory() as data, Bridge(data) as bridge, sync_playwright() as playwright:
        browsers = Browsers(playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS))
        if arguments.all:
            everything(bridge, browsers, arguments.all, arguments.ruleset)
        else:
            manual(bridge, browsers)
    if browsers.errors:
        sys.exit("\n".join(browsers.errors))
    print(f"The pictures are in {arguments.all or IMAGES}.")


if __name__ == "__main__":
    main()
