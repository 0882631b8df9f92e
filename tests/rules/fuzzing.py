"""What the property and fuzz tests share. FUZZ_TIMES=100 makes each of them a hundred times as long."""

import os

from hypothesis import HealthCheck, settings

MESSAGE_MAX = 2_000


def examples(count):
    return settings(
        max_examples=count * int(os.environ.get("FUZZ_TIMES", "1")),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def assert_helpful(problem):
    """A sentence that can be sent and read, with nothing of Python's in it."""
    message = problem.message
    assert problem.code in ("invalid", "forbidden", "not_found", "refused")
    assert 10 < len(message) < MESSAGE_MAX, message[:MESSAGE_MAX]
    assert message.endswith((".", "?")), message
    assert "Traceback" not in message
    message.encode()
