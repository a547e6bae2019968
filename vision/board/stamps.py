"""Numbers each way that a point has looked, so that one which nobody has touched is known again."""

from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from vision.board.geometry import POINTS, Array, Geometry
from vision.board.stillness import IMAGE_SIZE, TopDownImage, window, without_discs

REMEMBERED = 6  # looks of each point; most are of a passing hand
WIDTH = 0.6  # of a point, which keeps its neighbours' shadows out
LEVELS, PIXELS = 16, 6  # far less than a checker changes, even on a point of its own colour
CONTRADICTION = -5.5  # the log chance of a count that is ruled out
DIE_AND_SHADOW = 0.036  # of the field

_NUMBERS = count(1)  # shared, so that no stamp is ever given to another look


class _Stamp(NamedTuple):
    number: int
    log_chances: Array  # of each count, as it was read
    pixels: Array
    in_view: Array  # where no die lay


class Stamps:
    """Make new ones when the board has moved."""

    def __init__(self, geometry: Geometry, image: TopDownImage) -> None:
        self._first = image
        reach = WIDTH * geometry.pitch / 2, 0.25
        self._windows = [window(np.abs(base - (0, 0.25)), reach) for base in geometry.bases]
        self._known = [deque[_Stamp](maxlen=REMEMBERED) for _ in range(POINTS)]

    def of(self, image: TopDownImage, points: Array, dice: Sequence[Array]) -> tuple[int, ...]:
        """`points` are the log chances of each count, and `dice` are places on the field."""
        pixels = cv2.blur(image.lit_like(self._first), (2, 2))
        in_view = without_discs(np.ones(IMAGE_SIZE[::-1], bool), dice, DIE_AND_SHADOW)
        return tuple(
            _stamp(known, _Stamp(0, read, pixels[part].copy(), in_view[part].copy()))
            for known, read, part in zip(self._known, points, self._windows, strict=True)
        )


def _stamp(known: deque[_Stamp], look: _Stamp) -> int:
    for at, earlier in enumerate(known):
        if _alike(earlier, look):
            del known[at]
            known.appendleft(earlier)
            return earlier.number
    known.appendleft(look._replace(number=next(_NUMBERS)))
    return known[0].number


def _alike(one: _Stamp, other: _Stamp) -> bool:
    """Readings waver. If one rules out what the other read, then pixels have missed a change."""
    first, second = one.log_chances, other.log_chances
    if min(first[second.argmax()], second[first.argmax()]) < CONTRADICTION:
        return False
    differs = cv2.absdiff(one.pixels, other.pixels).max(2) > LEVELS
    return int(np.count_nonzero(differs & one.in_view & other.in_view)) < PIXELS
