"""What a look at a board gives: the evidence at each point, and a position if that is enough."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.board.geometry import POINTS, ROW, Array, Geometry

CHECKERS = 15  # of each colour
BAR = POINTS  # the bar's index, after the points


@dataclass(frozen=True)
class Layout:
    """The checkers as they are seen, with no players and no direction of play."""

    points: tuple[int, ...]  # the top row, then the bottom; positive for the lighter colour
    bar: tuple[int, int] = (0, 0)  # lighter, then darker

    @classmethod
    def of(cls, top: Sequence[int], bottom: Sequence[int], bar: Sequence[int] = (0, 0)) -> "Layout":
        return cls((*top, *bottom), (bar[0], bar[1]))

    @property
    def top(self) -> tuple[int, ...]:
        return self.points[:ROW]

    @property
    def bottom(self) -> tuple[int, ...]:
        return self.points[ROW:]


OPENING = Layout.of(
    (5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2), (-5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2)
)  # the lighter colour bears off at the bottom right


@dataclass(frozen=True)
class Palette:
    """How the two colours look to the network."""

    lighter: tuple[float, ...]
    darker: tuple[float, ...]
    guessed: bool = False  # the two are about as light, as red and blue may be


@dataclass(frozen=True, eq=False)
class BoardReading:
    geometry: Geometry  # as it was measured in this picture
    palette: Palette | None  # None unless both colours were seen
    points: Array  # (24, 31) log chances; column CHECKERS + n is for the signed count n
    bar: Array  # (2, 16) log chances of each count: lighter, then darker
    hidden: Array  # (25,) the chance that each point, then the bar, is covered
    checkers_px: Array  # (n, 2) the centre of each checker that was seen
    layout: Layout | None  # None unless the picture alone leaves no doubt
    reason: str = ""  # why there is no layout
    doubts: tuple[int, ...] = ()  # the points, or BAR, that the reason is about

    @property
    def likeliest(self) -> Layout:
        """The best count at each point, taken singly. It may not be a possible position."""
        lighter, darker = self.bar.argmax(1).tolist()
        return Layout(tuple((self.points.argmax(1) - CHECKERS).tolist()), (lighter, darker))

    def log_chances(self, layout: Layout) -> Array:
        """How well each point, then the bar, agrees with this layout."""
        points = self.points[np.arange(POINTS), np.array(layout.points) + CHECKERS]
        return np.append(points, self.bar[0, layout.bar[0]] + self.bar[1, layout.bar[1]])


class NoBoard(ValueError):
    """The picture shows no board, or none near the corners that were given."""
