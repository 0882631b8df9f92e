"""200 tables of 5 connections, on the bridge and on its rivals."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from bench import chart, rivals
from bench.bridge import Attacking, Rolling, bridge, check_stored
from bench.fights import Fighting
from bench.load import Party, keep_alive
from bench.measures import Finding, Plan, ratio
from bench.measures.rounds import Round, Timed, column, compare, play, print_rounds, timed
from bench.process import Server

RELAY, BOARDGAME = "websockets relay", "boardgame.io, in memory"
ROLLS, ATTACKS = "Ten Again: rolls", "Ten Again: attacks"
IN_A_FIGHT, IN_TURN = "Ten Again: attacks in a fight", "Ten Again: attacks in turn order"
ON_A_PLAYER = "Ten Again: attacks on a player"
_FIGHT_TURNS = 3  # Turn order gives two rows, and spends about a third of its time on neither.


def measure(plan: Plan) -> list[Finding]:
    count, storages = plan.scaled(200), [plan.storage() for _ in range(4)]
    tables = [each.add_tables(count, in_a_fight=place >= 2) for place, each in enumerate(storages)]
    with ExitStack() as stack:
        # A bridge for each load, so that it keeps no more connections alive than a relay does.
        *bridges, for_turns = (stack.enter_context(bridge(each)) for each in storages)
        seated: dict[str, tuple[Server, Sequence[Party]]] = {}
        for name, start, party in (
            (RELAY, rivals.bare_relay, rivals.Relaying),
            ("socket.io relay", rivals.socket_io_relay, rivals.SocketIoRelaying),
            (BOARDGAME, rivals.boardgame_io, rivals.BoardgameRolling),
        ):
            server = stack.enter_context(start())
            seated[name] = server, [party(server.port, table) for table in range(count)]
        for name, ours, own, playing in zip(
            (ROLLS, ATTACKS, IN_A_FIGHT), bridges, tables[:-1], (Rolling, Attacking, Attacking), strict=True
        ):
            seated[name] = ours, [playing(ours.port, table) for table in own]
        fighters = [Fighting(for_turns.port, table) for table in tables[-1]]
        one_round = partial(_take_turns, seated, for_turns, fighters, plan.seconds)
        (played,) = plan.in_turns({"all": one_round}).values()
    for parties in (*(parties for _, parties in seated.values()), fighters):
        for one in parties:
            one.close()
    for storage, own in zip(storages, tables, strict=True):
        check_stored(storage, own)
    return _report(plan, {name: [one[name] for one in played] for name in played[0]})


def _take_turns(
    seated: dict[str, tuple[Server, Sequence[Party]]],
    for_turns: Server,
    fighters: Sequence[Fighting],
    seconds: float,
) -> dict[str, Round]:
    everyone = [*fighters, *(party for _, parties in seated.values() for party in parties)]
    played = {}
    for name, (server, parties) in seated.items():
        keep_alive(everyone)
        played[name] = play([server], parties, seconds)
    keep_alive(everyone)
    return played | fight(for_turns, fighters, seconds * _FIGHT_TURNS)


def fight(server: Server, parties: Sequence[Fighting], seconds: float) -> dict[str, Round]:
    """All tables make each move together, so that attacks are timed without the turns between them."""
    moves: dict[str, list[Timed]] = defaultdict(list)
    until = time.perf_counter() + seconds
    # It ends on a shot, and so leaves no prompt to run out.
    while not moves["shot"] or parties[0].move != "shot" or time.perf_counter() < until:
        one_move = timed([server], parties, 0)
        moves[parties[0].move].append(one_move)
    return {IN_TURN: Round.of(moves["shot"]), ON_A_PLAYER: Round.of(moves["stab"] + moves["answer"])}


def _report(plan: Plan, rounds: dict[str, list[Round]]) -> list[Finding]:
    print_rounds(rounds, RELAY)
    relay = rounds[RELAY]
    if plan.chart:
        shares = {name: ratio(column(rounds[name], "rate"), column(relay, "rate")) for name in rounds}
        title = "Commands per second, as a share of the bare relay's"
        plan.chart.write_text(
            chart.bars(title, shares, (ROLLS, ATTACKS, IN_A_FIGHT, IN_TURN, ON_A_PLAYER)), "utf-8"
        )
    on_a_player = "Commands per second in attacks on a player who answers, to the bare relay"
    return [
        compare("Rolls per second, to the bare relay", rounds[ROLLS], relay, 0.5),
        compare("Rolls per second, to boardgame.io", rounds[ROLLS], rounds[BOARDGAME], 1),
        compare("Attacks per second, to the bare relay", rounds[ATTACKS], relay, 0.35),
        compare("Attacks per second in a fight, to the bare relay", rounds[IN_A_FIGHT], relay, 0.3),
        compare("Attacks per second in turn order, to the bare relay", rounds[IN_TURN], relay, 0.3),
        compare(on_a_player, rounds[ON_A_PLAYER], relay),
    ]
