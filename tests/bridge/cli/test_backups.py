"""Backups, restores, and a database that something has happened to."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest

from tenagain_bridge.archive.backups import whole_backup
from tenagain_bridge.server.dated_backups import DatedBackups
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store import migrations, open_store
from tenagain_bridge.store.sqlite_folder import FILE_NAME, backups_in, draft_of
from tests.support.archives import FORMAT_1, restored, seen
from tests.support.bridge import Bridge, eventually, refusal, tenagain
from tests.support.window import Window

GAME = seen("nwod")
ANN = {"id": "ann", "name": "Ann", "traits": {"resolve": 3, "composure": 2}}
PAGE = 4096


@pytest.fixture
def data(tmp_path):
    return restored(tmp_path / "data")


def zero_a_page(file):
    with file.open("r+b") as opened:
        opened.seek(file.stat().st_size // 2 // PAGE * PAGE)
        opened.write(bytes(PAGE))


def scribble_in_an_entry(file):
    """SQLite's own check cannot see this."""
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE entries SET body = zeroblob(length(body)) WHERE seq = 9")


def cut_short(file):
    os.truncate(file, file.stat().st_size - 100)


async def test_an_upgrade_first_backs_up_what_it_found(tmp_path, monkeypatch):
    async with await open_store(tmp_path) as store:
        await store.create("friday", [])
    monkeypatch.setattr(migrations, "SQLITE", (*migrations.SQLITE, ("DELETE FROM tables",)))
    async with await open_store(tmp_path) as store:
        assert await store.tables() == []
    (before,) = backups_in(tmp_path)
    with closing(sqlite3.connect(before)) as kept:
        assert kept.execute("SELECT id FROM tables").fetchall() == [("friday",)]


@pytest.mark.parametrize("damage", [zero_a_page, scribble_in_an_entry, cut_short])
def test_a_damaged_database_replaces_no_backup_and_one_command_brings_the_game_back(data, tmp_path, damage):
    good = shutil.copy(FORMAT_1 / FILE_NAME, tmp_path / "good")
    damage(data / FILE_NAME)
    assert "tenagain restore" in refusal("backup", good, "--force", "--data", data)
    assert good.read_bytes() == (FORMAT_1 / FILE_NAME).read_bytes()
    export = tenagain("table", "export", GAME["table"], tmp_path / "export", "--data", data, check=False)
    assert "Traceback" not in export.stderr
    assert "not a whole backup" in refusal("restore", data / FILE_NAME, "--data", tmp_path / "elsewhere")

    assert "damaged database was moved" in tenagain("restore", good, "--data", data).stdout
    tenagain("backup", good, "--force", "--data", data)
    assert [path.name for path in data.glob(f"backups/*-damaged/{FILE_NAME}")] == [FILE_NAME]


@pytest.mark.parametrize(
    ("lose", "says"), [(os.unlink, "is gone"), (lambda file: os.truncate(file, 0), "is empty")]
)
def test_a_lost_database_is_not_taken_for_a_new_installation(data, tmp_path, lose, says):
    (data / "backups").mkdir()
    shutil.copy(data / FILE_NAME, data / "backups/2030-01-01.sqlite3")
    lose(data / FILE_NAME)
    assert says in refusal("serve", "--port", 0, "--data", data)
    with Window(tmp_path) as window:
        assert says in window.read_up_to("Go back to a backup now?")
        assert "as you left them" in window.type("", "Ctrl+C")
        assert "ines" in window.bridge.join(GAME["table"], GAME["gm"]["key"]).welcome["state"]["actors"]


def test_the_window_says_how_old_its_only_backup_is_before_it_asks(data, tmp_path):
    with Window(tmp_path) as window:
        window.read_up_to("Ctrl+C")
        (before_upgrade,) = backups_in(data)
        os.utime(before_upgrade, (datetime(2030, 1, 1, 21, 5).timestamp(),) * 2)
        gm = window.bridge.join(GAME["table"], GAME["gm"]["key"])
        gm.put(ANN)
        for answer, says in ("", "Nothing was changed"), ("y", "under Players"):
            assert gm.actor("ann")
            window.type("restore", "Type its number")
            assert "before-upgrade, made on Tuesday at 21:05" in window.type("old nwod", "Go on?")
            window.type(answer, says)
        gm.closed()
        assert "ann" not in gm.again().welcome["state"]["actors"]


def test_a_folder_deleted_under_a_bridge_is_named_and_its_games_are_saved(own_bridge):
    gm = own_bridge.table("nwod", ANN)
    shutil.rmtree(own_bridge.data)
    assert "damaged or gone" in gm.error("roll", pool="3")["message"]
    assert own_bridge.request("/healthz").status == 503
    assert own_bridge.stop() == 0
    (rescued,) = backups_in(own_bridge.data)
    assert str(rescued) in own_bridge.log
    own_bridge.cli("restore", rescued)
    own_bridge.start()
    assert gm.again().actor("ann")["name"] == "Ann"


def by_import(bridge, gm, file):
    bridge.cli("table", "export", gm.table, file)
    yield
    bridge.cli("table", "import", file, "--replace")


def by_restore(bridge, gm, file):
    bridge.cli("backup", file)
    later = bridge.table()
    yield
    bridge.cli("restore", file, "--table", gm.table)
    assert later.again().welcome["type"] == "welcome"


