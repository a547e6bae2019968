"""The chance of each count on a point or on the bar, from the checkers that were marked there."""

import math
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from vision.board.geometry import Array
from vision.board.maps import Plane
from vision.board.reading import CHECKERS
from vision.board.stacks import Stack

_MISSED = 3e-4  # the chance of a checker that left no trace
_UNDER_ANY = 1e-3  # of one lying squarely on another, which looks no different from above
_UNDER_FIVE = 0.01  # of the same on a full column
_UNDER_PILE = 0.06  # of one more in a pile than shows
_IMAGINED = 1e-4  # the least chance that a mark is no checker
_ANYTHING = 1e-5  # and that the count is some other one altogether
_UNTIDY = 0.5
_SUREST_COLOUR = 10.0
_CLEARLY = 5.0  # log odds


def on_points(stacks: Sequence[Stack]) -> tuple[Array, Array]:
    """For each point, the chance of each signed count, and the chance that it cannot be told."""
    candidates, lighter, untold = zip(*map(_weighed, stacks), strict=True)
    counts, share = _how_many(candidates), np.array(lighter)[:, None]
    signed = np.hstack([counts[:, :0:-1] * (1 - share), counts[:, :1], counts[:, 1:] * share])
    return _blurred(signed, np.array(untold)[:, None]), np.array(untold)


def _weighed(stack: Stack) -> tuple[list[float], float, float]:
    """The chance of each checker that may be there, of the lighter colour, and of no telling."""
    likely = [each for each in stack.checkers if each.likely]
    piled = sum(each.kind == Plane.PILED for each in likely)
    unseen = _UNDER_FIVE if len(likely) >= 5 else _UNDER_ANY if likely else _MISSED
    unseen = _UNDER_PILE if piled else unseen
    chances = [*(each.chance for each in stack.checkers), stack.unmarked, *[unseen] * (1 + piled)]
    odds = [each.lighter for each in likely or stack.checkers] or [0.0]
    mixed = min(odds) < -_CLEARLY and max(odds) > _CLEARLY
    untold = max(stack.hidden, _UNTIDY * (mixed or stack.untidy))
    # Glare falls on a whole stack, so five checkers say little more of its colour than one.
    return chances, _chance(sum(odds) / len(odds)), untold


def on_bar(stack: Stack) -> Array:
    """The chance of each count: of the lighter colour, then of the darker."""
    rows = []
    for sign in (1, -1):
        chances = [c.chance * _chance(sign * c.lighter) for c in stack.checkers]
        rows.append([*chances, _UNDER_FIVE if sum(chances) > 0.5 else _MISSED])
    return _blurred(_how_many(rows), stack.hidden)


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-max(-_SUREST_COLOUR, min(odds, _SUREST_COLOUR))))


def _how_many(rows: Sequence[Sequence[float]]) -> Array:
    """For each row of independent things, the chance that exactly 0, 1, 2... of them are there."""
    counts = np.zeros((CHECKERS + 1, len(rows)))
    counts[0] = 1
    for there in np.minimum(list(zip_longest(*rows, fillvalue=0.0)), 1 - _IMAGINED):
        gained = counts * there
        counts -= gained
        counts[1:] += gained[:-1]
    return counts.T


def _blurred(chances: Array, untold: Array | float) -> Array:
    share = np.maximum(untold, _ANYTHING)
    return np.asarray(chances * (1 - share) + share / chances.shape[1])
