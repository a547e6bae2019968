"""Follows the doubling cube by where it stands: it goes to the side of the player who takes it."""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from controller.games.backgammon.camera.seating import Seating

MOVED = 0.15  # of the field
OWNED = 0.17  # how far from the middle, toward a player, a cube is his
EDGE = 0.03  # a cube further into the field than this, and off the bar, is on offer
BAR_REACH = 0.06
MAX_MOVES = 8
CENTRE = (0.5, 0.5)

Place = tuple[float, float]


class Glimpse(NamedTuple):
    place: Place | None
    at_s: float
    thrown_s: float  # when dice were last thrown before it


class CubeWatch:
    """Wherever the cube stands when the game begins, it is nobody's."""

    def __init__(self, seating: Seating) -> None:
        self.offered = False  # it has lain on the field since the last turn, and was not taken
        self._seating = seating
        self._resting: Place | None = None
        self._moves: deque[tuple[float, int]] = deque(maxlen=MAX_MOVES)  # when, and to whom
        self._offered_s = 0.0
        self._seen_s: float | None = None

    def see(self, glimpse: Glimpse) -> None:
        place, at_s, thrown_s = glimpse
        self._resting = self._resting or place or CENTRE
        if place is None:
            return
        self._seen_s = at_s
        if math.dist(place, self._resting) < MOVED:
            return
        if _is_on_offer(place):
            self.offered, self._offered_s = True, at_s
        elif abs(place[1] - 0.5) > OWNED:
            if self._moves and self._moves[-1][0] > thrown_s:
                self._moves.pop()  # it had only been put down on its way
            near = self._seating.bottom
            self._moves.append((at_s, near if place[1] > 0.5 else 1 - near))
            self._resting, self.offered = place, False
        else:
            self._resting = place

    def was_lost_before(self, at_s: float) -> bool:
        """True once, if it was in view and has not been since this moment."""
        lost = self._seen_s is not None and self._seen_s < at_s
        self._seen_s = None if lost else self._seen_s
        return lost

    def next_taker(self, player: int, thrown_s: float, played_s: float) -> int | None:
        """Who took it before this player's turn. A take may only come into view as he plays."""
        if not self._moves:
            return None
        at_s, taker = self._moves[0]
        return taker if at_s <= (thrown_s if taker == player else played_s) else None

    def goes_to(self, player: int | None) -> bool:
        """Whether its latest move was to his side."""
        return bool(self._moves) and self._moves[-1][1] == player

    def forget_move(self) -> None:
        self._moves.popleft()

    def takers(self, player: int, thrown_s: float, played_s: float) -> Iterator[int]:
        self.offered &= self._offered_s > thrown_s
        while (taker := self.next_taker(player, thrown_s, played_s)) is not None:
            self.forget_move()
            yield taker


def _is_on_offer(place: Place) -> bool:
    x, y = place
    return EDGE < x < 1 - EDGE and abs(x - 0.5) > BAR_REACH and abs(y - 0.5) < 1.5 * OWNED
