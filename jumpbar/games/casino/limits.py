"""Finds limits at which every bet can be made, and every win paid, in a table's chips."""

from collections.abc import Collection, Iterable
from itertools import count
from math import ceil, gcd, lcm
from typing import NamedTuple

from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.stakes import Limits, Odds
from controller.money.amounts import in_chips

MAX_STAKES = 2_000
LEAST_SPREAD = 10  # a maximum that is left unsaid is at least this many minimums


class ChipSet(NamedTuple):
    chips_cents: tuple[int, ...]
    round_down_to_cents: int

    def makes(self, cents: int) -> bool:
        return in_chips(cents, self.chips_cents) is not None

    def pays(self, stake_cents: int, odds: Odds) -> bool:
        """A win must come to something, and to an amount that the chips can make."""
        win = odds.win_cents(stake_cents, self.round_down_to_cents)
        return win > 0 and win.denominator == 1 and self.makes(win.numerator)

    def takes(self, stakes_cents: Iterable[int], odds: Collection[Odds]) -> bool:
        return all(
            self.makes(it) and all(self.pays(it, each) for each in odds) for it in stakes_cents
        )

    def step_cents(self, odds: Collection[Odds], least_cents: int) -> int:
        """The finest step, from `least_cents` up, that keeps a good stake good."""
        if self.round_down_to_cents:
            return up_to(least_cents, self.round_down_to_cents)
        grain = gcd(*self.chips_cents)
        unit = lcm(grain, *((each.ratio / grain).denominator for each in odds))
        return self.min_cents(odds, least_cents, unit)

    def min_cents(self, odds: Collection[Odds], least_cents: int, step_cents: int) -> int:
        """The first good stake. `step_cents` must suit the chips, or there is none."""
        pay_a_chip = (ceil(min(self.chips_cents) / each.ratio) for each in odds)
        first = up_to(max(least_cents, *pay_a_chip), step_cents)
        return next(each for each in count(first, step_cents) if self.takes([each], odds))

    def step_to_reach(self, limits: Limits, odds: Collection[Odds]) -> int | None:
        """The coarsest step that keeps every stake and lands on the maximum, if it can be paid."""
        step = gcd(limits.step_cents, limits.max_cents - limits.min_cents)
        stakes = range(limits.min_cents, limits.max_cents + 1, step)
        return step if 0 < len(stakes) <= MAX_STAKES and self.takes(stakes, odds) else None

    def limits_near(self, wanted: Limits, odds: Collection[Odds]) -> Limits:
        step = self.step_cents(odds, wanted.step_cents)
        least = self.min_cents(odds, wanted.min_cents, step)
        most = wanted.max_cents if wanted.max_cents >= least else LEAST_SPREAD * least
        return Limits(least, most, step)


def line_odds(terms: CasinoTerms) -> list[Odds]:
    """Jump and Out at every point, which share a minimum and a step."""
    return [odds for point in terms.points for odds in (point.jump, point.out)]


def up_to(cents: int, step_cents: int) -> int:
    return -(-cents // step_cents) * step_cents
