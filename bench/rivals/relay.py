"""The floor: websockets on uvloop, parsing and storing nothing. Each seat gets the command and a filler."""

import sys
from collections import defaultdict
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

FILLER = "x" * 400  # Makes the event as long as the bridge's for a roll.
tables: dict[str, set[ServerConnection]] = defaultdict(set)


async def relay(connection: ServerConnection) -> None:
    assert connection.request
    seats = tables[connection.request.path]
    seats.add(connection)
    with suppress(ConnectionClosed):
        await connection.send("ready")
        async for command in connection:
            broadcast(seats, f"{command!s}{FILLER}")
    seats.remove(connection)


async def main(port: int) -> None:
    async with serve(relay, "127.0.0.1", port, compression=None) as server:
        print("listening", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
