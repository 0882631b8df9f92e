"""Long work goes in pieces, since it holds the GIL, and so every other table, from one to the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar

from msgspec import Raw, Struct

from tenagain_bridge.table.entry import encode

T = TypeVar("T")

# A thread that does long work sets this to what it does between two pieces.
BETWEEN_PIECES: ContextVar[Callable[[], None] | None] = ContextVar("between_pieces", default=None)


def give_way() -> None:
    if pause := BETWEEN_PIECES.get():
        pause()


def one_by_one(pieces: Iterable[T]) -> Iterable[T]:
    pause = BETWEEN_PIECES.get()
    return _pausing(pieces, pause) if pause else pieces


def _pausing(pieces: Iterable[T], pause: Callable[[], None]) -> Iterator[T]:
    for piece in pieces:
        pause()
        yield piece
    pause()


def in_pieces(views: Mapping[str, Mapping[str, Struct | Raw | None]]) -> Any:
    """Stands in a frame for those views of records, and is encoded as they would be."""
    return {
        name: {id: Raw(encode(view)) for id, view in one_by_one(each.items())} for name, each in views.items()
    }
