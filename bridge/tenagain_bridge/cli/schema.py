"""`tenagain schema`."""

import typer


def register(app: typer.Typer, table_app: typer.Typer) -> None:
    app.command(epilog="Example: tenagain schema > protocol.schema.json")(schema)


def schema() -> None:
    """Print the JSON Schema of the websocket protocol."""
    import json

    from tenagain_bridge.schema import protocol_schema

    print(json.dumps(protocol_schema(), indent=2))
