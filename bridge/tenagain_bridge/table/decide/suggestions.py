"""What the rules put to the GM by themselves. Each waits in the inbox, as a player's request does."""

from typing import Any

from tenagain_bridge.protocol.commands.requests import Ask
from tenagain_bridge.protocol.commands.resources import FrenzyResist, NightEnd, TimePass
from tenagain_bridge.protocol.commands.table import SceneEnd
from tenagain_bridge.protocol.limits import SUGGESTIONS_MAX
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.records import Prompt
from tenagain_bridge.table.viewer import BRIDGE
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.plans import Part
from tenagain_rules.upkeep import vampires


def follow_change(draft: Draft, before: Actor | None, after: Actor) -> None:
    if not draft.rules.kind(after.sheet).vampire:
        return
    if before is not None and not vampires.can_frenzy(draft, after.id):
        _drop_frenzies(draft, after.id)
    elif before is not None:
        suggest_frenzy(draft, after.id, vampires.provocation(draft.rules, before, after))
    is_new = before is None or before.sheet.kind != after.sheet.kind
    if is_new and vampires.lacks_its_rules(draft.rules) and _is_the_only_vampire(draft, after.id):
        command = {"type": "table.set", "options": {"vampires": True}}
        _suggest(draft, after.id, command, "Turn on the vampire rules: Vitae, Disciplines and frenzy")


def suggest_frenzy(draft: Draft, id: str, cause: Part | None) -> None:
    if cause and draft.state.settings.options.frenzy_prompts and vampires.can_frenzy(draft, id):
        modifiers = [{"label": cause.label, "dice": cause.dice}] if cause.dice else []
        command = {"type": "frenzy.resist", "actor": id, "modifiers": modifiers}
        _suggest(draft, id, command, f"{cause.label}: roll to resist frenzy")


def drop_past_frenzies(draft: Draft) -> None:
    """A provocation passes with its scene, or with a roll against it."""
    if not draft.state.records["prompts"]:
        return
    match draft.command:
        case NightEnd() | TimePass() | SceneEnd(goes_on=False):
            _drop_frenzies(draft)
        case FrenzyResist(actor=id):
            _drop_frenzies(draft, id)


def _drop_frenzies(draft: Draft, actor: str | None = None) -> None:
    for prompt in _waiting(draft):
        if _command_type(prompt) == "frenzy.resist" and actor in (None, prompt.actor):
            draft.drop(Prompt, prompt.id)


def _waiting(draft: Draft) -> list[Prompt]:
    return [prompt for prompt in draft.all(Prompt).values() if prompt.is_suggestion]


def _command_type(suggestion: Prompt) -> object:
    assert isinstance(suggestion.command, Ask)
    return suggestion.command.command["type"]


def _is_the_only_vampire(draft: Draft, id: str) -> bool:
    others = (actor for actor in draft.all(Actor).values() if actor.id != id)
    return not any(draft.rules.kind(actor.sheet).vampire for actor in others)


def _suggest(draft: Draft, id: str, command: dict[str, Any], label: str) -> None:
    """One of a kind waits for each actor. With too many waiting, it is only a note."""
    waiting = _waiting(draft)
    if any((prompt.actor, _command_type(prompt)) == (id, command["type"]) for prompt in waiting):
        return
    if draft.count(Prompt) >= SUGGESTIONS_MAX:
        draft.note(id, f"{label}.")
        return
    prompt = Prompt(
        id=f"s{draft.seq}-{sum(prompt.seq == draft.seq for prompt in waiting)}",
        kind="request",
        seq=draft.seq,
        opener=BRIDGE.user,
        dice_id=draft.command.id,
        command=Ask(id=draft.command.id, command=command),
        actor=id,
        label=label,
    )
    draft.put(prompt.id, prompt)
