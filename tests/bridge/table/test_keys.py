"""Inviting, revoking, rotating and registering."""

import json
from hashlib import sha256

import pytest

from tenagain_bridge.protocol.frames import Hello
from tenagain_bridge.protocol.limits import KEYS_PER_USER_MAX
from tenagain_bridge.table import entry_row
from tenagain_rules.errors import Problem


def seated(game, key, **hello):
    """The user that this hello would be, or the error's code."""
    try:
        return game.table.authenticate(Hello(protocol=1, key=key, **hello)).user
    except Problem as problem:
        return problem.code


def hashed(key):
    return sha256(key.encode()).hexdigest()


@pytest.fixture
def cy(gm):
    return gm.do("invite", name="Cy", foundry_user="foundry-cy")


def test_only_the_hash_is_kept_and_no_one_is_sent_even_that(game, gm, ann):
    other_gm = game.join(gm.do("invite", name="Second", role="gm")["key"])
    key = gm.do("invite", name="Cy")["key"]
    stored = b"".join(row.data for row in game.table.rows())
    stored += b"".join(entry_row(entry).body for entry in game.entries.values())
    assert hashed(key).encode() in stored
    assert key.encode() not in stored
    told = json.dumps([other_gm.frames, ann.frames, gm.state(), gm.do("log")])
    assert [secret for secret in (key, hashed(key)) if secret in told] == []
    assert seated(game, hashed(key)) == "unauthorized"


def test_rotating_ends_the_old_key(game, cy):
    new = game.join(cy["key"]).do("key.rotate")["key"]
    assert (seated(game, cy["key"]), seated(game, new)) == ("unauthorized", cy["user"])


def test_a_revoked_user_is_out_by_every_door_until_given_a_new_key(game, gm, cy):
    gm_key = gm.do("key.rotate")["key"]
    gm.do("key.register", user=cy["user"], key_hash=hashed("made in a browser"))
    gm.do("revoke", user=cy["user"])
    assert {
        seated(game, cy["key"]),
        seated(game, "made in a browser", foundry_user="foundry-cy"),
        seated(game, gm_key, as_user=cy["user"]),
    } == {"unauthorized"}
    assert gm.error("key.register", user=cy["user"], key_hash=hashed("another")) == "refused"
    assert seated(game, gm.do("key.rotate", user=cy["user"])["key"]) == cy["user"]


def test_the_last_gm_cannot_be_revoked(gm):
    assert gm.error("revoke", user=gm.user) == "refused"
    gm.do("invite", name="Second", role="gm")
    assert gm.do("revoke", user=gm.user)["user"] == gm.user


def test_only_a_gm_may_sit_as_someone_else(game, gm, cy):
    assert seated(game, gm.do("key.rotate")["key"], as_user=cy["user"]) == cy["user"]
    assert seated(game, cy["key"], as_user=gm.user) == "forbidden"


def test_a_browsers_key_works_with_its_foundry_user_and_the_oldest_gives_way(game, gm, cy):
    for number in range(KEYS_PER_USER_MAX + 1):
        gm.do("key.register", user=cy["user"], key_hash=hashed(f"browser {number}"))
    assert seated(game, "browser 1", foundry_user="foundry-cy") == seated(game, cy["key"]) == cy["user"]
    assert seated(game, "browser 1", foundry_user="another") == seated(game, "browser 1") == "unauthorized"
    assert seated(game, "browser 0", foundry_user="foundry-cy") == "unauthorized"
