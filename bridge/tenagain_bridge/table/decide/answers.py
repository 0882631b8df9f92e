"""Asking for a roll, and the answer to any prompt."""

from msgspec.structs import replace

from tenagain_bridge.protocol.commands.base import Rolling, Visibility
from tenagain_bridge.protocol.commands.combat import PromptAnswer, PromptCancel
from tenagain_bridge.protocol.commands.harm import Attack, Defender
from tenagain_bridge.protocol.commands.requests import Ask
from tenagain_bridge.protocol.commands.resources import WillpowerAsk
from tenagain_bridge.protocol.commands.rolls import Contest, PowerUse, Roll, RollRequest
from tenagain_bridge.protocol.commands.vampires import LashOut
from tenagain_bridge.protocol.errors import Forbidden
from tenagain_bridge.protocol.results import PromptResult
from tenagain_bridge.table.decide import attacks, contests, moves, pools, powers, prompts, requests
from tenagain_bridge.table.decide.registry import handles, handles_in_phases
from tenagain_bridge.table.dice import own_dice_id
from tenagain_bridge.table.draft import Draft
from tenagain_bridge.table.entry import StoredResult
from tenagain_bridge.table.phases import Phased
from tenagain_bridge.table.records import Prompt
from tenagain_bridge.table.secrecy import strictest
from tenagain_bridge.table.viewer import BRIDGE
from tenagain_rules.errors import Invalid, Problem, Refused
from tenagain_rules.model.ride import Ride
from tenagain_rules.rolls.typed_orders import read_stored_pool


@handles(RollRequest)
def request_roll(draft: Draft, command: RollRequest) -> PromptResult:
    if not command.actors:
        raise Invalid("Name at least one actor who is to roll.")
    ids: list[str] = []
    for number, id in enumerate(dict.fromkeys(command.actors)):
        typed = pools.read(draft, command.pool, draft.find(id))
        roll = Roll(
            id=command.id,
            actor=id,
            pool=pools.spelled(typed),
            modifiers=command.modifiers,
            difficulty=command.difficulty,
            visibility=strictest(command.visibility, typed.visibility),
        )
        trial = draft.trial()
        trial.rules.plan(trial, pools.order_of(trial, roll, typed))
        prompt = Prompt(
            id=f"p{draft.seq}-{number}",
            kind="roll",
            seq=draft.seq,
            opener=draft.viewer.user,
            dice_id=own_dice_id(command.id, number),
            command=roll,
            actor=id,
            label=roll.pool,
            choices=("willpower", "specialty"),
        )
        ids += prompts.open_prompt(draft, prompt).prompts
    return PromptResult(prompts=tuple(ids), label=command.pool)


def _take(draft: Draft, id: str, *, allow_opener: bool = False) -> Prompt:
    """Closes the prompt, and makes this entry a part of its card."""
    prompt, viewer = draft.get(Prompt, id), draft.viewer
    owner = (
        prompt is not None
        and not prompt.is_request
        and not allow_opener
        and viewer.controls(draft.actor(prompt.actor).sheet)
    )
    if prompt is None or not (viewer.is_gm or owner or (allow_opener and prompt.opener == viewer.user)):
        # One message for both, so that a player cannot probe for the prompts of others.
        raise Refused("That prompt is not open to you: it was answered already, or is for someone else.")
    draft.drop(Prompt, id)
    for actor in prompt.actors:
        draft.involve(actor)
    if prompt.is_suggestion:
        return prompt  # What comes of it is a card of its own.
    if prompt.is_request:
        draft.private = True
    else:
        draft.roll_as(_opened_as(prompt), prompt.opener, prompt.dice_id)
    if prompt.kind != "roll":
        draft.about = prompt.seq
    return prompt


@handles(PromptCancel)
def cancel(draft: Draft, command: PromptCancel) -> PromptResult:
    prompt = _take(draft, command.prompt, allow_opener=True)
    if prompt.kind == "roll":
        draft.private = True
    if prompt.is_suggestion:
        draft.visibility = "gm"
    if prompt.is_for_a_newcomer:
        # It has no owners to be told, so its asker is told as of a roll for the GM's eyes.
        draft.private, draft.visibility, draft.roller = False, "gm", prompt.opener
    return prompts.result_of(draft, prompt, cancelled=True)


