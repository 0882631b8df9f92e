"""The SQLite store's blocking work. Each function takes a connection that only its thread uses."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_bridge.store import migrations
from tenagain_bridge.store.base import Listing, Snapshot, TableExists
from tenagain_bridge.store.group_commit import Batch

LOCK_WAIT_SECONDS = 15
_ROWS_PER_STATEMENT = 200
_HEAD = "(SELECT coalesce(max(seq), 0) FROM entries WHERE entries.number = tables.number)"
_ENTRIES = "SELECT seq, sender, command_id, body FROM entries WHERE number = ?"
_PUT_RECORDS = (
    "INSERT INTO records VALUES {} ON CONFLICT (number, collection, id) DO UPDATE SET data = excluded.data"
)


def connect(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves the data in the drive's cache.
    db.execute("PRAGMA temp_store = MEMORY")
    return db


@contextmanager
def _transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def migrate(db: sqlite3.Connection, place: str) -> None:
    def statements() -> list[str]:
        (stored_format,) = db.execute("PRAGMA user_version").fetchone()
        return migrations.statements_after(stored_format, migrations.SQLITE, place)

    outdated = statements()
    db.execute("PRAGMA journal_mode = WAL")
    if outdated:
        with _transaction(db):
            # Another process may have migrated while this one waited for the lock.
            for statement in statements():
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(migrations.SQLITE)}")


def tables(db: sqlite3.Connection, limit: int | None) -> list[Listing]:
    query = f"SELECT id, {_HEAD} FROM tables ORDER BY number LIMIT ?"
    return [Listing(*row) for row in db.execute(query, (-1 if limit is None else limit,))]


def create(
    db: sqlite3.Connection, table: str, records: Iterable[RecordRow], log: Iterable[EntryRow], replace: bool
) -> None:
    with _transaction(db):
        if replace:
            delete(db, table)
        added = db.execute("INSERT OR IGNORE INTO tables (id) VALUES (?)", (table,))
        if not added.rowcount:
            raise TableExists(table)
        number = added.lastrowid
        db.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
            ((number, entry.seq, entry.user, entry.command_id, entry.body) for entry in log),
        )
        db.executemany(
            "INSERT INTO records VALUES (?, ?, ?, ?)",
            ((number, row.collection, row.id, row.data) for row in records if row.data is not None),
        )


def delete(db: sqlite3.Connection, table: str) -> bool:
    return db.execute("DELETE FROM tables WHERE id = ?", (table,)).rowcount > 0


def read(db: sqlite3.Connection, table: str) -> Snapshot | None:
    with _transaction(db, "DEFERRED"):
        found = db.execute(f"SELECT number, {_HEAD} FROM tables WHERE id = ?", (table,)).fetchone()
        if found is None:
            return None
        number, head = found
        rows = db.execute(
            "SELECT collection, id, data FROM records WHERE number = ? ORDER BY rowid", (number,)
        )
        return Snapshot(table, number, head, tuple(RecordRow(*row) for row in rows))


def heads(db: sqlite3.Connection, numbers: Collection[int]) -> dict[int, int]:
    wanted = ",".join(f"{number:d}" for number in numbers)
    return dict(db.execute(f"SELECT number, {_HEAD} FROM tables WHERE number IN ({wanted})").fetchall())


def entries(db: sqlite3.Connection, number: int, first: int, last: int) -> list[EntryRow]:
    rows = db.execute(f"{_ENTRIES} AND seq BETWEEN ? AND ? ORDER BY seq", (number, first, last))
    return [EntryRow(*row) for row in rows]


def entry_of(db: sqlite3.Connection, number: int, user: str, command_id: str) -> EntryRow | None:
    row = db.execute(f"{_ENTRIES} AND sender = ? AND command_id = ?", (number, user, command_id)).fetchone()
    return EntryRow(*row) if row else None


def commit(db: sqlite3.Connection, batch: Batch) -> set[int]:
    with _transaction(db):
        # One statement for the lot, because this thread must win the GIL back after each.
        if not _add_entries(db, batch):
            batch = [one for one in batch if _add_entries(db, [one])]
        changes = [
            (number, row.collection, row.id, row.data) for number, entry in batch for row in entry.records
        ]
        kept = [change for change in changes if change[3] is not None]
        for start in range(0, len(kept), _ROWS_PER_STATEMENT):
            _execute_with_rows(db, _PUT_RECORDS, kept[start : start + _ROWS_PER_STATEMENT])
        if gone := [change[:3] for change in changes if change[3] is None]:
            db.executemany("DELETE FROM records WHERE number = ? AND collection = ? AND id = ?", gone)
    return {number for number, _ in batch}


def _add_entries(db: sqlite3.Connection, batch: Batch) -> bool:
    rows = [(number, entry.seq, entry.user, entry.command_id, entry.body) for number, entry in batch]
    try:
        _execute_with_rows(db, "INSERT INTO entries VALUES {}", rows)
    except sqlite3.IntegrityError:
        return False
    return True


def _execute_with_rows(db: sqlite3.Connection, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    one_row = f"({','.join('?' * len(rows[0]))})"
    db.execute(statement.format(",".join([one_row] * len(rows))), tuple(chain.from_iterable(rows)))


def address(db: sqlite3.Connection) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE name = 'address'").fetchone()
    return str(row[0]) if row else None


def set_address(db: sqlite3.Connection, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES ('address', ?)", (value,))


def backup(db: sqlite3.Connection, file: Path) -> None:
    with closing(connect(file)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file, also when it is read.
