"""What the bridge needs of storage. A store keeps bytes and never looks inside them."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from pathlib import Path
from typing import Self

from msgspec import Struct

from tenagain_bridge.rows import EntryRow, RecordRow
from tenagain_rules.errors import Problem

PAGE = 500
PAGE_BYTES = 4 * 1024 * 1024


class StoreError(Problem):
    """Storage failed, and a write may or may not have happened. The message is for the bridge's host."""

    code = "unavailable"

    def __init__(self, message: str, *, trouble: str = "its host can see why") -> None:
        super().__init__(message)
        self.trouble = trouble  # What players may be told: it names no path or host.


class DiskFull(StoreError):
    def __init__(self, what: str) -> None:
        way_out = "If the disk is full, make room, or use `tenagain table delete`."
        super().__init__(f"{what}. {way_out}", trouble="its disk may be full")


class Damaged(StoreError):
    def __init__(self, what: str, other_way: str = "") -> None:
        way_out = f"Stop the bridge and run `tenagain restore` to go back to a backup{other_way}."
        super().__init__(f"{what}. {way_out}", trouble="its file is damaged or gone")
        self.what = what


class TableExists(Problem):
    code = "refused"

    def __init__(self, table: str) -> None:
        super().__init__(f"There is already a table {table}.")


class Listing(Struct, frozen=True):
    table: str
    head: int


class Snapshot(Struct, frozen=True):
    """A table's records as of entry `head`.

    `number` names this copy of the table and is never used again: whoever holds it notices a delete, or
    an import over it. Entries never change, so those up to `head` can be read at leisure.
    """

    table: str
    number: int
    head: int
    records: tuple[RecordRow, ...]


class Store(ABC):
    """Any method may raise StoreError."""

    place: str  # Where it is, for people. It holds no password.
    is_shared = False  # Whether several bridges may serve from it.

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @abstractmethod
    async def tables(self, limit: int | None = None) -> list[Listing]:
        """Oldest first."""

    @abstractmethod
    async def create(
        self,
        table: str,
        records: Iterable[RecordRow],
        entries: Iterable[EntryRow] = (),
        *,
        replace: bool = False,
    ) -> None:
        """Stores a table whole or not at all: not if either iterable raises, nor on TableExists.

        `entries` count up from 1 without a gap. They are read first, maybe on another thread.
        """

    @abstractmethod
    async def delete(self, table: str) -> bool:
        """Whether there was such a table."""

    @abstractmethod
    async def read(self, table: str) -> Snapshot | None: ...

    @abstractmethod
    async def heads(self, numbers: Collection[int]) -> dict[int, int]:
        """The latest seq of each of these that still exists."""

    @abstractmethod
    async def entries(
        self, number: int, first: int, last: int, most_bytes: int = PAGE_BYTES, from_the_end: bool = False
    ) -> list[EntryRow]:
        """Those from `first` to `last` inclusive that exist, in order.

        Reading stops after the entry with which their bodies reach `most_bytes`, which must be positive.
        """

    @abstractmethod
    async def tally(self, number: int) -> dict[str, int]:
        """The bytes that each sender's entries take up. It reads only those since an earlier call."""

    @abstractmethod
    async def entry_of(self, number: int, user: str, command_id: str) -> EntryRow | None: ...

    @abstractmethod
    def append(self, number: int, entry: EntryRow) -> asyncio.Future[bool]:
        """True once the entry and its records are on disk.

        False, with nothing written, if its seq is not the next, its id is used, or the table is gone.
        """

    @abstractmethod
    async def backup(self, file: Path) -> None:
        """Writes every table to a new SQLite database, while bridges go on serving."""

    async def was_restored(self) -> bool:
        """Whether this is an older copy, put back: the seeds of its scenes may have been revealed since."""
        return False

    async def mark_as_current(self) -> None:
        """From now on, any copy that was made before counts as restored."""
        return

    @abstractmethod
    async def address(self) -> str | None:
        """Where a bridge last served these tables, so that the command line prints links that work."""

    @abstractmethod
    async def set_address(self, address: str) -> None: ...

    @abstractmethod
    async def enlist(self, on_entry: Callable[[str], None], on_presence: Callable[[str], None]) -> None:
        """Makes this process a bridge of the store, or raises if the store can take no other.

        The callbacks get the id of a table where another process did something. Calls may be lost.
        """

    @abstractmethod
    async def attend(self, number: int, presence: bytes | None) -> list[bytes]:
        """Says who is at a table on this bridge, for some seconds. Returns what the other bridges say."""

    @abstractmethod
    async def close(self) -> None: ...

    async def history(self, snapshot: Snapshot) -> AsyncIterator[list[EntryRow]]:
        """The snapshot's whole log, a page at a time."""
        first = 1
        while first <= snapshot.head:
            page = await self.entries(snapshot.number, first, min(first + PAGE - 1, snapshot.head))
            if not page or page[-1].seq != first + len(page) - 1:
                raise StoreError(f"Table {snapshot.table} was deleted or replaced while it was being read.")
            yield page
            first += len(page)
