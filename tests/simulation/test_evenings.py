"""A few seeds of the simulator. `scripts/long_run.py` plays thousands."""

import asyncio
import json

import msgspec
import pytest

from tenagain_bridge.archive.stored import look_at
from tenagain_bridge.archive.verify import verify_file
from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.server.hub import Hub
from tests.simulation.checks import Tally
from tests.simulation.evening import RULESETS, Broken, bridges_in, play
from tests.simulation.kills import kill_under_load
from tests.simulation.moves import MOVES

STEPS = 400
FAULTS = {
    *("resend", "disconnect", "restart", "failed read", "write by another process", "slow table"),
    *("lost commit", "unheard commit", "slow to write commit", "slow to answer commit"),
    *("lost race", "late notices", "lost notices", "one command on both bridges"),
}


def test_every_command_has_a_generator():
    assert MOVES.keys() == COMMANDS.keys()


def test_no_promise_is_broken_with_every_command_and_every_fault(tmp_path):
    tally = Tally()
    for seed in range(2 * len(RULESETS)):  # Each with one bridge, and with two.
        check_that_each_users_own_log_verifies(asyncio.run(play(seed, STEPS, tally)), tmp_path)
    # Any change to the rules sends each seed another way, so a rare command may need some more of them.
    for seed in range(2 * len(RULESETS), 80):
        missing = [kind for kind in COMMANDS if not tally.accepted[kind]]
        if not missing and set(tally.faults) == FAULTS:
            break
        asyncio.run(play(seed, STEPS, tally, wanted=missing))
    assert (missing, set(tally.faults)) == ([], FAULTS)


def check_that_each_users_own_log_verifies(evening, folder):
    table = look_at(evening.truth.rows(), evening.truth.head)
    for client in evening.clients:
        views = [table.view(entry, client.viewer) for entry in evening.truth.entries]
        saved = folder / "log.json"
        saved.write_text(json.dumps({"entries": msgspec.to_builtins([view for view in views if view])}))
        verdict = verify_file(saved)
        assert (verdict.faults, verdict.unrevealed) == ([], 0)
        assert verdict.checked > 10


async def test_a_seed_decides_every_byte_and_every_race():
    first, again, other = Tally(), Tally(), Tally()
    assert bridges_in(5) == 2
    for seed, tally in ((5, first), (5, again), (21, other)):
        await play(seed, 150, tally)
    assert first.checksum == again.checksum != other.checksum


async def test_a_bridge_that_ignores_the_other_is_caught(monkeypatch):
    monkeypatch.setattr(Hub, "entry_written", lambda hub, table: None)
    with pytest.raises(Broken, match="told of entry"):
        await play(5, 150, Tally())


def test_a_real_process_killed_under_load_loses_nothing(tmp_path):
    *_, counts = kill_under_load(tmp_path, 2)
    assert counts["kills"] == 2
    assert 0 < counts["acknowledged"] <= counts["sent"]
