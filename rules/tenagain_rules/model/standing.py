"""What follows from an actor's sheet, afflictions and boosts. Wounds and turns leave it as it is."""

from collections.abc import Callable, Mapping
from typing import Any

from tenagain_rules.model.effects import Source


class Standing:
    """It hangs on the sheet, and so goes when that does. It must not refer back to the sheet or the rules."""

    __slots__ = ("afflictions", "answers", "boosts", "mark", "ratings", "reader", "sources", "tallies")

    def __init__(
        self,
        reader: object,
        afflictions: Mapping[str, object],
        boosts: Mapping[str, int],
        sources: tuple[Source, ...],
    ) -> None:
        self.reader = reader  # Stands for the rules that it was worked out under.
        self.mark = object()  # Stands for it in what others keep, so that none keeps another alive.
        self.afflictions = afflictions
        self.boosts = boosts
        self.sources = sources
        self.tallies: object = None  # The last that were seen to hold these boosts.
        self.ratings: dict[str, int] = {}  # Of the traits that have been asked for.
        self.answers: dict[Callable[..., Any], Any] = {}  # See `once_per_standing`.


UNKNOWN = Standing(None, {}, {}, ())
