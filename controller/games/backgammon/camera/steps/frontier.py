"""The histories that have explained one scene, and what they pay for all that they leave over."""

import math
from collections.abc import Callable
from functools import cache

from controller.games.backgammon.camera.evidence import Evidence
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import Hypothesis
from controller.games.backgammon.camera.seating import SEATINGS, BoardOrientation

# Each die that comes and is no part of a roll.
STRAY_DIE = 3.5
PLACED_DIE = 0.5  # put down by hand, pushed aside, or cocked and so thrown again
UNEXPLAINED_DIE = 1.0  # it came while the board was out of sight
# The board.
MAX_MISFIT = 14.0  # of one scene, since checkers are knocked and put back
SAME_MISFIT = 0.15  # the share that is paid again, since a reader repeats its mistakes
MOVED = 5.0  # a misfit that calls for some other explanation

BEAM = 22.0  # a history that is this far behind the best is dropped
RARE_BEAM = 13.0  # or this far, after a step that is slow to explore


class Frontier:
    """`found` are in no order."""

    def __init__(self, glimpse: Glimpse, habits_of: Callable[[BoardOrientation], Habits]) -> None:
        self.glimpse, self.now, self.habits_of = glimpse, glimpse.when, cache(habits_of)
        self.found: list[Hypothesis] = []
        self.best = Hypothesis(math.inf)
        self.pairs = glimpse.pairs  # that may be taken for a throw
        self.open_throws = 0  # of many rolls, whose plays have been tried
        placed = any(it.seen.from_hand or it.was_moved for it in glimpse.new)
        placed |= len(glimpse.new) == 2 and any(it.is_spoilt for it in glimpse.new)
        lone = glimpse.new and len(glimpse.dice) == 1 and not placed
        # The only die in view, if it has just come, may be half of a throw.
        self.lone = glimpse.new[0] if lone and glimpse.new[0].counts else None
        self.stray = PLACED_DIE if placed else UNEXPLAINED_DIE if glimpse.after_blind else STRAY_DIE
        if any(all(die.alone for die in pair) for pair in glimpse.pairs):
            self.stray *= 2  # it stands for both

    def keep(self, so_far: Hypothesis, misfit: float) -> None:
        misfit, paid = min(misfit, MAX_MISFIT), so_far.misfit
        cost = so_far.cost + max(0.0, misfit - paid) + SAME_MISFIT * min(misfit, paid)
        cost += sum(PLACED_DIE if it.is_spoilt else self.stray for it in so_far.new)
        misfit = misfit if self.glimpse.clear else max(misfit, paid)
        kept = so_far._replace(cost=cost, misfit=misfit, new=(), unseen=0)
        self.found.append(kept)
        if cost < self.best.cost:
            self.best = kept

    def room(self, so_far: Hypothesis, beam: float = BEAM) -> float:
        """How much more it may cost before it is dropped."""
        return self.best.cost + beam - so_far.cost

    def habits(self, so_far: Hypothesis) -> Habits:
        return self.habits_of(so_far.seating or SEATINGS[0])

    def evidence(self, so_far: Hypothesis) -> Evidence:
        return self.habits(so_far).evidence(self.glimpse)
