"""200 tables of 5 connections, on the bridge and on its rivals."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from statistics import median

from bench import chart, rivals
from bench.bridge import Attacking, Rolling, bridge, check_stored
from bench.load import Party, drive
from bench.measures import Finding, Plan, print_table, ratio
from bench.process import Server

RELAY, BOARDGAME = "websockets relay", "boardgame.io, in memory"
ROLLS, ATTACKS = "Ten Again: rolls", "Ten Again: attacks"


@dataclass(frozen=True)
class Round:
    rate: float
    cpu_microseconds: float
    p50_milliseconds: float
    p99_milliseconds: float
    generator_load: float


def measure(plan: Plan) -> list[Finding]:
    count, storage = plan.scaled(200), plan.storage()
    rolled, attacked = storage.add_tables(count), storage.add_tables(count)
    with ExitStack() as stack:
        ours = stack.enter_context(bridge(storage))
        seated: dict[str, tuple[Server, Sequence[Party]]] = {}
        for name, start, party in (
            (RELAY, rivals.bare_relay, rivals.Relaying),
            ("socket.io relay", rivals.socket_io_relay, rivals.SocketIoRelaying),
            (BOARDGAME, rivals.boardgame_io, rivals.BoardgameRolling),
        ):
            server = stack.enter_context(start())
            seated[name] = server, [party(server.port, table) for table in range(count)]
        seated[ROLLS] = ours, [Rolling(ours.port, table) for table in rolled]
        seated[ATTACKS] = ours, [Attacking(ours.port, table) for table in attacked]
        rounds = plan.in_turns({name: partial(_play, *both, plan.seconds) for name, both in seated.items()})
    for _, parties in seated.values():
        for one in parties:
            one.close()
    check_stored(storage, rolled + attacked)
    return _report(plan, rounds)


def _play(server: Server, parties: Sequence[Party], seconds: float) -> Round:
    cpu_before = server.cpu_seconds()
    run = drive(parties, seconds)
    return Round(
        rate=run.commands / run.seconds,
        cpu_microseconds=(server.cpu_seconds() - cpu_before) / run.commands * 1e6,
        p50_milliseconds=run.percentile(0.5) * 1000,
        p99_milliseconds=run.percentile(0.99) * 1000,
        generator_load=run.own_cpu_seconds / run.seconds,
    )


def _report(plan: Plan, rounds: dict[str, list[Round]]) -> list[Finding]:
    def column(name: str, field: str) -> list[float]:
        return [getattr(one, field) for one in rounds[name]]

    def cell(name: str, field: str) -> str:
        values = column(name, field)
        return f"{median(values):,.0f} ({ratio(values, column(RELAY, field)):.2f} ×)"

    def against(name: str, rival: str, measure: str, at_least: float) -> Finding:
        ours, theirs = column(name, "rate"), column(rival, "rate")
        each = [one / other for one, other in zip(ours, theirs, strict=True)]
        return Finding(measure, median(each), "×", f"rounds: {min(each):.2f} to {max(each):.2f}", at_least)

    fields = ("rate", "cpu_microseconds", "p50_milliseconds", "p99_milliseconds")
    print_table(
        ["Server", "Commands/s", "CPU per command, µs", "p50, ms", "p99, ms", "Generator's CPU"],
        (
            [name, *(cell(name, field) for field in fields), f"{median(column(name, 'generator_load')):.0%}"]
            for name in rounds
        ),
    )
    if plan.chart:
        shares = {name: ratio(column(name, "rate"), column(RELAY, "rate")) for name in rounds}
        title = "Commands per second, as a share of the bare relay's"
        plan.chart.write_text(chart.bars(title, shares, stressed=(ROLLS, ATTACKS)), "utf-8")
    return [
        against(ROLLS, RELAY, "Rolls per second, to the bare relay", 0.5),
        against(ROLLS, BOARDGAME, "Rolls per second, to boardgame.io", 1),
        against(ATTACKS, RELAY, "Attacks per second, to the bare relay", 0.3),
    ]
