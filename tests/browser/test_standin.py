"""The stand-in behaves as Foundry is known to. Its README maps each behaviour to a test here."""

import io
import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect

from tests.browser.chromium import Browsers
from tests.browser.standin import World

ACTORS = Path(__file__).with_name("actors")
MODULE = """
window.heard = [];
window.listen = (...hooks) => {
  for (const hook of hooks) Hooks.on(hook, (...values) => void heard.push([hook, ...values]));
};
window.hooksHeard = () => heard.map(([hook]) => hook);
window.mail = [];
Hooks.once("init", () => {
  window.userInInit = game.user;
  game.settings.register("tenagain", "shared", { scope: "world", type: String, default: "" });
  game.settings.register("tenagain", "own", { scope: "client", type: String, default: "" });
  game.socket.on("module.tenagain", (data, sender) => mail.push([data, sender]));
  CONFIG.queries.who = (_data, context) => context.user?.name ?? "unknown";
  CONFIG.queries.stall = () => new Promise(() => { window.stalled = true; });
});
Hooks.on("renderChatMessageHTML", (_message, html) => html.classList.add("drawn"));
Hooks.on("renderTokenHUD", (hud, html) => html.querySelector(".col.left").insertAdjacentHTML(
  "beforeend", `<button type="button" class="control-icon ours">${hud.object.name}</button>`));
Hooks.on("getActorSheetHeaderButtons", (_sheet, buttons) => buttons.unshift(
  { label: "Ours", class: "ours", icon: "", onclick: () => { window.pressed = "V1"; } }));
Hooks.on("getHeaderControlsActorSheetV2", (_sheet, controls) => controls.push(
  { label: "Ours", action: "ours", icon: "", onClick: () => { window.pressed = "V2"; } }));
"""
ROLL = {
    "class": "Roll",
    "formula": "1d10",
    "total": 9,
    "evaluated": True,
    "terms": [{"class": "Die", "number": 1, "faces": 10, "results": [{"result": 9, "active": True}]}],
}


@pytest.fixture(scope="module")
def shared(request, browser):
    """One world for most tests, because opening the page is what takes time."""
    browsers = Browsers(browser)
    with World(
        browsers, generation=getattr(request, "param", 14), host="foundry.test", dice_so_nice=True
    ) as world:
        world.install_script(MODULE)
        world.add_user("Ann")
        world.add_user("Second", role="gm")
        yield SimpleNamespace(world=world, browsers=browsers, gm=world.join(), ann=world.join("Ann"))


@pytest.fixture
def game(shared):
    """With a new Mara, whom Ann owns, and a new thug."""
    world = shared.world
    row = len(world.documents("Actor")) // 2
    shared.mara_id = world.add_actor(ACTORS / "mta-mortal.json", owners=["Ann"])
    shared.thug_id = world.add_actor(ACTORS / "mta-thug.json")
    shared.mara = world.add_token(shared.mara_id, at=(1, row))
    shared.thug = world.add_token(shared.thug_id, at=(4, row))
    for tab in (shared.gm, shared.ann):
        tab.until("uuid => fromUuidSync(uuid) !== null", shared.thug.uuid)
        tab.run(
            "ids => { [window.mara, window.thug] = ids.map(fromUuidSync); heard.length = mail.length = 0 }",
            [shared.mara.uuid, shared.thug.uuid],
        )
    yield shared
    shared.browsers.check()


def do(tab, statements, arg=None):
    return tab.run(f"async (arg) => {{ {statements} }}", arg)


def catch_up(tab):
    """The server answers in order, so after this the tab has all that was sent to it before."""
    do(tab, "await game.user.setFlag('world', 'tick', Math.random())")


def test_users_have_their_own_browsers_and_only_json_crosses(game):
    do(
        game.ann,
        "game.socket.emit('module.tenagain', {when: new Date(0), lost: undefined, set: new Set([1])})",
    )
    assert game.gm.until("mail[0]") == [{"when": "1970-01-01T00:00:00.000Z", "set": {}}, game.ann.user]
    do(game.gm, "localStorage.secret = 'x'")
    assert game.ann.run("localStorage.secret") is None