def by_putting_a_backup_in_place(bridge, gm, file):
    bridge.cli("backup", file)
    yield
    bridge.stop()
    shutil.copy(file, bridge.data / FILE_NAME)
    bridge.start()


def by_copying_the_file_itself(bridge, gm, file):
    bridge.stop()
    shutil.copy(bridge.data / FILE_NAME, file)
    bridge.start()
    yield
    bridge.stop()
    shutil.copy(file, bridge.data / FILE_NAME)
    bridge.start()


@pytest.mark.parametrize(
    "way", [by_import, by_restore, by_putting_a_backup_in_place, by_copying_the_file_itself]
)
def test_a_table_that_goes_back_never_rolls_from_a_seed_that_was_revealed(own_bridge, tmp_path, way):
    gm = own_bridge.table("nwod", ANN)
    failure = gm.send("roll", actor="ann", pool="1", faces=[2])["seq"]
    gm.do("condition.add", actor="ann", condition="knocked_down")
    gm.do("roll", pool="5")
    going_back = way(own_bridge, gm, tmp_path / "copy")
    next(going_back)
    revealed = gm.again().do("scene.end")
    next(going_back, None)

    gm = gm.again()
    scene = gm.welcome["state"]["table"]["scene"]
    known = {revealed[name] for name in revealed if name.endswith("commitment")}
    assert known.isdisjoint({scene["commitment"], scene["hidden_commitment"]})
    assert "knocked_down" in gm.actor("ann")["conditions"]
    assert gm.do("roll.dramatic", seq=failure)["outcome"] == "dramatic_failure"
    head = gm.send("roll", pool="5")["seq"]
    own_bridge.restart()
    gm = gm.again()
    assert gm.send("scene.end")["seq"] == head + 1
    own_bridge.cli("table", "export", gm.table, tmp_path / "later")
    assert "match their seed: 2 " in tenagain("verify", tmp_path / "later").stdout


def test_a_backup_restores_into_postgres(database, tmp_path):
    with Bridge(tmp_path, database=database, env={"TENAGAIN_DATA": str(tmp_path / "data")}) as bridge:
        bridge.cli("restore", FORMAT_1 / FILE_NAME, env=bridge.env)
        assert "ines" in bridge.join(GAME["table"], GAME["gm"]["key"]).welcome["state"]["actors"]
    [before] = backups_in(tmp_path / "data", of_postgres=True)
    assert (before.stem.endswith("before-restore"), backups_in(tmp_path / "data")) == (True, [])


async def test_postgres_gets_dated_backups_which_restore_offers(database, tmp_path):
    async with await open_store(tmp_path, database) as store:
        made = await create_table(store, "Friday", "nwod")
        await DatedBackups(store, tmp_path, 2, database).make(date(2030, 1, 3))
    [file] = backups_in(tmp_path, of_postgres=True)
    with whole_backup(file) as backup:
        assert [snapshot.table for snapshot in backup.snapshots()] == [made.table]
    offer = await asyncio.to_thread(
        tenagain, "restore", "--data", tmp_path, "--database", database, check=False
    )
    assert str(file) in offer.stderr


def test_a_bridge_makes_a_dated_backup_by_itself(tmp_path):
    sooner = "from tenagain_bridge.server import dated_backups\ndated_backups.FIRST_SECONDS = 0\n"
    (tmp_path / "sitecustomize.py").write_text(sooner)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with Bridge(tmp_path, env={"PYTHONPATH": path}) as bridge:
        (file,) = eventually(lambda: backups_in(bridge.data))
    assert date.fromisoformat(file.stem)
    with whole_backup(file) as backup:
        assert len(list(backup.snapshots())) == 1


async def test_a_few_days_are_kept_and_a_day_with_no_play_costs_none(tmp_path):
    async with await open_store(tmp_path) as store:
        dated = DatedBackups(store, tmp_path, days_kept=2)
        for day, is_played in [(3, True), (4, True), (5, False), (1, True)]:  # At last the clock is set back.
            if is_played:
                await create_table(store, "Friday", "nwod")
            await dated.make(date(2030, 1, day))
    assert [file.stem for file in backups_in(tmp_path)] == ["2030-01-01", "2030-01-04"]


def test_two_backups_under_one_name_do_not_share_a_draft(tmp_path):
    file = tmp_path / "data/backups/postgresql/today.sqlite3"
    with draft_of(file) as slower:
        slower.write_text("half")
        with draft_of(file) as quicker:
            quicker.write_text("whole")
        assert (file.read_text(), slower.read_text()) == ("whole", "half")
    assert list(file.parent.iterdir()) == [file]
    assert os.name == "nt" or {folder.stat().st_mode & 0o777 for folder in file.parents[:3]} == {0o700}


async def test_a_draft_that_a_killed_bridge_left_goes_after_a_day(data):
    old, fresh = (data / "backups" / f"2030-01-01.sqlite3.{name}.partial" for name in ("old", "fresh"))
    old.parent.mkdir(exist_ok=True)
    for draft in (old, fresh):
        draft.touch()
    os.utime(old, (0, 0))
    async with await open_store(data) as store:
        await DatedBackups(store, data, 7).make(date(2030, 1, 2))
    assert (old.exists(), fresh.exists()) == (False, True)
