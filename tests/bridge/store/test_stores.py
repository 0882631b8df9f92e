"""One suite for every store."""

import asyncio
from random import Random

import pytest

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import open_store
from tenagain_bridge.store.backup_file import open_backup
from tenagain_bridge.store.base import PAGE, PAGE_BYTES, Listing, StoreError, TableExists
from tenagain_bridge.store.sqlite_folder import FILE_NAME
from tenagain_bridge.store.tally import Tally

MARA = RecordRow("actors", "mara", b'{"name":"Mara"}')
THUG = RecordRow("actors", "王", b'{"name":"\xe7\x8e\x8b"}')


def entry(seq, *records, user="ana", id=None):
    return EntryRow(seq, user, id or f"command {seq}", b'{"seq":%d}' % seq, records)


@pytest.fixture(params=["sqlite", "postgres"])
def reopen(request, tmp_path):
    database = request.getfixturevalue("database") if request.param == "postgres" else None
    return lambda: open_store(tmp_path / "data", database)


@pytest.fixture
async def store(reopen):
    async with await reopen() as opened:
        yield opened


async def new_table(store, name="friday", *records):
    await store.create(name, records)
    return (await store.read(name)).number


async def test_a_new_store_is_empty(store):
    assert (await store.tables(), await store.read("friday"), await store.address()) == ([], None, None)
    assert (await store.heads([1]), await store.heads([]), await store.delete("friday")) == ({}, {}, False)


async def test_an_entry_and_its_records_are_there_for_the_next_process(store, reopen):
    number = await new_table(store, "friday", MARA, THUG)
    hurt, car = RecordRow("actors", "mara", b"hurt"), RecordRow("actors", "car", b"new")
    assert await store.append(number, entry(1, hurt, car, RecordRow("actors", THUG.id, None)))
    await store.set_address("http://127.0.0.1:1")
    await store.set_address("http://127.0.0.1:2")
    async with await reopen() as other:
        snapshot = await other.read("friday")
        assert (snapshot.number, snapshot.head, snapshot.records) == (number, 1, (hurt, car))
        assert await other.entries(number, 1, 9) == [entry(1)]
        assert await other.entry_of(number, "ana", "command 1") == entry(1)
        assert await other.entry_of(number, "ben", "command 1") is None
        assert await other.address() == "http://127.0.0.1:2"


@pytest.mark.parametrize(
    "rejected",
    [
        pytest.param(entry(1, THUG, id="late"), id="a seq that is taken"),
        pytest.param(entry(3, THUG), id="a gap"),
        pytest.param(entry(2, THUG, id="command 1"), id="an id that is used"),
    ],
)
async def test_a_rejected_entry_writes_nothing_and_spares_the_rest_of_its_batch(store, rejected):
    before, number, after = [await new_table(store, name) for name in ("before", "friday", "after")]
    await store.append(number, entry(1, MARA))
    batch = [(after, entry(1, THUG)), (number, rejected), (before, entry(1))]
    assert await asyncio.gather(*(store.append(*one) for one in batch)) == [True, False, True]
    assert await store.heads([before, number, after]) == {before: 1, number: 1, after: 1}
    assert (await store.read("friday")).records == (MARA,)
    assert (await store.read("after")).records == (THUG,)


async def test_ids_stay_text_and_bytes_stay_as_they_are(store):
    ids = ["007", "1e3", "null", "[1]", 'a "b" \\u0041 \\', "\t\n\x7f", "é王🎲", "$[0]"]
    number = await new_table(store)
    records = tuple(RecordRow("actors", id, b"\xff\0" + id.encode()) for id in ids)
    for seq, id in enumerate(ids, 1):
        assert await store.append(number, entry(seq, records[seq - 1], user=id, id=id))
        assert await store.entry_of(number, id, id) == entry(seq, user=id, id=id)
    assert (await store.read("friday")).records == records


async def test_an_id_belongs_to_one_user_at_one_table(store):
    one, two = await new_table(store, "one"), await new_table(store, "two")
    assert await store.append(one, entry(1, id="same"))
    assert await store.append(one, entry(2, id="same", user="ben"))
    assert await store.append(two, entry(1, id="same"))


async def test_each_race_has_one_winner_whose_records_are_kept(store, reopen):
    numbers = [await new_table(store, f"table {index}") for index in range(5)]
    async with await reopen() as other:
        writers = {"ana": store, "ben": store, "cy": other}
        for seq in range(1, 11):
            tries = [(number, user) for number in numbers for user in writers]
            outcomes = await asyncio.gather(
                *(
                    writers[user].append(number, entry(seq, RecordRow("won", "by", user.encode()), user=user))
                    for number, user in tries
                )
            )
            winners = [attempt for attempt, won in zip(tries, outcomes, strict=True) if won]
            assert [number for number, _ in winners] == numbers
            assert (await store.read("table 0")).records[0].data.decode() == winners[0][1]


