"""The half of a ruleset that needs no dice and no other actor: traits, caps, and the figures that follow."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tenagain_rules.forms.fields import label_of
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor, Derived, Figures, Health, Looks, Resource, Status, with_tally
from tenagain_rules.model.book import Book, Condition, Kind
from tenagain_rules.model.effects import BONUSES, Source
from tenagain_rules.model.interpreter import Interpreter
from tenagain_rules.model.options import Options
from tenagain_rules.model.sheet import Sheet, Weapon
from tenagain_rules.model.tracks import Countdown, Track

BEATS_PER_EXPERIENCE = 5
_USUAL_TRAIT_CAP = 5
_RATING_MAX = 10
_STRUCTURE = Countdown()
_WITHDRAWN_CONDITION = Condition()
_NO_FIGURES = Figures(Derived(0, 0, 0, 0), Health(0, 0, "ok"), "unhurt", 0, ())
_LOOKS_WHEN_OUT: dict[Status, Looks] = {
    "unconscious": "down",
    "dying": "down",
    "torpor": "down",
    "dead": "dead",
    "destroyed": "destroyed",
}


class Reserve(Struct, frozen=True):
    """Points that a kind of being holds, such as Vitae. They are the tally of that key, and start full."""

    key: str
    label: str
    max: int


class _Basis(Struct, frozen=True):
    """The figures that no wound or spent point changes."""

    shifted: Sheet | None  # None: as it is written.
    reserves: tuple[Reserve, ...]
    willpower_dots: int
    derived: Derived


Rules = TypeVar("Rules", bound="ActorRules")
Answer = TypeVar("Answer")


def once_per_ruleset(work: Callable[[Rules], Answer]) -> Callable[[Rules], Answer]:
    """The answer is kept with the ruleset, so that a table's house rules go when the table does."""

    @wraps(work)
    def remembered(rules: Rules) -> Answer:
        answers: dict[Callable[..., Answer], Answer] = rules.answers
        if work not in answers:
            answers[work] = work(rules)
        return answers[work]

    return remembered


def once_per_standing(work: Callable[[Rules, Actor], Answer]) -> Callable[[Rules, Actor], Answer]:
    """For what reads only an actor's sheet, afflictions and boosts. Callers share the answer."""

    @wraps(work)
    def remembered(rules: Rules, actor: Actor) -> Answer:
        answers: dict[Callable[..., Answer], Answer] = rules.effects.standing(actor).answers
        if work not in answers:
            answers[work] = work(rules, actor)
        return answers[work]

    return remembered


