"""Where to look for a board in a picture that came with no corners."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from vision.board.geometry import SQUARE, Array

_SHAPE = 0.8  # a field's depth over its width
_FORESHORTENED = 0.5


def windows(width: int, height: int) -> Iterator[Array]:
    """Corners to try, the likeliest first: large and upright, then smaller, then turned."""
    middle, span = np.array([width, height]) / 2, min(width, height / _SHAPE)

    def window(across: float, shape: float, degrees: float, centre: Array = middle) -> Array:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        upright = (SQUARE - 0.5) * (across, across * shape)
        return np.asarray(upright @ np.array([[cos, sin], [-sin, cos]]) + centre)

    yield window(span, _SHAPE, 0)
    for share in (0.97, 0.8):  # cropped to the board, and perhaps squeezed into a square
        yield window(width * share, height / width, 0)
    yield window(min(width, height / _FORESHORTENED) * 0.85, _FORESHORTENED, 0)
    yield window(min(height, width / _SHAPE), _SHAPE, -90)
    for degrees in (30, -30, 60, -60):
        yield window(min(width, height) * 0.9, _SHAPE, degrees)
    for share, degrees in product((0.72, 0.45), (0, -90)):
        across = share * (span if degrees == 0 else min(height, width / _SHAPE))
        spare = np.maximum(middle - across * 0.45, 0)
        steps = np.minimum(np.ceil(spare / (across * 0.6)), 2).astype(int)
        shifts = product(*(np.linspace(-1, 1, 2 * n + 1) if n else [0] for n in steps))
        for shift in sorted(shifts, key=lambda each: math.hypot(*each)):
            yield window(across, _SHAPE, degrees, middle + spare * shift)
