"""Where a board lies in a picture.

A place on the field is two fractions: (0, 0) is its top left corner and (1, 1) its bottom right.
Points are numbered as they are seen: 0 to 11 along the top, then 12 to 23 along the bottom,
both from the left.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Corners = tuple[tuple[float, float], ...]  # top left, top right, bottom right, bottom left
POINTS = 24
ROW = 12
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)

_BARLESS_BASES = np.array([((x + 0.5) / ROW, y) for y in (0, 1) for x in range(ROW)])
_BEYOND_BAR = (_BARLESS_BASES > 0.5) * (1, 0)


def as_corners(places: ArrayLike) -> Corners:
    return tuple((x, y) for x, y in np.asarray(places, float).reshape(4, 2).tolist())


def mapped(homography: Array, places: ArrayLike) -> Array:
    """One (x, y) pair, or any array of them, carried through a homography."""
    seen = np.asarray(places, float) @ homography[:, :2].T + homography[:, 2]
    result: Array = seen[..., :2] / seen[..., 2:]
    return result


def is_field(corners: ArrayLike) -> bool:
    """Whether the corners go clockwise round a convex shape."""
    quad = np.asarray(corners, float).tolist()
    turns = zip(quad, quad[1:] + quad[:1], quad[2:] + quad[:2], strict=True)
    return all(
        (bx - ax) * (cy - by) > (by - ay) * (cx - bx) for (ax, ay), (bx, by), (cx, cy) in turns
    )


@dataclass(frozen=True)
class Geometry:
    corners: Corners  # of the playing field, in pixels
    bar: float = 0.07  # its share of the field's width; 0 on a sheet that has none

    @cached_property
    def homography(self) -> Array:
        """From places on the field to pixels."""
        return cv2.getPerspectiveTransform(SQUARE, np.array(self.corners, np.float32))

    def to_pixels(self, places: ArrayLike) -> Array:
        return mapped(self.homography, places)

    def to_field(self, pixels: ArrayLike) -> Array:
        return mapped(self._inverse, pixels)

    @cached_property
    def _inverse(self) -> Array:
        return cv2.invert(self.homography)[1]

    @property
    def pitch(self) -> float:
        """A point's share of the field's width."""
        return (1 - self.bar) / ROW

    @property
    def halves(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Where the left half begins and ends, then the right."""
        return (0.0, 0.5 - self.bar / 2), (0.5 + self.bar / 2, 1.0)

    @cached_property
    def bases(self) -> Array:
        """The place where the middle of each point meets its rail."""
        return np.asarray(_BARLESS_BASES * (1 - self.bar, 1) + _BEYOND_BAR * self.bar)

    def checker_px(self, place: ArrayLike = (0.5, 0.5)) -> float:
        """How wide a checker that fills its point looks at this place."""
        half = np.array([self.pitch / 2, 0])
        left, right = self.to_pixels(np.asarray(place) + np.stack([-half, half]))
        return float(np.hypot(*(right - left)))
