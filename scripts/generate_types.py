"""Writes the module's protocol.d.ts from the protocol's JSON Schema. Run it after changing a Struct."""

import json
from pathlib import Path

from tenagain_bridge.schema import Schema, protocol_schema

TARGET = Path(__file__).resolve().parent.parent / "foundry-module/scripts/client/protocol.d.ts"
HEADER = "// Written by scripts/generate_types.py from the bridge's Structs. Do not edit."
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
CHANGED = """/** An entry's `changed`: a part of the state, with null for a record that is gone. */
export type Changed = {
  [Collection in keyof State]?: { [Id in keyof State[Collection]]?: State[Collection][Id] | null };
};"""


def type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return str(reference).rpartition("/")[2]
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(type_of, choices)))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(type_of, items))}]"
        case {"type": "array"}:
            item = type_of(schema.get("items", {}))
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"type": "object"}:
            return f"Record<string, {type_of(schema.get('additionalProperties', {}))}>"
        case {"type": scalar}:
            return SCALARS[scalar]
    return "any"


def declaration(name: str, schema: Schema) -> str:
    if "anyOf" in schema:
        return f"export type {name} =" + "".join(f"\n  | {type_of(one)}" for one in schema["anyOf"]) + ";"
    lines = [f"/** {' '.join(schema['description'].split())} */"] if "description" in schema else []
    lines.append(f"export interface {name} {{")
    for key, field in schema["properties"].items():
        present = key in schema["required"] or schema.get("x-always-whole")
        lines.append(f"  {key}{'' if present else '?'}: {type_of(field)};")
    return "\n".join([*lines, "}"])


def command_map(definitions: dict[str, Schema]) -> str:
    names = map(type_of, definitions["Command"]["anyOf"])
    tags = {type_of(definitions[name]["properties"]["type"]): name for name in names}
    lines = [f'  {tag}: Omit<{name}, "id" | "type">;' for tag, name in sorted(tags.items())]
    return "\n".join(
        ["/** Each command's fields, by its type. */", "export interface Commands {", *lines, "}"]
    )


def render() -> dict[Path, str]:
    definitions = protocol_schema()["$defs"]
    declarations = [declaration(name, schema) for name, schema in definitions.items()]
    return {TARGET: "\n\n".join([HEADER, command_map(definitions), CHANGED, *declarations]) + "\n"}


if __name__ == "__main__":
    TARGET.write_text(render()[TARGET], encoding="utf-8", newline="\n")
