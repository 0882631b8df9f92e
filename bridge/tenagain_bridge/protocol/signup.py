"""The one exchange on `/signup/ws`: a Signup, answered by SignedUp or an error frame."""

from msgspec import Struct

from tenagain_bridge.protocol.commands.base import Input
from tenagain_bridge.protocol.frames import Frame
from tenagain_rules.limits import Name, Text


class Signup(Input, frozen=True, kw_only=True, tag_field="type", tag="signup"):
    code: Text
    name: Name
    ruleset: Name


class NewTable(Struct, frozen=True):
    table: str
    key: str
    link: str


class SignedUp(Frame, frozen=True, kw_only=True, tag="ok"):
    result: NewTable


class About(Struct, frozen=True, kw_only=True):
    """`GET /about.json`, which the front page reads."""

    version: str
    manifest: str
    download: str
    signup: bool
    rulesets: dict[str, str]  # Each one's title, by name.
