"""The bridge's resident memory: for each connection, for 1,000 tables, and over a million commands."""

from bench.bridge import Attacking, Rolling, bridge, check_stored, sit
from bench.load import SEATS, drive
from bench.measures import KIB, MIB, Finding, Plan


def measure(plan: Plan) -> list[Finding]:
    return [*_connections(plan), _drift(plan)]


def _connections(plan: Plan) -> list[Finding]:
    storage = plan.storage()
    tables = storage.add_tables(plan.scaled(1_000))
    with bridge(storage) as server:
        parties = [Attacking(server.port, table) for table in tables]
        drive(parties, plan.seconds)
        seated = server.resident_bytes()
        # The tables are open by now, so what grows is the connections alone.
        onlookers = [sit(server.port, table, seat) for table in tables for seat in range(1, SEATS)]
        each = (server.resident_bytes() - seated) / len(onlookers)
    for wire in onlookers:
        wire.socket.close()
    for party in parties:
        party.close()
    return [
        Finding(
            "Memory for an idle connection", each / KIB, "KiB", f"mean of {len(onlookers):,}", at_most=50
        ),
        Finding("Memory for 1,000 tables of 5", seated / MIB, "MiB", "after all have played", at_most=250),
    ]


def _drift(plan: Plan) -> Finding:
    storage = plan.storage()
    tables = storage.add_tables(plan.scaled(200))
    with bridge(storage) as server:
        parties = [(Rolling, Attacking)[n % 2](server.port, table) for n, table in enumerate(tables)]
        _play(parties, plan.scaled(100_000), plan.seconds)
        early = server.resident_bytes()
        _play(parties, plan.scaled(1_000_000), plan.seconds)
        late = server.resident_bytes()
    for party in parties:
        party.close()
    check_stored(storage, tables)
    detail = f"{late / MIB:.0f} and {early / MIB:.0f} MiB"
    return Finding("Memory after a million more commands, to before", late / early, "×", detail, at_most=1.1)


def _play(parties: list[Rolling], commands: int, seconds: float) -> None:
    while commands > 0:
        commands -= drive(parties, seconds).commands
