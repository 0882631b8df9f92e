"""The shape of each kind of document, and how changes merge into one."""

import json
import re
import secrets
import string
from copy import deepcopy
from pathlib import Path

SCHEMAS = json.loads(Path(__file__).with_name("schemas.json").read_text())


class Rejected(Exception):
    """Foundry's server refuses a write. The browser's promise rejects with this message."""


def random_id():
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def merge(target, changes):
    """Objects merge, `-=key` deletes, and all else (arrays too) is replaced."""
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif isinstance(value, dict):
            inner = target.get(key)
            target[key] = merge(inner if isinstance(inner, dict) else {}, value)
        else:
            target[key] = deepcopy(value)
    return target


def embedded(kind):
    return SCHEMAS[kind].get("embedded", {})


def blank(kind, generation):
    added = SCHEMAS[kind].get("since14", {}) if generation >= 14 else {}
    lists = {field: [] for field in embedded(kind).values()}
    return deepcopy({"_id": None, "flags": {}, **SCHEMAS[kind]["fields"], **added, **lists})


def complete(kind, data, generation):
    """A new document with its defaults and ids. Fields outside the schema are dropped."""
    source = blank(kind, generation)
    merge(source, {key: value for key, value in data.items() if key in source})
    source["_id"] = source["_id"] or random_id()
    if not re.fullmatch("[A-Za-z0-9]{16}", source["_id"]):
        raise Rejected(f"{kind} validation errors: _id: must be a valid 16-character alphanumeric ID")
    for inner, field in embedded(kind).items():
        source[field] = [complete(inner, child, generation) for child in source[field]]
    return source


def apply_delta(actor, delta):
    """An unlinked token's actor: the world's actor with that token's differences laid over it."""
    lists = embedded("Actor").values()
    merged = merge(deepcopy(actor), {key: value for key, value in delta.items() if key not in lists})
    for field in lists:
        children = {child["_id"]: child for child in merged[field] + deepcopy(delta[field])}
        merged[field] = [child for child in children.values() if not child.get("_tombstone")]
    return merged
