import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.archives import RULESETS, seen
from tests.support.bridge import tenagain


@pytest.fixture(scope="module")
def schema():
    return json.loads(tenagain("schema").stdout)


def validator(schema, name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": schema["$defs"]})


def test_real_frames_and_results_fit(schema, bridge):
    gm = bridge.table("nwod", {"id": "a", "name": "A", "weapons": ["light_pistol"]})
    gm.send("attack", actor="a", target="a", weapon="light_pistol")
    gm.error("nonsense")
    for frame in [*gm.frames, gm.again().welcome]:
        Draft202012Validator(schema).validate(frame)
    results = [gm.do("rules.get"), gm.do("odds", pool="3")]
    results += [entry.get("result") for ruleset in RULESETS for entry in seen(ruleset)["player"]["entries"]]
    for result in results:
        if result and "shape" in result:
            validator(schema, "Result").validate(result)


@pytest.mark.parametrize(
    ("fields", "fits"),
    [
        ({"type": "damage", "target": "a", "amount": 1}, True),
        ({"type": "damage", "target": "a", "amount": -1}, False),
        ({"type": "damage", "target": "a"}, False),
        ({"type": "roll", "pool": "3", "agian": 9}, False),
    ],
)
def test_it_judges_commands_as_the_bridge_does(schema, fields, fits):
    assert validator(schema, "Command").is_valid({"id": "1", **fields}) is fits
