"""Which function decides which command."""

from collections.abc import Callable
from typing import Any, TypeVar

from tenagain_bridge.protocol.commands.base import Command
from tenagain_bridge.table.draft import Draft

C = TypeVar("C", bound=Command)
R = TypeVar("R")

HANDLERS: dict[type[Command], Callable[[Draft, Any], Any]] = {}


def handles(kind: type[C]) -> Callable[[Callable[[Draft, C], R]], Callable[[Draft, C], R]]:
    """A handler changes its draft and returns the result, or raises a Problem."""

    def register(handler: Callable[[Draft, C], R]) -> Callable[[Draft, C], R]:
        HANDLERS[kind] = handler
        return handler

    return register
