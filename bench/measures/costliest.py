"""Each command's costliest input, sent to a bridge whose memory is capped, beside a quiet table."""

import asyncio
import gc
import os
import resource
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bench.bridge import Rolling, bridge
from bench.costly.giant import Giant, build
from bench.costly.remote import Bill, RemoteTable
from bench.costly.search import Candidate, Trial, climb, winners
from bench.load import Run, drive
from bench.measures import KIB, MIB, Finding, Plan, milliseconds, print_table, ratio
from bench.measures.fairness import PAUSE_SECONDS
from bench.process import Server
from bench.tables import Storage, StoredTable
from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.store import open_store
from tenagain_rules.loading import RULESETS

T = TypeVar("T")

_ALL, _FLOOD = "sends the costliest commands", "passes time for 2,000 actors"
_MEMORY_CAP = 512 * MIB
_CLIMB_SHARE = 0.05  # Of a round's seconds, for each start under each ruleset.
_GLANCE_SECONDS = 0.25  # How often the quiet table looks whether the other has finished.
_FLOOD_ROUNDS = 6  # It must outlast a few of its rests.
# An undo must come while its entry is in reach, and the end of a scene cannot be undone.
_ORDER = {"undo": -1, "scene.end": 1}


@dataclass(frozen=True)
class _Searched:
    giant: Giant
    stored: StoredTable
    trials: list[Trial]


@dataclass(frozen=True)
class _Row:
    kind: str
    ruleset: str
    stored: int
    bill: Bill


def measure(plan: Plan) -> list[Finding]:
    storage = plan.storage()
    other_storage = plan.storage()
    (quiet,), (apart,) = storage.add_tables(1), other_storage.add_tables(1)
    with ProcessPoolExecutor(2) as workers:
        searches = list(workers.map(partial(_search, plan, storage), RULESETS))
    trials = [trial for searched in searches for trial in searched.trials]
    chosen = [
        trial
        for kind in sorted(COMMANDS, key=lambda kind: _ORDER.get(kind, 0))
        for trial in winners([trial for trial in trials if trial[0].kind == kind])[
            : 1 if kind in _ORDER else None
        ]
    ]
    rows: list[_Row] = []
    # For each ruleset, the quiet table's run and then that of the one apart.
    runs: dict[str, list[list[Run]]] = {"calm": [], _ALL: [], _FLOOD: []}
    with ProcessPoolExecutor(1, initializer=_run_only_when_idle) as sender:
        sender.submit(int).result()  # Forks it before there are sockets to inherit.
        for searched in searches:
            own = [trial for trial in chosen if trial[0].ruleset == searched.giant.ruleset]
            with bridge(storage, rate_limit=True) as server, bridge(other_storage, rate_limit=True) as other:
                resource.prlimit(server.pid, resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP))
                parties = [Rolling(server.port, quiet), Rolling(other.port, apart)]
                runs["calm"].append([drive([party], plan.seconds, PAUSE_SECONDS) for party in parties])
                for name, work in (
                    (_ALL, partial(_send_each, own)),
                    (_FLOOD, partial(_pass_time, plan.seconds * _FLOOD_ROUNDS)),
                ):
                    sending = sender.submit(work, server, searched.giant, searched.stored)
                    runs[name].append(_drive_until(parties, sending.done))
                    rows += sending.result()
                for party in parties:
                    party.close()
    _print_worst(rows, len(trials))
    fullest = max(rows, key=lambda row: row.bill.peak_bytes)
    peak, during = fullest.bill.peak_bytes / MIB, f"during `{fullest.kind}`"
    return [
        Finding("Memory under the costliest commands", peak, "MiB", during, at_most=_MEMORY_CAP / MIB),
        *(each for name in (_ALL, _FLOOD) for each in _waiting(name, runs[name], runs["calm"])),
    ]


