"""Dice that follow from a scene's seed and a command's sender and id. The bridge picks none of the three."""

import hmac
import itertools
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from struct import Struct

from tenagain_bridge.protocol.limits import COMMAND_ID_MAX

_BLOCK = Struct(">16H")
# Every die's number of sides divides this, so dropping the numbers above it leaves all faces equally likely.
_FAIR_BELOW = 60_000


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def own_dice_id(command_id: str, number: int) -> str:
    """For one of the several rolls that a command asks for.

    It is too long to be any command's id. Otherwise its sender could try those dice out beforehand.
    """
    return f"{command_id}#{number}".ljust(COMMAND_ID_MAX + 1, "#")


class SeededDice:
    """Block n is HMAC-SHA256(seed, "user NUL id NUL n"), read as 16-bit numbers. Each gives one die."""

    __slots__ = ("_numbers", "drawn")

    def __init__(self, seed: bytes, user: str, id: str) -> None:
        self.drawn = 0
        self._numbers = _fair_numbers(seed, user, id)

    def roll(self, count: int, sides: int = 10) -> list[int]:
        self.drawn += count
        return [number % sides + 1 for number in islice(self._numbers, count)]


def _fair_numbers(seed: bytes, user: str, id: str) -> Iterator[int]:
    for block in itertools.count():
        for number in _BLOCK.unpack(hmac.digest(seed, f"{user}\0{id}\0{block}".encode(), "sha256")):
            if number < _FAIR_BELOW:
                yield number
