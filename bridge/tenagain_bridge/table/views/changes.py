"""One viewer's `state`, and what an entry changed in it."""

from collections.abc import Iterator
from typing import cast

from msgspec import Raw, Struct
from msgspec.structs import replace

from tenagain_bridge.table.entry import Change, Entry, PlayChange, is_all_play
from tenagain_bridge.table.kinds import NAMING_ACTORS, view_record
from tenagain_bridge.table.pieces import one_by_one
from tenagain_bridge.table.records import Settings
from tenagain_bridge.table.state import TableState
from tenagain_bridge.table.viewer import Viewer, is_unseen
from tenagain_bridge.table.views.actors import encoded_view, plainly_differs, view_actor
from tenagain_bridge.table.views.sight import Sight
from tenagain_rules.loading import load_ruleset
from tenagain_rules.model import tallies
from tenagain_rules.model.actor import Actor

Changed = dict[str, dict[str, Struct | Raw | None]]  # By collection and id.


def view_state(state: TableState, viewer: Viewer) -> dict[str, dict[str, Struct]]:
    sight = Sight(viewer, state.actors.get, state.rules)
    return {
        collection: {
            id: view for id in one_by_one(sorted(records)) if (view := view_record(records[id], sight))
        }
        for collection, records in state.records.items()
    }


def changes_access(change: Change) -> bool:
    """Whether it changes who may see an actor, and with it the records that name the actor."""
    before, after = change.before, change.after
    if not isinstance(before, Actor) or not isinstance(after, Actor) or before.sheet is after.sheet:
        return False
    return (before.sheet.owners, is_unseen(before.sheet)) != (after.sheet.owners, is_unseen(after.sheet))


def is_mere_count(change: Change) -> bool:
    """Of a turn's actions, which no view shows."""
    before, after = change.before, change.after
    if type(before) is not Actor or type(after) is not Actor or before.tallies == after.tallies:
        return False
    for key, _ in before.tallies.items() ^ after.tallies.items():
        if key not in tallies.MERE_COUNTS:
            return False
    return replace(before, tallies=after.tallies) == after


def _naming(state: TableState, actors: list[str]) -> Iterator[Change]:
    """The records that show with these actors, each as a change that changes nothing."""
    wanted = set(actors)
    for kind in NAMING_ACTORS:
        for id, record in state.all(kind.type).items():
            if not wanted.isdisjoint(kind.actors(record)):
                yield Change(kind.collection, id, record, record)


def view_changes(entry: Entry, state: TableState, viewer: Viewer) -> Changed:
    """`state` has just applied the entry. That a record was touched at all can be a secret, so a player is
    sent only those that look different to them."""
    if not is_all_play(entry.changes):
        return _view_any_changes(entry, state, viewer)
    actors: dict[str, Struct | Raw | None] = {}
    for change in one_by_one(entry.changes):
        if news := _news_of(cast(PlayChange, change), state, viewer):
            actors[change.id] = news
    return {"actors": actors} if actors else {}


def _news_of(change: PlayChange, state: TableState, viewer: Viewer) -> Struct | Raw | None:
    before, after, rules = change.before, change.after, state.rules
    if not viewer.controls(after.sheet):
        return None if before.figures.looks == after.figures.looks else view_actor(after, viewer, rules)
    view = encoded_view(after, viewer, rules)
    is_news = viewer.is_gm or before.figures != after.figures or view != encoded_view(before, viewer, rules)
    return view if is_news else None


def _view_any_changes(entry: Entry, state: TableState, viewer: Viewer) -> Changed:
    changes, is_gm = entry.changes, viewer.is_gm
    if not is_gm and any(map(changes_access, changes)):
        moved = [change.id for change in changes if changes_access(change)]
        touched = {(change.collection, change.id) for change in changes}
        changes += tuple(each for each in _naming(state, moved) if (each.collection, each.id) not in touched)
    changed: Changed = {}
    sights: tuple[Sight, Sight] | None = None
    for change in one_by_one(changes):
        before, after = change.before, change.after
        view: Struct | Raw | None
        if type(change) is PlayChange:
            view = _news_of(change, state, viewer)
            is_news = view is not None
        elif isinstance(before, Actor) and isinstance(after, Actor):  # It depends on no other record.
            view = view_actor(after, viewer, state.rules)
            is_news = (
                is_gm
                or (viewer.controls(after.sheet) and plainly_differs(before, after))
                or view != view_actor(before, viewer, state.rules)
            )
        else:
            then, now = sights = sights or _sights(entry, state, viewer)
            view = view_record(after, now)
            is_news = (is_gm and view is not None) or view != view_record(before, then)
        if is_news:
            changed.setdefault(change.collection, {})[change.id] = view
        if type(before) is Settings and before.house != state.settings.house:
            for id, shown in _shown_anew(before, state, viewer):
                changed.setdefault("actors", {})[id] = shown
    return changed


def _shown_anew(before: Settings, state: TableState, viewer: Viewer) -> Iterator[tuple[str, Struct | None]]:
    """House rules can give an actor a power or a weapon, and leave its record as it was."""
    old_rules = load_ruleset(before.ruleset, before.house)
    for id, actor in one_by_one(state.actors.items()):
        if viewer.controls(actor.sheet):
            was = view_actor(actor, viewer, old_rules)
            if (view := view_actor(actor, viewer, state.rules)) != was:
                yield id, view


def _sights(entry: Entry, state: TableState, viewer: Viewer) -> tuple[Sight, Sight]:
    """Before the entry, and after."""
    was = {each.id: each.before for each in entry.changes if each.collection == "actors"}

    def actor_before(id: str) -> Actor | None:
        actor = was.get(id, state.actors.get(id))
        return actor if isinstance(actor, Actor) else None

    return Sight(viewer, actor_before, state.rules), Sight(viewer, state.actors.get, state.rules)
