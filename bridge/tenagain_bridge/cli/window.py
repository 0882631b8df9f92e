"""What a GM can type into a running bridge's window. One who double-clicked it has no other command line."""

import signal
import threading
from contextlib import suppress
from pathlib import Path

import typer

from tenagain_bridge.archive.directory import find_table, gms_of, summaries
from tenagain_bridge.cli import create, tables
from tenagain_bridge.cli.questions import agrees, ask, ask_sample, choose
from tenagain_bridge.cli.storage import with_store
from tenagain_bridge.textfiles import printable
from tenagain_rules.errors import NotFound, Problem

HINT = 'Lost your link? Type "link" here and press Enter. For another table, type "new".'


def attend(data: Path | None, database: str | None) -> None:
    """Returns at once. The window uses the store as any other command does, beside the bridge."""
    if reading_in_background := getattr(signal, "SIGTTIN", None):
        signal.signal(reading_in_background, signal.SIG_IGN)  # It would suspend the bridge.
    threading.Thread(target=_obey, args=(data, database), daemon=True).start()


def _obey(data: Path | None, database: str | None) -> None:
    with suppress(typer.Abort, OSError):  # There is no keyboard any more, and the bridge goes on.
        while True:
            try:
                match ask().strip('"').casefold():
                    case "link":
                        _replace_link(data, database)
                    case "new":
                        name = ask("What is the table called? ")
                        create.create(name, sample=ask_sample(), data=data, database=database)
                    case _:
                        print(HINT)
            except Problem as problem:
                print(problem.message)


def _replace_link(data: Path | None, database: str | None) -> None:
    found = with_store(data, database, summaries)
    if not found:
        raise NotFound('There are no tables. Type "new" to make one.')
    table = choose("For which table?", {one.table: printable(f"{one.name} ({one.ruleset})") for one in found})
    snapshot = with_store(data, database, lambda store: find_table(store, table))
    user = choose("For which GM?", {gm.id: printable(gm.name) for gm in gms_of(snapshot)})
    if agrees("The old link will stop working. Make a new one?", default=True):
        tables.key(table, user, data=data, database=database)
