"""Encoding a large frame at one go would hold the GIL, and so every other table, until it is done."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw, Struct

from tenagain_bridge.table.entry import encode


def in_pieces(views: Mapping[str, Mapping[str, Struct | Raw | None]]) -> Any:
    """Stands in a frame for those views of records, and is encoded as they would be."""
    return {name: {id: Raw(encode(view)) for id, view in each.items()} for name, each in views.items()}
