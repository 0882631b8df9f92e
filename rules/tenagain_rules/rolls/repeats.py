"""An actor often needs the pool that it had last: for the odds and then the roll, or turn after turn."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.ruleset import Play, Ruleset

Rules = TypeVar("Rules", bound=Ruleset)
Asked = TypeVar("Asked")
Answer = TypeVar("Answer")
Building = Callable[[Rules, Play, Actor, Actor | None, Asked], Answer]


def unless_repeated(build: Building[Rules, Asked, Answer]) -> Building[Rules, Asked, Answer]:
    """For what builds a pool for a roller, perhaps against another actor.

    It may read the standing of both, and of the roller only what is in `grounds` beside that. An answer that
    cost the roller anything is not kept, and nor is one with a boost, which ends with the roll.
    """

    @wraps(build)
    def remembered(rules: Rules, play: Play, roller: Actor, other: Actor | None, asked: Asked) -> Answer:
        standing, figures = rules.effects.standing(roller), roller.figures
        grounds = (
            asked,
            other and rules.effects.standing(other).mark,
            roller.tallies.get(tallies.WILLPOWER),
            figures.willpower_dots,
            figures.health.penalty,
            figures.derived,
        )
        last: tuple[Any, Answer] | None = standing.answers.get(build)
        if last and last[0] == grounds:
            return last[1]
        answer = build(rules, play, roller, other, asked)
        if not standing.boosts and play.actor(roller.id) is roller:
            standing.answers[build] = grounds, answer
        return answer

    return remembered
