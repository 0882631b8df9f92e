from contextlib import ExitStack

import pytest

from tests.support.threaded_bridge import ThreadedBridge


@pytest.fixture
def start(tmp_path):
    """Starts the test's bridge, with any Limits or Settings."""
    with ExitStack() as running:
        yield lambda **settings: running.enter_context(ThreadedBridge(tmp_path, **settings))
