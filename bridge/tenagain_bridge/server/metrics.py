"""What `/metrics` counts. No label names a table, a user or a key."""

from prometheus_client import Counter, Gauge, Histogram

CONNECTIONS = Gauge("tenagain_connections", "Connections that sit at a table.")
OPEN_TABLES = Gauge("tenagain_open_tables", "Tables in memory.")
COMMIT_SECONDS = Histogram(
    "tenagain_commit_seconds",
    "How long each accepted command waited for storage.",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
QUERIES = Counter("tenagain_queries", "Queries answered.")
ERRORS = Counter("tenagain_errors", "Error frames sent.", ["code"])
LOST_RACES = Counter("tenagain_lost_races", "Commands decided again because another process wrote first.")
SLOW_READERS = Counter("tenagain_slow_readers", "Connections dropped because they did not read.")
FAULTS = Counter("tenagain_faults", "Bugs in the bridge itself. Each is in the log.")
