import re
import runpy
from pathlib import Path

import pytest

from tenagain_bridge.protocol.commands import COMMANDS
from tests.support.archives import RULESETS, seen

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.mark.parametrize("script", ["generate_types.py", "generate_reference.py"])
def test_generated_files_are_fresh(script):
    files = runpy.run_path(str(SCRIPTS / script))["render"]()
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert not stale, f"Run: .venv/bin/python scripts/{script}"


def test_the_protocol_page_says_what_each_command_does_and_gives():
    overview = (SCRIPTS.parent / "docs/protocol.md").read_text("utf-8").split("\n## ")
    rows = next(section for section in overview if section.startswith("All commands")).splitlines()
    results = {tag: row.split("|")[3] for row in rows[2:] if "|" in row for tag in tags(row.split("|")[1])}
    assert results.keys() == COMMANDS.keys()
    for entry in (entry for ruleset in RULESETS for entry in seen(ruleset)["gm"]["entries"]):
        if shape := entry["result"].get("shape"):
            assert shape in tags(results[entry["kind"]]), entry["kind"]


def tags(cell):
    return re.findall(r"`([\w.]+)`", cell)
