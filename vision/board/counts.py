"""The chance of each count on a point or on the bar, from the checkers that were marked there."""

import math
from collections.abc import Iterable

import numpy as np

from vision.board.geometry import Array
from vision.board.maps import Plane
from vision.board.reading import CHECKERS
from vision.board.stacks import Stack

_MISSED = 3e-4  # the chance of a checker that left no trace
_UNDER_FIVE = 0.01  # of one lying squarely on a full column, which looks no different from above
_UNDER_PILE = 0.06  # of one more in a pile than shows
_IMAGINED = 1e-4  # the least chance that a mark is no checker
_ANYTHING = 1e-5  # and that the count is some other one altogether
_UNTIDY = 0.5
_SUREST_COLOUR = 10.0
_CLEARLY = 3.0  # log odds


def on_point(stack: Stack) -> tuple[Array, float]:
    """The chance of each signed count, and the chance that the point cannot be told."""
    likely = [each for each in stack.checkers if each.likely]
    piled = sum(each.kind == Plane.PILED for each in likely)
    unseen = _UNDER_PILE if piled else _UNDER_FIVE if len(likely) >= 5 else _MISSED
    chances = [each.chance for each in stack.checkers]
    counts = _how_many([*chances, stack.unmarked, *[unseen] * (1 + piled)])

    odds = [each.lighter for each in likely or stack.checkers] or [0.0]
    mixed = min(odds) < -_CLEARLY and max(odds) > _CLEARLY
    lighter = _chance(sum(odds) / math.sqrt(len(odds)))
    signed = np.concatenate([counts[:0:-1] * (1 - lighter), counts[:1], counts[1:] * lighter])
    untold = max(stack.hidden, _UNTIDY * (mixed or stack.untidy))
    return _blurred(signed, untold), untold


def on_bar(stack: Stack) -> Array:
    """The chance of each count: of the lighter colour, then of the darker."""
    rows = []
    for sign in (1, -1):
        chances = [c.chance * _chance(sign * c.lighter) for c in stack.checkers]
        unseen = _UNDER_FIVE if sum(chances) > 0.5 else _MISSED
        rows.append(_blurred(_how_many([*chances, unseen]), stack.hidden))
    return np.array(rows)


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-max(-_SUREST_COLOUR, min(odds, _SUREST_COLOUR))))


def _how_many(chances: Iterable[float]) -> Array:
    """The chance that exactly so many of these independent things are there."""
    counts = [1.0]
    for chance in chances:
        there = min(chance, 1 - _IMAGINED)
        counts = [
            a * (1 - there) + b * there for a, b in zip([*counts, 0], [0, *counts], strict=True)
        ]
    return np.array((counts + [0] * CHECKERS)[: CHECKERS + 1])


def _blurred(chances: Array, untold: float) -> Array:
    share = max(untold, _ANYTHING)
    return chances * (1 - share) + share / len(chances)
