"""What the rules say no with: a stable code for programs, a sentence for people."""

from collections.abc import Iterable
from difflib import get_close_matches

_ECHO_MAX = 60
_CHOICES_LISTED_MAX = 14


class Problem(Exception):
    """A request that changed nothing. The message names the cause and the fix."""

    code = "invalid"

    @property
    def message(self) -> str:
        return str(self)


class Invalid(Problem):
    """Malformed, an unknown word, or past a limit."""


class Refused(Problem):
    """Well formed, but the rules say no."""

    code = "refused"


class NotFound(Problem):
    code = "not_found"


def quoted(value: object) -> str:
    """A user's value, short enough to repeat in a message."""
    text = str(value)
    return f'"{text[:_ECHO_MAX]}…"' if len(text) > _ECHO_MAX else f'"{text}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest spellings and, if they are few, all choices. Empty, or starts with a space."""
    choices = sorted(known)
    nearest = get_close_matches(word[:_ECHO_MAX].casefold(), choices, n=3)
    hint = f" Did you mean {' or '.join(map(quoted, nearest))}?" if nearest else ""
    if 0 < len(choices) <= _CHOICES_LISTED_MAX:
        hint += f" Choose from: {', '.join(choices)}."
    return hint
