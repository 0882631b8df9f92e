import pytest

from tests.rules.cast import BRUNO, INES, OKORO, VEGA
from tests.rules.chair import Chair


@pytest.fixture
def play():
    """Sets up a table of a ruleset or preset, with the cast on it."""
    return lambda ruleset: Chair(ruleset, *((VEGA, OKORO) if ruleset == "deepblack" else (INES, BRUNO)))


@pytest.fixture
def nwod(play):
    return play("nwod")


@pytest.fixture
def requiem(play):
    return play("requiem2e")


@pytest.fixture
def deepblack(play):
    return play("deepblack")


@pytest.fixture(params=["nwod", "requiem2e"])
def either(request, play):
    return play(request.param)


@pytest.fixture(params=["nwod", "requiem2e", "deepblack"])
def game(request, play):
    return play(request.param)