@pytest.mark.parametrize("shared", [13, 14], ids=["v13", "v14"], indirect=True)
def test_the_generations_differ(game):
    new = game.world.generation == 14
    game.gm.set_roll_mode("blind")
    assert game.gm.run("game.settings.get('core', 'rollMode')") == (None if new else "blindroll")
    assert game.gm.run("game.settings.settings.has('core.messageMode')") == new
    assert game.gm.run("['applyMode', 'applyRollMode'].map((name) => name in ChatMessage)") == [new, not new]
    assert game.gm.run("'CHAT_COMMANDS' in ui.chat.constructor") == new
    assert game.gm.run("CONFIG.statusEffects.dead?.id") == ("dead" if new else None)
    assert game.gm.run("'_prepareBars' in mara") == new
    assert game.gm.run("'level' in mara && 'depth' in mara") == new
    assert game.ann.run("game.users.activeGM.query('who')") == ("Ann" if new else "unknown")
    do(game.ann, "Hooks.once('chatMessage', (_log, text) => { window.typed = text; return false })")
    game.ann.chat("/ta 5 > 3")
    assert game.ann.until("window.typed") == ("<p>/ta 5 &gt; 3</p>" if new else "/ta 5 > 3")
    do(game.gm, "await mara.actor.update({'system.-=virtue': null})")
    catch_up(game.gm)
    assert any("deprecated" in error for error in game.browsers.errors) == new
    game.browsers.allow("deprecated")


def test_unknown_members_throw(game):
    for member in ["game.users.activeGm", "mara.actor.data", "foundry.utils.sha", "ChatMessage.post"]:
        with pytest.raises(Error, match="stand-in has no"):
            game.gm.run(member)


def test_start_up_is_in_foundrys_order(game):
    assert game.ann.run("userInInit === null && game.user.name") == "Ann"
    with pytest.raises(Error, match="after the init hook"):
        do(game.gm, "game.keybindings.register('tenagain', 'late', {})")
    with pytest.raises(Error, match="not a registered game setting"):
        do(game.gm, "game.settings.get('tenagain', 'other')")


def test_pre_hooks_are_the_initiators_and_can_cancel(game):
    after = ["createItem", "updateItem", "deleteItem"]
    every = ["preCreateItem", "createItem", "preUpdateItem", "updateItem", "preDeleteItem", "deleteItem"]
    for tab in (game.gm, game.ann):
        do(tab, "listen(...arg)", every)
    do(
        game.ann,
        """const [item] = await mara.actor.createEmbeddedDocuments("Item", [{name: "Rope"}]);
        await item.update({name: "Cord"}, {ours: true});
        await item.delete();""",
    )
    catch_up(game.gm)
    assert (game.ann.run("hooksHeard()"), game.gm.run("hooksHeard()")) == (every, after)
    assert game.gm.run("[heard[1][3].ours, heard[1][4]]") == [True, game.ann.user]
    do(game.ann, "Hooks.once('preUpdateActor', () => false); await mara.actor.update({name: 'No'})")
    assert game.world.stored(game.mara.actor_uuid)["name"] == "Mara Voss"


def test_hooks_are_not_awaited_and_survive_a_throw(game):
    do(
        game.gm,
        """Hooks.once("preUpdateActor", async () => false);
        Hooks.once("updateActor", () => { throw new Error("on purpose") });
        Hooks.once("updateActor", () => heard.push(["later"]));
        await mara.actor.update({name: "Yes"});""",
    )
    assert game.world.stored(game.mara.actor_uuid)["name"] == "Yes"
    assert "later" in game.gm.run("hooksHeard()")
    game.browsers.allow("on purpose")


def test_an_update_sends_its_difference_and_shows_on_the_reply(game):
    do(game.gm, "await mara.actor.update({'flags.world.list': [1, 2]})")
    seen = do(
        game.gm,
        """listen("updateActor");
        const pending = mara.actor.update({"system.health": {value: 3, max: 7}, "flags.world.list": [3]});
        const early = mara.actor.system.health.value;
        await pending;
        await mara.actor.update({"system.health.value": 3});
        const {system, flags} = mara.actor;
        return [early, system.health, flags.world.list, heard.map((call) => call[2])];""",
    )
    change = {"_id": game.mara_id, "system": {"health": {"value": 3}}, "flags": {"world": {"list": [3]}}}
    assert seen == [7, {"max": 7, "aggravated": 7, "lethal": 7, "value": 3}, [3], [change]]


def test_a_player_cannot_write_what_is_not_theirs(game):
    with pytest.raises(Error, match=rf"User Ann lacks permission to update Actor \[{game.thug_id}\]"):
        do(game.ann, "await thug.actor.update({name: 'Mine'})")
    with pytest.raises(Error, match=r"lacks permission to \w+ Setting"):
        do(game.ann, "await game.settings.set('tenagain', 'shared', 'mine')")
    assert game.world.stored(game.thug.actor_uuid)["name"] == "Thug"


