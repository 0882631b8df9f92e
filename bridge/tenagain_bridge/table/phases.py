"""Work that is cut into phases, so that a busy bridge can run one phase for many tables in a row.

A bare `yield` ends a phase. It waits for nothing and changes no outcome: see server/cohorts.py for why.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Phased = Generator[None, None, T]


def at_one_go(work: Phased[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        outcome: T = end.value
        return outcome
