"""Picks out the frames worth reading: those in which the board is still, and has changed."""

import cv2
import numpy as np

from vision.board.geometry import SQUARE, Array, Geometry
from vision.motion import exceeds, shrink
from vision.reading import Frame

PLAN_SIZE = (400, 320)  # a die is about ten pixels, so that a change of face shows
MARGIN = (0.14, 0.08)  # of the field: takes in the rails and trays, where the cube stands
SHRUNK_PX = 640
CHANGE_LEVELS = 22
STIR_PIXELS = 12  # fewer than this is noise; a die is a hundred
NEWS_PIXELS = 3

_SCALE = np.array(PLAN_SIZE) / (1 + 2 * np.array(MARGIN))
_START, _END = (_SCALE * MARGIN).astype(int), (_SCALE * np.add(MARGIN, 1)).astype(int)
FIELD = np.s_[_START[1] : _END[1], _START[0] : _END[0]]


class Plan:
    """A small picture of the board from straight above; of the whole frame, until it is found."""

    def __init__(self, frame: Frame, geometry: Geometry | None) -> None:
        small = shrink(frame, SHRUNK_PX)
        if geometry is None:
            self.pixels: Array = cv2.resize(small, PLAN_SIZE)
        else:
            corners = np.array(geometry.corners) * small.shape[1] / frame.shape[1]
            to_plan = cv2.getPerspectiveTransform(
                corners.astype(np.float32), ((SQUARE + MARGIN) * _SCALE).astype(np.float32)
            )
            self.pixels = cv2.warpPerspective(small, to_plan, PLAN_SIZE)
        self._light = max(1.0, float(sum(cv2.mean(self.pixels[FIELD]))))

    def stirred_since(self, earlier: "Plan") -> Array:
        """True where the field has changed by more than a tremor or a change of light explains."""
        mine, theirs, near = self._lit_as(earlier)[FIELD], earlier.pixels[FIELD], np.ones((3, 3))
        gained = cv2.subtract(mine, cv2.dilate(theirs, near))
        lost = cv2.subtract(cv2.erode(theirs, near), mine)
        return exceeds(cv2.max(gained, lost), CHANGE_LEVELS)

    def differs_from(self, earlier: "Plan", *, beyond_field: bool) -> bool:
        changed = self.changes(earlier)
        return int(np.count_nonzero(changed if beyond_field else changed[FIELD])) >= NEWS_PIXELS

    def changes(self, earlier: "Plan") -> Array:
        return exceeds(cv2.absdiff(self._lit_as(earlier), earlier.pixels), CHANGE_LEVELS)

    def _lit_as(self, other: "Plan") -> Array:
        return cv2.convertScaleAbs(self.pixels, alpha=other._light / self._light)


def share_near(mask: Array, place: tuple[float, float], reach: float) -> float:
    """How much of a mask of the field is set, within this share of its width from a place."""
    height, width = mask.shape
    x, y, half = round(place[0] * width), round(place[1] * height), max(1, round(reach * width))
    near = mask[max(0, y - half) : max(0, y + half + 1), max(0, x - half) : max(0, x + half + 1)]
    return float(near.mean()) if near.size else 0.0
