"""Where the printed felt has its betting spots and its marks.

Places are millimetres on a felt of the usual size, from the middle of the dealer's edge: x to
the dealer's right, and y away from him. The spots share one arc, so that from the dealer's place
no stack stands behind another.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from vision.reading import Frame

MOST_SEATS = 7
SEAT_DEGREES = 16
SPOTS_REACH = 740
CHIP_MM = 39.0
CHIP_THICKNESS = 3.3 / CHIP_MM  # in diameters

MARKS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
MARK_CELLS = 6  # each way, with its dark border
MARK_CELL_MM = 7, 12  # deeper than wide, as the camera sees it at a slant
MARKS_REACH = 640

Point = tuple[float, float]
_Lengths = TypeVar("_Lengths", float, Frame)


class Spot(NamedTuple):
    seat: int
    wager: str

    @property
    def named(self) -> str:
        return f"seat {self.seat}'s {self.wager.title()}"


class FeltMark(NamedTuple):
    """One stands at each side of each seat. Its number tells how many seats the felt has."""

    number: int
    degrees: float  # to the dealer's right

    @property
    def cells(self) -> Frame:
        """True where it is dark, with the row farthest from the dealer first."""
        return np.asarray(cv2.aruco.generateImageMarker(MARKS, self.number, MARK_CELLS) == 0)

    def box(self, left: float, top: float, right: float, bottom: float) -> Frame:
        """The corners, clockwise from the far left, of a box whose edges are given in cells."""
        cells = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        across, down = ((cells - MARK_CELLS / 2) * MARK_CELL_MM).T
        return np.column_stack(turned(across, MARKS_REACH - down, self.degrees))


def turned(x: _Lengths, y: _Lengths, degrees: float) -> tuple[_Lengths, _Lengths]:
    """A place swung round the dealer, to his right."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


def seat_degrees(seat: float, seats: int) -> float:
    """Seat 1 is at the dealer's left."""
    return (seat - (seats + 1) / 2) * SEAT_DEGREES


def spot_radius(wagers: Sequence[str]) -> float:
    return math.radians(_spot_degrees(wagers)) * SPOTS_REACH / 2 - 2


def spot_degrees(spot: Spot, seats: int, wagers: Sequence[str]) -> float:
    """`wagers` are all that a seat has room for, from its player's left."""
    from_middle = (len(wagers) - 1) / 2 - wagers.index(spot.wager)
    return seat_degrees(spot.seat, seats) + from_middle * _spot_degrees(wagers)


def printed_spots(seats: int, wagers: Sequence[str]) -> dict[Spot, Point]:
    spots = (Spot(seat, wager) for seat in range(1, seats + 1) for wager in wagers)
    return {spot: turned(0.0, SPOTS_REACH, spot_degrees(spot, seats, wagers)) for spot in spots}


def printed_marks(seats: int) -> list[FeltMark]:
    first = sum(range(2, seats + 1))
    return [FeltMark(first + n, seat_degrees(n + 0.5, seats)) for n in range(seats + 1)]


def _spot_degrees(wagers: Sequence[str]) -> float:
    return SEAT_DEGREES / (len(wagers) + 0.25)
