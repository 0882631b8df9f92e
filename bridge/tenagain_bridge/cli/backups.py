"""`tenagain backup` and `tenagain restore`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenagain_bridge.cli.files import KEEP_IT_PRIVATE, Force, NewFile, check_target
from tenagain_bridge.cli.storage import Data, Database, data_folder, with_store

if TYPE_CHECKING:
    from tenagain_bridge.store.backup_file import BackupFile
    from tenagain_bridge.store.base import Snapshot, Store


def register(app: typer.Typer, table_app: typer.Typer) -> None:
    app.command(epilog="Example: tenagain backup tables.sqlite3")(backup)
    app.command(epilog='Example: tenagain restore tables.sqlite3 --table "Friday night"')(restore)


def backup(file: NewFile, force: Force = False, data: Data = None, database: Database = None) -> None:
    """Copy every table into one SQLite file, and check the copy. A bridge may be running."""
    from rich.console import Console

    from tenagain_bridge.archive.backups import back_up
    from tenagain_rules.errors import NotFound

    async def copy(store: "Store") -> None:
        # Else a mistyped --data would put an empty backup in place of a good one.
        if not (tables := await store.tables()):
            raise NotFound(f"There are no tables in {store.place} to back up. Check --data or --database.")
        with Console(stderr=True).status("Copying"):
            await back_up(store, file)
        print(f"Copied {len(tables):,} table{'s' * (len(tables) != 1)} to {file}.\n{KEEP_IT_PRIVATE}")

    check_target(file, force, data_folder(data))
    with_store(data, database, copy)


def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A backup. Without it, choose a dated one.")
    ] = None,
    table: Annotated[
        str | None, typer.Option("--table", metavar="TABLE", help="Only this one, by id or name.")
    ] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    """Put tables back as a backup has them. What they replace is backed up first. A bridge may be running."""
    from tenagain_bridge.archive.backups import back_up, whole_backup
    from tenagain_bridge.archive.stored import look_at
    from tenagain_bridge.archive.transfer import bring_in
    from tenagain_bridge.server.tables import REAL_WORLD
    from tenagain_bridge.store.sqlite_folder import FILE_NAME, new_backup_name
    from tenagain_bridge.textfiles import printable

    live = data_folder(data) / FILE_NAME

    async def put_back(store: "Store") -> None:
        if await store.tables(limit=1):
            before = new_backup_name(live, "before-restore", of_postgres=bool(database))
            await back_up(store, before)
            print(f"The tables as they were until now are in {before}.")
        for one in wanted:
            await bring_in(
                store, one.table, one.records, one.head, source.entries(one), REAL_WORLD, replace=True
            )
            name = printable(look_at(one.records, one.head).name)
            print(f'Restored "{name}" ({one.table}) and its {one.head:,} entries.')

    with whole_backup(file or _offer_backups(live.parent, of_postgres=bool(database))) as source:
        wanted = _tables_of(source, table)
        if not database:
            _make_way(live, for_one_table=table is not None)
        with_store(data, database, put_back)
    print("Links are as they were at the time of the backup: check who is at the table, under Players.")


def _offer_backups(folder: Path, *, of_postgres: bool) -> Path:
    from tenagain_bridge.cli.questions import agrees
    from tenagain_rules.errors import Refused

    file = choose_backup(folder, of_postgres=of_postgres)
    if not agrees("What was played since that backup will be taken back. Go on?", default=False):
        raise Refused("Nothing was changed.")
    return file


def choose_backup(folder: Path, *, of_postgres: bool = False) -> Path:
    from tenagain_bridge.cli.questions import choose, on_terminal
    from tenagain_bridge.store.sqlite_folder import backups_in
    from tenagain_rules.errors import Invalid, NotFound

    if not (files := backups_in(folder, of_postgres=of_postgres)):
        raise NotFound(f"There are no dated backups in {folder}. Name a backup's file, or check --data.")
    if not on_terminal():
        raise Invalid("\n  ".join(["Name the backup to restore. Newest first, there are:", *map(str, files)]))
    titles = {
        str(file): f"{file.stem}, made on {datetime.fromtimestamp(file.stat().st_mtime):%A at %H:%M}"
        for file in files
    }
    chosen = choose("Which backup? The newest is first.", titles)
    print(f"The backup is {titles[chosen]}.")
    return Path(chosen)


def _tables_of(source: "BackupFile", wanted: str | None) -> list["Snapshot"]:
    from tenagain_bridge.archive.directory import goes_by
    from tenagain_bridge.archive.stored import look_at
    from tenagain_bridge.textfiles import printable
    from tenagain_rules.errors import NotFound, quoted

    tables = [(one, look_at(one.records, one.head).name) for one in source.snapshots()]
    found = [one for one, name in tables if wanted is None or goes_by(wanted, one.table, name)]
    if not found or (wanted is not None and len(found) > 1):
        listed = printable(", ".join(f"{one.table} ({name})" for one, name in tables[:20])) or "no tables"
        raise NotFound(f"That backup has no one table {quoted(wanted or '')}. It has: {listed}.")
    return found


def _make_way(live: Path, *, for_one_table: bool) -> None:
    """If the database is damaged, empty or gone, a new one takes its place."""
    import asyncio

    from tenagain_bridge.archive.backups import is_whole, set_damaged_aside
    from tenagain_bridge.store.sqlite import SqliteStore
    from tenagain_rules.errors import Refused

    async def begin_anew() -> None:
        await (await SqliteStore.at(live)).close()

    if live.exists() and not is_whole(live):
        if for_one_table:
            raise Refused(f"{live} is damaged. Stop the bridge, and restore all tables: leave out --table.")
        print(f"The damaged database was moved to {set_damaged_aside(live)}.")
    if not live.exists():
        asyncio.run(begin_anew())
