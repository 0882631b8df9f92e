"""Turns a sheet as someone wrote it into a Sheet, filling in whatever it names from the catalogue."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from tenagain_rules.errors import Invalid, quoted, suggestion
from tenagain_rules.forms.complaints import put_plainly
from tenagain_rules.forms.fields import label_of
from tenagain_rules.limits import DOTS_MAX
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Build, Merit, Power, Sheet
from tenagain_rules.model.spelling import fold

S = TypeVar("S", bound=Struct)
T = TypeVar("T")


def read_sheet(written: Mapping[str, Any], rules: Ruleset) -> Sheet:
    fields = _from_archetype(dict(written), rules)
    if isinstance(fields.get("id"), str):
        fields.setdefault("name", fields["id"])
    if isinstance(fields.get("model"), str):
        fields = _from_model(fields, rules)
    if isinstance(fields.get("weapons"), list | tuple):
        fields["weapons"] = [_weapon(weapon, rules) for weapon in fields["weapons"]]
    if isinstance(fields.get("powers"), list | tuple):
        fields["powers"] = [_power(power, rules) for power in fields["powers"]]
    fields["armor"] = _from_catalogue(fields.get("armor"), rules.book.catalogue.armor, "armor")
    for key in ("traits", "specialties"):
        if isinstance(fields.get(key), Mapping):
            fields[key] = _by_trait(fields[key], rules)
    if isinstance(fields.get("merits"), list | tuple) and isinstance(fields.get("traits", {}), Mapping):
        fields["traits"] = dict(fields.get("traits", {}))
        fields["merits"] = [_merit(merit, fields["traits"], rules) for merit in fields["merits"]]
    sheet = read_struct(fields, Sheet, "sheet")
    _check(sheet, rules)
    return _with_starting_sums(sheet, rules)


def _with_starting_sums(sheet: Sheet, rules: Ruleset) -> Sheet:
    """They are written down, so that a Virtue which is bought later does not raise them too (C25)."""
    sums = {
        trait: min(DOTS_MAX, sum(sheet.traits[part] for part in parts))
        for trait, parts in rules.book.sheet.starting_sums(sheet.kind).items()
        if trait not in sheet.traits and all(part in sheet.traits for part in parts)
    }
    return msgspec.structs.replace(sheet, traits=sheet.traits | sums) if sums else sheet


def read_struct(fields: object, struct: type[S], what: str) -> S:
    try:
        return msgspec.convert(fields, struct)
    except msgspec.ValidationError as error:
        cause = put_plainly(struct, str(error), fields, whole="it")
        raise Invalid(f"The {what} cannot be read: {cause[0].lower()}{cause[1:]}") from None


def _look_up(name: str, catalogue: Mapping[str, T], what: str) -> T:
    key = name if name in catalogue else fold(name)
    if key not in catalogue:
        fix = suggestion(name, catalogue) or " Give its figures on the sheet instead."
        raise Invalid(f"The catalogue has no {what} {quoted(name)}.{fix}")
    return catalogue[key]


def _from_archetype(fields: dict[str, Any], rules: Ruleset) -> dict[str, Any]:
    name = fields.pop("archetype", None)
    if name is None:
        return fields
    archetype = _look_up(str(name), rules.book.catalogue.archetypes, "archetype")
    if isinstance(fields.get("traits"), Mapping):
        fields["traits"] = archetype.get("traits", {}) | _by_trait(fields["traits"], rules)
    return archetype | fields


def _from_model(fields: dict[str, Any], rules: Ruleset) -> dict[str, Any]:
    model = _look_up(fields["model"], rules.book.catalogue.vehicles, "vehicle")
    figures = msgspec.to_builtins(model)
    given = {key: value for key, value in fields.items() if value is not None}
    return {"kind": "vehicle"} | {key: figures[key] for key in Build.__struct_fields__} | given


def _from_catalogue(item: Any, catalogue: Mapping[str, Struct], what: str) -> Any:
    if isinstance(item, str):
        item = {"model": item}
    if not isinstance(item, Mapping) or not isinstance(item.get("model"), str):
        return item
    return msgspec.to_builtins(_look_up(item["model"], catalogue, what)) | dict(item)


def _weapon(item: Any, rules: Ruleset) -> Any:
    weapon = _named(_from_catalogue(item, rules.book.catalogue.weapons, "weapon"))
    for key in ("skill", "attribute"):
        if isinstance(weapon, dict) and isinstance(weapon.get(key), str):
            weapon[key] = _trait_key(weapon[key], rules)
    return weapon


def _modelled(item: Any, catalogue: Mapping[str, Merit | Power], what: str) -> tuple[Any, str | None]:
    """The item, and the catalogue's id that it names. One that has its own name may outlive its model."""
    item = {"model": item} if isinstance(item, str) else item
    if not isinstance(item, Mapping) or not isinstance(model := item.get("model"), str):
        return item, None
    key = model if model in catalogue else fold(model)
    if key not in catalogue and item.get("name"):
        return item, None
    return {**item, "name": item.get("name") or _look_up(model, catalogue, what).name, "model": key}, key


