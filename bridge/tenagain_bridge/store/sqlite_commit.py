"""Commits a batch to SQLite in one statement with two parameters.

Python's sqlite3 takes the GIL from the event loop several times for each statement, and holds it while it
binds each parameter. So the rows go in as one JSON list and one blob, and a trigger sorts them out.
"""

import sqlite3

from msgspec import json

from tenagain_bridge.store.group_commit import Batch
from tenagain_bridge.store.sqlite_packing import packed
from tenagain_bridge.store.sqlite_sql import transaction

# A row is an entry, by its sender and command id; or, with no seq, a record, by its collection and id.
_INCOMING = """
CREATE TEMP VIEW incoming (number, seq, owner, id, data) AS SELECT 0, 0, '', '', x'';
CREATE TEMP TRIGGER sort_incoming INSTEAD OF INSERT ON incoming BEGIN
    INSERT INTO entries SELECT new.number, new.seq, new.owner, new.id, new.data WHERE new.seq NOT NULL;
    INSERT INTO records SELECT new.number, new.owner, new.id, new.data
        WHERE new.seq IS NULL AND new.data NOT NULL
        ON CONFLICT (number, collection, id) DO UPDATE SET data = excluded.data;
    DELETE FROM records
        WHERE new.data IS NULL AND number = new.number AND collection = new.owner AND id = new.id;
END
"""
_WRITE = """
INSERT INTO incoming SELECT
    json_extract(value, '$[0]'), json_extract(value, '$[1]'),
    json_extract(value, '$[2]'), json_extract(value, '$[3]'),
    substr(:data, json_extract(value, '$[4]'), json_extract(value, '$[5]'))
FROM json_each(:rows)
"""
# As in `incoming`, but with where its data starts in the blob, and its length. None: the record is gone.
_Row = tuple[int, int | None, str, str, int, int | None]


def prepare(db: sqlite3.Connection) -> None:
    """Once for each connection that commits. Nothing of this is stored."""
    db.executescript(_INCOMING)


def commit(db: sqlite3.Connection, batch: Batch) -> set[int]:
    if _write(db, batch):  # One statement is a transaction by itself.
        return {number for number, _ in batch}
    with transaction(db):
        return {number for number, entry in batch if _write(db, [(number, entry)])}


def _write(db: sqlite3.Connection, batch: Batch) -> bool:
    """All of it or nothing."""
    rows: list[_Row] = []
    pieces, start = [], 1
    for number, entry in batch:
        body = packed(entry.body, len(batch))
        rows.append((number, entry.seq, entry.user, entry.command_id, start, len(body)))
        pieces.append(body)
        start += len(body)
        for record in entry.records:
            data = record.data
            rows.append(
                (number, None, record.collection, record.id, start, None if data is None else len(data))
            )
            if data:
                pieces.append(data)
                start += len(data)
    try:
        db.execute(_WRITE, {"rows": json.encode(rows).decode(), "data": b"".join(pieces)})
    except sqlite3.IntegrityError:
        return False
    return True
