"""Dice that follow from a scene's seed and a command's sender and id. The bridge picks none of the three."""

import hmac
from functools import partial
from hashlib import sha256
from operator import gt
from struct import Struct

from tenagain_bridge.protocol.limits import COMMAND_ID_MAX

_BLOCK = Struct(">16H")
# Every die's number of sides divides this, so dropping the numbers above it leaves all faces equally likely.
_FAIR_BELOW = 60_000
_is_fair = partial(gt, _FAIR_BELOW)


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def own_dice_id(command_id: str, number: int) -> str:
    """For one of the several rolls that a command asks for.

    It is too long to be any command's id. Otherwise its sender could try those dice out beforehand.
    """
    return f"{command_id}#{number}".ljust(COMMAND_ID_MAX + 1, "#")


class SeededDice:
    """Block n is HMAC-SHA256(seed, "user NUL id NUL n"), read as 16-bit numbers. Each gives one die."""

    __slots__ = ("_blocks", "_numbers", "_prefix", "_seed", "drawn")

    def __init__(self, seed: bytes, user: str, id: str) -> None:
        self.drawn = 0
        self._seed = seed
        self._prefix = f"{user}\0{id}\0"
        self._blocks = 0
        self._numbers: list[int] = []

    def roll(self, count: int, sides: int = 10) -> list[int]:
        first, numbers = self.drawn, self._numbers
        self.drawn += count
        while len(numbers) < self.drawn:
            block = hmac.digest(self._seed, f"{self._prefix}{self._blocks}".encode(), "sha256")
            numbers += filter(_is_fair, _BLOCK.unpack(block))
            self._blocks += 1
        return [number % sides + 1 for number in numbers[first : self.drawn]]
