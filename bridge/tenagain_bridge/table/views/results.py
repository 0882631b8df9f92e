"""A player's view of an entry's result. A field stays private until it is copied here."""

from typing import assert_never

from msgspec.structs import replace

from tenagain_bridge.protocol import results as wire
from tenagain_bridge.protocol.state import Glimpse
from tenagain_bridge.table.entry import ActorResult, Entry, OptionsResult
from tenagain_bridge.table.viewer import Viewer
from tenagain_bridge.table.views.actors import view_actor
from tenagain_rules.model.ruleset import Ruleset

_ROLLERS_OWN = wire.PartView("Hidden", None)
_OPPOSITION = wire.PartView("Opposition", None)


def view_result(entry: Entry, viewer: Viewer, rules: Ruleset) -> object:
    result = entry.result
    if type(result) is OptionsResult:
        return result.options
    if type(result) is ActorResult:
        assert result.shown, "Stored entries are read through a LogReader."
        view = view_actor(result.shown, viewer, rules)
        # The cast has the alias that it was given later.
        return replace(view, name=viewer.name_of(entry.cast[view.id])) if isinstance(view, Glimpse) else view
    if viewer.is_gm or (type(result) is wire.RollView and _is_all_open(result, entry)):
        return result
    if type(result) is wire.AttackResult and _is_plain_and_open(result, entry):
        return result if viewer.controls(entry.cast[result.target or ""]) else replace(result, raw=None)
    return _Redactor(entry, viewer).result()


def _is_all_open(roll: wire.RollView, entry: Entry) -> bool:
    """Nothing is withheld of a player's open roll that has no figure of another's, as most have not."""
    roller = entry.cast.get(roll.actor or "")
    if roller is None or roller.hidden or not roller.owners or entry.visibility == "blind":
        return False
    for part in roll.parts or ():
        if part.actor is not None:
            return False
    return not (roll.against or roll.opposed or roll.helpers)


def _is_plain_and_open(attack: wire.AttackResult, entry: Entry) -> bool:
    """Whether all that may be withheld of it is the damage before armor."""
    target = entry.cast.get(attack.target or "")
    if target is None or target.hidden or attack.actor != attack.roll.actor:
        return False
    if attack.effects or attack.throws or attack.soaks or attack.shares or attack.rolls:
        return False
    return not (attack.riposte or attack.riposte_target) and _is_all_open(attack.roll, entry)


