"""An alias covers the past too, or the log would tell whom the disguise hides."""

from msgspec.structs import replace

from tenagain_bridge.protocol.results import NightResult
from tenagain_bridge.table.entry import Entry
from tenagain_bridge.table.records import disguise_id
from tenagain_bridge.table.state import TableState


def disguised(entry: Entry, state: TableState) -> Entry:
    """The entry as if each actor that had no alias then had had the one that it was given later."""
    disguises = state.disguises
    cast = {
        id: replace(member, alias=disguise.alias)
        for id, member in entry.cast.items()
        if not member.alias and (disguise := disguises.get(disguise_id(id)))
    }
    if cast:
        entry = replace(entry, cast=entry.cast | cast)
    if isinstance(night := entry.result, NightResult):
        # A recap has names and no ids.
        aliases = {each.name: each.alias for each in disguises.values()}
        recap = tuple(replace(line, name=aliases.get(line.name, line.name)) for line in night.recap)
        entry = replace(entry, result=replace(night, recap=recap))
    return entry
