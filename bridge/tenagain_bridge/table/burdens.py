"""How much there is to work out about each actor.

Bytes do not bound that: one word on a sheet can bring it every power and pool in the house rules.
"""

from collections.abc import Iterable, Mapping

from tenagain_bridge.protocol.limits import ACTOR_EFFECTS_MAX, TABLE_EFFECTS_MAX
from tenagain_bridge.table.entry import Change
from tenagain_bridge.table.pieces import give_way
from tenagain_rules.errors import Refused
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.effects import Effect
from tenagain_rules.model.ruleset import Ruleset

_CONDITION_OR_POOL = 10  # Each is an event when time passes or the rules change.
_CHARACTERS_PER_EFFECT = 100
_ROOM_FOR_CONDITIONS = 1.5  # So that a table at its limit can still be played.
_COUNTED = f"effects, counting each merit and power as 1, and each Condition and pool as {_CONDITION_OR_POOL}"


def burden_of(rules: Ruleset, actor: Actor) -> int:
    give_way()
    powers, sources = rules.effects.powers(actor.sheet), rules.effects.sources(actor)
    effects = [effect for source in sources for effect in source.effects]
    # A turn's boost comes with no new sheet or Condition, so it counts before it is bought.
    effects += [effect for power in powers if power.lasts == "turn" for effect in power.effects]
    items = len(actor.afflictions) + len(rules.own_pools(actor.sheet))
    return len(powers) + len(actor.sheet.merits) + _CONDITION_OR_POOL * items + sum(map(_weight, effects))


def _weight(effect: Effect) -> int:
    return 1 + sum(map(len, effect.on)) // _CHARACTERS_PER_EFFECT


class Burdens:
    """Only growth is refused, so whatever was stored above a limit still opens and can be shrunk."""

    __slots__ = ("_each", "_total")

    def __init__(self, rules: Ruleset, actors: Mapping[str, Actor]) -> None:
        self._each = {id: burden_of(rules, actor) for id, actor in actors.items()}
        self._total = sum(self._each.values())

    def check_rules(self, rules: Ruleset, actors: Mapping[str, Actor]) -> None:
        """Before any figure is worked out under new house rules. It stops at the first actor too many."""
        total = 0
        for id, actor in actors.items():
            total += self._checked(id, actor, rules, 1)
            self._check_total(total, 1)

    def check(self, changes: Iterable[Change], rules: Ruleset) -> None:
        total, room = self._total, _ROOM_FOR_CONDITIONS
        for change in filter(_may_matter, changes):
            before, after = change.before, change.after
            total -= self._each.get(change.id, 0)
            if isinstance(after, Actor):
                is_play = isinstance(before, Actor) and before.afflictions is not after.afflictions
                total += self._checked(change.id, after, rules, _ROOM_FOR_CONDITIONS if is_play else 1)
                room = room if is_play else 1
        self._check_total(total, room)

    def follow(self, change: Change, rules: Ruleset) -> None:
        if _may_matter(change):
            self._total -= self._each.pop(change.id, 0)
            if isinstance(change.after, Actor):
                burden = self._each[change.id] = burden_of(rules, change.after)
                self._total += burden

    def _checked(self, id: str, actor: Actor, rules: Ruleset, room: float) -> int:
        burden = burden_of(rules, actor)
        if burden > max(ACTOR_EFFECTS_MAX * room, self._each.get(id, 0)):
            raise Refused(
                f"An actor can be under {ACTOR_EFFECTS_MAX:,} {_COUNTED}, and one would be under more. "
                "The GM can take some off its sheet, or out of the house rules."
            )
        return burden

    def _check_total(self, total: int, room: float) -> None:
        if total > max(TABLE_EFFECTS_MAX * room, self._total):
            raise Refused(
                f"A table's actors can together be under {TABLE_EFFECTS_MAX:,} {_COUNTED}. "
                "The GM can remove actors that are no longer needed."
            )


def _may_matter(change: Change) -> bool:
    before, after = change.before, change.after
    if isinstance(before, Actor) and isinstance(after, Actor):
        return before.sheet is not after.sheet or before.afflictions is not after.afflictions
    return change.collection == "actors"
