"""What follows from an actor's new state, whichever command brought it about."""

from tenagain_bridge.table.decide import suggestions
from tenagain_bridge.table.draft import Draft
from tenagain_rules.fight import grapples


def follow_up(draft: Draft) -> None:
    """For a draft whose command has been decided. An undo puts back what was, and starts nothing."""
    if draft.undoes:
        return
    suggestions.drop_past_frenzies(draft)
    for id in draft.changed_actors():
        before = draft.state.actors.get(id)
        # Every event but a mere count gives it new figures.
        if before is None or before.figures is not draft.actor(id).figures:
            grapples.end_if_over(draft, id)
            suggestions.follow_change(draft, before, draft.actor(id))
