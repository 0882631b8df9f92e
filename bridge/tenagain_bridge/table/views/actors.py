"""One viewer's view of an actor. A field of the sheet is the GM's alone until it is listed here."""

from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from tenagain_bridge.protocol import state as wire
from tenagain_bridge.table.entry import encode
from tenagain_bridge.table.viewer import Viewer, is_unseen
from tenagain_rules.fight import weapons
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor, Affliction, Derived, Health, Looks, Resource
from tenagain_rules.model.actor_rules import once_per_standing
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Power, Sheet, Weapon
from tenagain_rules.rolls.influences import roller_tags

# An owner is sent the default in place of any other, so a program still finds every field.
FOR_OWNERS = (
    *("id", "name", "kind", "model", "owners", "hidden", "unmet", "alias"),
    *("traits", "specialties", "weapons", "armor", "merits", "powers", "bonuses", "size", "species_factor"),
    *("virtue", "vice", "nature", "mask", "dirge", "derangements"),
    *("clan", "filed_under", "profile", "aspirations", "touchstones", "inventory", "notes"),
    *("health_levels", "painless", "regenerates", "super_powered", "breed", "auspice"),
    *("wound_penalties", "stamina_soaks"),
    *("capacity", "durability", "scale", "vstr", "crumple_zones", "limbs", "hull"),
    *("acceleration", "safe_speed", "max_speed", "handling"),
)
_WITHHELD = {key: unset for key, unset in asdict(Sheet(id="", name="")).items() if key not in FOR_OWNERS}
_SWITCHES = {
    tallies.DODGING: "dodging",
    tallies.IGNORE_PAIN: "ignore_pain",
    tallies.STAY_CONSCIOUS: "stay_conscious",
}


class _Passing(Struct, frozen=True):
    """The fields of an ActorView that do not follow from its standing."""

    defense_now: int
    derived: Derived
    health: Health
    looks: Looks
    willpower: wire.Willpower
    experience: int
    resources: tuple[Resource, ...]
    switches: tuple[str, ...]


def view_actor(actor: Actor, viewer: Viewer, rules: Ruleset) -> wire.ActorView | wire.Glimpse | None:
    sheet = actor.sheet
    if not viewer.controls(sheet):
        return (
            None
            if is_unseen(sheet)
            else wire.Glimpse(sheet.id, sheet.alias or sheet.name, actor.figures.looks)
        )
    view = replace(_lasting_view(rules, actor), **asdict(_passing(actor, rules)))
    return view if viewer.is_gm else replace(view, conditions=_without_givers(actor), **_WITHHELD)


def encoded_view(actor: Actor, viewer: Viewer, rules: Ruleset) -> Raw:
    """`view_actor` for a GM or an owner. Every hit sends the whole sheet again, so that is encoded once."""
    openings, role = _openings(rules, actor), viewer.role
    if role not in openings:
        view = view_actor(actor, viewer, rules)
        assert isinstance(view, wire.ActorView)
        lasting = {key: value for key, value in asdict(view).items() if key not in _Passing.__struct_fields__}
        openings[role] = encode({"shape": "actor", **lasting}).removesuffix(b"}")
    return Raw(b"%b,%b" % (openings[role], encode(_passing(actor, rules)).removeprefix(b"{")))


@once_per_standing
def _openings(rules: Ruleset, actor: Actor) -> dict[str, bytes]:
    """By the viewer's role."""
    return {}


def _passing(actor: Actor, rules: Ruleset) -> _Passing:
    counts, figures = actor.tallies, actor.figures
    has_switches = not counts.keys().isdisjoint(_SWITCHES)
    return _Passing(
        defense_now=rules.defense_now(actor),
        derived=figures.derived,
        health=figures.health,
        looks=figures.looks,
        willpower=wire.Willpower(counts.get(tallies.WILLPOWER, 0), figures.willpower_dots),
        experience=counts.get(tallies.EXPERIENCE, 0),
        resources=figures.resources,
        switches=tuple([name for key, name in _SWITCHES.items() if key in counts]) if has_switches else (),
    )


def plainly_differs(before: Actor, after: Actor) -> bool:
    """To its owners. It spares building the earlier view, which for other Conditions is worked out anew."""
    if before.figures != after.figures:
        return True
    return before.afflictions is not after.afflictions and _without_givers(before) != _without_givers(after)


@once_per_standing
def _lasting_view(rules: Ruleset, actor: Actor) -> wire.ActorView:
    """The GM's. Its figures are filled in anew each time that it is shown."""
    effects, figures = rules.effects, actor.figures
    shifts = effects.acting(actor, ("shift",))
    return wire.ActorView(
        **asdict(actor.sheet),
        attacks=tuple([view_weapon(weapon, rules) for weapon in weapons.to_offer(rules, actor)]),
        boosts=_boosts(actor, rules),
        usable=tuple([_view_power(power) for power in effects.powers(actor.sheet) if not power.is_passive]),
        shifted=tuple([wire.Shifted(it.effect.what, it.amount, it.label) for it in shifts]),
        tags=roller_tags(rules, [it for source in effects.sources(actor) for it in source.effects]),
        conditions=actor.afflictions,
        derived=figures.derived,
        health=figures.health,
        looks=figures.looks,
        willpower=wire.Willpower(0, 0),
        experience=0,
        resources=(),
        switches=(),
    )


def _boosts(actor: Actor, rules: Ruleset) -> dict[str, int]:
    bought = {
        key.removeprefix(tallies.BOOST): dots for key, dots in rules.effects.standing(actor).boosts.items()
    }
    return bought | {it.id: rules.effects.power_dots(actor.sheet, it) for it in rules.effects.bursts(actor)}


def _view_power(power: Power) -> wire.PowerChoice:
    if power.target == "none" or power.target == "one":
        return wire.PowerChoice(power.id, power.name, power.target, power.needs_target)
    return wire.PowerChoice(power.id, power.name, "many", power.needs_target)


def _without_givers(actor: Actor) -> dict[str, Affliction]:
    """Any giver but the actor itself may be hidden."""
    return {
        key: had if had.giver == actor.id else replace(had, giver=None)
        for key, had in actor.afflictions.items()
    }


def view_weapon(weapon: Weapon, rules: Ruleset) -> wire.WeaponChoice:
    return wire.WeaponChoice(
        weapon.id, weapon.name, weapons.is_ranged(weapon), weapons.blast_of(rules, weapon)
    )
