"""Making keys and checking them. Only their hashes are kept."""

from base64 import b32encode, urlsafe_b64encode
from collections.abc import Mapping
from hashlib import sha256

from tenagain_bridge.protocol.errors import Forbidden, Unauthorized
from tenagain_bridge.protocol.frames import Hello
from tenagain_bridge.table.draft import World
from tenagain_bridge.table.records import User
from tenagain_bridge.table.viewer import Viewer


def new_key(world: World) -> str:
    # Starting with a letter, it is never taken for a flag on a command line.
    return "k" + urlsafe_b64encode(world.random_bytes(24)).decode()


def new_id(world: World) -> str:
    return b32encode(world.random_bytes(10)).decode().lower()


def key_hash(key: str) -> str:
    """A key is 192 random bits, so a fast hash with no salt is enough."""
    return sha256(key.encode(errors="replace")).hexdigest()


def authenticate(users: Mapping[str, User], hello: Hello) -> Viewer:
    hashed = key_hash(hello.key)
    holders = (
        user
        for user in users.values()
        for key in user.keys
        if key.hash == hashed and key.foundry_user in (None, hello.foundry_user)
    )
    user = next(holders, None)
    if user is None:
        raise Unauthorized("That key does not open this table. Check the link, or ask the GM for a new one.")
    if hello.as_user is None:
        return Viewer(user.id, user.role)
    if user.role != "gm":
        raise Forbidden("Only a GM's key can sit as another user. Leave out `as`.")
    other = users.get(hello.as_user)
    if other is None or other.revoked:
        raise Unauthorized("That user is not at this table, or was revoked. The GM can let them back in.")
    return Viewer(other.id, other.role)
