"""The network's maps of one view, and the marks that stand out on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from vision.board.geometry import Array
from vision.board.view import CELL_PX
from vision.network import sigmoid

SPREAD = 0.75  # of a mark, in cells
TINTS = 5  # planes, after those below, on which checkers of one colour lie close together

_AROUND = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_WHOLE_MARK = 3.2  # what a perfect mark adds up to, over nine cells


class Plane(IntEnum):
    FLAT = 0  # a mark on each checker that lies on the field
    PILED = 1  # on each that lies on others
    ON_BAR = 2
    TOP_BASE = 3  # where a point meets the top rail
    BOTTOM_BASE = 4
    DISC = 5  # wherever there is a checker in play
    HIDDEN = 6  # wherever there is a hand, a cup, or a pile too deep to count
    FIELD = 7  # the two halves, without the rails and the bar


@dataclass(frozen=True)
class Marks:
    cells: Array  # (n, 2) whole columns and rows
    view_px: Array  # (n, 2)
    strengths: Array  # near 1 for a mark that the network is sure of


@dataclass(frozen=True)
class Maps:
    chances: Array  # one plane for each Plane
    tints: Array

    @classmethod
    def of(cls, output: Array) -> "Maps":
        return cls(sigmoid(output[: len(Plane)]), output[len(Plane) :].copy())

    @classmethod
    def mean(cls, several: Sequence["Maps"]) -> "Maps":
        chances = np.mean([each.chances for each in several], 0)
        return cls(chances, np.mean([each.tints for each in several], 0))

    def flipped(self, axes: tuple[int, ...]) -> "Maps":
        """Along the view's axes: 0 is down it and 1 across."""
        order = list(Plane)
        if 0 in axes:
            order[Plane.TOP_BASE], order[Plane.BOTTOM_BASE] = Plane.BOTTOM_BASE, Plane.TOP_BASE
        within = tuple(axis + 1 for axis in axes)
        return Maps(np.flip(self.chances[order], within), np.flip(self.tints, within))

    def at(self, plane: Plane, view_px: Array) -> Array:
        """The plane's chance at each place in a grid of them; 0 outside the view."""
        xs, ys = cv2.split(((view_px + 0.5) / CELL_PX - 0.5).astype(np.float32, order="C"))
        return cv2.remap(self.chances[plane], xs, ys, cv2.INTER_LINEAR)

    def marks(self, *planes: Plane, least: float) -> Marks:
        """The peaks of these planes, added together, that are at least this strong."""
        heat = self.chances[list(planes)].sum(0)
        tops = np.maximum(cv2.dilate(heat, _NEIGHBOURS), least / 4)
        rows, columns = np.divmod(np.flatnonzero(heat >= tops), heat.shape[1])
        padded = cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        weights = padded[rows[:, None] + _AROUND[:, 1] + 1, columns[:, None] + _AROUND[:, 0] + 1]
        cells, sums = np.array([columns, rows]).T, weights.sum(1)
        # Nine cells cut off a mark's tails, which draws its centre in.
        places = cells + weights @ _AROUND / sums[:, None] * 1.25
        kept = sums > least * _WHOLE_MARK
        return Marks(cells[kept], (places[kept] + 0.5) * CELL_PX - 0.5, sums[kept] / _WHOLE_MARK)
