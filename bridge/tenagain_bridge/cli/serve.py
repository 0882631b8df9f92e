"""`tenagain serve`."""

from pathlib import Path
from typing import Annotated

import typer

from tenagain_bridge import __version__
from tenagain_bridge.cli.create import DEFAULT_RULESET, KEEP_THE_LINK, RULESET_HELP
from tenagain_bridge.cli.storage import (
    DEFAULT_HOST,
    DEFAULT_PORT,
    Data,
    Database,
    PublicUrl,
    data_folder,
    with_store,
)

_FIRST_TABLE = "My table"
_HOSTING = "Hosting for others"
_EXAMPLES = """Examples:

tenagain serve --open

tenagain serve --ruleset requiem2e --sample

tenagain serve --public-url https://dice.example.org
"""


def register(app: typer.Typer, table_app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(serve)


def _hosting(variable: str, help: str, metavar: str, min: int | None = None) -> object:
    return typer.Option(
        envvar=f"TENAGAIN_{variable}", help=help, metavar=metavar, min=min, rich_help_panel=_HOSTING
    )


def serve(
    ruleset: Annotated[
        str | None,
        typer.Option(envvar="TENAGAIN_RULESET", metavar="NAME", help=f"Of the first table: {RULESET_HELP}"),
    ] = None,
    sample: Annotated[
        bool | None,
        typer.Option("--sample/--no-sample", envvar="TENAGAIN_SAMPLE", help="Give it a few characters."),
    ] = None,
    open_browser: Annotated[
        bool, typer.Option("--open", envvar="TENAGAIN_OPEN", help="Open the new table, or the front page.")
    ] = False,
    host: Annotated[
        str, typer.Option(envvar="TENAGAIN_HOST", help="0.0.0.0 lets other machines connect.")
    ] = DEFAULT_HOST,
    port: Annotated[
        int, typer.Option(envvar="TENAGAIN_PORT", min=0, max=65535, metavar="PORT", help="0 takes any.")
    ] = DEFAULT_PORT,
    data: Data = None,
    database: Database = None,
    public_url: PublicUrl = None,
    tls_cert: Annotated[
        Path | None, _hosting("TLS_CERT", "A PEM certificate chain: serve https.", "FILE")
    ] = None,
    tls_key: Annotated[
        Path | None, _hosting("TLS_KEY", "Its private key, if in another file.", "FILE")
    ] = None,
    signup_code: Annotated[
        str | None, _hosting("SIGNUP_CODE", "Whoever knows it can make a table on the front page.", "CODE")
    ] = None,
    rate_limit: Annotated[
        int, _hosting("RATE_LIMIT", "Commands per second per connection. 0 turns it off.", "N", min=0)
    ] = 50,
    max_connections: Annotated[
        int, _hosting("MAX_CONNECTIONS", "At all tables together.", "N", min=1)
    ] = 10_000,
    table_storage: Annotated[
        int, _hosting("TABLE_STORAGE", "MiB that one table's log may take up. 0: no limit.", "MIB", min=0)
    ] = 1024,
    backups: Annotated[
        int, _hosting("BACKUPS", "How many days' backups to keep. 0 makes none.", "N", min=0)
    ] = 7,
) -> None:
    """Run the bridge. With no table yet, make one and print its GM link."""
    import asyncio

    from tenagain_bridge.cli import window
    from tenagain_bridge.cli.questions import on_terminal
    from tenagain_bridge.server import process
    from tenagain_bridge.server.addresses import local_url, read_public_url, table_link
    from tenagain_bridge.server.app import Bridge
    from tenagain_bridge.server.dated_backups import DatedBackups
    from tenagain_bridge.server.limits import Limits
    from tenagain_bridge.server.settings import Settings, read_signup_code, read_tls
    from tenagain_bridge.server.tables import create_table
    from tenagain_bridge.store import open_store
    from tenagain_rules.loading import load_ruleset

    if ruleset:
        load_ruleset(ruleset)  # A misspelt name is refused before anything starts.
    settings = Settings(
        public_url=read_public_url(public_url) if public_url else None,
        tls=read_tls(tls_cert, tls_key),
        signup_code=read_signup_code(signup_code),
        limits=Limits(
            commands_per_second=rate_limit,
            connections=max_connections,
            table_storage_bytes=table_storage * 1024 * 1024,
        ),
    )
    listener = process.listen(host, port)
    address = settings.public_url or local_url(host, listener.getsockname()[1], settings.tls is not None)
    first = None if _has_tables(data, database) else _choose_first_table(ruleset, sample)

    async def run() -> None:
        stop = process.stop_signal()
        store = await open_store(data_folder(data), database)
        async with store, Bridge(store, listener, address, settings) as bridge:
            link = None
            if first:
                made = await create_table(store, _FIRST_TABLE, first[0], sample=first[1])
                link = table_link(address, made.table, made.key)
            advice = [window.HINT] if on_terminal() else _commands(ruleset, bool(data or database))
            print(_greeting(address, store.place, link, advice), flush=True)
            if on_terminal():
                window.attend(bridge, data, database)
            if open_browser:
                process.open_in_browser(link or f"{address}/")
            dated = DatedBackups(store, data_folder(data), backups, database)
            making = asyncio.create_task(dated.keep_making()) if backups else None
            await stop.wait()
            if making:
                making.cancel()

    with listener:
        process.run(run())


def _has_tables(data: Path | None, database: str | None) -> bool:
    """One who double-clicked the bridge has no command line, so damage gets its way out here."""
    from tenagain_bridge.cli.backups import choose_backup, restore
    from tenagain_bridge.cli.questions import agrees, on_terminal
    from tenagain_bridge.store.base import Damaged
    from tenagain_bridge.store.sqlite_folder import backups_in

    try:
        return bool(with_store(data, database, lambda store: store.tables(limit=1)))
    except Damaged as damage:
        if not (on_terminal() and backups_in(data_folder(data))):
            raise
        if not agrees(f"{damage.what}. Go back to a backup now?", default=True):
            raise
    restore(choose_backup(data_folder(data)), data=data, database=database)
    return True


def _choose_first_table(ruleset: str | None, sample: bool | None) -> tuple[str, bool]:
    from tenagain_bridge.cli.questions import ask_ruleset, ask_sample, on_terminal

    # Whoever names the ruleset expects to be asked nothing.
    if ruleset or not on_terminal():
        return ruleset or DEFAULT_RULESET, bool(sample)
    return ask_ruleset(), ask_sample() if sample is None else sample


def _greeting(address: str, place: str, link: str | None, advice: list[str]) -> str:
    lines = [
        f"Ten Again {__version__} is running at {address}/",
        f"Tables are kept in {place}",
        "",
        "In Foundry, install the module from this manifest address:",
        f"  {address}/module.json",
        "",
    ]
    if link:
        lines += [
            "Paste your table link into the module, or open it in a browser:",
            f"  {link}",
            KEEP_THE_LINK,
        ]
    else:
        lines += ["Your tables are as you left them, and their links still work."]
    return "\n".join([*lines, "", *advice, "Leave this window open while you play. Ctrl+C stops the bridge."])


def _commands(ruleset: str | None, is_elsewhere: bool) -> list[str]:
    lines = ["Lost a link? Find the table with `tenagain table list`, then run `tenagain table key TABLE`."]
    if ruleset:
        lines += [f"For another table: tenagain table create NAME --ruleset {ruleset}"]
    if is_elsewhere:
        lines += ["Give those commands the same --data or --database as this one."]
    return lines
