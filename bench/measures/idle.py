"""One table on an otherwise idle bridge."""

import os
import time
from pathlib import Path
from statistics import median

from bench import rivals
from bench.bridge import Rolling, bridge
from bench.load import drive
from bench.measures import Finding, Plan, milliseconds, ratio

# Between commands, so that each finds the server and the disk at rest.
_PAUSE_SECONDS = 0.002


def measure(plan: Plan) -> list[Finding]:
    storage, seconds = plan.storage(), plan.seconds / 3
    (table,) = storage.add_tables(1)
    with bridge(storage) as ours, rivals.bare_relay() as relay:
        rolling, relaying = Rolling(ours.port, table), rivals.Relaying(relay.port, 0)
        times = plan.in_turns(
            {
                "bridge": lambda: drive([rolling], seconds, _PAUSE_SECONDS).percentile(0.5),
                "relay": lambda: drive([relaying], seconds, _PAUSE_SECONDS).percentile(0.5),
                "sync": lambda: _sync_seconds(plan.folder / "sync", seconds),
            }
        )
        rolling.close()
        relaying.close()
    floor = [relay + sync for relay, sync in zip(times["relay"], times["sync"], strict=True)]
    detail = ", ".join(f"{name} {milliseconds(values)}" for name, values in times.items())
    value = ratio(times["bridge"], floor)
    return [
        Finding("An idle table's round trip, to the relay's + one disk sync", value, "×", detail, at_most=3)
    ]


def _sync_seconds(path: Path, seconds: float) -> float:
    """The cheapest durable write there is: one page, over an old one."""
    times = []
    with path.open("wb", buffering=0) as file:
        end = time.perf_counter() + seconds
        while (started := time.perf_counter()) < end:
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - started)
            time.sleep(_PAUSE_SECONDS)
    return median(times)