@handles_in_phases(PromptAnswer)
def answer(draft: Draft, command: PromptAnswer) -> Phased[StoredResult]:
    prompt = _take(draft, command.prompt)
    if command.faces is not None and prompt.other and not draft.viewer.is_gm:
        raise Forbidden("These dice are not all yours, so only the GM may enter them. Answer without faces.")
    for choice in ("dodge", "block", "parry", "willpower", "specialty", "pool", "flee"):
        if getattr(command, choice) and choice not in prompt.choices:
            raise Refused(f"This prompt does not offer {choice}. Answer without it.")
    try:
        result = yield from _carry_out(draft, prompt, command)
    except Problem:
        if not (prompt.other and (obstacle := (yield from _obstacle(draft, prompt)))):
            raise
        draft.start_over()
        _tell_why(draft, _take(draft, command.prompt), prompt.other, obstacle)
        result = prompts.result_of(draft, prompt, cancelled=True)
    draft.hushed = prompt.other is not None and _opened_as(prompt) == "public" != draft.visibility
    return result


def _opened_as(prompt: Prompt) -> Visibility:
    return prompt.command.visibility if isinstance(prompt.command, Rolling) else "public"


def _obstacle(draft: Draft, prompt: Prompt) -> Phased[Problem | None]:
    """Why what waited can no longer happen, whatever the answer: the gun is empty by now, say."""
    trial = draft.trial()
    trial.viewer = BRIDGE
    try:
        yield from _carry_out(trial, prompt, PromptAnswer(id="trial", prompt=prompt.id))
    except Problem as problem:
        return problem
    return None


def _tell_why(draft: Draft, prompt: Prompt, other: str, problem: Problem) -> None:
    """A lone attacker's owners may know. With a driver or an opponent it can be anyone's secret."""
    if prompt.kind == "defend" and draft.get(Ride, other) is None:
        draft.note(other, f"Called off: {problem.message}")
    else:
        draft.note(other, "Called off. The GM can see why.")
        draft.reason = problem.message


def _carry_out(draft: Draft, prompt: Prompt, answer: PromptAnswer) -> Phased[StoredResult]:
    match prompt.command:
        case Attack() as attack:
            defender = Defender(
                willpower=answer.willpower, dodge=answer.dodge, block=answer.block, parry=answer.parry
            )
            by_gm = prompts.was_opened_by_gm(draft, prompt)
            answered = replace(attack, defender=defender)
            order = attacks.order_of(draft, answered)
            yield
            return (yield from attacks.carry_out(draft, answered, order, by_gm=by_gm))
        case Contest() as contest:
            return _answer_contest(draft, prompt, contest, answer)
        case PowerUse() as use:
            return powers.answer(draft, prompt, use, spends=answer.willpower)
        case LashOut() as lash:
            return moves.answer(draft, prompt, lash, answer)
        case Roll() as roll:
            roll = replace(roll, willpower=answer.willpower, specialty=answer.specialty)
            typed = read_stored_pool(draft.rules, roll.pool, draft.actor(prompt.actor).sheet)
            return pools.rolled(draft, pools.order_of(draft, roll, typed), typed.note)
        case Ask() | WillpowerAsk() as request:
            return requests.accept(draft, prompt, request)


def _answer_contest(draft: Draft, prompt: Prompt, contest: Contest, answer: PromptAnswer) -> StoredResult:
    index, *rest = prompt.sides_to_ask
    side = contest.sides[index]
    kept = pools.spelled(read_stored_pool(draft.rules, side.pool, draft.actor(side.actor).sheet))
    side = replace(
        side,
        pool=kept if answer.pool in (None, "", side.pool) else answer.pool,
        willpower=answer.willpower,
        specialty=answer.specialty or side.specialty,
    )
    side = contests.checked_side(draft, replace(side, helpers=(), vehicle=None))
    side = replace(side, helpers=contest.sides[index].helpers, vehicle=contest.sides[index].vehicle)
    contest = replace(contest, sides=(contest.sides[0], side) if index else (side, contest.sides[1]))
    if rest:
        return prompts.open_prompt(
            draft, contests.asking(draft, replace(prompt, id=f"p{draft.seq}"), contest, tuple(rest))
        )
    return contests.carry_out(draft, contest)
