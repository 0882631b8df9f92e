"""Making a character: reading a stat block or an export, and counting its budget."""

from msgspec.structs import replace

from tenagain_bridge.protocol.commands import actors as commands
from tenagain_bridge.protocol.descriptions import CreationResult, SheetResult
from tenagain_bridge.protocol.state import ActorView
from tenagain_bridge.table.decide.registry import replies_to
from tenagain_bridge.table.draft import Draft
from tenagain_rules.errors import Invalid
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.model.sheet import Sheet
from tenagain_rules.sheets.conversion import convert
from tenagain_rules.sheets.creation import check_creation, sheet_of_ratings
from tenagain_rules.sheets.descriptions import with_descriptions
from tenagain_rules.sheets.reading import read_sheet
from tenagain_rules.sheets.statblock import parse_stat_block

# So that an actor can be counted as a client holds it.
_NOT_WRITTEN = {"shape", *ActorView.__struct_fields__}.difference(Sheet.__struct_fields__)


def rules_known(draft: Draft) -> Ruleset:
    """Archetypes are the sheets of the GM's actors, so what a player writes is read without them."""
    return draft.rules if draft.viewer.is_gm else _without_archetypes(draft.rules)


@once_per_ruleset
def _without_archetypes(rules: Ruleset) -> Ruleset:
    book = replace(rules.book, catalogue=replace(rules.book.catalogue, archetypes={}))
    return type(rules)(rules.name, book, rules.options)


@replies_to(commands.SheetParse)
def parse(draft: Draft, query: commands.SheetParse) -> SheetResult:
    rules = rules_known(draft)
    return SheetResult(sheet=with_descriptions(parse_stat_block(query.text, rules), query.text, rules))


@replies_to(commands.SheetConvert)
def convert_sheet(draft: Draft, query: commands.SheetConvert) -> SheetResult:
    converted = convert(query.source, rules_known(draft))
    return SheetResult(sheet=converted.sheet, present=converted.present)


@replies_to(commands.CreationCheck)
def creation(draft: Draft, query: commands.CreationCheck) -> CreationResult:
    rules = rules_known(draft)
    if query.sheet is None:
        sheet = sheet_of_ratings(rules, query.kind, query.traits, query.backgrounds)
    elif query.traits or query.backgrounds:
        raise Invalid("Give a sheet, or traits and backgrounds, but not both.")
    else:
        written = {key: value for key, value in query.sheet.items() if key not in _NOT_WRITTEN}
        sheet = read_sheet({"id": "new"} | written, rules)
    verdict, figures = check_creation(rules, sheet, query.tier, query.powers), rules.new_actor(sheet).figures
    return CreationResult(
        legal=not verdict.problems,
        freebies_left=verdict.freebies_left,
        problems=verdict.problems,
        counts=verdict.counts,
        derived=figures.derived,
        health=figures.health,
        resources=figures.resources,
    )
