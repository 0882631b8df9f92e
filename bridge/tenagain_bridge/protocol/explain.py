"""Says what is wrong with a frame that does not fit its Struct."""

from typing import Any

from msgspec import Struct

from tenagain_rules.complaints import put_plainly
from tenagain_rules.errors import quoted


def explain(struct: type[Struct], complaint: str, fields: dict[str, Any]) -> str:
    return put_plainly(struct, complaint, fields, whole=quoted(struct.__struct_config__.tag))
