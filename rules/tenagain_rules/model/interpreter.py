"""Reads the effects that an actor is under. Whatever it hands back bears the name of its source."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.book import Catalogue
from tenagain_rules.model.effects import BONUSES, FIGURES, Effect, Source, Verb
from tenagain_rules.model.plans import Part
from tenagain_rules.model.sheet import ADULT_SIZE, Bonuses, Power, Sheet
from tenagain_rules.model.spelling import fold
from tenagain_rules.model.standing import Standing

WITH = "with:"  # Before a weapon or specialty among the tags, where only a merit's choice looks for it.
_OF_A_SOURCE = ("chosen", "unchosen", "giver")  # Tags that differ from one source to the next.


class Acting(Struct, frozen=True):
    """An effect that applies, and how much it comes to."""

    label: str
    amount: int
    effect: Effect


class Interpreter:
    def __init__(
        self,
        catalogue: Catalogue,
        dots: Callable[[Sheet, str], int],
        innate: Callable[[Sheet], Collection[Source]],
    ) -> None:
        self._catalogue = catalogue
        self._dots = dots
        self._innate = innate
        self._by_dots = [power for power in catalogue.powers.values() if power.trait]
        self._disciplines = frozenset(power.trait for power in self._by_dots)
        self._mark = object()
        self._passive = [power for power in self._by_dots if power.always]
        self._of_conditions = {key: each.all_effects() for key, each in catalogue.conditions.items()}

    def powers(self, sheet: Sheet) -> list[Power]:
        """Its own, then those that its dots reach. Its own takes the place of another with that id."""
        return self._powers(sheet, [] if self._disciplines.isdisjoint(sheet.traits) else self._by_dots)

    def _powers(
        self, sheet: Sheet, by_dots: list[Power], counts: Callable[[Power], object] = bool
    ) -> list[Power]:
        """One of its own that `counts` takes the place of the catalogue's with that id."""
        reached = [power for power in by_dots if self._dots(sheet, power.trait) >= power.level]
        if not sheet.powers:
            return reached
        # A power that the table has since withdrawn is gone.
        listed = (self._catalogue.powers.get(each.model) if each.model else each for each in sheet.powers)
        own = {power.id: power for power in listed if power and counts(power)}
        return [*own.values(), *[power for power in reached if power.id not in own]]

    def power_dots(self, sheet: Sheet, power: Power) -> int:
        return max(1, self._dots(sheet, power.trait))

    def bursts(self, actor: Actor) -> list[Power]:
        """The powers that it has paid for in this turn."""
        return self._bursts(actor) if self.standing(actor).boosts else []

    def _bursts(self, actor: Actor) -> list[Power]:
        brief = self._powers(actor.sheet, self._by_dots, lambda power: power.lasts == "turn")
        return [power for power in brief if tallies.BOOST + power.id in actor.tallies]

    def sources(self, actor: Actor) -> tuple[Source, ...]:
        """Most actors have none, and their rolls need no tags."""
        return self.standing(actor).sources

    def standing(self, actor: Actor) -> Standing:
        """One attack asks a score of times, and the answer seldom changes in a whole fight."""
        last = actor.sheet._standing
        if last.afflictions is actor.afflictions and last.reader is self._mark:
            if last.tallies is actor.tallies:
                return last
            if not last.boosts and tallies.BOOST not in "".join(actor.tallies):
                last.tallies = actor.tallies
                return last
        boosts = {key: count for key, count in actor.tallies.items() if key.startswith(tallies.BOOST)}
        # In order too, since cards and views keep it.
        is_same = [*boosts.items(), *actor.afflictions.items()] == [
            *last.boosts.items(),
            *last.afflictions.items(),
        ]
        if not is_same or last.reader is not self._mark:
            sources = tuple(self._sources(actor, self._bursts(actor) if boosts else []))
            last = vars(actor.sheet)["_standing"] = Standing(self._mark, actor.afflictions, boosts, sources)
        last.tallies, last.afflictions = actor.tallies, actor.afflictions
        return last

    def _sources(self, actor: Actor, bursts: list[Power]) -> Iterator[Source]:
        sheet = actor.sheet
        yield from self._innate(sheet)
        for merit in sheet.merits:
            effects, dots = merit.all_effects(), 1
            if merit.model:
                model, dots = self._catalogue.merits.get(merit.model), sheet.traits.get(merit.model, 0)
                if model and dots:
                    effects += model.all_effects()
                    dots = min(dots, max(model.ratings, default=dots))  # The editions count dots differently.
            yield Source(merit.name, dots, effects, merit.model or _folded(merit.name), merit.choice)
        for power in self._powers(sheet, self._passive, lambda power: power.always):
            if power.always:
                yield Source(power.name, self.power_dots(sheet, power), power.always, power.trait)
        for power in bursts:
            uses = actor.tally(tallies.BOOST + power.id)
            yield Source(power.name, self.power_dots(sheet, power), power.effects, uses=uses)
        for key, had in actor.afflictions.items():
            yield Source(
                had.label, had.level, had.effects or self._of_conditions.get(key, ()), giver=had.giver
            )

    def acting(
        self, actor: Actor, verbs: tuple[Verb, ...], tags: Collection[str] = (), other: str | None = None
    ) -> list[Acting]:
        """`other` is the actor on the other side of the roll."""
        return [
            Acting(source.label, self.amount(actor.sheet, source, effect), effect)
            for source in self.standing(actor).sources
            for effect in source.effects
            if effect.does in verbs and _applies(source, effect, tags, other)
        ]

    def amount(self, sheet: Sheet, source: Source, effect: Effect) -> int:
        if not effect.per:
            return effect.amount
        counts = {"dots": source.dots, "uses": source.uses}
        return effect.amount * (counts[effect.per] if effect.per in counts else self._dots(sheet, effect.per))

    def parts(
        self, actor: Actor, verb: Verb, tags: Collection[str] = (), other: str | None = None
    ) -> list[Part]:
        return named(self.acting(actor, (verb,), tags, other)) if self.standing(actor).sources else []

    def total(self, actor: Actor, verb: Verb, tags: Collection[str] = ()) -> int:
        return sum([each.amount for each in self.acting(actor, (verb,), tags)])

    def shifts(self, actor: Actor, what: str) -> list[Part]:
        """Of one trait or figure."""
        return list(self._shifts(actor).get(what, ()))

    def _shifts(self, actor: Actor) -> dict[str, list[Part]]:
        """A pool asks several times for each trait that it names."""
        answers: dict[Callable[..., object], dict[str, list[Part]]] = self.standing(actor).answers
        if Interpreter._shifts not in answers:
            by_what: dict[str, list[Acting]] = {}
            for each in self.acting(actor, ("shift",)):
                by_what.setdefault(each.effect.what, []).append(each)
            answers[Interpreter._shifts] = {what: named(acting) for what, acting in by_what.items()}
        return answers[Interpreter._shifts]

    def shift(self, actor: Actor, what: str) -> int:
        return sum([part.dice for part in self.shifts(actor, what)]) if self.sources(actor) else 0

    def stand_ins(self, actor: Actor, tags: Collection[str]) -> list[Acting]:
        """The swaps that apply, each once. A merit's choice may name the trait that stands in."""
        found: dict[tuple[str, str], Acting] = {}
        for source in self.sources(actor):
            for effect in source.effects:
                if effect.does != "swap" or (effect.what, effect.to) in found:
                    continue
                if _applies(source, effect, {*tags, WITH + effect.to}, None):
                    found[effect.what, effect.to] = Acting(source.label, 0, effect)
        return list(found.values())

    def shifted(self, actor: Actor) -> Sheet:
        """Its sheet as the effects make it, for working out figures. It is never stored."""
        sheet, traits = actor.sheet, dict[str, int]()
        for each in self.acting(actor, ("shift",)):
            what = each.effect.what
            if what in BONUSES:
                bonuses = sheet.bonuses or Bonuses()
                sheet = replace(
                    sheet, bonuses=replace(bonuses, **{what: getattr(bonuses, what) + each.amount})
                )
            elif what == "size":
                size = sheet.traits.get("size", ADULT_SIZE) if sheet.size is None else sheet.size
                sheet = replace(sheet, size=max(0, size + each.amount))
            elif what not in FIGURES:
                traits[what] = max(0, traits.get(what, self._dots(sheet, what)) + each.amount)
        return replace(sheet, traits=sheet.traits | traits) if traits else sheet


