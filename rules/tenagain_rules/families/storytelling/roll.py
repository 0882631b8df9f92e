"""Rolling a pool (S2 to S6, N1, R1, R2)."""

from functools import cache

from msgspec.structs import replace

from tenagain_rules.errors import Invalid
from tenagain_rules.families.storytelling.options import StorytellingOptions
from tenagain_rules.limits import DICE_PER_ROLL_MAX, POOL_MAX
from tenagain_rules.model.dice import Dice
from tenagain_rules.model.plans import Outcome, Part, Plan, Roll

SUCCESS_ON = 8
BOTCHED_HELP_DICE = -4


def is_chance(plan: Plan, options: StorytellingOptions) -> bool:
    """Steadfast turns a chance die into an ordinary one."""
    return (plan.forced_chance or plan.pool <= options.chance_at) and not plan.steadfast


def roll(plan: Plan, options: StorytellingOptions, dice: Dice) -> Roll:
    helpers: tuple[Roll, ...] = ()
    if plan.helpers:
        helpers = tuple(roll(helper, options, dice) for helper in plan.helpers)
        earned = sum(BOTCHED_HELP_DICE if r.outcome == "dramatic_failure" else r.successes for r in helpers)
        plan = replace(plan, parts=(*plan.parts, Part("Help", earned)), helpers=())
    pool, draw = plan.pool, dice.drawn
    too_few = plan.forced_chance or pool <= options.chance_at
    chance = too_few and not plan.steadfast
    if chance:
        faces = dice.roll(1)
        hits = int(faces[0] == 10)
        marks = ["success" if hits else ""]
    else:
        faces, marks = _roll_dice(1 if too_few else min(pool, POOL_MAX), plan, dice)
        hits = faces.count(8) + faces.count(9) + faces.count(10)
    opposed = roll(plan.opposed, options, dice) if plan.opposed else None
    successes = max(0, hits - plan.resisted - (opposed.successes if opposed else 0))
    outcome: Outcome
    if chance and faces[0] <= options.chance_dramatic_up_to:
        outcome = "dramatic_failure"
    elif successes:
        outcome = "exceptional" if successes >= plan.exceptional_at or plan.informed else "success"
    elif plan.informed or (plan.steadfast and not too_few):
        successes, outcome = 1, "success"
    else:
        outcome = "dramatic_failure" if plan.fails_dramatically else "failure"
    return Roll(
        plan=plan,
        pool=pool,
        faces=tuple(faces),
        marks=tuple(marks),
        draw=draw,
        successes=successes,
        outcome=outcome,
        chance=chance,
        helpers=helpers,
        opposed=opposed,
    )


def _roll_dice(count: int, plan: Plan, dice: Dice) -> tuple[list[int], list[str]]:
    """The pool, then the rote rerolls, then each wave of added dice (S6)."""
    again = plan.again or 11
    faces = dice.roll(count)
    marks = list(map(_marks(again, "", plan.rote).__getitem__, faces))
    if plan.rote:
        rerolls = dice.roll(len([face for face in faces if face < SUCCESS_ON]))
        faces += rerolls
        marks += map(_marks(again, "reroll", False).__getitem__, rerolls)
    wave = faces
    while earned := sum(map(wave.count, range(again, 11))):
        if len(faces) + earned > DICE_PER_ROLL_MAX:
            raise Invalid(
                f"This roll added more than {DICE_PER_ROLL_MAX} dice. Check the dice, and roll again."
            )
        wave = dice.roll(earned)
        faces = faces + wave
        marks += map(_marks(again, "added", False).__getitem__, wave)
    return faces, marks


@cache
def _marks(again: int, origin: str, rote: bool) -> dict[int, str]:
    def words(face: int) -> str:
        result = "success" if face >= SUCCESS_ON else "replaced" if rote else ""
        return " ".join(filter(None, (origin, result, "again" if face >= again else "")))

    return {face: words(face) for face in range(1, 11)}