def test_whispers_and_world_settings_reach_everyone(game):
    whisper, roll = do(
        game.gm,
        """await game.settings.set("tenagain", "shared", "open secret");
        const secret = {content: "<p>psst</p>", whisper: [game.user.id]};
        return (await ChatMessage.create([secret, {...secret, rolls: [arg]}])).map(({id}) => id);""",
        ROLL,
    )
    catch_up(game.ann)
    assert game.ann.run("game.settings.get('tenagain', 'shared')") == "open secret"
    read = "id => ['content', 'visible', 'isContentVisible'].map((key) => game.messages.get(id)[key])"
    assert game.ann.run(read, whisper) == ["<p>psst</p>", False, False]
    assert game.ann.run(read, roll) == ["<p>psst</p>", True, False]
    expect(game.ann.messages.last.locator(".message-content")).to_have_text("???")
    assert (game.gm.dice_shown()[-1], game.ann.dice_shown()[-1]) == ([9], ["?"])


def test_emits(game):
    def heard_by(options):
        do(game.ann, "game.socket.emit('module.tenagain', 'hello', arg)", options)
        catch_up(game.ann)
        catch_up(game.gm)
        return [tab.name for tab in (game.gm, game.ann) if tab.run("mail.splice(0).length")]

    hub, absent = game.world.hub, {"recipients": [game.world.users["Second"]]}
    assert heard_by({}) == ["Gamemaster"]
    assert heard_by(absent) == []
    hub.honour_recipients = False
    assert heard_by(absent) == ["Gamemaster"]
    hub.honour_recipients, hub.module.manifest["socket"] = True, False
    assert heard_by({}) == []
    hub.module.manifest["socket"] = True


def test_gms_come_and_go_and_client_settings_stay(game):
    world, ann = game.world, game.ann
    do(game.gm, "await game.settings.set('tenagain', 'own', 'kept')")
    do(ann, "listen('userConnected'); game.socket.emit('module.tenagain', 'before they came')")
    second, other_tab = world.join("Second", canvas=False), world.join("Gamemaster")
    assert second.run("mail") == []
    assert second.run("uuid => [canvas.ready, fromUuidSync(uuid).object]", game.mara.uuid) == [False, None]
    elected = [tab.run("game.user.isActiveGM") for tab in (game.gm, other_tab, second)]
    assert elected in ([True, True, False], [False, False, True])
    own = "game.settings.get('tenagain', 'own')"
    assert [tab.run(own) for tab in (other_tab, second)] == ["kept", ""]

    second.close()
    other_tab.close()
    ann.until("game.users.activeGM.name === 'Gamemaster'")
    do(
        ann,
        "game.users.activeGM.query('stall', {}, {timeout: 200}).catch((e) => { window.lost = e.message })",
    )
    game.gm.until("window.stalled")
    do(ann, "Hooks.on('userConnected', () => heard.push(['gm', game.users.activeGM?.name ?? 'none']))")
    do(game.gm, "await ChatMessage.create({content: 'before the reload'})")
    game.gm.reload()
    assert "timed out" in ann.until("window.lost")
    ann.until("heard.at(-1)[1] === 'Gamemaster' && heard.some(([, name]) => name === 'none')")
    assert game.gm.run(own) == "kept"
    expect(game.gm.messages.last).to_contain_class("drawn")


