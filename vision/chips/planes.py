"""What the two chip networks take and give. Their training shares these."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from vision.reading import Frame

COLOURS = (
    *("white", "red", "green", "blue", "black", "purple"),
    *("orange", "pink", "yellow", "grey", "brown"),
)
MOST_CHIPS = 20

# A strip is an upright cut round one stack, with more rows than columns to a chip's diameter.
STRIP_COLUMNS = 32
COLUMNS_A_DIAMETER = 24
ROWS_A_DIAMETER = 72
ROWS_A_BLOCK = 16  # a strip's height is a multiple of this
DENSITY_SCALE = 5

FINDER_PX = 64
FINDER_CELL_PX = 8


class RowPlane(IntEnum):
    """What is said of each row of a strip, about the front of the nearest stack."""

    EDGE = 0  # the logit that the row crosses a chip's edge
    COS = 1  # of a phase that turns once a chip, and is 0 at each one's middle
    SIN = 2
    DENSITY = 3  # chips to a row, times DENSITY_SCALE
    ASIDE = 4  # how far right of the strip's middle the chip is, in diameters
    WIDTH = 5  # the log of its width over the width expected
    TILT = 6  # how far its rim falls to the right, for each diameter
    DEPTH = 7  # its face's depth over its width, less the depth expected
    BLOCKED = 8  # the logit that a hand is in the way, or that the stack is half out of the strip
    BODY = 9  # three planes: the blue, green and red of the chip, without its edge spots
    SPOT = 12  # and of those spots
    SPREAD = 15  # the log of how far out those six are likely to be, plus 3
    NAME = 16  # a logit for each of COLOURS


ROW_PLANES = RowPlane.NAME + len(COLOURS)


class CellPlane(IntEnum):
    """What is said of each cell of a photograph, about the stack at its middle."""

    STACK = 0  # the logit that the cell shows it
    FOOT_X = 1  # from the cell to the front of its foot, in quarters of the picture
    FOOT_Y = 2
    WIDTH = 3  # the log of its width, in the same unit
    HEIGHT = 4  # and of its height, up to the back of its top
    ROLL = 5


@dataclass(frozen=True)
class Outline:
    """Where a stack is in a picture, in pixels."""

    foot: tuple[float, float]  # the lowest point of its front
    width: float
    height: float
    roll: float  # clockwise from upright

    @property
    def upright(self) -> Frame:
        """A 3x3 map to the picture, from diameters right of and below the foot."""
        cos, sin = self.width * math.cos(self.roll), self.width * math.sin(self.roll)
        return np.array([[cos, -sin, self.foot[0]], [sin, cos, self.foot[1]], [0, 0, 1]])


def planes_of(pictures: Frame) -> Frame:
    """8-bit pictures, as a network takes them."""
    planes: Frame = pictures.transpose(0, 3, 1, 2).astype(np.float32) / 64 - 1.75
    return planes
