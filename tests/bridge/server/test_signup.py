import json

import pytest

from tests.support.bridge import PATIENCE

CODE = "sesame öffne dich"


def ask(bridge, **fields):
    websocket = bridge.socket("/signup/ws")
    websocket.send(json.dumps({"type": "signup", "code": CODE, "name": "Friday", "ruleset": "nwod"} | fields))
    return websocket


def sign_up(bridge, **fields):
    with ask(bridge, **fields) as websocket:
        return json.loads(websocket.recv(PATIENCE))


def test_the_code_makes_a_table_whose_link_works(start):
    bridge = start(signup_code=CODE)
    assert json.loads(bridge.get("/about.json"))["signup"] is True
    made = sign_up(bridge, code=f" {CODE} ", ruleset="deepblack")["result"]
    assert made["link"] == f"{bridge.url}/t/{made['table']}#{made['key']}"
    assert "difficulty" in bridge.join(made["table"], made["key"]).do("roll", pool="3")


@pytest.mark.parametrize(
    ("own_code", "fields", "code"),
    [
        (None, {"code": ""}, "forbidden"),
        (CODE, {"code": "a wrong guess"}, "unauthorized"),
        (CODE, {"ruleset": "chess"}, "invalid"),
        (CODE, {"name": ""}, "invalid"),
        (CODE, {"name": "a\0"}, "invalid"),
    ],
)
def test_a_refusal_makes_no_table(start, own_code, fields, code):
    bridge = start(signup_code=own_code, wrong_code_delay=0)
    answer = sign_up(bridge, **fields)
    assert answer["code"] == code
    assert CODE not in answer["message"]
    assert bridge.call(bridge.store.tables()) == []


def test_tables_are_limited_by_the_hour(start):
    bridge = start(signup_code=CODE, signups_per_hour=2)
    assert [sign_up(bridge).get("code") for _ in range(3)] == [None, None, "rate_limited"]


def test_guesses_cannot_be_made_side_by_side(start):
    bridge = start(signup_code=CODE, signups_waiting=2, wrong_code_delay=1)
    guesses = [ask(bridge, code=f"guess {number}") for number in range(4)]
    codes = [json.loads(guess.recv(PATIENCE))["code"] for guess in guesses]
    assert codes[0] == "unauthorized"
    assert "rate_limited" in codes
    for guess in guesses:
        guess.close()
