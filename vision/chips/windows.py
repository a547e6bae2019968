"""Where in a picture a stack is looked for, and the strip that is cut there."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.chips.planes import COLUMNS_A_DIAMETER, ROWS_A_BLOCK, ROWS_A_DIAMETER, STRIP_COLUMNS
from vision.reading import Frame

MOST_ROWS = 256


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a picture where a stack is looked for. Lengths are in chips' diameters.

    A strip follows the curve of the chips' rims, so that each edge is a level band across it.
    """

    to_picture: Frame  # 3x3, from right of and below the front of the stack's foot
    depth: float  # of a chip's face, as it is seen: the sine of the camera's angle
    above: float
    below: float = 0.3

    @property
    def rows(self) -> int:
        blocks = math.ceil((self.above + self.below) * ROWS_A_DIAMETER / ROWS_A_BLOCK)
        return min(max(blocks, 4) * ROWS_A_BLOCK, MOST_ROWS)

    def down(self, rows: Frame, aside: Frame | float) -> Frame:
        """How far below the foot these rows of the strip are, this far right of its middle."""
        return np.asarray((rows - self.rows) / ROWS_A_DIAMETER + self.below - self._rise(aside))

    def row(self, down: Frame, aside: Frame) -> Frame:
        return (down - self.below + self._rise(aside)) * ROWS_A_DIAMETER + self.rows

    def cut(self, picture: Frame) -> Frame:
        axes, corner = self.to_picture[:2, :2], self.to_picture[:2, 2:]
        across, down = _detail(axes / (COLUMNS_A_DIAMETER, ROWS_A_DIAMETER))
        columns = (np.arange(STRIP_COLUMNS * across) + 0.5) / across - STRIP_COLUMNS / 2
        rows = (np.arange(self.rows * down) + 0.5) / down - 0.5
        asides = columns / COLUMNS_A_DIAMETER
        tops = (axes @ [asides, self.down(np.zeros(1), asides)] + corner).astype(np.float32)
        drops = (axes[:, 1:] * rows / ROWS_A_DIAMETER).astype(np.float32)
        xs, ys = tops[:, None] + drops[..., None]
        pixels = cv2.remap(picture, xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return cv2.resize(pixels, (STRIP_COLUMNS, self.rows), interpolation=cv2.INTER_AREA)

    def varied(self, wider: float, taller: float, lower: float) -> "Window":
        """Another view of the same stack. A negative `wider` mirrors it."""
        scaled = self.to_picture @ np.diag([1 / wider, 1 / taller, 1])
        depth = self.depth * taller / abs(wider)
        return Window(scaled, depth, self.above * taller, self.below + lower)

    def _rise(self, aside: Frame | float) -> Frame:
        """A parabola near the rim's ellipse, which forgives a window that is a little out."""
        return np.asarray(1.25 * self.depth * np.minimum(np.square(aside), 0.25))


def cut(picture: Frame, to_picture: Frame, size: tuple[int, int]) -> Frame:
    across, down = _detail(to_picture[:, :2])
    finer = [[1 / across, 0, (1 / across - 1) / 2], [0, 1 / down, (1 / down - 1) / 2], [0, 0, 1]]
    fine, flags = (size[0] * across, size[1] * down), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(picture, to_picture @ finer, fine, None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _detail(axes: Frame) -> list[int]:
    """Samples to a pixel each way. A cut is made that finely and shrunk, to keep thin spots."""
    return [min(int(each + 0.7), 8) or 1 for each in np.hypot(*axes)]
