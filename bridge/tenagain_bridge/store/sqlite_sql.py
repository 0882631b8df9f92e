"""The SQLite store's reads and settings. Each function takes a connection that only its thread uses."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import sqlite_folder
from tenagain_bridge.store.base import PAGE_BYTES, Listing, Snapshot
from tenagain_bridge.store.sqlite_packing import unpacked
from tenagain_bridge.store.tally import Tally, tally_name

LOCK_WAIT_SECONDS = 15
_PAGE_BYTES = 4096  # SQLite's default.
# A table that is being imported or deleted has a space before its id: see sqlite_tables.py.
_IS_SHOWN = "id NOT LIKE ' %'"
HEAD = "(SELECT coalesce(max(seq), 0) FROM entries WHERE entries.number = tables.number)"
_ENTRIES = "SELECT seq, sender, command_id, body FROM entries WHERE number = ?"


def connect(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = FAST")  # Some builds write over every freed page, which needs room.
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves the data in the drive's cache.
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute(f"PRAGMA wal_autocheckpoint = {sqlite_folder.WRITE_AHEAD_BYTES // _PAGE_BYTES}")
    return db


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def stored_format(db: sqlite3.Connection) -> int:
    return int(pragma(db, "user_version"))


def pragma(db: sqlite3.Connection, name: str) -> str | int:
    value: str | int = db.execute(f"PRAGMA {name}").fetchone()[0]
    return value


def check(db: sqlite3.Connection) -> None:
    verdict = str(pragma(db, "integrity_check(1)"))
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def was_restored(db: sqlite3.Connection, file: Path) -> bool:
    stamp = setting(db, "stamp")
    return stamp is not None and stamp != sqlite_folder.folder_stamp(file)


def mark_as_current(db: sqlite3.Connection, file: Path) -> None:
    with suppress(OSError):  # At worst, the next start draws new seeds that it did not need.
        set_setting(db, "stamp", sqlite_folder.stamp_folder(file))


def tables(db: sqlite3.Connection, limit: int | None) -> list[Listing]:
    query = f"SELECT id, {HEAD} FROM tables WHERE {_IS_SHOWN} ORDER BY number LIMIT ?"
    return [Listing(*row) for row in db.execute(query, (-1 if limit is None else limit,))]


def checkpoint(db: sqlite3.Connection) -> None:
    """Moves what is in the write-ahead log into the database's own file."""
    db.execute("PRAGMA wal_checkpoint(PASSIVE)")


def read(db: sqlite3.Connection, table: str) -> Snapshot | None:
    with transaction(db, "DEFERRED"):
        found = db.execute(f"SELECT number, {HEAD} FROM tables WHERE id = ?", (table,)).fetchone()
        if found is None:
            return None
        number, head = found
        rows = db.execute(
            "SELECT collection, id, data FROM records WHERE number = ? ORDER BY rowid", (number,)
        )
        return Snapshot(table, number, head, tuple(RecordRow(*row) for row in rows))


def heads(db: sqlite3.Connection, numbers: Collection[int]) -> dict[int, int]:
    wanted = ",".join(f"{number:d}" for number in numbers)
    query = f"SELECT number, {HEAD} FROM tables WHERE number IN ({wanted}) AND {_IS_SHOWN}"
    return dict(db.execute(query).fetchall())


def entries(
    db: sqlite3.Connection,
    number: int,
    first: int,
    last: int,
    most_bytes: int = PAGE_BYTES,
    from_the_end: bool = False,
) -> list[EntryRow]:
    query = f"{_ENTRIES} AND seq BETWEEN ? AND ? ORDER BY seq {'DESC' if from_the_end else 'ASC'}"
    found = []
    with closing(db.execute(query, (number, first, last))) as rows:
        for row in rows:
            found.append(unpacked(*row))
            most_bytes -= len(found[-1].body)
            if most_bytes <= 0:
                break
    return found[::-1] if from_the_end else found


def tally(db: sqlite3.Connection, number: int) -> Tally:
    kept = Tally.read(setting(db, tally_name(number)))
    query = """SELECT sender, count(*), sum(length(body)), max(seq) FROM entries
        WHERE number = ? AND seq > ? GROUP BY +sender"""  # The plus keeps it from the index by sender.
    return kept.plus(db.execute(query, (number, kept.seq)))


def entry_of(db: sqlite3.Connection, number: int, user: str, command_id: str) -> EntryRow | None:
    row = db.execute(f"{_ENTRIES} AND sender = ? AND command_id = ?", (number, user, command_id)).fetchone()
    return unpacked(*row) if row else None


def setting(db: sqlite3.Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else None


def set_setting(db: sqlite3.Connection, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def backup(db: sqlite3.Connection, file: Path) -> None:
    sqlite_folder.touch_privately(file)
    with closing(connect(file)) as copy:
        db.backup(copy)
        seal_as_backup(copy)


def seal_as_backup(copy: sqlite3.Connection) -> None:
    copy.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file, also when it is read.
