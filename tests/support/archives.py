"""The stored games of format 1, and ways to damage an export."""

import json
import shutil
from pathlib import Path

from tenagain_bridge.archive.lines import Chain

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "format-1"
RULESETS = ("nwod", "requiem2e", "deepblack")


def seen(ruleset, folder=FORMAT_1):
    """Has the `table`, and for `gm` and `player` their `key`, `state` and `entries` when play stopped."""
    return json.loads((folder / f"{ruleset}.seen.json").read_text("utf-8"))


def restored(data, folder=FORMAT_1):
    """A data folder that holds the stored games."""
    data.mkdir(parents=True)
    shutil.copy(folder / "tenagain.sqlite3", data)
    return data


def export_lines(ruleset="nwod"):
    return [json.loads(line) for line in (FORMAT_1 / f"{ruleset}.export").read_bytes().splitlines()]


def write_export(path, lines, *, reseal):
    """`reseal` redoes the checksums, as a forger would."""
    if reseal:
        chain = Chain()
        contents = [{key: value for key, value in line.items() if key != "check"} for line in lines]
        lines = [content | {"check": chain.advance(content)} for content in contents]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


def objects(value):
    """Every JSON object in a value, itself included."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects(item)
