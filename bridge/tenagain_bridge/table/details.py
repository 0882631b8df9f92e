"""What a command asked for, in words, where its result does not say.

Whoever sees the entry reads this. So it names no actor, and tells of an actor's figures only for a
`private` command.
"""

from tenagain_bridge.protocol.commands import groups, harm, rehearsals, resources, rolls, table, vehicles
from tenagain_bridge.protocol.commands.base import Command
from tenagain_bridge.table.options import TableOptions
from tenagain_bridge.words.figures import counted, listed, spaced
from tenagain_rules.forms.fields import describe, label_of
from tenagain_rules.loading import PRESETS
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.upkeep.vampires import vitae_word

_LENGTH_MAX = 300
_WILLPOWER_USES = {"frenzy": "to hold off frenzy", "power": "on a power", "dot": "a whole dot"}


def detail_of(command: Command, rules: Ruleset) -> str:
    if type(command) in (rolls.Roll, harm.Attack):  # Most of what is sent. Their results say it all.
        return ""
    text = _in_words(command, rules)
    return text if len(text) <= _LENGTH_MAX else text[: _LENGTH_MAX - 1] + "…"


def _in_words(command: Command, rules: Ruleset) -> str:
    match command:
        case table.TableSet():
            return _settings(command, rules)
        case vehicles.VehicleSpeed(mph=mph):
            return f"to {mph:g} mph"
        case resources.VitaeSpend(on=on):
            use = {"heal": "to heal", "wake": "to wake", "other": ""}.get(on, f"on {label_of(on)}")
            which = command.attribute if on == "intensity" else command.harm if on == "heal" else None
            # Healing is asked for in wounds, whose price the entry's shift shows.
            return listed((use, command.amount, which) if on == "heal" else (command.amount, use, which), " ")
        case resources.VitaeFeed():
            return f"{command.amount} {vitae_word(rules)}, {command.source} blood"
        case resources.WillpowerSpend(on=on):
            return _WILLPOWER_USES[on]
        case resources.WillpowerSustain():
            return f"{spaced(command.effect)}: {_value(command.on)}"
        case resources.ExperienceAward(experience=points, beats=beats):
            return listed((points and f"{points} experience", beats and counted(beats, "Beat")))
        case resources.ExperienceSpend(trait=trait, amount=amount):
            return listed((amount, trait and f"on {rules.label(trait)}"), " ")
        case (
            harm.ConditionAdd(condition=condition, rounds=rounds)
            | groups.GroupCondition(condition=condition, rounds=rounds)
        ):
            return listed((label_of(condition), rounds and f"for {counted(rounds, 'round')}"), " ")
        case harm.ConditionRemove():
            return f"{label_of(command.condition)}, {command.how}"
        case harm.Fall(yards=yards):
            return f"from {yards:g} yards"
        case harm.Dodge(on=False):
            return "taken back"
        case rolls.HelpOffer(to=None):
            return "withdrawn"
        case rehearsals.EncounterRemove():
            return "its actors stay, hidden"
        case rolls.RollSave(name=name, pool=pool):
            return f"{name} forgotten" if pool is None else f"{name} = {pool}"
    return ""


def _settings(command: table.TableSet, rules: Ruleset) -> str:
    labels = {field.key: field.label for field in describe(TableOptions) + describe(rules.options_type)}
    changes = [
        command.name and f"named {command.name}",
        command.preset and f"preset {PRESETS[command.preset]}",
        *(f"{labels[key]}: {_value(value)}" for key, value in command.options.items()),
        command.traits and f"traits: {listed(map(label_of, command.traits))}",
        # Not the items' names, for archetypes are the GM's secret.
        *(f"house {spaced(section)}" for section in command.catalogue),
    ]
    return listed(changes, "; ") or "nothing"


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "as usual" if value is None else str(value).replace("_", " ")
