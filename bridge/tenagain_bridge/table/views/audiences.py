"""Which viewers can share one view of an entry. A mistake here tells someone too little, never too much."""

from tenagain_bridge.protocol.results import AttackResult, RollView
from tenagain_bridge.table.entry import Entry, PlayChange
from tenagain_bridge.table.records import Prompt
from tenagain_bridge.table.views.changes import changes_access


def told_more(entry: Entry) -> list[str | None] | None:
    """The players whose view can differ from a bystander's. None: any of them."""
    in_the_open = _open_roller(entry)
    users: list[str | None] = [] if in_the_open else [entry.by, entry.roller]
    for change in entry.changes:
        if type(change) is PlayChange or (change.collection == "actors" and not changes_access(change)):
            continue
        prompt = change.after or change.before
        if not isinstance(prompt, Prompt) or prompt.kind != "defend" or prompt.actor not in entry.cast:
            return None
        users += entry.cast[prompt.actor].owners  # No other player is shown that it is asked.
    for id, member in entry.cast.items():
        if id != in_the_open:
            users += member.owners
    return users


def _open_roller(entry: Entry) -> str | None:
    """The actor of a plain roll or attack, if the whole table is shown all that its owners are."""
    if entry.ruled:  # A correction also carries its whole card, which may be of any kind.
        return None
    result = entry.result
    if type(result) is AttackResult:
        id, other, roll = result.actor, result.target, result.roll
    elif isinstance(result, RollView):
        id, other, roll = result.actor, result.against, result
    else:
        return None
    if id is None or id == other or entry.visibility != "public" or entry.private:
        return None
    for part in roll.parts or ():
        if part.actor == id:  # It is on the other side too.
            return None
    member = entry.cast.get(id)  # None once the actor has left the table.
    if member is None or member.hidden or member.alias or not member.owners or entry.notes or entry.reason:
        return None
    for change in entry.changes:
        if change.id == id:
            return None
    return id
