"""The addresses that the bridge gives out."""

import re

from tenagain_rules.errors import Invalid, quoted

_AUTHORITY = r"(?:[A-Za-z0-9_][A-Za-z0-9._-]{0,252}|\[[0-9A-Fa-f:.]{2,45}\])(?::[0-9]{1,5})?"
_PUBLIC_URL = re.compile(rf"(?i:(https?))://({_AUTHORITY})((?:/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*)/*")


def read_public_url(text: str) -> str:
    """Without a final slash."""
    match = _PUBLIC_URL.fullmatch(text.strip())
    if not match:
        raise Invalid(f"--public-url cannot be {quoted(text)}: write it like https://example.org/dice.")
    return f"{match[1].lower()}://{match[2]}{match[3]}"


def is_authority(text: str) -> bool:
    """Whether a Host header is a host and port, and so safe to put in a link or a policy."""
    return re.fullmatch(_AUTHORITY, text) is not None


def local_url(host: str, port: int, secure: bool) -> str:
    """Where this machine reaches a bridge that listens on `host`."""
    if host in ("", "0.0.0.0", "::"):
        host = "127.0.0.1"
    return f"{'https' if secure else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def table_link(address: str, table: str, key: str) -> str:
    """The key is in the fragment, which a browser sends to no one."""
    return f"{address}/t/{table}#{key}"