def test_unlinked_tokens_share_an_id_but_not_wounds(game):
    twin = game.world.add_token(game.thug_id, at=(6, 0))
    empty = game.world.add_token(None, at=(8, 0))
    game.gm.set_bar(game.thug, "-2")
    game.ann.until("thug.actor.system.health.value === 5")
    assert game.ann.bar(twin) == (7, 7)
    assert game.world.stored(f"Actor.{game.thug_id}")["system"]["health"]["value"] == 7
    assert game.ann.run("uuid => fromUuidSync(uuid).actor.id === thug.actor.id", twin.uuid)
    assert game.ann.run("thug.actor.uuid") == game.thug.actor_uuid
    assert game.ann.run("uuid => fromUuidSync(uuid).actor", empty.uuid) is None

    built = game.gm.run("standin.actorsBuilt")
    elsewhere = game.world.add_token(game.thug_id, scene=game.world.add_scene("Moor"))
    game.gm.until("uuid => !!fromUuidSync(uuid)", elsewhere.uuid)
    assert game.gm.run("standin.actorsBuilt") == built
    assert game.gm.run("uuid => fromUuidSync(uuid).actor && standin.actorsBuilt", elsewhere.uuid) == built + 1
    game.gm.run("canvas.hud.token.close()")
    game.gm.copy_and_paste(game.thug)
    game.ann.until("canvas.scene.tokens.filter((it) => it.actor?.system.health.value === 5).length === 2")

    base = f"Actor.{game.thug_id}"
    exported = game.world.stored(base)
    do(game.gm, "await thug.baseActor.update({'flags.world.seen': true})")
    game.gm.run("Hooks.on('preUpdateActor', () => false)")
    game.gm.import_data(base, exported)
    assert game.world.stored(base) == exported
    game.gm.run("Hooks.events.preUpdateActor = []")
    with pytest.raises(Error, match="does not exist"):
        do(game.gm, "const {actor} = thug; thug.delete(); await actor.update({name: 'Too late'})")


def test_scenes_and_tokens(game):
    moving = "await mara.update({x: 300}); return [mara.x, mara._source.x, mara.rotation]"
    assert do(game.ann, moving) == [100, 300, 270]
    game.ann.until("mara.x === 300")
    game.ann.target(game.thug)
    assert game.ann.run("[...game.user.targets].map((token) => token.document.uuid)") == [game.thug.uuid]
    do(game.gm, "await thug.update({hidden: true})")
    expect(game.ann.token(game.thug)).to_be_hidden()
    expect(game.gm.token(game.thug)).to_be_visible()

    moor = game.world.add_scene("Moor", grid={"type": 0, "units": "paces", "distance": 2})
    catch_up(game.gm)
    measure = "id => game.scenes.get(id).grid.measurePath([{x: 50, y: 50}, {x: 350, y: 450}])"
    assert game.gm.run(measure, game.world.scene) == {"distance": 4, "spaces": 4, "euclidean": 5}
    assert game.gm.run(measure, moor) == {"distance": 10, "spaces": 0, "euclidean": 10}
    away = "await game.scenes.get(arg).view(); return [mara.object, canvas.grid.units]"
    assert do(game.gm, away, moor) == [None, "paces"]
    do(game.gm, "await game.scenes.active.view()")


def test_chat_is_sanitised_redrawn_and_checks_ids(game):
    create = "return (await ChatMessage.create(arg, {keepId: true})).content"
    kept = '<button class="a" data-b="c">x</button>'
    dirty = kept.replace(">x", ' onclick="f()">x') + "<script>f()</script><svg></svg>"
    assert do(game.gm, create, {"_id": "a" * 16, "content": dirty}) == kept
    do(game.gm, "await game.messages.get(arg).update({content: 'changed'})", "a" * 16)
    expect(game.ann.page.locator(".chat-message.drawn").last).to_contain_text("changed")
    assert do(game.gm, "return (await ChatMessage.create({_id: arg})).id", "b" * 16) != "b" * 16
    with pytest.raises(Error, match="16-character"):
        do(game.gm, create, {"_id": "short"})
    with pytest.raises(Error, match="already exists"):
        do(game.gm, create, {"_id": "a" * 16})
    game.world.hub.database.duplicate_ids = "overwrite"
    assert do(game.gm, create, {"_id": "a" * 16, "content": "again"}) == "again"


def test_dialogs_can_be_dismissed_and_the_hud_is_rebuilt(game):
    ask = "window.answer = foundry.applications.api.DialogV2.input({content: arg})"
    for name, answer in [("Confirm", {"n": 3}), ("Close Window", None)]:
        do(game.ann, ask, "<input name=n type=number value=3>")
        game.ann.page.get_by_role("button", name=name).click()
        assert game.ann.run("answer") == answer
    game.gm.open_hud(game.mara)
    hud = game.gm.open_hud(game.thug)
    do(game.gm, "await canvas.hud.token.render()")
    expect(hud.locator(".ours")).to_have_text(["Thug"])
    game.ann.token(game.thug).click(button="right")
    assert game.ann.run("canvas.hud.token.object") is None


def test_foundrys_keys_yield_only_to_a_button_in_a_form(game):
    hud = game.gm.open_hud(game.thug)
    for holder, paused in [(hud, False), (game.gm.page.locator("#sidebar-tabs"), True)]:
        holder.get_by_role("button").first.focus()
        game.gm.page.keyboard.press("Space")
        assert game.gm.run("game.paused") == paused
    game.gm.page.keyboard.press("Tab")
    assert game.gm.run("canvas.tokens.controlled[0] !== thug.object")


