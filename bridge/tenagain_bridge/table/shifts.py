"""How an entry moved its actors' figures. It is kept with the entry, which does not keep the actors."""

from collections.abc import Iterable

from tenagain_bridge.protocol.frames import ResourceShift, Shift
from tenagain_bridge.table.entry import Change, Shifted, member_of
from tenagain_rules.model.actor import Actor


def shifts_in(changes: Iterable[Change]) -> tuple[Shifted, ...]:
    shifts = []
    for change in changes:
        before, after = change.before, change.after
        if not isinstance(before, Actor) or not isinstance(after, Actor):
            continue
        if before.figures != after.figures or before.afflictions != after.afflictions:
            was = None if before.sheet is after.sheet else member_of(before.sheet)
            shifts.append(Shifted(_whole_shift(before, after), was))
    return tuple(shifts)


def _whole_shift(before: Actor, after: Actor) -> Shift:
    was, now = before.figures, after.figures
    resources: tuple[ResourceShift, ...] = ()
    if was.resources != now.resources:
        values = {resource.key: resource.value for resource in was.resources}
        moved = [each for each in now.resources if values.get(each.key, each.value) != each.value]
        resources = tuple(
            [ResourceShift(each.key, each.label, values[each.key], each.value) for each in moved]
        )
    hurt = was.health != now.health
    return Shift(
        actor=after.id,
        looks=(was.looks, now.looks) if hurt or was.looks != now.looks else None,
        health=(was.health, now.health) if hurt else None,
        resources=resources,
        gained=_gained(before, after) if after.afflictions else (),
        lost=_gained(after, before) if before.afflictions else (),
    )


def _gained(before: Actor, after: Actor) -> tuple[str, ...]:
    return tuple([had.label for key, had in after.afflictions.items() if key not in before.afflictions])
