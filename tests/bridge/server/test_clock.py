"""Someone sets the computer's clock while a question waits."""

import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tenagain_bridge.server import app
from tests.support.threaded_bridge import ThreadedBridge


@pytest.mark.parametrize("shift", [-3600, 3600])
def test_a_prompt_keeps_its_length_when_the_clock_is_set(tmp_path, monkeypatch, shift):
    clock = SimpleNamespace(passed=0, shift=0)
    clocks = SimpleNamespace(**vars(time))
    clocks.perf_counter, clocks.time = lambda: clock.passed, lambda: 2e9 + clock.passed + clock.shift
    monkeypatch.setattr(app, "time", clocks)
    monkeypatch.setattr(app, "REAL_WORLD", replace(app.REAL_WORLD, now=clocks.time))
    with ThreadedBridge(tmp_path) as bridge:
        gm = bridge.table("nwod", {"id": "thug", "name": "Thug"})
        gm.player({"id": "mara", "name": "Mara"})
        gm.do("contest", sides=[{"actor": "thug", "pool": "3"}, {"actor": "mara", "pool": "3"}])

        def waited_at(seconds):
            clock.passed = seconds
            bridge.call(bridge.hub.tick())
            return list(gm.again().welcome["waited"].values())

        assert waited_at(0) == [0]
        clock.shift = shift
        assert (waited_at(2), waited_at(59), waited_at(60)) == ([2], [59], [])
        assert gm.do("log", limit=1)["entries"][0]["by"] == "bridge"
