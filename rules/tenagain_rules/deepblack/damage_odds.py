"""The exact odds of a hit's damage: each bullet's dice, through its own soak, into the target's scale."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from math import fsum

from tenagain_rules.deepblack import scales
from tenagain_rules.deepblack.armor import SOAK_DIFFICULTY, Protection
from tenagain_rules.deepblack.attack import DeepBlackAttack
from tenagain_rules.deepblack.options import DeepBlackOptions
from tenagain_rules.errors import Invalid
from tenagain_rules.odds import NEGLIGIBLE, bounded, certain, less, repeated

STEPS_MAX = 1_000_000

Chances = dict[int, float]  # Damage comes in steps of 10, or of 100,000, so most amounts never occur.
Hits = Mapping[tuple[int, int], float]  # The chance of each number of bullets and of criticals.


class Volley:
    """One attack's bullets. It counts its own work, and gives up before that could hold up other tables."""

    def __init__(self, plan: DeepBlackAttack, cover: Protection, options: DeepBlackOptions) -> None:
        self._plan, self._cover, self._options = plan, cover, options
        self._steps = 0
        self._stopping = self._stopping_power()
        self._ways = [[1]]  # For each number of dice, the ways to roll each sum, from the least.
        self._taken: dict[int, Chances] = {}
        self._bullets: dict[int, Chances] = {}

    def mean(self, hits: Hits) -> float:
        means = {
            extra: fsum(amount * chance for amount, chance in self._bullet(extra).items())
            for extra in {0, *(criticals for _, criticals in hits)}
        }
        return fsum(
            chance * (means[extra] + (bullets - 1) * means[0]) for (bullets, extra), chance in hits.items()
        )

    def reaches(self, hits: Hits, enough: int) -> float:
        """The chance that the bullets together do `enough` damage."""
        reached = 0.0
        others: Chances = {0: 1.0}  # All bullets but the first, where they fall short.
        for count in range(1, max((bullets for bullets, _ in hits), default=0) + 1):
            amounts = sorted(others)
            below = [0.0, *accumulate(others[amount] for amount in amounts)]
            for (bullets, extra), weight in hits.items():
                if bullets == count:
                    first = self._bullet(extra) if others else {}
                    self._work(len(first))
                    short = sum(
                        chance * below[bisect_left(amounts, enough - own)] for own, chance in first.items()
                    )
                    reached += weight * (1 - short)
            others = self._with_one_more(others, enough)
        return bounded(reached)

    def _with_one_more(self, totals: Chances, enough: int) -> Chances:
        bullet = self._bullet(0)
        self._work(len(totals) * len(bullet))
        after: Chances = defaultdict(float)
        for total, weight in totals.items():
            for amount, chance in bullet.items():
                after[total + amount] += weight * chance
        return {total: chance for total, chance in after.items() if total < enough and chance > NEGLIGIBLE}

    def _bullet(self, extra: int) -> Chances:
        """What the target takes of a bullet with `extra` damage dice."""
        if extra not in self._bullets:
            taken: Chances = defaultdict(float)
            sums = self._sums(self._plan.damage.count + extra)
            self._work(len(sums) * len(self._stopping))
            for total, weight in sums.items():
                for amount, chance in self._through(total).items():
                    taken[amount] += weight * chance
            self._bullets[extra] = taken
        return self._bullets[extra]

    def _through(self, total: int) -> Chances:
        if total not in self._taken:
            plan, taken = self._plan, defaultdict[int, float](float)
            raw = max(0, total * plan.damage.multiplier + plan.damage.bonus)
            self._work(4 * len(self._stopping))
            for sp, chance in self._stopping.items():
                amount = scales.through(raw, plan.weapon.scale, sp, self._cover.scale, doubled=plan.doubled)
                taken[amount] += chance
            self._taken[total] = taken
        return self._taken[total]

    def _sums(self, dice: int) -> Chances:
        sides = self._plan.damage.sides
        while len(self._ways) <= dice:
            self._work(len(self._ways[-1]))
            running = [0] * sides + list(accumulate(self._ways[-1] + [0] * (sides - 1)))
            self._ways.append([high - low for high, low in zip(running[sides:], running, strict=False)])
        rolls = sides**dice
        sums = {total: ways / rolls for total, ways in enumerate(self._ways[dice], dice)}
        sums = {total: chance for total, chance in sums.items() if chance > NEGLIGIBLE}
        if not self._plan.damage.half:
            return sums
        self._work(len(sums) * sides)
        with_half: Chances = defaultdict(float)
        for total, chance in sums.items():
            for face in range(1, sides + 1):
                with_half[total + (face + (self._options.half_die == "up")) // 2] += chance / sides
        return with_half

    def _stopping_power(self) -> Chances:
        dice, hit = self._cover.soak, (11 - SOAK_DIFFICULTY) / 10
        if self._options.soak_ones_cancel:
            successes = less(repeated((0.1, 0.9 - hit, hit), dice), certain(dice))
        else:
            successes = repeated((1 - hit, hit), dice)
        stopping: Chances = defaultdict(float)
        for count, chance in enumerate(successes):
            stopping[self._cover.stopping_power(count, self._options)] += chance
        return stopping

    def _work(self, steps: int) -> None:
        self._steps += steps
        if self._steps > STEPS_MAX:
            raise Invalid(
                f"The exact odds of this attack take over {STEPS_MAX:,} steps. It can still be rolled. "
                "For odds, try fewer shots or damage dice."
            )
