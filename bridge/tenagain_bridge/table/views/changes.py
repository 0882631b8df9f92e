"""What an entry changed in one viewer's `state`."""

from typing import Any

from tenagain_bridge.table.entry import Change, Entry
from tenagain_bridge.table.state import State
from tenagain_bridge.table.viewer import Viewer
from tenagain_bridge.table.views.records import Sight
from tenagain_rules.actor import Actor

_SHOWN_WITH_ACTORS = ("actions", "combats", "prompts", "rides", "offers", "ledgers")


def changes_access(change: Change) -> bool:
    """Whether it changes who may see an actor, and with it the records that name the actor."""
    before, after = change.before, change.after
    if not isinstance(before, Actor) or not isinstance(after, Actor) or before.sheet is after.sheet:
        return False
    return (before.sheet.owners, before.sheet.hidden) != (after.sheet.owners, after.sheet.hidden)


def view_changes(entry: Entry, state: State, viewer: Viewer) -> dict[str, dict[str, Any]]:
    """`state` has just applied the entry. That a record was touched at all can be a secret, so a player is
    sent only those that look different to them."""
    actors = state.records["actors"]
    was = {change.id: change.before for change in entry.changes if change.collection == "actors"}
    before = Sight(viewer, lambda id: was[id] if id in was else actors.get(id))  # type: ignore[arg-type,return-value]
    after = Sight(viewer, actors.get)
    changes = list(entry.changes)
    if not viewer.is_gm and any(map(changes_access, changes)):
        touched = {(change.collection, change.id) for change in changes}
        changes += [
            Change(collection, id, record, record)
            for collection in _SHOWN_WITH_ACTORS
            for id, record in state.records[collection].items()
            if (collection, id) not in touched
        ]
    changed: dict[str, dict[str, Any]] = {}
    for change in changes:
        view = after.view(change.after)
        if (viewer.is_gm and view is not None) or view != before.view(change.before):
            changed.setdefault(change.collection, {})[change.id] = view
    return changed
