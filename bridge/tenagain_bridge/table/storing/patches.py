"""What differs between two versions of a value, as JSON that can be applied in either direction.

A patch is `[old, new]`, or an object with a patch for each field of a Struct that differs. For a dict or a
list it is an object too: "=key" has the patch of an item that stayed, and "+key" or "-key" the place and
value of one that came or went. A list's keys are its indexes.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from tenagain_bridge.table.storing.defaults import without_defaults

S = TypeVar("S", bound=Struct)
Patch = dict[str, Any]

_EDITS_IN_PLACE_MAX = 3  # If more items differ, they have probably moved along, as in a full ledger.


def difference(old: S, new: S) -> Patch:
    patch: Patch = {}
    was, now = astuple(old), astuple(new)
    fields = zip(old.__struct_encode_fields__, was, now)  # noqa: B905
    for name, one, other in compress(fields, map(is_not, was, now)):
        if one != other:
            patch[name] = [one, other] if type(one) is int and type(other) is int else _between(one, other)
    return patch


def _between(old: Any, new: Any) -> Patch | list[Any]:
    kind = type(old)
    if kind is type(new):
        if kind is int or kind is str:
            return [old, new]
        if isinstance(old, Struct):
            return difference(old, new)
        if kind is dict:
            return _between_dicts(old, new)
        if kind is tuple or kind is list:
            return _between_lists(old, new)
    return [without_defaults(old), without_defaults(new)]


def _between_dicts(old: dict[str, Any], new: dict[str, Any]) -> Patch:
    patch: Patch = {
        f"-{key}": [at, without_defaults(old[key])] for at, key in enumerate(old) if key not in new
    }
    for place, (key, now) in enumerate(new.items()):
        if key not in old:
            patch[f"+{key}"] = [place, now if type(now) is int else without_defaults(now)]
        elif old[key] != now:
            patch[f"={key}"] = _between(old[key], now)
    return patch


def _between_lists(old: Sequence[Any], new: Sequence[Any]) -> Patch:
    if len(old) == len(new):
        edited = [index for index, was in enumerate(old) if was != new[index]]
        if len(edited) <= _EDITS_IN_PLACE_MAX:
            return {f"={index}": _between(old[index], new[index]) for index in edited}
    was, now = ([msgspec.json.encode(item) for item in items] for items in (old, new))
    patch: Patch = {}
    for how, old_from, old_to, new_from, new_to in SequenceMatcher(None, was, now).get_opcodes():
        if how != "equal":
            patch |= {f"-{index}": [index, without_defaults(old[index])] for index in range(old_from, old_to)}
            patch |= {f"+{index}": [index, without_defaults(new[index])] for index in range(new_from, new_to)}
    return patch


def patched(value: S, patch: Patch, *, backwards: bool = False) -> S:
    return msgspec.convert(_applied(value, patch, backwards), type(value)) if patch else value


def _applied(value: Any, patch: Patch | list[Any], backwards: bool) -> Any:
    """What the patch touches comes back as plain data, and the rest as it was."""
    if isinstance(patch, list):
        return patch[0 if backwards else 1]
    if isinstance(value, Struct):
        config = value.__struct_config__
        fields = dict(zip(value.__struct_encode_fields__, astuple(value), strict=True))
        fields |= {name: _applied(fields[name], inner, backwards) for name, inner in patch.items()}
        return fields | {config.tag_field: config.tag} if config.tag_field else fields
    comes, goes = "-+" if backwards else "+-"
    items = dict(value) if isinstance(value, dict) else {str(index): item for index, item in enumerate(value)}
    added = []
    for signed, inner in patch.items():
        sign, key = signed[0], signed[1:]
        if sign == comes:
            added.append((inner[0], key, inner[1]))
        elif sign == goes:
            del items[key]
        else:
            items[key] = _applied(items[key], inner, backwards)
    pairs = list(items.items())
    for place, key, item in sorted(added):
        pairs.insert(place, (key, item))
    return dict(pairs) if isinstance(value, dict) else [item for _, item in pairs]
