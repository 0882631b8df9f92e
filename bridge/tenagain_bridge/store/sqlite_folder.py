"""A data folder's files, and what to tell a GM when something has happened to them."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from tenagain_bridge.store.base import Damaged, DiskFull, StoreError

FILE_NAME = "tenagain.sqlite3"

# Commits wait while the write-ahead log is moved into the file. At SQLite's own 4 MiB that is every few
# hundred commands, and writes the same pages again and again.
WRITE_AHEAD_BYTES = 16 * 1024 * 1024
# Deleting takes room before it gives any back, above all for what waits in that log. This is that room,
# for when the disk is full.
_RESERVE_BYTES = WRITE_AHEAD_BYTES + 2 * 1024 * 1024
# A new database is empty for a moment, while the process that made it has not yet written its tables.
_FILLING_SECONDS = 1
_DRAFT_SECONDS = 24 * 60 * 60  # No backup takes this long.


def backups_of(file: Path, *, of_postgres: bool = False) -> Path:
    """PostgreSQL's are apart, since the others are a sign that this folder has had a database."""
    return file.with_name("backups") / ("postgresql" if of_postgres else "")


def backups_in(folder: Path, *, of_postgres: bool = False) -> list[Path]:
    """Newest first."""
    files = backups_of(folder / FILE_NAME, of_postgres=of_postgres).glob("*.sqlite3")
    return sorted(files, key=lambda path: -path.stat().st_mtime)


def new_backup_name(file: Path, occasion: str, *, of_postgres: bool = False) -> Path:
    return backups_of(file, of_postgres=of_postgres) / f"{datetime.now():%Y-%m-%d-%H%M%S}-{occasion}.sqlite3"


def check_not_lost(file: Path) -> None:
    """Refuses to begin anew where there are signs of a game, since its GM would think it lost."""
    if not file.exists() and backups_in(file.parent):
        raise Damaged(f"{file} is gone", f", or move {backups_of(file)} away to begin anew")
    deadline = time.monotonic() + _FILLING_SECONDS
    while file.exists() and not file.stat().st_size:
        if time.monotonic() > deadline:
            raise Damaged(f"{file} is empty", ", or delete it to begin anew")
        time.sleep(0.02)


def make_private_folder(folder: Path) -> None:
    """And those above it that are missing, which `mkdir` would leave open to all."""
    for each in reversed((folder, *folder.parents)):
        if not each.is_dir():
            each.mkdir(mode=0o700, exist_ok=True)


def touch_privately(file: Path) -> None:
    """Whoever reads the database can foresee dice."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Closing any descriptor of a file drops this process's locks on it, so leave one that exists alone.
    if not file.exists():
        file.touch(mode=0o600)


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """A name to write a database under. It takes the name `file` only if the block ends well."""
    # Of its own, since bridges on one PostgreSQL may share a folder, and back up at the same moment.
    draft = file.with_name(f"{file.name}.{secrets.token_hex(4)}.partial")
    try:
        make_private_folder(file.parent)
        try:
            yield draft
            draft.replace(file)
        finally:
            remove_database(draft)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from error


def remove_forgotten_drafts(folder: Path) -> None:
    """Those of a process that was killed."""
    for draft in folder.glob("*.partial*"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def parts_of(file: Path) -> list[Path]:
    """A database, and the two files that it has beside it while it is open or after a crash."""
    return [file, *(file.with_name(file.name + ending) for ending in ("-wal", "-shm"))]


def remove_database(file: Path) -> None:
    for part in parts_of(file):
        part.unlink(missing_ok=True)


def lock_out_other_bridges(file: Path) -> sqlite3.Connection:
    """Until the result is closed. SQLite's own lock works everywhere, and ends with a crash."""
    try:
        lock = sqlite3.connect(file.with_suffix(".lock"), timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            lock.close()
            raise
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise StoreError(f"Cannot keep tables in {file.parent}: {error}.") from error
        raise StoreError(
            f"Another bridge is already serving {file.parent}: use that one, stop it, "
            "or choose another folder with --data."
        ) from None
    return lock


def folder_stamp(file: Path) -> str | None:
    """The database holds the same stamp, unless an older copy of it has been put in its place."""
    with suppress(OSError, ValueError):
        return file.with_suffix(".stamp").read_text("ascii")
    return None


def stamp_folder(file: Path) -> str:
    stamp = secrets.token_hex(8)
    touch_privately(file.with_suffix(".stamp"))
    file.with_suffix(".stamp").write_text(stamp, "ascii")
    return stamp


def keep_reserve(file: Path) -> None:
    reserve = file.with_suffix(".reserve")
    with suppress(OSError):
        touch_privately(reserve)
        if reserve.stat().st_size < _RESERVE_BYTES:
            # Zeros take no room on some disks. Random bytes are slow to make, so a twelfth is repeated.
            reserve.write_bytes(secrets.token_bytes(_RESERVE_BYTES // 12) * 12)


def spend_reserve(file: Path) -> None:
    with suppress(OSError):
        file.with_suffix(".reserve").unlink()


def explained(error: sqlite3.Error, file: Path) -> StoreError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:  # The low byte is the kind of error.
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return Damaged(f"{file} is damaged ({error})")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StoreError(
                f"Another program has locked {file}. Close it: a database viewer, or a backup or sync tool.",
                trouble="another program has locked it",
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return DiskFull(f"Cannot write {file} ({error})")
    return StoreError(f"Cannot use {file}: {error}.")
