"""The backup that is made before a PostgreSQL database moves to a newer format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg

from tenagain_bridge.store import migrations, sqlite_folder, sqlite_sql
from tenagain_bridge.store.base import StoreError

_ROWS = {
    "tables": "SELECT number, id FROM tenagain.tables ORDER BY number",
    "records": "SELECT number, collection, id, data FROM tenagain.records ORDER BY position",
    "entries": "SELECT number, seq, sender, command_id, body FROM tenagain.entries ORDER BY number, seq",
}


async def back_up_as_found(
    db: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]", stored_format: int, folder: Path
) -> None:
    """Inside the upgrade's transaction. The copy keeps the old format, for the older version to serve."""
    # An older bridge that is still running must wait, or the copy would not be of one moment.
    await db.execute("LOCK tenagain.tables, tenagain.entries, tenagain.records IN SHARE MODE")
    if not await db.fetchval("SELECT count(*) FROM tenagain.tables"):
        return
    file = sqlite_folder.new_backup_name(folder / sqlite_folder.FILE_NAME, "before-upgrade", of_postgres=True)
    try:
        with sqlite_folder.draft_of(file) as draft:
            sqlite_folder.touch_privately(draft)
            with closing(sqlite_sql.connect(draft)) as copy:
                await _copy(db, copy, stored_format)
    except (StoreError, sqlite3.Error) as error:
        raise StoreError(
            f"The database was not upgraded, since its backup failed ({str(error).rstrip('.')}). "
            f"Make room in {folder}, or name another folder with --data."
        ) from error


async def _copy(
    db: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]", copy: sqlite3.Connection, stored_format: int
) -> None:
    copy.execute("BEGIN")
    for migration in migrations.SQLITE[:stored_format]:
        for statement in migration:
            copy.execute(statement)
    copy.execute(f"PRAGMA user_version = {stored_format}")
    for name, query in _ROWS.items():
        async for row in db.cursor(query):
            copy.execute(f"INSERT INTO {name} VALUES ({','.join('?' * len(row))})", tuple(row))
    copy.execute("COMMIT")
