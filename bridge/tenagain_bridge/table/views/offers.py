"""What one viewer may do with an entry's card. Later entries say whether it is too late by now."""

from tenagain_bridge.protocol import results
from tenagain_bridge.protocol.frames import CardAction
from tenagain_bridge.table.entry import Entry
from tenagain_bridge.table.viewer import Viewer

_FINAL = (results.KeyResult, results.SceneResult)
_ROLLS = (results.RollView, results.ContestResult)
_HITS = (results.AttackResult, results.DamageResult, results.CrashResult, results.GroupResult)


def is_final(entry: Entry) -> bool:
    """A key or a seed that was shown cannot be taken back, and an undo is taken back by doing it again."""
    return bool(entry.undoes) or type(entry.result) in _FINAL


def card_actions(entry: Entry, viewer: Viewer) -> tuple[CardAction, ...]:
    result, shape = entry.result, type(entry.result)
    is_asking = type(result) is results.PromptResult and not result.cancelled
    if not viewer.is_gm:
        return ("cancel",) if is_asking and viewer.user == (entry.roller or entry.by) else ()
    if is_final(entry):
        return ()
    if is_asking:
        return ("cancel", "undo")
    if shape in _HITS:
        is_rolled = getattr(result, "hit", None) is not None and getattr(result, "roll", None)
        return ("amend", "overrule", "undo") if is_rolled else ("amend", "undo")
    if shape in _ROLLS or (isinstance(result, results.ExtendedResult) and result.roll):
        return ("overrule", "undo")
    if isinstance(result, results.PowerResult):
        # Its shares can come with an overrule.
        amend: tuple[CardAction, ...] = ("amend",) if result.state else ()
        return (*amend, "overrule", "undo") if result.roll else (*amend, "undo")
    if isinstance(result, results.MoveResult) and result.state:
        return ("amend", "undo")
    return ("undo",)
