"""Loads a ruleset from its data files, with a table's house rules on top."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from tenagain_rules.errors import Invalid, quoted, suggestion
from tenagain_rules.families.classic.rules import ClassicRules
from tenagain_rules.families.deepblack.rules import DeepBlackRules
from tenagain_rules.families.storytelling.rules import StorytellingRules
from tenagain_rules.forms.fields import label_of, read_fields
from tenagain_rules.limits import DOTS_MAX
from tenagain_rules.model.book import Book, Catalogue, Condition, HouseRules, Pool, Trait, Vehicle
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Armor, Merit, Power, Weapon
from tenagain_rules.model.spelling import fold
from tenagain_rules.sheets.reading import read_sheet, read_struct
from tenagain_rules.sheets.usable import check_house_items

_SMALL_HOUSE_BYTES = 16 * 1024
_FAMILIES: dict[str, type[Ruleset]] = {
    "storytelling": StorytellingRules,
    "deepblack": DeepBlackRules,
    "classic": ClassicRules,
}
_ITEMS: dict[str, type[msgspec.Struct]] = {
    "weapons": Weapon,
    "armor": Armor,
    "vehicles": Vehicle,
    "conditions": Condition,
    "powers": Power,
    "merits": Merit,
    "pools": Pool,
}


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(files("tenagain_rules").joinpath("data", f"{name}.toml").read_text("utf-8"))


RULESETS: dict[str, str] = {name: entry["title"] for name, entry in _data("index")["rulesets"].items()}
MADE_FOR: dict[str, str] = {
    entry["made_for"]: name for name, entry in _data("index")["rulesets"].items() if "made_for" in entry
}
PRESETS: dict[str, str] = {name: entry["title"] for name, entry in _data("index")["presets"].items()}


def preset(name: str) -> tuple[str, dict[str, Any]]:
    """The ruleset that a preset is for, and the options that it sets."""
    if name not in PRESETS:
        raise Invalid(f"There is no preset {quoted(name)}.{suggestion(name, PRESETS)}")
    entry = _data("index")["presets"][name]
    return entry["ruleset"], entry["options"]


def load_ruleset(name: str, house: HouseRules | None = None) -> Ruleset:
    """A ruleset or preset by name. Tables with the same rules share one object."""
    house = house or HouseRules()
    if name in PRESETS:
        name, options = preset(name)
        house = replace(house, options=options | house.options)
    if name not in RULESETS:
        raise Invalid(f"There is no ruleset {quoted(name)}.{suggestion(name, [*RULESETS, *PRESETS])}")
    return (_small if len(house.encoded) <= _SMALL_HOUSE_BYTES else _large)(name, house.encoded)


def _shared(name: str, house_json: bytes) -> Ruleset:
    rules = _in_use.get((name, house_json))
    if rules is None:
        rules = _in_use[name, house_json] = _build(name, house_json)
    return rules


_in_use: WeakValueDictionary[tuple[str, bytes], Ruleset] = WeakValueDictionary()
# These keep a ruleset that nobody uses. Of large ones only the latest, which is about to be taken up.
_small, _large = lru_cache(maxsize=32)(_shared), lru_cache(maxsize=1)(_shared)


def _build(name: str, house_json: bytes) -> Ruleset:
    house = msgspec.json.decode(house_json, type=HouseRules)
    entry = _data("index")["rulesets"][name]
    data: dict[str, Any] = {"title": entry["title"], "family": entry["family"]}
    for file in entry["files"]:
        data = _merged(data, _data(file))
    for option, more in entry.get("files_by_option", {}).items():
        for file in more if (data["options"] | house.options)[option] is True else ():
            data = _merged(data, _data(file))
    catalogue = _catalogue(_giving_way(name, data["catalogue"], house.catalogue), house.catalogue)
    book = replace(msgspec.convert(data | {"catalogue": {}}, Book), catalogue=catalogue)
    book = replace(book, traits=book.traits | _traits(house.traits))
    family = _FAMILIES[book.family]
    rules = family(name, book, read_fields(family.options_type, book.options | house.options, "option"))
    _try_out(house, rules)
    return rules


def _merged(base: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in more.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _traits(house: Mapping[str, Any]) -> dict[str, Trait]:
    traits = {name: read_struct(fields, Trait, f"trait {quoted(name)}") for name, fields in house.items()}
    return {fold(name): replace(trait, label=trait.label or label_of(name)) for name, trait in traits.items()}


def _giving_way(name: str, shipped: Mapping[str, Any], house: Mapping[str, Any]) -> dict[str, Any]:
    """Without the items that a table may have made under the same id before they were shipped."""
    shelves = dict(shipped)
    for shelf, ids in _data("first_release").get(name, {}).items():
        taken = set(house.get(shelf, ())).difference(ids.split())
        shelves[shelf] = {id: item for id, item in shipped.get(shelf, {}).items() if id not in taken}
    return shelves


def _catalogue(shipped: Mapping[str, Any], house: Mapping[str, Any]) -> Catalogue:
    """A house item with a shipped item's id changes only the figures that it gives."""
    for shelf in house:
        if shelf not in Catalogue.__struct_fields__:
            raise Invalid(
                f"There is no catalogue {quoted(shelf)}.{suggestion(shelf, Catalogue.__struct_fields__)}"
            )
    shelves = _merged(shipped, house)
    for shelf, struct in _ITEMS.items():
        shelves[shelf] = {
            id: _item(id, fields, struct, shelf) for id, fields in shelves.get(shelf, {}).items()
        }
    for id, fields in shelves["archetypes"].items():
        if not isinstance(fields, dict):
            raise Invalid(f"The archetype {quoted(id)} must be a sheet, with traits and weapons.")
    for id, size in shelves["sizes"].items():
        if type(size) is not int or not 0 <= size <= DOTS_MAX:
            raise Invalid(f"The size of {quoted(id)} must be a whole number from 0 to {DOTS_MAX}.")
    return Catalogue(**shelves)


def _item(id: str, fields: Any, struct: type[msgspec.Struct], shelf: str) -> msgspec.Struct:
    if isinstance(fields, Mapping):
        fields = {"name": label_of(id), **({"id": id} if struct in (Weapon, Power) else {}), **fields}
    return read_struct(fields, struct, f"item {quoted(id)} in {shelf}")


def _try_out(house: HouseRules, rules: Ruleset) -> None:
    """A house item that no sheet could use is refused now, and not in the middle of a fight."""
    check_house_items(rules, house)
    for id in house.catalogue.get("weapons", ()):
        read_sheet({"id": id, "weapons": [id]}, rules)
    for id in house.catalogue.get("vehicles", ()):
        read_sheet({"id": id, "model": id, "weapons": rules.book.catalogue.vehicles[id].weapons}, rules)
    for id in house.catalogue.get("archetypes", ()):
        read_sheet({"id": id, "archetype": id}, rules)
