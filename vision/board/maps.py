"""The network's maps of one view, and the marks that stand out on them."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from vision.board.geometry import Array, mapped
from vision.board.view import CELL_PX, zoom
from vision.network import sigmoid

SPREAD = 0.75  # of a mark, in cells
TINTS = 5  # planes, after those below, on which checkers of one colour lie close together

_AROUND = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])
_WHOLE_MARK = 3.2  # what a perfect mark adds up to, over nine cells


class Plane(IntEnum):
    FLAT = 0  # a mark on each checker that lies on the field
    PILED = 1  # on each that lies on others
    ON_BAR = 2
    TOP_BASE = 3  # where a point meets the top rail
    BOTTOM_BASE = 4
    DISC = 5  # wherever there is a checker in play
    HIDDEN = 6  # wherever there is a hand, a cup, or a pile too deep to count


@dataclass(frozen=True)
class Marks:
    cells: Array  # (n, 2) whole columns and rows
    view_px: Array  # (n, 2)
    strengths: Array  # near 1 for a mark that the network is sure of


class Maps:
    def __init__(self, output: Array) -> None:
        self.logits, self.tints = output[: len(Plane)], output[len(Plane) :]
        self.chances = sigmoid(self.logits)

    def with_mirrored(self, mirrored: "Maps") -> "Maps":
        """The mean of these maps and those of the same view in a mirror."""
        both = (self.chances + mirrored.chances[..., ::-1]).clip(1e-6, 2 - 1e-6)
        tints = (self.tints + mirrored.tints[..., ::-1]) / 2
        return Maps(np.concatenate([np.log(both / (2 - both)), tints]))

    def marks(self, *planes: Plane, least: float) -> Marks:
        """The peaks of these planes, added together, that are at least this strong."""
        heat = self.chances[list(planes)].sum(0)
        tops = np.maximum(cv2.dilate(heat, np.ones((3, 3), np.uint8)), least / 4)
        cells = np.argwhere(heat >= tops)[:, ::-1]
        around = cells[:, None] + _AROUND + 1
        weights = np.pad(heat, 1)[around[..., 1], around[..., 0]]
        sums = weights.sum(1)
        # Nine cells cut off a mark's tails, which draws its centre in.
        places = cells + weights @ _AROUND / sums[:, None] * 1.25
        kept = sums > least * _WHOLE_MARK
        return Marks(cells[kept], mapped(zoom(CELL_PX), places[kept]), sums[kept] / _WHOLE_MARK)