def named(acting: Iterable[Acting]) -> list[Part]:
    """One part for each source."""
    sums: dict[str, int] = {}
    for each in acting:
        sums[each.label] = sums.get(each.label, 0) + each.amount
    return [Part(label, amount) for label, amount in sums.items()]


_folded = lru_cache(maxsize=4096)(fold)


@lru_cache(maxsize=4096)
def needs_of(choice: str) -> tuple[tuple[str, bool], ...]:
    """Each tag of "a+!b", and whether it must be there."""
    written = [tag.strip() for tag in choice.split("+")]
    needs = [(fold(bare := tag.lstrip("!")), (len(tag) - len(bare)) % 2 == 0) for tag in written]
    return tuple(dict.fromkeys(needs))


def _applies(source: Source, effect: Effect, tags: Collection[str], other: str | None) -> bool:
    if source.dots < effect.from_dots or (effect.does == "dice" and source.trait and source.trait in tags):
        return False
    for choice in effect.on:
        for tag, is_wanted in needs_of(choice):
            if (_has(source, tag, tags, other) if tag in _OF_A_SOURCE else tag in tags) != is_wanted:
                break
        else:
            return True
    return not effect.on


def _has(source: Source, tag: str, tags: Collection[str], other: str | None) -> bool:
    match tag:
        case "chosen" if source.choice:
            choices = map(_folded, source.choice.split(","))
            return any(choice in tags or WITH + choice in tags for choice in choices)
        case "unchosen":
            return not source.choice
        case "giver" if other:
            return other == source.giver
    return tag in tags
