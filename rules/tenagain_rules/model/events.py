"""What can happen to an actor. Events hold amounts, not causes: applying one again rolls nothing.

Undo relies on that: it rewinds an actor and applies the later events again. Tags are stored.
"""

from msgspec import Struct
from msgspec.structs import replace

from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor, Affliction, Damage, Wounds, with_tally
from tenagain_rules.model.actor_rules import ActorRules
from tenagain_rules.model.sheet import Merit, Power, Sheet

ROUNDS_PER_MINUTE = 20


class Impossible(Exception):
    """The event does not fit what it is applied to, so it depended on something that was undone."""


class Event(Struct, frozen=True, gc=False, tag_field="effect"):  # The stored name of the tag.
    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        """The caller then lets the rules `refigure` the actor."""
        raise NotImplementedError


class SheetPut(Event, frozen=True, tag="sheet_put"):
    sheet: Sheet

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return rules.with_sheet(actor, self.sheet)


class TraitShifted(Event, frozen=True, tag="trait_shifted"):
    trait: str
    by: int

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        dots = max(0, rules.dots(actor.sheet, self.trait) + self.by)
        return rules.with_sheet(actor, replace(actor.sheet, traits=actor.sheet.traits | {self.trait: dots}))


class Learned(Event, frozen=True, omit_defaults=True, tag="learned"):
    """What experience adds to a sheet, beside dots."""

    specialties: dict[str, tuple[str, ...]] = {}
    filed_under: dict[str, str] = {}
    merits: tuple[Merit, ...] = ()
    powers: tuple[Power, ...] = ()

    def added_to(self, sheet: Sheet) -> Sheet:
        specialties = {
            trait: tuple(dict.fromkeys((*sheet.specialties.get(trait, ()), *names)))
            for trait, names in self.specialties.items()
        }
        return replace(
            sheet,
            specialties=sheet.specialties | specialties,
            filed_under=sheet.filed_under | self.filed_under,
            merits=(*sheet.merits, *[merit for merit in self.merits if merit not in sheet.merits]),
            powers=tuple({power.id: power for power in (*sheet.powers, *self.powers)}.values()),
        )

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return rules.with_sheet(actor, self.added_to(actor.sheet))


class Harmed(Event, frozen=True, tag="harmed"):
    damage: Damage

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return rules.track(actor.sheet).harmed(actor, self.damage)


class Healed(Event, frozen=True, tag="healed"):
    damage: Damage

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return rules.track(actor.sheet).healed(actor, self.damage)


class HealthSet(Event, frozen=True, tag="health_set"):
    wounds: Wounds
    lost: int

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return replace(actor, wounds=self.wounds, lost=self.lost)


class TallySet(Event, frozen=True, tag="tally_set"):
    key: str
    value: int

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return with_tally(actor, self.key, self.value)


class Counted(Event, frozen=True, tag="counted"):
    """Up or down, stopping at 0 and at the tally's cap."""

    key: str
    by: int

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return with_tally(actor, self.key, max(0, actor.tally(self.key) + self.by))


class Spent(Event, frozen=True, tag="spent"):
    key: str
    amount: int

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        if actor.tally(self.key) < self.amount:
            raise Impossible
        return with_tally(actor, self.key, actor.tally(self.key) - self.amount)


class Cleared(Event, frozen=True, tag="cleared"):
    prefixes: tuple[str, ...]

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        kept = {key: value for key, value in actor.tallies.items() if not key.startswith(self.prefixes)}
        return replace(actor, tallies=kept)


class Afflicted(Event, frozen=True, tag="afflicted"):
    key: str
    affliction: Affliction

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return replace(actor, afflictions=actor.afflictions | {self.key: self.affliction})


class Relieved(Event, frozen=True, tag="relieved"):
    key: str

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        return replace(actor, afflictions={k: v for k, v in actor.afflictions.items() if k != self.key})


class Aged(Event, frozen=True, tag="aged"):
    """Time passed for an actor's afflictions: some end, some grow worse."""

    rounds: int = 0
    minutes: int = 0
    shortens: bool = True  # False: lengths in rounds are left to Shortened.

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        aged = {key: self._aged(key, affliction, rules) for key, affliction in actor.afflictions.items()}
        return replace(actor, afflictions={key: value for key, value in aged.items() if value})

    def _aged(self, key: str, affliction: Affliction, rules: ActorRules) -> Affliction | None:
        if affliction.rounds is not None and self.shortens:
            rounds = affliction.rounds - self.rounds - self.minutes * ROUNDS_PER_MINUTE
            if rounds <= 0:
                return None
            affliction = replace(affliction, rounds=rounds)
        if affliction.minutes is not None:
            if affliction.minutes <= self.minutes:
                return None
            affliction = replace(affliction, minutes=affliction.minutes - self.minutes)
        condition = rules.condition(key)
        every = condition.worsens_every_rounds or condition.worsens_every_minutes
        if not every:
            return affliction
        passed = self.rounds if condition.worsens_every_rounds else self.minutes
        steps, age = divmod(affliction.age + passed, every)
        return replace(affliction, level=min(condition.level_max, affliction.level + steps), age=age)


class Shortened(Event, frozen=True, tag="shortened"):
    """One of the bearer's turns comes off an affliction's length (S16)."""

    key: str

    def apply(self, actor: Actor, rules: ActorRules) -> Actor:
        had = actor.afflictions.get(self.key)
        if had is None or had.rounds is None:
            return actor
        if had.rounds <= 1:
            return Relieved(self.key).apply(actor, rules)
        return Afflicted(self.key, replace(had, rounds=had.rounds - 1)).apply(actor, rules)


ActorEvent = (
    SheetPut
    | TraitShifted
    | Learned
    | Harmed
    | Healed
    | HealthSet
    | TallySet
    | Counted
    | Spent
    | Cleared
    | Afflicted
    | Relieved
    | Aged
    | Shortened
)


def changed(actor: Actor, event: ActorEvent, rules: ActorRules) -> Actor:
    after = event.apply(actor, rules)
    if type(event) is Harmed or type(event) is Healed:
        return rules.refigure_health(after)
    is_mere_count = type(event) is Counted and event.key in tallies.MERE_COUNTS
    return after if is_mere_count else rules.refigure(after)