def test_only_combat_turn_change_reaches_everyone(game):
    for tab in (game.gm, game.ann):
        do(tab, "listen('combatStart', 'combatTurn', 'combatRound', 'combatTurnChange')")
    do(game.gm, "await TokenDocument.createCombatants([mara, thug])")
    assert game.gm.run("game.combat.turns.map((each) => each.initiative)") == [None, None]
    do(game.gm, "for (const {id} of game.combat.turns) await game.combat.setInitiative(id, 5)")
    tied = game.gm.run("game.combat.turns.map((each) => each.id)")
    assert tied == sorted(tied)
    do(game.gm, "await game.combat.setInitiative(mara.combatant.id, 6); await game.combat.startCombat()")
    game.ann.sidebar("combat").get_by_role("button", name="End Turn").click()
    game.gm.until("game.combat.turn === 1")
    game.gm.sidebar("combat").get_by_role("button", name="Previous Turn").click()
    game.ann.until("heard.length === 4")
    game.gm.until("heard.length >= 5")
    change = "combatTurnChange"
    assert game.gm.run("hooksHeard()") == ["combatStart", change, change, "combatTurn", change]
    assert game.ann.run("hooksHeard()") == [change, "combatTurn", change, change]
    assert game.ann.run("heard.at(-1).slice(2).map((state) => state.tokenId)") == [game.thug.id, game.mara.id]
    for tab in (game.gm, game.ann):
        tab.sidebar("chat")


def test_mta_has_live_values_and_an_older_sheet(game):
    charm = {"name": "Charm", "type": "merit", "system": {"effectsActive": True}}
    charm["system"]["effects"] = [{"name": "attributes_physical.stamina", "value": 1}]
    do(game.ann, "await mara.actor.createEmbeddedDocuments('Item', [arg])", charm)
    assert game.ann.run("mara.actor.system.attributes_physical.stamina") == {"value": 2, "final": 3}
    assert game.ann.run("mara.actor.system.derivedTraits.health.final") == 8
    assert "final" not in json.dumps(game.world.stored(game.mara.actor_uuid))
    game.ann.header_control(game.ann.open_sheet(game.mara), "Ours")
    assert game.ann.run("mara.actor.sheet.close().then(() => pressed)") == "V1"


def test_a_plain_http_host_name_has_no_subtle_crypto(game):
    assert game.ann.run("[location.hostname, 'subtle' in crypto]") == ["foundry.test", False]


def test_worldofdarkness_writes_back_untagged(foundry):
    world = foundry(generation=14, system="worldofdarkness")
    world.install_script(MODULE)
    legacy = world.add_actor(ACTORS / "wod20-mortal.json")
    token = world.add_token(world.add_actor(ACTORS / "wod20-pc.json"))
    gm = world.join()
    change = {"system.health.damage.lethal": 3, "system.settings.isupdated": False}
    do(gm, "await game.actors.get(arg[0]).update(arg[1], {tenagain: true})", [legacy, change])
    catch_up(gm)
    assert [write.options for write in world.writes if write.type == "Actor"][-2:] == [{"tenagain": True}, {}]
    assert world.stored(f"Actor.{legacy}")["system"]["settings"]["isupdated"] is True
    gm.header_control(gm.open_sheet(token), "Ours")
    assert gm.run("pressed") == "V2"


def test_a_module_installs_from_its_manifest_and_zip(foundry, tmp_path):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{site.server_port}"
        manifest = {
            "id": "sample",
            "title": "Sample",
            "esmodules": ["main.js"],
            "download": f"{address}/m.zip",
        }
        manifest["compatibility"] = {"minimum": "14"}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("sample/module.json", json.dumps(manifest))
            archive.writestr("sample/main.js", "window.from = import.meta.url")
        (tmp_path / "m.zip").write_bytes(packed.getvalue())
        (tmp_path / "module.json").write_text(json.dumps(manifest))
        world = foundry(generation=14, system="other")
        world.install(f"{address}/module.json")
        with pytest.raises(AssertionError, match="refuses Foundry v13"):
            foundry(generation=13).install(f"{address}/module.json")
        site.shutdown()
    assert world.join().run("window.from") == f"{world.url}/modules/sample/main.js"