def _run_only_when_idle() -> None:
    """On two cores, the costly table's clients would be what the quiet one waits for."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _search(plan: Plan, storage: Storage, ruleset: str) -> _Searched:
    giant, table = build(ruleset, plan.scale)

    async def store() -> None:
        async with await open_store(storage.folder, storage.database) as opened:
            await opened.create(table.id, table.table.rows(), table.log)

    asyncio.run(store())
    gc.freeze()  # Or a trial would now and then be charged for walking the whole table.
    seconds = plan.seconds * _CLIMB_SHARE
    trials = [trial for kind in COMMANDS for trial in climb(kind, giant, table, seconds)]
    return _Searched(giant, StoredTable(table.id, table.keys, table.table.head), trials)


def _send_each(trials: list[Trial], server: Server, giant: Giant, stored: StoredTable) -> list[_Row]:
    table = RemoteTable(server, giant, stored)
    rows = [_Row("hello", giant.ruleset, 0, table.bill_for_hello())]
    rows += [_Row(one.kind, giant.ruleset, cost.stored, table.bill_for(one)) for one, cost in trials]
    table.close()
    return rows


def _pass_time(seconds: float, server: Server, giant: Giant, stored: StoredTable) -> list[_Row]:
    """Only the GM is there, so that the commands follow each other as closely as they can."""
    table, rows = RemoteTable(server, giant, replace(stored, keys=stored.keys[:1])), list[_Row]()
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        bill = table.bill_for(Candidate(giant.ruleset, "time.pass", 0))
        # With one seat, the CPU would include all that the quiet table did during the GM's rest.
        rows.append(_Row("time.pass", giant.ruleset, 0, replace(bill, cpu_seconds=0)))
    table.close()
    return rows


def _drive_until(parties: list[Rolling], is_done: Callable[[], bool]) -> list[Run]:
    """They take turns, so that neither waits for the other."""
    glances: list[list[Run]] = []
    while not glances or not is_done():
        glances.append([drive([party], _GLANCE_SECONDS, PAUSE_SECONDS) for party in parties])
    return [_joined(runs) for runs in zip(*glances, strict=True)]


def _joined(runs: Sequence[Run]) -> Run:
    return Run(
        sum(run.seconds for run in runs),
        sorted(latency for run in runs for latency in run.latencies),
        sum(run.own_cpu_seconds for run in runs),
    )


def _print_worst(rows: list[_Row], trials: int) -> None:
    print(f"The costliest of {trials:,} inputs. Memory is the bridge's peak with its preparation and undo.\n")
    by_kind: dict[str, list[_Row]] = {}
    for row in sorted(rows, key=lambda row: -row.bill.cpu_seconds):
        by_kind.setdefault(row.kind, []).append(row)
    print_table(
        ["Command", "CPU, ms", "Under", "Stored, KiB", "Memory, MiB"],
        (
            [
                f"`{kind}`",
                f"{own[0].bill.cpu_seconds * 1000:,.0f}",
                own[0].ruleset + ", refused" * bool(own[0].bill.refusal),
                f"{max(row.stored for row in own) / KIB:,.0f}",
                f"{max(row.bill.peak_bytes for row in own) / MIB:.0f}",
            ]
            for kind, own in by_kind.items()
        ),
    )


def _waiting(name: str, beside: list[list[Run]], calm: list[list[Run]]) -> list[Finding]:
    """The table on a bridge of its own shows how much of the wait is the machine's."""
    shared, apart = ([both[which].percentile(0.99) for both in beside] for which in (0, 1))
    shared_calm, apart_calm = ([both[which].percentile(0.99) for both in calm] for which in (0, 1))
    longest = max(both[0].latencies[-1] for both in beside) * 1000
    return [
        Finding(
            f"A quiet table's p99 while another {name}, to calm",
            ratio(shared, shared_calm),
            "×",
            f"{milliseconds(shared)} and {milliseconds(shared_calm)}; the longest wait was {longest:.0f} ms",
            at_most=3,
        ),
        Finding(
            "The same, with the quiet table on a bridge of its own",
            ratio(apart, apart_calm),
            "×",
            f"{milliseconds(apart)} and {milliseconds(apart_calm)}",
        ),
    ]
