"""A ruleset's data: traits, kinds of being and catalogues, as read from TOML."""

from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from tenagain_rules.limits import CATALOGUE_ITEMS_MAX, Amount, Bonus, Dots, Id, Label, Name, Names, Text
from tenagain_rules.model.effects import Effect, Effects
from tenagain_rules.model.layout import Layout
from tenagain_rules.model.sheet import Again, Armor, Build, Harm, Item, Merit, Power, Scale, Weapon

Group = Literal["mental", "physical", "social", "talent", "skill", "knowledge"]


class Trait(Item, frozen=True, kw_only=True):
    category: Literal["attribute", "skill", "other"] = "skill"
    group: Group | None = None
    label: Label = ""


class Kind(Item, frozen=True, kw_only=True):
    """A kind of being, or of thing."""

    label: Label = ""
    thing: bool = False
    undead: bool = False
    vampire: bool = False
    scale: Scale = "sdc"
    capacity_per_stamina: int | None = None  # None: health levels + 3.
    own_rules: bool = False  # Cannot be built as a super-powered human.
    traits: dict[str, int] = {}  # Defaults.
    changing: tuple[str, ...] = ()  # Those of its traits that play changes, shown among its resources.


class Vehicle(Build, frozen=True, kw_only=True):
    name: Label = ""
    handling_high: Bonus | None = None  # Where Handling is a span.
    weapons: Names = ()  # From the catalogue. Its driver fires them.
    ours: Names = ()  # The figures that are our own invention.


class Penalty(Item, frozen=True, kw_only=True):
    """Dice or difficulty on rolls that have one of the tags in `on`, or on all rolls if it is empty."""

    on: Names = ()
    dice: Bonus = 0
    difficulty: Bonus = 0
    per_level: bool = False
    chance: bool = False
    again: Again | None = None

    def as_effects(self) -> list[Effect]:
        per = "dots" if self.per_level else ""
        possible = (
            self.dice and Effect(does="dice", amount=self.dice, per=per, on=self.on),
            self.difficulty and Effect(does="difficulty", amount=self.difficulty, on=self.on),
            self.chance and Effect(does="chance", on=self.on),
            self.again is not None and Effect(does="again", amount=self.again, on=self.on),
        )
        return [effect for effect in possible if isinstance(effect, Effect)]


class Condition(Item, frozen=True, kw_only=True):
    name: Label = ""
    kind: Literal["condition", "tilt", "injury"] = "condition"
    text: Text = ""
    persistent: bool = False
    rolls: Annotated[tuple[Penalty, ...], Meta(max_length=10)] = ()
    # On a passive resistance. Its tags are the resisting trait and those of the roll that it resists.
    resistances: Annotated[tuple[Penalty, ...], Meta(max_length=10)] = ()
    defense: Bonus = 0
    defense_per_level: bool = False
    defense_left: Literal["all", "half", "none"] = "all"
    prone: bool = False
    no_willpower: bool = False
    no_wound_penalty: bool = False
    no_attacks: bool = False
    attack_willpower: Dots = 0  # The cost of each attack.
    no_bashing_healing: bool = False
    ends_on_damage: bool = False
    acts_last: bool = False
    damage_per_round: Dots = 0
    damage_per_level: bool = True
    damage_per_minute: Dots = 0
    harm: Harm = "lethal"
    fire: bool = False
    sunlight: bool = False
    soak_at: Annotated[int, Meta(ge=2, le=10)] | None = (
        None  # The difficulty, where its damage can be soaked.
    )
    rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    worsens_every_rounds: Dots = 0
    worsens_every_minutes: Amount = 0
    level_max: Annotated[int, Meta(ge=1, le=100)] = 1
    resolves: Literal["steadfast", "informed", "inspired"] | None = None  # When spent on a roll.
    effects: Effects = ()  # `rolls` and `resistances` are short ways to write the commonest.
    scene: bool = False  # It ends with the scene.
    group: Label = ""  # Gaining it ends any other of that group, as with a shapeshifter's forms.
    leaves: Id | None = None  # The Condition that follows, if it is resolved or damage ends it.

    def all_effects(self) -> tuple[Effect, ...]:
        resisting = (
            Effect(does="resist", amount=each.dice, per="dots" if each.per_level else "", on=each.on)
            for each in self.resistances
        )
        return (*[effect for each in self.rolls for effect in each.as_effects()], *resisting, *self.effects)

    def round_damage(self, level: int) -> int:
        return self.damage_per_round * (level if self.damage_per_level else 1)