async def test_a_batch_may_hold_many_tables_and_an_entry_many_records(store):
    numbers = [await new_table(store, f"table {index}") for index in range(3)]
    records = tuple(RecordRow("actors", f"mook {9000 - index}", b"{}") for index in range(2000))
    assert all(await asyncio.gather(*(store.append(number, entry(1, *records)) for number in numbers)))
    assert (await store.read("table 2")).records == records


async def test_a_whole_table_is_created_and_read_back_as_of_one_moment(store):
    log = [entry(seq) for seq in range(1, PAGE + 3)]
    await store.create("friday", [MARA], iter(log))
    snapshot = await store.read("friday")
    assert await store.append(snapshot.number, entry(len(log) + 1))
    assert [row async for page in store.history(snapshot) for row in page] == log
    assert await store.tables() == [Listing("friday", len(log) + 1)]


async def test_a_create_that_fails_leaves_the_old_table(store):
    number = await new_table(store, "friday", MARA)

    def cut_short():
        yield entry(1)
        raise ValueError("the file ends here")

    with pytest.raises(TableExists):
        await store.create("friday", [THUG])
    with pytest.raises(ValueError, match="ends here"):
        await store.create("friday", [THUG], cut_short(), replace=True)
    snapshot = await store.read("friday")
    assert (snapshot.number, snapshot.head, snapshot.records) == (number, 0, (MARA,))


@pytest.mark.parametrize("replace", [True, False])
async def test_whoever_holds_a_replaced_or_deleted_table_notices(store, replace):
    await store.create("friday", [MARA], [entry(1)])
    old = await store.read("friday")
    if not replace:
        assert await store.delete("friday")
    await store.create("friday", [THUG], [entry(1)], replace=replace)
    assert await store.heads([old.number]) == {}
    assert not await store.append(old.number, entry(2))
    assert not await store.append(old.number, entry(1))
    with pytest.raises(StoreError, match="deleted or replaced"):
        await anext(store.history(old))
    assert (await store.read("friday")).records == (THUG,)


async def test_a_backup_is_one_file_that_opens_as_a_data_folder(store, tmp_path):
    log = [entry(seq) for seq in range(1, PAGE + 3)]
    await store.create("friday", [MARA], log)
    await new_table(store, "saturday")
    await store.backup(tmp_path / "restored" / FILE_NAME)
    assert [path.name for path in (tmp_path / "restored").iterdir()] == [FILE_NAME]
    async with await open_store(tmp_path / "restored") as restored:
        assert await restored.tables() == await store.tables()
        assert await restored.tables(limit=1) == [Listing("friday", len(log))]
        snapshot = await restored.read("friday")
        assert snapshot.records == (MARA,)
        assert [row async for page in restored.history(snapshot) for row in page] == log


async def test_a_read_stops_at_its_bytes_from_either_end(store):
    log = [EntryRow(seq, "ana", str(seq), b"x" * 3000) for seq in range(1, 8)]
    await store.create("friday", (), log)
    number = (await store.read("friday")).number
    assert await store.entries(number, 2, 6, 6001) == log[1:4]
    assert await store.entries(number, 2, 6, 6000, True) == log[4:6]
    assert await store.entries(number, 2, 6, 1, True) == [log[5]]


async def test_a_log_larger_than_a_page_of_bytes_is_backed_up_whole(store, tmp_path):
    log = [EntryRow(seq, "ana", str(seq), b"x" * (PAGE_BYTES // 2)) for seq in range(1, 4)]
    await store.create("friday", (), log)
    assert [page async for page in store.history(await store.read("friday"))] == [log[:2], log[2:]]
    await store.backup(tmp_path / "copy")
    with open_backup(tmp_path / "copy") as backup:
        assert list(backup.entries(next(backup.snapshots()))) == log


async def test_a_tally_goes_on_from_where_the_last_one_stopped(store, reopen, monkeypatch):
    log = [EntryRow(seq, "ana", str(seq), Random(seq).randbytes(100_000)) for seq in range(1, 4)]
    await store.create("friday", (), log)
    number = (await store.read("friday")).number
    assert await store.tally(number) == {"ana": pytest.approx(300_000, rel=0.01)}
    await store.append(number, entry(4, user="ben"))
    starts, plus = [], Tally.plus
    monkeypatch.setattr(Tally, "plus", lambda kept, later: starts.append(kept.seq) or plus(kept, later))
    async with await reopen() as other:
        expected = {"ana": pytest.approx(300_000, rel=0.01), "ben": pytest.approx(130, abs=5)}
        assert await other.tally(number) == expected
        await other.delete("friday")
        assert await other.tally(number) == {}
    assert starts == [3, 0]
