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
STRIP_COLUMNS = 48
COLUMNS_A_DIAMETER = 30
ROWS_A_DIAMETER = 64
ROWS_A_BLOCK = 16  # a strip's height is a multiple of this
DENSITY_SCALE = 5

FINDER_PX = 64
FINDER_CELL_PX = 8


class Row(IntEnum):
    """What is said of each row of a strip, about the front of the nearest stack."""

    EDGE = 0  # the logit that the row crosses a chip's edge
    COS = 1  # of a phase that turns once a chip, and is 0 at each one's middle
    SIN = 2
    DENSITY = 3  # chips to a row, times DENSITY_SCALE
    ASIDE = 4  # how far right of the strip's middle the chip is, in diameters
    WIDTH = 5  # the log of its width over the width expected
    BLOCKED = 6  # the logit that a hand is in the way, or that the stack is half out of the strip
    BODY = 7  # three planes: the blue, green and red of the chip, without its edge spots
    NAME = 10  # a logit for each of COLOURS


ROW_PLANES = Row.NAME + len(COLOURS)


class Cell(IntEnum):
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

    def strip(self, rows: int, below: float, stretch: float = 1.0) -> Frame:
        """The affine map from a strip to the picture, with `below` diameters under the foot."""
        cos, sin = math.cos(self.roll), math.sin(self.roll)
        scales = self.width / COLUMNS_A_DIAMETER, self.width / ROWS_A_DIAMETER / stretch
        axes = np.array([[cos, -sin], [sin, cos]]) * scales
        foot = (STRIP_COLUMNS - 1) / 2, rows - below * ROWS_A_DIAMETER
        return np.column_stack([axes, self.foot - axes @ foot])


def planes_of(pictures: Frame) -> Frame:
    """8-bit pictures, as a network takes them."""
    planes: Frame = pictures.transpose(0, 3, 1, 2).astype(np.float32) / 64 - 1.75
    return planes
