import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import migrations, open_store, sqlite_commit, sqlite_sql
from tenagain_bridge.store.base import Listing, StoreError
from tenagain_bridge.store.group_commit import BATCH_MAX, GroupCommit
from tenagain_bridge.store.sqlite_folder import FILE_NAME


def pragma(folder, text):
    with closing(sqlite_sql.connect(folder / FILE_NAME)) as db:
        return db.execute(f"PRAGMA {text}").fetchone()


async def test_commits_are_synced_to_a_write_ahead_log(tmp_path):
    async with await open_store(tmp_path):
        settings = [pragma(tmp_path, name) for name in ("journal_mode", "synchronous", "user_version")]
    assert settings == [("wal",), (2,), (2,)]


async def test_only_its_owner_can_read_the_seeds(tmp_path):
    async with await open_store(tmp_path / "data") as store:
        await store.create("friday", [])
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


async def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    pragma(tmp_path, "user_version = 3")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=r"newer Ten Again \(format 3"):
        await open_store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_migrations_run_once_in_order_and_whole(tmp_path, monkeypatch):
    async with await open_store(tmp_path) as store:
        await store.create("friday", [])
    rename = "UPDATE tables SET id = id || ' night'"
    first = migrations.SQLITE
    monkeypatch.setattr(migrations, "SQLITE", (*first, (rename, "nonsense")))
    with pytest.raises(StoreError):
        await open_store(tmp_path)
    monkeypatch.setattr(migrations, "SQLITE", (*first, (rename,), ("UPDATE tables SET id = id || '!'",)))
    for _ in range(2):
        async with await open_store(tmp_path) as store:
            assert [listing.table for listing in await store.tables()] == ["friday night!"]


async def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("Dear diary, " * 100)
    with pytest.raises(StoreError, match=f"{FILE_NAME} is damaged.*not a database.*tenagain restore"):
        await open_store(tmp_path)


async def test_a_locked_database_is_named_as_such(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_sql, "LOCK_WAIT_SECONDS", 0)
    async with await open_store(tmp_path) as store:
        with closing(sqlite_sql.connect(tmp_path / FILE_NAME)) as viewer:
            viewer.execute("BEGIN IMMEDIATE")
            with pytest.raises(StoreError, match="Another program has locked") as locked:
                await store.create("friday", [])
    assert locked.value.trouble == "another program has locked it"


def long_log(count=1000):
    return (
        EntryRow(seq, "ana", f"id{seq}", b"x" + Random(seq).randbytes(3000)) for seq in range(1, count + 1)
    )


async def test_deleting_a_table_gives_its_space_back(tmp_path):
    async with await open_store(tmp_path) as store:
        await store.create("friday", [], long_log())
        await store.create("saturday", [], long_log(10))
        assert await store.delete("friday")
    assert (tmp_path / FILE_NAME).stat().st_size < 100_000


async def test_other_tables_play_on_during_an_import_which_shows_only_once_it_is_whole(tmp_path):
    async with await open_store(tmp_path) as store:
        await store.create("friday", [])

        def log_during_play():
            with closing(sqlite3.connect(tmp_path / FILE_NAME, timeout=0, isolation_level=None)) as other:
                sqlite_commit.prepare(other)
                for row in long_log():
                    if row.seq == 900:
                        assert sqlite_commit.commit(other, [(1, EntryRow(1, "bo", "roll", b"x"))]) == {1}
                        assert sqlite_sql.tables(other, None) == [Listing("friday", 1)]
                    yield row

        await store.create("saturday", [], log_during_play())
        assert await store.tables() == [Listing("friday", 1), Listing("saturday", 1000)]


async def test_a_backup_cannot_take_the_place_of_the_live_database(tmp_path):
    async with await open_store(tmp_path) as store:
        with pytest.raises(StoreError, match="live database"):
            await store.backup(tmp_path / FILE_NAME)


async def test_several_processes_may_open_a_new_folder_at_once(tmp_path):
    stores = await asyncio.gather(*(open_store(tmp_path) for _ in range(6)))
    for store in stores:
        assert await store.tables() == []
        await store.close()


async def test_a_failed_commit_is_rolled_back(tmp_path):
    async with await open_store(tmp_path) as store:
        await store.create("friday", [])
    with closing(sqlite_sql.connect(tmp_path / FILE_NAME)) as db:
        sqlite_commit.prepare(db)
        db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError, match="full"):
            sqlite_commit.commit(db, [(1, EntryRow(1, "ana", "large", Random(1).randbytes(100_000)))])
        assert sqlite_commit.commit(db, [(1, EntryRow(1, "ana", "small", b"x"))]) == {1}


@pytest.mark.parametrize("records", [1, 700])
async def test_an_entry_that_clashes_leaves_nothing_and_takes_no_other_with_it(tmp_path, records):
    def entry(seq):
        rows = [RecordRow("actors", str(id), b"new") for id in range(records)]
        return EntryRow(seq, "ana", "id", b"{}", (*rows, RecordRow("actors", "old", None)))

    async with await open_store(tmp_path) as store:
        for table in "abc":
            await store.create(table, [RecordRow("actors", "old", b"old")])
        taken = await asyncio.gather(*(store.append(n, entry(seq)) for n, seq in [(1, 1), (2, 5), (3, 1)]))
        stored = [[row.data for row in (await store.read(table)).records] for table in "abc"]
    assert taken == [True, False, True]
    assert stored == [[b"new"] * records, [b"old"], [b"new"] * records]


async def test_a_store_that_queues_is_handed_a_full_batch_at_once_and_the_rest_after_it():
    batches, disk = [], asyncio.get_running_loop().create_future()

    def commit(batch):
        batches.append([number for number, _ in batch])
        return asyncio.shield(disk)

    group, row = GroupCommit(commit, queues=True), EntryRow(1, "ana", "id", b"")
    outcomes = [group.append(number, row) for number in range(2 * BATCH_MAX + 1)]
    assert batches == [list(range(BATCH_MAX)), list(range(BATCH_MAX, 2 * BATCH_MAX))]
    disk.set_result(range(1, 1000))
    await group.finish()
    assert batches[2:] == [[2 * BATCH_MAX]]
    assert await asyncio.gather(*outcomes) == [False] + [True] * 2 * BATCH_MAX


async def test_what_waits_during_one_commit_goes_into_the_next_together():
    batches = []
    disk = asyncio.Event()

    async def commit(batch):
        batches.append([number for number, _ in batch])
        await disk.wait()
        return batches[-1]

    group, row = GroupCommit(commit), EntryRow(1, "ana", "id", b"")
    outcomes = [group.append(0, row)]
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    assert batches == [[0]]
    outcomes += [group.append(number, row) for number in range(BATCH_MAX + 1, 0, -1)]
    disk.set()
    assert all(await asyncio.gather(*outcomes))
    assert batches == [[0], list(range(2, BATCH_MAX + 2)), [1]]
