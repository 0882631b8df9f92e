"""An unmet actor stays unknown to the players until it takes part in something that they are shown."""

from msgspec.structs import replace

from tenagain_bridge.protocol.commands.base import Rolling
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.steps import SheetEdited


def meet_the_cast(draft: Draft) -> None:
    """For a draft whose command has been decided. Keeping sheets and figures is not taking part."""
    if draft.visibility != "public" or draft.private or draft.command.private:
        return
    for actor in draft.unmet_actors():
        if draft.dice.drawn or isinstance(draft.command, Rolling) or draft.in_fight(actor.id):
            draft.step("actors", actor.id, SheetEdited(replace(actor.sheet, unmet=False), ("unmet",)))
