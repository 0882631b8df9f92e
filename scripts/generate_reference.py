"""Rewrites the tables of docs/protocol.md from the Structs and limits. Run it after changing either."""

import ast
import inspect
import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from tenagain_bridge.protocol import decode
from tenagain_bridge.protocol import limits as table_limits
from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.protocol.commands.base import Command, Query
from tenagain_bridge.schema import Schema, name_of, protocol_schema, protocol_structs
from tenagain_bridge.server.limits import Limits
from tenagain_rules import limits as rule_limits

TARGET = Path(__file__).resolve().parent.parent / "docs/protocol.md"
DEFINITIONS = protocol_schema()["$defs"]
STRUCTS = {name_of(kind): kind for kind in protocol_structs()}
FAMILIES = {
    "keys": "Users and keys",
    "table": "The table",
    "actors": "Sheets",
    "rolls": "Rolls",
    "harm": "Attacks, damage and healing",
    "combat": "Fights and prompts",
    "resources": "Willpower, Vitae, experience and time",
    "vehicles": "Vehicles",
}
SCALARS = {"string": "text", "integer": "integer", "number": "number", "boolean": "boolean", "null": "null"}


def type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            return f"[{name}](#{name.lower()}-object)"
        case {"anyOf": choices}:
            return " or ".join(map(type_of, choices))
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"prefixItems": items}:
            return f"list of {len(items)}: {type_of(items[0])}"
        case {"type": "array"}:
            return f"list{at_most(schema.get('maxItems'))} of {type_of(schema.get('items', {}))}"
        case {"type": "object"}:
            values = type_of(schema.get("additionalProperties", {}))
            return f"map{at_most(schema.get('maxProperties'))} to {values}"
        case {"type": scalar, "minimum": least, "maximum": most}:
            return f"{SCALARS[scalar]} {least:,} to {most:,}".replace(f"{2**53:,}", "2⁵³")
        case {"type": scalar}:
            return SCALARS[scalar] + at_most(schema.get("maxLength"))
    return "anything"


def at_most(bound: int | None) -> str:
    return "" if bound is None else f" (≤{bound:,})"


@cache
def comments(kind: type) -> dict[str, str]:
    """Each field's comment, from its own line or those just above."""
    source = inspect.getsource(kind)
    lines, found = source.split("\n"), {}
    for node in ast.parse(source).body[0].body:
        if isinstance(node, ast.AnnAssign):
            words, above = lines[node.end_lineno - 1].partition("  # ")[2], node.lineno - 2
            while lines[above].startswith("    # "):
                words, above = f"{lines[above][6:]} {words}", above - 1
            found[node.target.id] = re.sub(r"\bNone\b", "Null", words.strip())
    return found


def comment_on(kind: type, field: str) -> str:
    parents = (parent for parent in kind.__mro__ if parent.__module__.startswith("tenagain"))
    return next(filter(None, (comments(parent).get(field) for parent in parents)), "")


def table(header: str, rows: Iterable[Iterable[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *lines]) if lines else ""


def fields(kind: type[Struct], skipped: Iterable[str] = ()) -> str:
    schema = DEFINITIONS[name_of(kind)]
    rows = []
    for key, field in schema["properties"].items():
        if key in skipped:
            continue
        default = "required" if key in schema["required"] else f"`{json.dumps(field.get('default'))}`"
        rows.append((f"`{key}`", type_of(field), default, comment_on(kind, key)))
    return table("| field | type | default | notes |", rows)


def prose(kind: type) -> str:
    return inspect.cleandoc(kind.__doc__ or "")


def command(tag: str, kind: type[Command]) -> str:
    marks = ["GM only"] * kind.gm_only + ["query"] * issubclass(kind, Query) + ["private"] * kind.private
    about = " ".join(filter(None, [f"*{', '.join(marks)}.*" if marks else "", prose(kind)]))
    twin = next(name for name, other in COMMANDS.items() if _own_fields(other) == _own_fields(kind))
    if twin != tag and len(kind.__struct_fields__) > 6:
        body = f"The fields of `{twin}`."
    else:
        body = fields(kind, skipped=("type", "id")) or "No fields."
    return "\n\n".join(filter(None, [f"#### `{tag}`", about, body]))


def _own_fields(kind: type[Command]) -> Schema:
    return DEFINITIONS[name_of(kind)]["properties"] | {"type": None}


def commands() -> str:
    sections = []
    for family, members in groupby(COMMANDS.items(), lambda item: item[1].__module__.rpartition(".")[2]):
        sections += [f"### {FAMILIES[family]}", *(command(*member) for member in members)]
    return "\n\n".join(sections)


def objects() -> str:
    kinds = {name: kind for name, kind in sorted(STRUCTS.items()) if not issubclass(kind, Command)}
    parts = ((f"### {name} object", prose(kind), fields(kind)) for name, kind in kinds.items())
    return "\n\n".join(text for part in parts for text in part if text)


def limits() -> str:
    constants = vars(table_limits) | vars(rule_limits) | {"NESTING_MAX": decode.NESTING_MAX}
    rows = [
        (name.removesuffix("_MAX").replace("_", " ").lower(), f"{value:,}")
        for name, value in constants.items()
        if name.isupper() and isinstance(value, int)
    ]
    served = [
        (name.replace("_", " "), f"{getattr(Limits(), name):,}", comment_on(Limits, name))
        for name in Limits.__struct_fields__
    ]
    return f"{table('| of commands and tables | at most |', rows)}\n\n" + table(
        "| of a bridge | value | notes |", served
    )


def render() -> str:
    page = TARGET.read_text(encoding="utf-8")
    for section in (commands, objects, limits):
        start, end = f"<!-- generated {section.__name__} -->", "<!-- end -->"
        before, _, rest = page.partition(start)
        page = f"{before}{start}\n\n{section()}\n\n{rest[rest.index(end) :]}"
    return page


if __name__ == "__main__":
    TARGET.write_text(render(), encoding="utf-8", newline="\n")