class _Redactor:
    __slots__ = ("_blind", "_entry", "_open", "_owned", "_seen")

    def __init__(self, entry: Entry, viewer: Viewer) -> None:
        seen: dict[str | None, str] = {}
        owned: set[str | None] = set()
        # Players roll in the open: their sums show to the table, and the GM's actors' do not.
        in_the_open: set[str | None] = {None}
        for id, member in entry.cast.items():
            if viewer.user in member.owners:
                owned.add(id)
            elif member.hidden:
                continue
            seen[id] = id
            if member.owners:
                in_the_open.add(id)
        self._entry = entry
        self._blind = entry.visibility == "blind"
        # Each takes an actor's id. The first hands it back, or None.
        self._seen, self._owned, self._open = seen.get, owned.__contains__, in_the_open.__contains__

    def result(self) -> object:
        result = self._entry.result
        match result:
            case wire.RollView():
                return self._roll(result)
            case wire.AttackResult():
                return self._attack(result)
            case wire.DamageResult():
                return self._damage(result)
            case wire.MoveResult():
                return self._move(result)
            case wire.CrashResult():
                return self._crash(result)
            case wire.GroupResult():
                return self._group(result)
            case wire.CombatResult():
                return self._combat(result)
            case wire.ContestResult():
                return wire.ContestResult(
                    rolls=tuple(map(self._roll, result.rolls)),
                    winner=None if self._blind else self._seen(result.winner),
                    tie=None if self._blind else result.tie,
                )
            case wire.ExtendedResult():
                return self._extended(result)
            case wire.DieResult():
                throw = None if self._blind else result.throw
                return wire.DieResult(actor=self._seen(result.actor), throw=throw, note=result.note)
            case wire.PowerResult():
                return self._power(result)
            case wire.PromptResult():
                return wire.PromptResult(
                    prompts=result.prompts if len(result.prompts) == 1 else (),
                    actor=self._seen(result.actor),
                    target=self._seen(result.target),
                    label=result.label if result.actor is None or self._seen(result.actor) else "",
                    cancelled=result.cancelled,
                )
            case wire.DoneResult():
                shown = self._owned if self._entry.private else self._seen
                return wire.DoneResult(actors=tuple(filter(shown, result.actors)), minutes=result.minutes)
            case wire.SceneResult():
                return replace(result, hidden_seed=None)
            case wire.KeyResult() | wire.UndoResult() | wire.NightResult():
                return result
            case ActorResult() | OptionsResult():
                raise AssertionError("view_result shows these")
            case _:
                assert_never(result)

    def _roll(self, roll: wire.RollView) -> wire.RollView:
        is_open = self._open(roll.actor)
        label = roll.label if is_open else ""
        if self._blind:
            return wire.RollView(
                actor=self._seen(roll.actor), label=label, note=roll.note, pool=None, parts=None, chance=None,
                faces=None, marks=None, draw=None, successes=None, outcome=None,
            )  # fmt: skip
        return wire.RollView(
            actor=self._seen(roll.actor),
            pool=roll.pool,
            parts=self._parts(roll.parts or (), is_open=is_open),
            chance=roll.chance,
            faces=roll.faces,
            marks=roll.marks,
            draw=roll.draw,
            successes=roll.successes,
            outcome=roll.outcome,
            label=label,
            note=roll.note,
            again=roll.again,
            rote=roll.rote,
            willpower=roll.willpower and is_open,
            difficulty=roll.difficulty,
            needed=roll.needed,
            against=roll.against and self._seen(roll.against),
            resisted=roll.resisted if roll.against is None or self._owned(roll.against) else None,
            opposed=roll.opposed and self._roll(roll.opposed),
            helpers=roll.helpers and tuple(map(self._roll, roll.helpers)),
            bargain=roll.bargain and is_open,
        )

    def _parts(self, parts: tuple[wire.PartView, ...], *, is_open: bool) -> tuple[wire.PartView, ...]:
        """However many figures of one side are withheld, they show as one part."""
        shown, owned, withheld = [] if is_open else [_ROLLERS_OWN], [], 0
        for part in parts:
            if part.actor is None:
                if is_open:
                    shown.append(part)
            elif self._owned(part.actor):
                owned.append(part)
            else:
                withheld += part.dice or 0
        return (*shown, *owned, _OPPOSITION) if is_open and withheld else (*shown, *owned)

    def _throws(self, throws: tuple[wire.ThrowView, ...], actor: str | None) -> tuple[wire.ThrowView, ...]:
        """A total can hold the attacker's Strength."""
        if self._blind:
            return ()
        return throws if self._open(actor) else tuple(replace(throw, total=None) for throw in throws)

    def _soaks(self, soaks: tuple[wire.RollView, ...]) -> tuple[wire.RollView, ...]:
        return () if self._blind else tuple([self._roll(soak) for soak in soaks if self._owned(soak.actor)])

    def _link(self, roll: wire.RollView) -> wire.RollView:
        """Of an attack's chain. Its label is the rules' own word, and nothing from a sheet."""
        return replace(self._roll(roll), label=roll.label)

    def _power(self, power: wire.PowerResult) -> wire.PowerResult:
        is_open, known = self._open(power.actor), not self._blind
        return wire.PowerResult(
            actor=self._seen(power.actor),
            power=power.power if is_open else None,
            target=self._seen(power.target),
            roll=power.roll and self._roll(power.roll),
            targets=tuple(filter(self._seen, power.targets)),
            rolls=tuple([self._roll(roll) for roll in power.rolls if self._seen(roll.actor)]),
            affected=tuple(filter(self._seen, power.affected))
            if known and power.affected is not None
            else None,
            gives=power.gives if is_open and known else (),
            shares=tuple(share for share in power.shares if known and self._seen(share.target)),
            soaks=self._soaks(power.soaks),
            applied=power.applied if known else None,
            state=power.state if known else None,
        )

    def _effects(self, effects: tuple[wire.PartView, ...], roller: str | None) -> tuple[wire.PartView, ...]:
        return tuple([it for it in effects if (self._owned(it.actor) if it.actor else self._open(roller))])

    def _shares(self, shares: tuple[wire.Share, ...]) -> tuple[wire.Share, ...]:
        return () if self._blind else tuple([share for share in shares if self._seen(share.target)])

    def _attack(self, attack: wire.AttackResult) -> wire.AttackResult:
        actor, target, known = self._seen(attack.actor), self._seen(attack.target), not self._blind
        wounded = self._seen(attack.riposte_target) if known else None
        return wire.AttackResult(
            actor=actor,
            target=target,
            weapon=attack.weapon if actor else "",
            roll=self._roll(attack.roll),
            effects=attack.effects and self._effects(attack.effects, attack.roll.actor) if known else (),
            hit=attack.hit if known else None,
            damage=attack.damage if known and target else None,
            applied=attack.applied if known else None,
            state=attack.state if known else None,
            distance=attack.distance if actor and target else None,
            band=attack.band if actor and target else None,
            raw=attack.raw if known and self._owned(target) else None,
            throws=attack.throws and self._throws(attack.throws, attack.roll.actor),
            soaks=attack.soaks and self._soaks(attack.soaks),
            shares=(attack.shares and self._shares(attack.shares)) or None,
            rolls=tuple(map(self._link, attack.rolls)) if known else (),
            riposte=attack.riposte if wounded else None,
            riposte_target=wounded,
        )

    def _damage(self, damage: wire.DamageResult) -> wire.DamageResult:
        target = self._seen(damage.target)
        known = target is not None and not self._blind
        return wire.DamageResult(
            target=target,
            damage=damage.damage if known else None,
            applied=None if self._blind else damage.applied,
            state=None if self._blind else damage.state,
            raw=damage.raw if known and self._owned(target) else None,
            soaks=self._soaks(damage.soaks),
            roll=damage.roll and self._roll(damage.roll),
            throw=damage.throw if known else None,
        )

    def _move(self, move: wire.MoveResult) -> wire.MoveResult:
        actor, target, known = self._seen(move.actor), self._seen(move.target), not self._blind
        return wire.MoveResult(
            actor=actor,
            target=target,
            move=move.move if actor else "",
            won=move.won if known else None,
            rolls=tuple(map(self._roll, move.rolls)),
            damage=move.damage if known and target else None,
            applied=move.applied if known else None,
            state=move.state if known else None,
            raw=move.raw if known and self._owned(target) else None,
            throws=self._throws(move.throws, move.actor),
            soaks=self._soaks(move.soaks),
        )

    def _crash(self, crash: wire.CrashResult) -> wire.CrashResult:
        known = not self._blind
        return wire.CrashResult(
            vehicle=self._seen(crash.vehicle),
            target=self._seen(crash.target),
            mph=crash.mph,
            total=crash.total if known else None,
            shares=self._shares(crash.shares),
            hit=crash.hit if known else None,
            applied=crash.applied if known else None,
            state=crash.state if known else None,
            roll=crash.roll and self._roll(crash.roll),
            impact=self._roll(crash.impact) if known and crash.impact else None,
            throws=crash.throws if known else (),
            soaks=self._soaks(crash.soaks),
        )

    def _group(self, group: wire.GroupResult) -> wire.GroupResult:
        actor, known = self._seen(group.actor), not self._blind
        return wire.GroupResult(
            shares=self._shares(group.shares) if group.hit else (),
            hit=group.hit if known else None,
            applied=group.applied if known else None,
            state=group.state if known else None,
            actor=actor,
            weapon=group.weapon if actor == group.actor else "",
            roll=group.roll and self._roll(group.roll),
            impact=self._roll(group.impact) if known and group.impact else None,
            throws=group.throws if known else (),
            soaks=self._soaks(group.soaks),
        )

    def _combat(self, combat: wire.CombatResult) -> wire.CombatResult:
        return wire.CombatResult(
            combat=combat.combat,
            round=combat.round,
            order=tuple(place for place in combat.order if self._seen(place.actor)),
            current=self._seen(combat.current),
            ended=combat.ended,
            rolls=tuple(roll for roll in combat.rolls if self._owned(roll.actor) and not self._blind),
        )

    def _extended(self, action: wire.ExtendedResult) -> wire.ExtendedResult:
        known = self._open(action.actor) and not self._blind
        return wire.ExtendedResult(
            action=action.action,
            actor=self._seen(action.actor),
            name=action.name,
            target=action.target if self._open(action.actor) else None,
            total=action.total if known else None,
            rolls_left=action.rolls_left if known else None,
            status=None if self._blind else action.status,
            roll=action.roll and self._roll(action.roll),
        )
