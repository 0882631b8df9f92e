"""Long logs, crowded tables and many stored tables, each against a small case."""

import time
from functools import partial
from statistics import median

from bench.bridge import Attacking, bridge, check_stored, sit
from bench.load import SEATS, drive
from bench.measures import MIB, Finding, Plan, milliseconds, ratio
from bench.tables import Storage, StoredTable


def measure(plan: Plan) -> list[Finding]:
    return [*_large_tables(plan), *_many_tables(plan)]


def _large_tables(plan: Plan) -> list[Finding]:
    storage = plan.storage()
    tables = {
        "short": storage.add_tables(1, entries=plan.scaled(1_000))[0],
        "long": storage.add_tables(1, entries=plan.scaled(100_000))[0],
        "few": storage.add_tables(1, actors=20)[0],
        "crowded": storage.add_tables(1, actors=max(SEATS, plan.scaled(2_000)))[0],
    }
    opening = plan.in_turns(
        {name: partial(_seconds_to_open, storage, tables[name], tables["few"]) for name in ("short", "long")}
    )
    with bridge(storage) as server:
        parties = {name: Attacking(server.port, table) for name, table in tables.items()}
        # Short turns, or the short log would be a long one by the end.
        runs = plan.in_turns({name: partial(drive, [party], 0.2, 0.001) for name, party in parties.items()})
    for party in parties.values():
        party.close()
    check_stored(storage, list(tables.values()))
    attack = {name: [run.percentile(0.5) for run in each] for name, each in runs.items()}
    return [
        _compared("An attack with 100,000 entries, to one with 1,000", attack["long"], attack["short"]),
        _compared("An attack with 2,000 actors, to one with 20", attack["crowded"], attack["few"]),
        _compared("Opening a table of 100,000 entries, to 1,000", opening["long"], opening["short"]),
    ]


def _seconds_to_open(storage: Storage, table: StoredTable, warm_up: StoredTable) -> float:
    """From connecting to the welcome, on a bridge that has never read this table."""
    with bridge(storage) as server:
        sit(server.port, warm_up, 0).socket.close()
        time.sleep(0.1)
        started = time.perf_counter()
        with sit(server.port, table, 0).socket:
            return time.perf_counter() - started


def _many_tables(plan: Plan) -> list[Finding]:
    one, many = plan.storage(), plan.storage()
    one.add_tables(1)
    many.add_tables(plan.scaled(10_000))
    starts = plan.in_turns({"one": partial(_start, one), "many": partial(_start, many)})
    seconds = {name: [start[0] for start in each] for name, each in starts.items()}
    memory = {name: [start[1] / MIB for start in each] for name, each in starts.items()}
    return [
        _compared("Start-up with 10,000 stored tables, to 1", seconds["many"], seconds["one"], at_most=1.1),
        Finding(
            "Memory with 10,000 stored tables, to 1",
            ratio(memory["many"], memory["one"]),
            "×",
            f"{median(memory['many']):.0f} and {median(memory['one']):.0f} MiB",
            at_most=1.1,
        ),
    ]


def _start(storage: Storage) -> tuple[float, int]:
    with bridge(storage) as server:
        return server.start_seconds, server.resident_bytes()


def _compared(measure: str, large: list[float], small: list[float], at_most: float = 1.5) -> Finding:
    detail = f"{milliseconds(large)} and {milliseconds(small)}"
    return Finding(measure, ratio(large, small), "×", detail, at_most=at_most)
