"""Kills a real bridge process in mid-play, again and again, and audits its log after each restart."""

import json
from collections import Counter
from random import Random

from websockets.exceptions import ConnectionClosed

from tests.support.bridge import Bridge

_CAPACITY = 1_000_000
_WALL = {"id": "wall", "kind": "object", "capacity": _CAPACITY}
_TABLES, _SEATS, _BURST = 3, 2, 40


def kill_under_load(folder, kills, seed=0):
    """Yields running counts after each kill. The seed picks the moment, and the scheduler does the rest."""
    random, counts = Random(seed), Counter()
    with Bridge(folder) as bridge:
        gms = [bridge.table("deepblack", _WALL) for _ in range(_TABLES)]
        for kill in range(kills):
            seats = [gm.again() for gm in gms for _ in range(_SEATS)]
            sent = {gm.table: [] for gm in gms}
            for number in range(_BURST):
                for place, seat in enumerate(seats):
                    sent[seat.table].append(_hit(seat, f"{kill}-{place}-{number}"))
            # Each seat's commands are answered in order, so this waits for that part of the burst.
            seats[0].answer(f"{kill}-0-{random.randrange(_BURST // 2)}")
            bridge.process.kill()
            acknowledged = {id: seq for seat in seats for id, seq in _acknowledged(seat).items()}
            bridge.restart()
            for gm in gms:
                counts += _audit(gm.again(), sent[gm.table], acknowledged, kill * _SEATS * _BURST)
            counts["kills"] += 1
            yield counts
        assert '"fault"' not in bridge.log, bridge.log


def _hit(seat, id):
    return seat.post("damage", id=id, target="wall", amount=1, reason=id)


def _acknowledged(seat):
    """All that had reached it, read or not."""
    try:
        while True:
            seat.receive()
    except ConnectionClosed:
        assert not [frame for frame in seat.frames if frame["type"] == "error"], json.dumps(seat.frames)
        return {frame["id"]: frame["seq"] for frame in seat.frames if frame["type"] == "ok"}


def _audit(gm, sent, acknowledged, earlier):
    """The log is read before anything is sent again, so that a resend cannot cover up a loss."""
    entries = [entry for entry in gm.do("log", limit=len(sent))["entries"] if entry["seq"] > 1 + earlier]
    stored = {entry["reason"]: entry["seq"] for entry in entries}
    mine = {id: acknowledged[id] for id in sent if id in acknowledged}
    assert len(stored) == len(entries), f"a command is in the log twice: {entries}"
    assert mine.items() <= stored.items(), f"acknowledged and lost: {mine.items() - stored.items()}"
    assert _damage(gm) == earlier + len(stored), "the state does not match the log"

    again = {id: gm.answer(id)["seq"] for id in [_hit(gm, id) for id in sent]}
    assert stored.items() <= again.items(), "a repeated command got another answer"
    assert _damage(gm) == earlier + len(sent), "a command did not land exactly once"
    return Counter(
        {"sent": len(sent), "acknowledged": len(mine), "stored but unacknowledged": len(stored) - len(mine)}
    )


def _damage(gm):
    return _CAPACITY - gm.actor("wall")["health"]["left"]
