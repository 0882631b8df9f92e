"""`tenagain doctor`."""

from typing import Annotated

import typer

_EXAMPLE = 'Example: tenagain doctor "http://127.0.0.1:10010/t/TABLE#KEY" --foundry https://example.org'


def register(app: typer.Typer, table_app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLE)(doctor)


def doctor(
    link: Annotated[str, typer.Argument(metavar="LINK", help="A table link, in quotes.")],
    foundry: Annotated[
        str | None, typer.Option(metavar="URL", help="The address at which you open Foundry.")
    ] = None,
) -> None:
    """Find out why a table link does not work, and how to fix it. The key is never printed."""
    from tenagain_bridge.doctor import examine
    from tenagain_bridge.textfiles import printable

    healthy = True
    for finding in examine(link, foundry):
        healthy &= finding.level != "problem"
        print(f"{finding.level:9}{printable(finding.text)}", flush=True)
        if finding.fix:
            print(f"{'':9}Fix: {finding.fix}")
    if not healthy:
        raise typer.Exit(1)
