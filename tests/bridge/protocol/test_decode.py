import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenagain_bridge.protocol.commands import COMMANDS
from tenagain_bridge.protocol.commands.rolls import Roll
from tenagain_bridge.protocol.decode import Unreadable, decode_command, decode_hello
from tests.rules.fuzzing import examples


def frame(type="roll", **fields):
    return json.dumps({"type": type, "id": "a", **fields}).encode()


def problem_with(data, decode=decode_command):
    with pytest.raises(Unreadable) as raised:
        decode(data)
    return raised.value


@pytest.mark.parametrize("pool", ["5", "5 # 😀 王", "5 # \\u0000", "5 # " + "[{" * 100])
def test_a_good_frame_is_read(pool):
    assert decode_command(frame(pool=pool)) == Roll(id="a", pool=pool)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (frame("rol"), 'There is no command "rol". Did you mean "roll"'),
        (frame(7), 'needs a "type"'),
        (frame("hello"), "said hello already"),
        (frame(), '"roll" needs the field "pool": text of at most 500 characters.'),
        (frame(pool="3", agian=9), '"roll" has no field "agian". Did you mean "again"'),
        (
            frame(pool="3", against={"actor": "a", "trate": "b"}),
            '"against" has no field "trate". Did you mean "trait"',
        ),
        (frame(pool=3), '"pool" must be text of at most 500 characters.'),
        (frame(pool="3" * 501), '"pool" must be text of at most 500 characters.'),
        (frame(pool="3", rote="yes"), '"rote" must be true or false.'),
        (frame(pool="3", again=1), '"again" must be one of 0, 8, 9, 10.'),
        (frame(pool="3", difficulty=10**400), '"difficulty" must be a whole number from 2 to 10.'),
        (frame(pool="3", faces=[8, 0]), '"faces[1]" must be a whole number from 1 to 100.'),
        (frame(pool="3", faces=[8] * 4001), '"faces" must be a list of at most 4,000 items.'),
        (frame(pool="3", visibility="blnd"), 'one of blind, gm, public. Did you mean "blind"?'),
        (frame("contest", sides=[]), '"sides" must be a list of 2.'),
        (frame("table.set", catalogue={"weapons": 1}), 'Each value in "catalogue" must be an object'),
        (frame("table.set", options={"": 1}), 'Each name in "options" must be text of 1 to 100 characters.'),
        (frame(pool="3 # \0"), "NUL"),
        (frame("table.set", options={"a\0": 1}), "NUL"),
        (frame(pool="3 # \ud83d"), "broken character"),
        (frame(pool="3 # X").replace(b"X", b"\xff"), "broken character"),
        (frame(pool="3", difficulty=float("nan")), "not valid JSON"),
        (frame(pool="3", difficulty=0).replace(b"0", b"9" * 5000), '"difficulty" must be'),
        (frame("table.set", options={"a": json.loads("[" * 40 + "]" * 40)}), "more than 32 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_command_is_explained_under_its_id(data, says):
    problem = problem_with(data)
    assert says in problem.message
    assert (problem.code, problem.id) == ("invalid", "a")


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (None, "binary"),
        (b"", "not JSON"),
        (b"not json", "not JSON"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "deep"),
        (b'{"x":' + b"[" * 100_000, "deep"),
        (b'{"type": "roll", "pool": "3"}', 'needs the field "id"'),
        (frame(pool="3", id="x" * 65), '"id" must be text of 1 to 64 characters.'),
        (frame(pool="3", id=7), '"id" must be text'),
        (frame(pool="3", id="\ud83d"), "broken character"),
        (frame(pool="3", id="\0"), "NUL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_without_a_usable_id_the_error_has_none(data, says):
    problem = problem_with(data)
    assert says in problem.message
    assert problem.id is None


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"protocol": 2, "token": "SECRET"}, "speaks protocol 1"),
        ({"type": "SECRET"}, 'must have "type": "hello"'),
        ({"key": "SECRET" * 100}, '"key" must be text'),
        ({"since": "SECRET"}, '"since" must be a whole number'),
        ({"kye": "SECRET"}, 'no field "kye". Did you mean "key"'),
    ],
)
def test_a_bad_hello_never_gets_its_key_back(fields, says):
    hello = {"type": "hello", "protocol": 1, "key": "SECRET"} | fields
    message = problem_with(json.dumps(hello).encode(), decode_hello).message
    assert says in message
    assert "SECRET" not in message


TEXT = st.text(st.characters(codec=None, exclude_categories=()), max_size=8)
FIELD_NAMES = st.sampled_from(sorted({name for type in COMMANDS.values() for name in type.__struct_fields__}))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELD_NAMES | TEXT, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def near_commands(draw):
    type = draw(st.sampled_from(sorted(COMMANDS)))
    fields = draw(st.dictionaries(st.sampled_from(COMMANDS[type].__struct_fields__), VALUES, max_size=3))
    return frame(type, **fields)


@examples(400)
@given(st.binary(max_size=40) | near_commands())
def test_any_bytes_give_a_command_or_a_sentence_that_can_be_sent(data):
    try:
        outcome = decode_command(data)
    except Unreadable as problem:
        outcome = [problem.id, problem.message]
    assert b"\\u0000" not in msgspec.json.encode(outcome).replace(b"\\\\", b"")
