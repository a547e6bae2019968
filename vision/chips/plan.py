"""The felt round the spots, as if seen from above, to compare with how it looked when bare."""

import math
from collections.abc import Collection

import cv2
import numpy as np

from vision.chips.layout import Point
from vision.chips.viewpoint import Viewpoint
from vision.reading import Frame

CELL_MM = 3
BEFORE_MM, AROUND_MM = 150, 45  # taken in on the dealer's side of the spots, and on the others
SPOT_MM = 27
LEAST_LIKENESS = 0.08  # of the whole felt, as phase correlation gives it
KNOCKED_MM = 5
_FAINT = 0.0002  # the variance of detail that is too faint to tell anything by
_COARSE = 8  # samples between the places that are projected exactly


class FeltPlan:
    def __init__(self, viewpoint: Viewpoint, places: Collection[Point]) -> None:
        self._corner = np.min([*places], 0) - (AROUND_MM, BEFORE_MM)
        span = (np.max([*places], 0) + AROUND_MM - self._corner) / CELL_MM
        columns, rows = (math.ceil(each / 16) * 16 for each in span)
        self._size = columns, rows
        # Two samples each way go to a cell.
        ys, xs = (np.indices((rows * 2 // _COARSE, columns * 2 // _COARSE)) + 0.5) * _COARSE / 2
        points = np.dstack([np.dstack([xs, ys]) * CELL_MM + self._corner, np.zeros_like(xs)])
        pixels = viewpoint.project(points).astype(np.float32)
        self._samples = cv2.resize(pixels, (columns * 2, rows * 2))
        near = np.zeros((rows, columns), np.uint8)
        for x, y in places:
            inward = 1 - (BEFORE_MM - AROUND_MM) / max(math.hypot(x, y), BEFORE_MM)
            ends = self._cell((x, y)), self._cell((x * inward, y * inward))
            cv2.line(near, *ends, 1, 2 * AROUND_MM // CELL_MM)
        self._mask, self._near = near, near.astype(np.float32)

    def of(self, frame: Frame) -> Frame:
        """What lies past the felt, where the players are, is left out."""
        fine = cv2.remap(frame, self._samples, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return cv2.copyTo(cv2.resize(fine, self._size), self._mask)

    def decoded(self, png: bytes) -> Frame:
        """Raises ValueError if it is not a plan of this felt."""
        plan = cv2.imdecode(np.frombuffer(png or b"?", np.uint8), cv2.IMREAD_COLOR)
        if plan is None or plan.shape[1::-1] != self._size:
            raise ValueError("The picture of the bare felt is damaged")
        return plan

    def light(self, plan: Frame) -> Frame:
        """The colour of each of some hundreds of patches."""
        patches = cv2.resize(plan.astype(np.float32), None, None, 1 / 8, 1 / 8, cv2.INTER_AREA)
        return np.asarray(patches[self._mask[4::8, 4::8] > 0] + 1)

    def detail(self, plan: Frame) -> Frame:
        """The printing, without the light and shade."""
        levels = np.log(cv2.cvtColor(plan, cv2.COLOR_BGR2GRAY) + np.float32(12)) * self._near
        fine, broad = (
            cv2.blur(levels, box) / (cv2.blur(self._near, box) + 1e-6) for box in ((3, 3), (9, 9))
        )
        detail: Frame = (fine - broad) * self._near
        return detail

    def lines_up(self, detail: Frame, bare: Frame) -> bool:
        """Whether the camera still sees the felt where it did. Each half is tried, since a camera
        that turns about its axis leaves the middle in place."""
        for now, then in zip(np.hsplit(detail, 2), np.hsplit(bare, 2), strict=True):
            shift, likeness = cv2.phaseCorrelate(now.copy(), then.copy())
            if not likeness > LEAST_LIKENESS or math.hypot(*shift) * CELL_MM > KNOCKED_MM:
                return False
        return True

    def pixels_at(self, place: Point, plan: Frame) -> Frame:
        """Those of one spot, up to 1."""
        (x, y), reach = self._cell(place), SPOT_MM // CELL_MM
        return plan[y - reach : y + reach + 1, x - reach : x + reach + 1] / 255

    def is_printed(self, place: Point, bare: Frame) -> bool:
        """Whether a spot has enough printing that a blank would not pass for it."""
        return self.bareness(place, np.zeros_like(bare), bare) < 0.75

    def bareness(self, place: Point, detail: Frame, bare: Frame) -> float:
        """Up to 1: how well a spot's own printing shows. A sleeve or a chip hides it."""
        (x, y), reach = self._cell(place), SPOT_MM // CELL_MM
        then = bare[y - reach : y + reach + 1, x - reach : x + reach + 1]
        now = detail[y - reach - 2 : y + reach + 3, x - reach - 2 : x + reach + 3]
        shared = cv2.matchTemplate(now, then, cv2.TM_CCORR).max() / then.size
        whole = math.sqrt((now[2:-2, 2:-2].var() + _FAINT) * (then.var() + _FAINT))
        return float(shared + _FAINT) / whole

    def _cell(self, place: Point) -> tuple[int, int]:
        x, y = (place - self._corner) / CELL_MM
        return int(x), int(y)


def gain_between(light: Frame, earlier: Frame) -> Frame:
    """What brings blue, green and red back to an earlier light. Chips and hands are outvoted."""
    brighter = np.median(earlier.sum(1) / light.sum(1))
    # A colour that the felt hardly gives back tells little, so it goes with the others.
    return np.asarray(brighter * np.median((earlier + 10) / (light * brighter + 10), 0))
