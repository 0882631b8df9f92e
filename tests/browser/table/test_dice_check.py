"""A player's browser works a finished scene's dice out again."""

import json

from playwright.sync_api import expect

from tests.browser.table.group import button, card, dialog, group, hit, roll_box, sit


def check(page):
    button(page.locator(".ta-top"), "Check dice").click()
    button(dialog(page), "Check finished scenes").click()
    return dialog(page).get_by_role("status")


def test_honest_dice_agree(bridge, browsers):
    seats = group(bridge, "requiem2e")
    page = sit(browsers, seats.player)
    expect(check(page)).to_contain_text("No scene has ended yet")
    page.keyboard.press("Escape")

    rolls = [seats.player.send("roll", actor="mara", pool=pool) for pool in ("9 8again", "4 rote", "chance")]
    seats.gm.send("roll.adjust", seq=rolls[0]["seq"], successes=9)
    hit(seats.gm)
    seats.player.send("roll", pool="3", visibility="gm")
    expect(card(page, seats.gm.send("scene.end")["seq"])).to_be_visible()

    verdict = check(page)
    expect(verdict).to_contain_text("All dice agree")
    dice = sum(len(roll["result"]["faces"]) for roll in rolls)
    expect(verdict).to_contain_text(f"3 rolls · {dice} dice · 1 entered by hand · 1 hidden")
    with page.expect_download() as download:
        button(dialog(page), "Save my log").click()
    assert json.loads(download.value.path().read_text("utf-8"))["entries"][-1]["kind"] == "scene.end"


def test_an_altered_face_is_caught(bridge, page):
    seats = group(bridge)

    def cheat(socket):
        def pass_on(text):
            frame = json.loads(text)
            if frame.get("kind") == "roll" and frame["result"].get("note") == "crooked":
                faces = frame["result"]["faces"]
                faces[0] = faces[0] % 10 + 1
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/ws", cheat)
    page.goto(seats.player.link)
    expect(roll_box(page)).to_be_visible()
    seats.gm.send("roll", pool="5 # straight")
    crooked = seats.gm.send("roll", pool="5 # crooked")["seq"]
    expect(card(page, seats.gm.send("scene.end")["seq"])).to_be_visible()

    verdict = check(page)
    expect(verdict).to_contain_text("Does not agree")
    expect(verdict.locator(".ta-problem")).to_have_text(
        f"Entry {crooked}: its dice do not follow from the seed."
    )
