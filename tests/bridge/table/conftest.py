import pytest

from tests.bridge.table.actors import ANN, BO, THUG
from tests.support.table import Game


@pytest.fixture
def game():
    return Game("nwod", THUG)


@pytest.fixture
def gm(game):
    return game.gm


@pytest.fixture
def ann(gm):
    return gm.player(ANN, name="Ann")


@pytest.fixture
def bo(gm):
    return gm.player(BO, name="Bo")
