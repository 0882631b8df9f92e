"""Opening a prompt. Answers are in answers.py."""

from typing import Any

from tenagain_bridge.protocol.results import PromptResult
from tenagain_bridge.protocol.state import PromptKind
from tenagain_bridge.table.decide.shares import check_hit_room, check_prompt_share
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.records import Prompt, User
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.dice import FixedDice


def can_ask(draft: Draft, actor: Actor) -> bool:
    """Whether a player other than the sender is there to answer. Hidden and physical dice wait for no one."""
    if not actor.sheet.owners or not draft.state.settings.options.prompts:
        return False
    if draft.visibility != "public" or isinstance(draft.dice, FixedDice):
        return False
    owners = [
        draft.get(User, id) for id in actor.sheet.owners if id != draft.viewer.user and id in draft.online
    ]
    return any(owner and owner.role == "player" for owner in owners)


def prompt_for(draft: Draft, command: Any, kind: PromptKind, actor: str, **fields: Any) -> Prompt:
    """One in which the sender's own command waits. `fields` are those of Prompt."""
    return Prompt(
        id=f"p{draft.seq}",
        kind=kind,
        seq=draft.seq,
        opener=draft.viewer.user,
        dice_id=command.id,
        command=command,
        actor=actor,
        **fields,
    )


def open_prompt(draft: Draft, prompt: Prompt) -> PromptResult:
    check_prompt_share(draft, prompt)
    if prompt.kind == "defend":
        check_hit_room(draft)  # Or it would be the defender who is refused.
    draft.check_room(Prompt)
    draft.put(prompt.id, prompt)
    return result_of(draft, prompt)


def was_opened_by_gm(draft: Draft, prompt: Prompt) -> bool:
    opener = draft.get(User, prompt.opener)
    return opener is None or opener.role == "gm"


def result_of(draft: Draft, prompt: Prompt, *, cancelled: bool = False) -> PromptResult:
    """An attack or contest reads as `actor` against `target`; a question alone has only its `actor`."""
    return PromptResult(
        prompts=(prompt.id,),
        actor=None if prompt.is_for_a_newcomer else prompt.other or prompt.actor,
        target=prompt.actor if prompt.other else None,
        label=prompt.label if _is_label_open(draft, prompt) else "",
        cancelled=cancelled,
    )


def _is_label_open(draft: Draft, prompt: Prompt) -> bool:
    if prompt.kind == "resist" and prompt.other:
        # An NPC's powers are the GM's secret, even if it was a player's when it used this one.
        return bool(draft.actor(prompt.other).sheet.owners)
    return prompt.kind != "contest"
