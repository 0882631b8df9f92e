"""A `worldofdarkness` world at a classic table."""

from tests.browser.foundry.group import MODULE, button, paste_link, sample
from tests.support.bridge import eventually

COUNT_ONES = (
    """() => game.settings.register("worldofdarkness", "useOnesSoak", { scope: "world", default: true })"""
)


def form(name, strength, active):
    bonus = {"type": "attribute_buff", "settingtype": "strength", "value": strength, "isactive": active}
    system = {
        "type": "wod.types.shapeform",
        "label": f"wod.shapes.{name}",
        "isactive": active,
        "bonuslist": [bonus],
    }
    return {"_id": name.ljust(16, "0"), "name": name.title(), "type": "Trait", "system": system}


def test_its_settings_are_offered_and_a_werewolfs_form_follows_either_side(foundry, bridge):
    world, seat = foundry(generation=14, system="worldofdarkness"), bridge.table("classic")
    world.install_folder(MODULE)
    world.add_user("Ann")
    werewolf = sample("wod20-pc")
    werewolf["system"]["settings"]["splat"] = "werewolf"
    werewolf["items"] += [form("homid", 0, False), form("glabro", 2, True), form("crinos", 4, False)]
    id = world.add_token(world.add_actor(werewolf, owners=["Ann"]), at=(3, 3)).actor_uuid
    gm = world.join("Gamemaster")
    gm.run(COUNT_ONES)
    paste_link(gm, seat.link)

    def table():
        gm.run("true")  # Playwright passes on a page's news only while it is being called.
        other = seat.again()
        other.close()
        return other.welcome["state"]

    def forms():
        on_table = list(table()["actors"].get(id, {}).get("conditions", ()))
        shapes = (
            it for it in world.stored(id)["items"] if it["type"] == "Trait" and it["system"].get("isactive")
        )
        return on_table, [it["name"] for it in shapes if it["system"]["bonuslist"][0]["isactive"]]

    button(gm.page, "Use the world's").click()
    eventually(lambda: table()["table"]["settings"]["options"]["ones_in_soak"] == "cancel")
    eventually(lambda: forms() == (["glabro"], ["Glabro"]))
    strength = seat.do("odds", actor=id, pool="strength nowound")["pool"]

    seat.do("condition.add", actor=id, condition="crinos")
    eventually(lambda: forms() == (["crinos"], ["Crinos"]))
    assert seat.do("odds", actor=id, pool="strength nowound")["pool"] == strength + 2

    # An update sends only what differs from this tab's copy.
    gm.until("id => fromUuidSync(id).items.getName('Crinos').system.isactive", id)
    changed = [form("homid", 0, True), form("crinos", 4, False)]
    gm.run(
        "async ([id, items]) => void (await fromUuidSync(id).updateEmbeddedDocuments('Item', items))",
        [id, changed],
    )
    eventually(lambda: forms() == ([], ["Homid"]))


def test_at_another_table_the_gm_hears_of_classic_once(foundry, bridge):
    world = foundry(generation=14, system="worldofdarkness")
    world.install_folder(MODULE)
    gm = world.join("Gamemaster")
    paste_link(gm, bridge.table("nwod").link)
    gm.until("game.settings.get('tenagain', 'fitted')")
    assert sum("ruleset classic" in note["message"] for note in gm.notified()) == 1
