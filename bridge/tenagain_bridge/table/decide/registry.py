"""Which function decides which command, and which replies to which query."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from tenagain_bridge.protocol.commands.base import Command, Query
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.entry import StoredResult
from tenagain_bridge.table.phases import Phased, at_one_go

C = TypeVar("C", bound=Command)
Q = TypeVar("Q", bound=Query)
Decided = TypeVar("Decided", bound=StoredResult)
Reply = TypeVar("Reply", bound=Struct | None)
_InPhases = Callable[[Draft, C], Phased[StoredResult]]

HANDLERS: dict[type[Command], Callable[[Draft, Any], StoredResult]] = {}
PHASED_HANDLERS: dict[type[Command], _InPhases[Any]] = {}
REPLIERS: dict[type[Command], Callable[[Draft, Any], Struct | None]] = {}


def handles(kind: type[C]) -> Callable[[Callable[[Draft, C], Decided]], Callable[[Draft, C], Decided]]:
    """A handler changes its draft and returns the result, or raises a Problem."""

    def register(handler: Callable[[Draft, C], Decided]) -> Callable[[Draft, C], Decided]:
        HANDLERS[kind] = handler
        return handler

    return register


def handles_in_phases(kind: type[C]) -> Callable[[_InPhases[C]], _InPhases[C]]:
    """For the few commands that are most of a busy bridge's work."""

    def register(handler: _InPhases[C]) -> _InPhases[C]:
        PHASED_HANDLERS[kind] = handler
        HANDLERS[kind] = lambda draft, command: at_one_go(handler(draft, command))
        return handler

    return register


def replies_to(kind: type[Q]) -> Callable[[Callable[[Draft, Q], Reply]], Callable[[Draft, Q], Reply]]:
    """A query's draft is thrown away, and its reply is for the sender alone."""

    def register(replier: Callable[[Draft, Q], Reply]) -> Callable[[Draft, Q], Reply]:
        REPLIERS[kind] = replier
        return replier

    return register