def _power(item: Any, rules: Ruleset) -> Any:
    item, key = _modelled(item, rules.book.catalogue.powers, "power")
    if key is None:
        return _named(item)
    power = read_struct({**item, "id": key}, Power, f"power {quoted(key)}")
    if power != Power(id=key, name=power.name, model=key):
        raise Invalid(f"{power.name} has the catalogue's figures. To give it others, leave out its model.")
    return msgspec.to_builtins(power)


def _merit(item: Any, traits: dict[str, Any], rules: Ruleset) -> Any:
    """Moves the `dots` of a catalogue's merit to the traits, where experience and pools find them."""
    item, key = _modelled(item, rules.book.catalogue.merits, "merit")
    if key is not None:
        had = [traits.pop(name) for name in list(traits) if fold(name) == key]
        lowest = min(rules.book.catalogue.merits[key].ratings, default=1)
        traits[key] = item.pop("dots", had[0] if had else lowest)
    return item


def _named(item: Any) -> Any:
    if not isinstance(item, Mapping) or not isinstance(item.get("id"), str):
        return item
    return {**item, "name": item.get("name") or label_of(item["id"])[:100]}


@once_per_ruleset
def _listed_traits(rules: Ruleset) -> frozenset[str]:
    disciplines = [power.trait for power in rules.book.catalogue.powers.values() if power.trait]
    return frozenset((*rules.trait_keys, *disciplines))


def _trait_key(name: str, rules: Ruleset) -> str:
    """The ruleset's key for a trait that it lists. Any other stays as it was written."""
    is_listed = name not in rules.book.traits and fold(name) in _listed_traits(rules)
    return fold(name) if is_listed else name


def _by_trait(values: Mapping[Any, Any], rules: Ruleset) -> dict[str, Any]:
    seen: dict[str, str] = {}
    for name in map(str, values):
        if seen.setdefault(fold(name), name) != name:
            raise Invalid(f"The sheet has both {quoted(seen[fold(name)])} and {quoted(name)}. Keep one.")
    return {_trait_key(str(name), rules): value for name, value in values.items()}


def _check(sheet: Sheet, rules: Ruleset) -> None:
    kinds = rules.book.kinds
    if sheet.kind not in kinds:
        raise Invalid(f"{rules.book.title} has no kind {quoted(sheet.kind)}.{suggestion(sheet.kind, kinds)}")
    if kinds[sheet.kind].thing and sheet.capacity is None:
        raise Invalid(f"This {sheet.kind} needs a capacity, or a model from the catalogue.")
    for what, ids in (("weapons", [w.id for w in sheet.weapons]), ("powers", [p.id for p in sheet.powers])):
        if len(set(ids)) < len(ids):
            raise Invalid(f"Two {what} on the sheet have the same id. Give each its own.")
    known = {*rules.trait_keys, *sheet.traits}
    for weapon in sheet.weapons:
        for trait in (weapon.skill, weapon.attribute):
            if trait is not None and trait not in known:
                fix = suggestion(trait, known) or " Add it to the sheet's traits, or name another."
                raise Invalid(f"{weapon.name} uses the unknown trait {quoted(trait)}.{fix}")
        for key in weapon.inflicts:
            if key not in (conditions := rules.book.catalogue.conditions):
                raise Invalid(
                    f"{weapon.name} inflicts the unknown {quoted(key)}.{suggestion(key, conditions)}"
                )
        if isinstance(weapon.range, tuple) and sorted(weapon.range) != list(weapon.range):
            raise Invalid(f"The ranges of {weapon.name} are out of order. Give short, medium, then long.")
    rules.check_sheet(sheet)
