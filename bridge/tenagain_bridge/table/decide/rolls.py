"""Plain rolls, saved rolls and offers of help."""

from tenagain_bridge.protocol.commands import rolls as commands
from tenagain_bridge.protocol.limits import SAVED_ROLLS_MAX
from tenagain_bridge.protocol.results import DieResult, DoneResult, RollView
from tenagain_bridge.table.decide import pools
from tenagain_bridge.table.decide.registry import handles, handles_in_phases
from tenagain_bridge.table.draft import Draft, throw_view
from tenagain_bridge.table.phases import Phased
from tenagain_bridge.table.records import Offer, SavedRolls
from tenagain_rules.errors import Invalid, NotFound, quoted, suggestion
from tenagain_rules.model.spelling import fold
from tenagain_rules.rolls.typed_orders import COULD_BE_SUM, read_pool
from tenagain_rules.upkeep import helpless

_OWN_TRAITS_MAX = 2_000  # A misspelt word is compared with each of them.


@handles_in_phases(commands.Roll)
def roll(draft: Draft, command: commands.Roll) -> Phased[RollView | DieResult]:
    actor = None if command.actor is None else draft.own(command.actor)
    typed = pools.read(draft, command.pool, actor)
    if typed.save_as is not None:
        _save(draft, typed.save_as, typed.saved_text)
    if typed.die is not None:
        draft.roll_as(typed.visibility)
        return DieResult(actor=command.actor, throw=throw_view(typed.die.throw(draft.dice)), note=typed.note)
    if actor is not None:
        helpless.check(draft, actor.id, by_gm=draft.viewer.is_gm)
    label = COULD_BE_SUM if typed.could_be_sum else ""
    order = pools.order_of(draft, command, typed)
    yield
    return pools.rolled(draft, order, typed.note, label)


def _save(draft: Draft, name: str, pool: str | None) -> None:
    user = draft.viewer.user
    saved = draft.get(SavedRolls, user)
    rolls, key = dict(saved.rolls if saved else {}), fold(name)
    if pool is not None:
        rolls[key] = pool
    elif rolls.pop(key, None) is None:
        raise NotFound(f"You have no saved roll {quoted(name)}.{suggestion(name, rolls)}")
    if len(rolls) > SAVED_ROLLS_MAX:
        raise Invalid(f"You can keep {SAVED_ROLLS_MAX} saved rolls. Forget one first.")
    draft.put(user, SavedRolls(user=user, rolls=rolls))


def _own_traits(draft: Draft) -> list[str]:
    """A saved roll may be rolled for any of the sender's actors, so it may name a trait of any of them."""
    sheets = (actor.sheet for actor in draft.state.actors.values())
    traits = {trait for sheet in sheets if draft.viewer.controls(sheet) for trait in sheet.traits}
    return sorted(traits)[:_OWN_TRAITS_MAX]


@handles(commands.RollSave)
def save(draft: Draft, command: commands.RollSave) -> DoneResult:
    if command.pool is None:
        _save(draft, command.name, None)
        return DoneResult()
    line = f"{command.name} = {command.pool}"
    try:
        typed = read_pool(draft.rules, line, None)
    except Invalid:
        typed = read_pool(draft.rules, line, None, extra=_own_traits(draft))
    if typed.save_as is None:
        raise Invalid(f"{quoted(command.name)} cannot name a roll. Use a word of your own, such as hunt.")
    _save(draft, typed.save_as, typed.saved_text)
    return DoneResult()


@handles(commands.HelpOffer)
def offer_help(draft: Draft, command: commands.HelpOffer) -> DoneResult:
    id = draft.own(command.actor).id
    if command.to is None:
        draft.drop(Offer, id)
        return DoneResult(actors=(id,))
    helpless.check(draft, id, by_gm=draft.viewer.is_gm)
    draft.put(id, Offer(actor=id, to=draft.find(command.to).id))
    return DoneResult(actors=(id, command.to))