class ActorRules(ABC):
    health_track: ClassVar[Track]  # Of beings. Things have Structure.

    def __init__(self, name: str, book: Book, options: Options) -> None:
        self.name = name
        self.book = book
        self.options = options
        self.answers: dict[Callable[..., Any], Any] = {}  # See `once_per_ruleset`.
        self.trait_keys = (*book.traits, "willpower")
        self._labels = {key: trait.label or label_of(key) for key, trait in book.traits.items()}
        self._unlisted = {key: 1 for key, trait in book.traits.items() if trait.category == "attribute"}
        self._pools: dict[str, list[tuple[int, str, str]]] = {}  # By the trait that brings them, or "".
        for place, (key, pool) in enumerate(book.catalogue.pools.items()):
            trait = pool.trait or ("" if pool.max else key)
            self._pools.setdefault(trait, []).append((place, key, trait))
        self.effects = Interpreter(book.catalogue, self.dots, self.innate)

    @abstractmethod
    def check_sheet(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def derive(self, sheet: Sheet) -> Derived: ...

    @abstractmethod
    def willpower_dots(self, sheet: Sheet) -> int:
        """Before any are spent."""

    @abstractmethod
    def reserves(self, sheet: Sheet) -> tuple[Reserve, ...]: ...

    @abstractmethod
    def fit_health(self, actor: Actor) -> tuple[Actor, Health]:
        """The actor with no more wounds than it has room for, and what they amount to."""

    @abstractmethod
    def built_in_weapons(self, sheet: Sheet) -> tuple[Weapon, ...]: ...

    def innate(self, sheet: Sheet) -> Collection[Source]:
        """Effects that come of what it is, such as a clan's bane."""
        return ()

    def own_pools(self, sheet: Sheet) -> tuple[Reserve, ...]:
        """The reserves that the table has made up."""
        if not self._pools or (kind := self.kind(sheet)).thing:
            return ()
        # It looks through the traits, since a table may have hundreds of pools that few actors hold.
        rated = self._pools.keys() & {"", *sheet.traits, *kind.traits, *self._unlisted}
        found = []
        for _, key, trait in sorted(each for name in rated for each in self._pools[name]):
            pool, dots = self.book.catalogue.pools[key], self.dots(sheet, trait) if trait else 0
            if dots or not trait:
                found.append(Reserve(key, pool.name, pool.max + pool.per_dot * dots))
        return tuple(found)

    def kind(self, sheet: Sheet) -> Kind:
        return self.book.kinds[sheet.kind]

    def track(self, sheet: Sheet) -> Track:
        return _STRUCTURE if self.book.kinds[sheet.kind].thing else self.health_track

    def condition(self, key: str) -> Condition:
        """An actor may keep a house condition that the table has since withdrawn; it then does nothing."""
        return self.book.catalogue.conditions.get(key, _WITHDRAWN_CONDITION)

    def label(self, trait: str) -> str:
        return self._labels.get(trait) or label_of(trait)

    def dots(self, sheet: Sheet, trait: str) -> int:
        dots = sheet.traits.get(trait)
        if dots is None:
            return self._unlisted.get(trait) or self.kind(sheet).traits.get(trait, 0)
        return dots

    def rating(self, actor: Actor, trait: str) -> int:
        """What a trait adds to a pool."""
        ratings = self.effects.standing(actor).ratings
        if trait in ratings:
            return ratings[trait]
        if trait == "willpower":
            by_points = self.options.willpower_trait == "points"
            return actor.tally(tallies.WILLPOWER) if by_points else actor.figures.willpower_dots
        if trait == "size":
            return actor.figures.derived.size
        shift = 0 if trait in BONUSES else self.effects.shift(actor, trait)
        ratings[trait] = max(0, self.dots(actor.sheet, trait) + shift)
        return ratings[trait]

    def trait_cap(self, sheet: Sheet, trait: str) -> int:
        """The most dots that experience can buy."""
        return _RATING_MAX if trait in self.kind(sheet).traits else _USUAL_TRAIT_CAP

    def reserve_max(self, sheet: Sheet, key: str) -> int:
        """0 if the actor has no such reserve."""
        return next((reserve.max for reserve in self.reserves(sheet) if reserve.key == key), 0)

    def new_actor(self, sheet: Sheet) -> Actor:
        """Unhurt, with all its points."""
        actor = Actor(sheet, _NO_FIGURES)
        actor = with_tally(actor, tallies.WILLPOWER, self.willpower_dots(self.effects.shifted(actor)))
        for reserve in self.reserves(sheet):
            actor = with_tally(actor, reserve.key, reserve.max)
        return self.refigure(actor)

    def with_sheet(self, actor: Actor, sheet: Sheet) -> Actor:
        for reserve in self.reserves(sheet):
            if not self.reserve_max(actor.sheet, reserve.key):
                actor = with_tally(actor, reserve.key, reserve.max)
        return replace(actor, sheet=sheet)

    def refigure(self, actor: Actor) -> Actor:
        """Brings wounds and points within their caps, and works out the figures that follow."""
        basis, counts = self._basis(actor), actor.tallies
        dots = max(0, basis.willpower_dots - counts.get(tallies.DOTS_SPENT, 0))
        if counts.get(tallies.WILLPOWER, 0) > dots:
            actor = with_tally(actor, tallies.WILLPOWER, dots)
        for reserve in basis.reserves:
            if actor.tally(reserve.key) > reserve.max:
                actor = with_tally(actor, reserve.key, reserve.max)
        if counts.get(tallies.BEATS, 0) >= BEATS_PER_EXPERIENCE:
            earned, beats = divmod(actor.tally(tallies.BEATS), BEATS_PER_EXPERIENCE)
            actor = with_tally(actor, tallies.EXPERIENCE, actor.tally(tallies.EXPERIENCE) + earned)
            actor = with_tally(actor, tallies.BEATS, beats)
        return self._with_figures(actor, basis, dots, self._resources(actor, dots, basis))

    def refigure_health(self, actor: Actor) -> Actor:
        """For when nothing but its wounds has changed."""
        basis, figures = self._basis(actor), actor.figures
        if figures.derived is not basis.derived:  # They were stored, perhaps by an older version.
            return self.refigure(actor)
        return self._with_figures(actor, basis, figures.willpower_dots, figures.resources)

    def _with_figures(self, actor: Actor, basis: _Basis, dots: int, resources: tuple[Resource, ...]) -> Actor:
        sheet = actor.sheet
        actor, health = self.fit_health(replace(actor, sheet=basis.shifted) if basis.shifted else actor)
        looks = _looks(health, self.track(sheet).lost(health))
        return replace(actor, sheet=sheet, figures=Figures(basis.derived, health, looks, dots, resources))

    @once_per_standing
    def _basis(self, actor: Actor) -> _Basis:
        shifted = self.effects.shifted(actor)
        dots = self.willpower_dots(shifted)
        changed = None if shifted is actor.sheet else shifted
        return _Basis(changed, self.reserves(actor.sheet), dots, self._derived(actor, shifted))

    def _derived(self, actor: Actor, shifted: Sheet) -> Derived:
        derived = self.derive(shifted)
        for swap in self.effects.stand_ins(actor, ("defense", *armed(shifted))):
            traits = shifted.traits | {swap.effect.what: self.dots(shifted, swap.effect.to)}
            defense = self.derive(replace(shifted, traits=traits)).defense
            derived = replace(derived, defense=max(derived.defense, defense))
        return derived

    def _resources(self, actor: Actor, dots: int, basis: _Basis) -> tuple[Resource, ...]:
        sheet, kind = actor.sheet, self.kind(actor.sheet)
        found = []
        if not kind.thing:
            found = [
                Resource("willpower", "Willpower", actor.tally(tallies.WILLPOWER), dots),
                Resource("willpower_dots", "Willpower dots", dots, basis.willpower_dots),
                Resource("experience", "Experience", actor.tally(tallies.EXPERIENCE)),
            ]
            if self.options.beats:
                found.append(Resource("beats", "Beats", actor.tally(tallies.BEATS)))
        for reserve in basis.reserves:
            found.append(Resource(reserve.key, reserve.label, actor.tally(reserve.key), reserve.max))
        for trait in kind.changing:
            found.append(Resource(trait, self.label(trait), self.dots(sheet, trait), _RATING_MAX))
        for weapon in sheet.weapons:
            if weapon.capacity:
                loaded = max(0, weapon.capacity - actor.tally(tallies.FIRED + weapon.id))
                found.append(Resource(f"ammo.{weapon.id}", f"{weapon.name} rounds", loaded, weapon.capacity))
        return tuple(found)


def armed(sheet: Sheet) -> tuple[str, ...]:
    """The tag of those who have a melee weapon."""
    return ("armed",) if any(weapon.skill in ("weaponry", "melee") for weapon in sheet.weapons) else ()


def _looks(health: Health, lost: int) -> Looks:
    if health.status in _LOOKS_WHEN_OUT:
        return _LOOKS_WHEN_OUT[health.status]
    if not lost:
        return "unhurt"
    if 2 * lost < health.max:
        return "hurt"
    return "badly_hurt" if 4 * lost < 3 * health.max else "near_death"
