"""Every key that the module asks for is in its one language file.

A key that is put together at run time is checked where it is used: the stand-in reports a missing one as an
error, and the tour of the browser table looks for bare keys on every screen.
"""

import json
import re

from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.protocol.commands.base import Query
from tests.browser.foundry.group import MODULE


def flatten(branch, path=()):
    for name, value in branch.items():
        yield from flatten(value, (*path, name)) if isinstance(value, dict) else [".".join((*path, name))]


TEXTS = json.loads((MODULE / "lang/en.json").read_text("utf-8"))["TENAGAIN"]
KEYS = set(flatten(TEXTS))
CODE = "".join(
    path.read_text("utf-8") for folder in ("scripts", "table") for path in (MODULE / folder).rglob("*.js")
)


def test_there_is_one_language_file():
    manifest = json.loads((MODULE / "module.json").read_text("utf-8"))
    assert [language["path"] for language in manifest["languages"]] == ["lang/en.json"]
    assert [path.name for path in (MODULE / "lang").iterdir()] == ["en.json"]


def test_every_key_that_is_written_out_exists():
    used = {
        *re.findall(r'\bt\(\s*"([^"]+)"', CODE),
        *re.findall(rf'"(?:TENAGAIN\.)?((?:{"|".join(TEXTS)})\.[\w.]*\w)"', CODE),
        *(f"Field.{key}" for key in re.findall(r'\bfield\(ui, "(\w+)", "\w+"(?!, \{\s*label\b)', CODE)),
        *(f"Field.{key}" for key in re.findall(r'\bwordChoice\(ui, "(\w+)"', CODE)),
        *(f"Count.{key}.other" for key in re.findall(r'\bcounted\(ui, "(\w+)"', CODE)),
    }
    assert {"Card.undo", "Field.pool", "Count.dice.other", "SelfTest.name"} <= used
    assert used - KEYS == set()


def test_every_pattern_of_keys_has_some():
    patterns = re.findall(r"\bt\(\s*`([^`]+)`", CODE)
    assert "Looks.${looks}" in patterns
    for pattern in patterns:
        shape = re.compile(".+".join(map(re.escape, re.split(r"\$\{.*?\}", pattern))))
        assert any(map(shape.fullmatch, KEYS)), pattern


def test_every_command_has_a_name_for_the_log():
    logged = (kind for kind, command in COMMANDS.items() if not issubclass(command, Query))
    assert {f"Kind.{kind.replace('.', '_')}" for kind in logged} - KEYS == set()