class Tier(Item, frozen=True, kw_only=True):
    ages: str
    attributes: tuple[int, int, int]
    skills: int
    backgrounds: int
    freebies: int


class Cause(Item, frozen=True, kw_only=True):
    """A way to regain Willpower. No `points` means all of them."""

    label: str
    points: int | None = None
    ends: str | None = None  # A Tilt that it ends, which earns a Beat.


class Cost(Item, frozen=True, kw_only=True):
    """Experience for one more dot: flat + times_new x the new rating + times_current x the present one."""

    flat: int = 0
    times_new: int = 0
    times_current: int = 0
    first: int | None = None
    most: int | None = None  # The highest rating, where it is not the usual one.
    out_of_clan: "Cost | None" = None  # For a Discipline that is not of the buyer's clan.
    clanless: "Cost | None" = None  # For a buyer who is of none of the ruleset's clans.


class Clan(Item, frozen=True, kw_only=True):
    disciplines: Names = ()
    attributes: Names = ()  # A new vampire has a free dot in one of these.
    bane: Effects = ()  # From Humanity 6 down, as is the next.
    feeding_again: Text = ""  # For the GM, when it comes back to a mortal that it has fed on.
    touchstone_at: int = 6  # The dot of Humanity that holds the first Touchstone.


class Pool(Item, frozen=True, kw_only=True):
    """Points of a table's own, such as Mana. An actor holds `max`, and `per_dot` for each dot in `trait`.

    With no `trait`, everyone holds `max`; with neither, the trait is the pool's own id.
    """

    name: Label = ""
    max: Amount = 0
    trait: Label = ""
    per_dot: Dots = 1


class WorldSetting(Item, frozen=True, kw_only=True):
    """While a Foundry game system's `setting` is `when`, that world plays by this `value` of our `option`."""

    setting: str
    when: bool | int | str
    option: str
    value: bool | int | str


class Catalogue(Struct, frozen=True, kw_only=True):
    weapons: dict[str, Weapon] = {}
    armor: dict[str, Armor] = {}
    vehicles: dict[str, Vehicle] = {}
    conditions: dict[str, Condition] = {}
    archetypes: dict[str, dict[str, Any]] = {}  # Sheets without an id.
    sizes: dict[str, Dots] = {}
    powers: dict[str, Power] = {}
    merits: dict[str, Merit] = {}
    pools: dict[str, Pool] = {}


class Book(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    family: str
    options: dict[str, Any]
    traits: dict[str, Trait]
    kinds: dict[str, Kind]
    causes: dict[str, Cause]
    costs: dict[str, Cost]
    catalogue: Catalogue
    sheet: Layout = Layout()
    clans: dict[str, Clan] = {}
    world_settings: tuple[WorldSetting, ...] = ()
    degrees: tuple[str, ...] = ()  # What 1, 2 and more successes are called, where each has a name.
    # Its own words for "dramatic_failure", "vitae" and "armor" (all that lessens a blow), where it has any.
    words: dict[str, str] = {}
    tiers: dict[str, Tier] = {}
    tables: dict[str, tuple[int, ...]] = {}
    injuries: tuple[str, ...] = ()  # The condition for each face of a d10.


Additions = Annotated[dict[Id, Any], Meta(max_length=CATALOGUE_ITEMS_MAX)]


class HouseRules(Item, frozen=True, kw_only=True, dict=True):
    """A table's changes to its ruleset. `catalogue` is {"weapons": {id: figures}, ...}."""

    options: Annotated[dict[Name, Any], Meta(max_length=100)] = {}
    traits: Additions = {}
    catalogue: Annotated[dict[Name, Additions], Meta(max_length=10)] = {}

    @cached_property
    def encoded(self) -> bytes:
        """What their ruleset is found by. Large ones take milliseconds, and each view of them asks."""
        return json.encode(self)
