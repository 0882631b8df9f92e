"""What `/metrics` counts. No label names a table, a user or a key."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import REGISTRY, Counter, Gauge
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5)


class _CommitSeconds(Collector):
    """The library's histogram takes two locks for each value. Only the event loop counts in this one."""

    def __init__(self) -> None:
        self._counts = [0] * (len(_BUCKETS) + 1)
        self._sum = 0.0
        REGISTRY.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_BUCKETS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        buckets = list(zip([*map(str, _BUCKETS), "+Inf"], accumulate(self._counts), strict=True))
        about = "How long each accepted command waited for storage."
        yield HistogramMetricFamily("tenagain_commit_seconds", about, buckets, self._sum)


CONNECTIONS = Gauge("tenagain_connections", "Connections that sit at a table.")
OPEN_TABLES = Gauge("tenagain_open_tables", "Tables in memory.")
COMMIT_SECONDS = _CommitSeconds()
QUERIES = Counter("tenagain_queries", "Queries answered.")
ERRORS = Counter("tenagain_errors", "Error frames sent.", ["code"])
LOST_RACES = Counter("tenagain_lost_races", "Commands decided again because another process wrote first.")
RESTS = Counter("tenagain_rests", "Times that a connection had to wait after its user's long work.")
SLOW_READERS = Counter("tenagain_slow_readers", "Connections dropped because they did not read.")
FAULTS = Counter("tenagain_faults", "Bugs in the bridge itself. Each is in the log.")
