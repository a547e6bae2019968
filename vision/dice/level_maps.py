"""A die's map of levels: for each way the table could lean, the log odds that it lies flat on it.

A die with an edge uppermost has two faces to choose from, which no single lean can describe.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Frame

CELLS, STEP = 13, math.radians(10)
LEANS = (np.dstack(np.meshgrid(range(CELLS), range(CELLS))) - CELLS // 2) * STEP


def upright(levels: Frame, turn: float, *, mirrored: bool) -> Frame:
    """A network's map of a turned or mirrored crop, by the picture's own axes."""
    levels = levels.reshape(CELLS, CELLS)[:, :: -1 if mirrored else 1].copy()
    if not turn:
        return levels
    return _warped(levels, cv2.getRotationMatrix2D((CELLS // 2,) * 2, -math.degrees(turn), 1))


def odds_at(levels: Frame, lean: Sequence[float] | Frame) -> float:
    x, y = (float(part) / STEP + CELLS // 2 for part in lean)
    return float(cv2.getRectSubPix(levels, (1, 1), (x, y))[0, 0])


def less(levels: Frame, lean: Frame) -> Frame:
    """The map with this much of the lean put down to perspective."""
    right, down = lean.tolist()
    return _warped(levels, np.array([[1, 0, -right / STEP], [0, 1, -down / STEP]]))


def _warped(levels: Frame, move: Frame) -> Frame:
    return cv2.warpAffine(levels, move, (CELLS, CELLS), borderMode=cv2.BORDER_REPLICATE)
