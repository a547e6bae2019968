"""Watches a dice set for bias, with a test that stays valid when it is read after every roll.

The evidence is a likelihood ratio: a mixture of biased dice against fair ones. For fair dice it is
a martingale with mean 1, so by Ville's inequality the chance that it ever reaches ALARM_ODDS is at
most 1 in ALARM_ODDS.
"""

from collections.abc import Sequence
from math import exp, lgamma, log

from msgspec import Struct

from controller.dice import FACES, Roll, is_double

ALARM_ODDS = 2_000

# The mixture's weight, as if in fair throws already seen: it favours modest biases.
PRIOR_THROWS = 60


class FaceTally(Struct, frozen=True):
    faces: tuple[int, ...] = (0,) * len(FACES)
    doubles: int = 0

    @property
    def rolls(self) -> int:
        return sum(self.faces) // 2

    def after(self, roll: Roll) -> "FaceTally":
        faces = tuple(seen + roll.count(face) for face, seen in zip(FACES, self.faces, strict=True))
        return FaceTally(faces, self.doubles + is_double(roll))

    @property
    def log_evidence(self) -> float:
        """The log of the mean of two ratios, one over the faces and one over the doubles."""
        faces = _log_ratio(self.faces, [1 / 6] * 6)
        doubles = _log_ratio([self.doubles, self.rolls - self.doubles], [1 / 6, 5 / 6])
        larger = max(faces, doubles)
        return larger + log((exp(faces - larger) + exp(doubles - larger)) / 2)

    @property
    def towards_alarm(self) -> float:
        """0 while the dice look fair, and 1 at the alarm."""
        return min(max(self.log_evidence / log(ALARM_ODDS), 0), 1)

    @property
    def suspect(self) -> bool:
        return self.log_evidence >= log(ALARM_ODDS)


def _log_ratio(counts: Sequence[int], fair: Sequence[float]) -> float:
    """The Dirichlet-multinomial likelihood of the counts, over their likelihood for fair dice."""
    ratio = lgamma(PRIOR_THROWS) - lgamma(PRIOR_THROWS + sum(counts))
    for count, chance in zip(counts, fair, strict=True):
        prior = PRIOR_THROWS * chance
        ratio += lgamma(prior + count) - lgamma(prior) - count * log(chance)
    return ratio
