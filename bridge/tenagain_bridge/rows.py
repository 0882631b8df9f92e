"""What a table hands to a store. The store keeps the bytes and never looks inside them."""

from msgspec import Struct


class RecordRow(Struct, frozen=True, gc=False):
    collection: str
    id: str
    data: bytes | None  # JSON. None: the record is gone.


class EntryRow(Struct, frozen=True, gc=False):
    seq: int
    user: str
    command_id: str
    body: bytes  # JSON.
    records: tuple[RecordRow, ...] = ()  # Written in the same transaction. Empty when read back.
