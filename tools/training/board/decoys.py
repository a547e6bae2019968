"""Pictures with no board in them, though their stripes and checks may look like rows of points."""

import cv2
import numpy as np

from simulators.render.board.materials import Material, dark, pale, wood
from simulators.render.clutter import scatter
from simulators.render.paint import Array, Random, any_colour, spread
from simulators.render.surface import Surface
from vision.board.view import FIELD, SIZE

_UNIT_PX = 17


def decoy(rng: Random) -> Array:
    table = Surface.random(rng, True)
    view = table.paint(rng, SIZE, _UNIT_PX * spread(rng, 0.3, 2))
    if rng.random() < 0.7:
        quad = FIELD + rng.normal(0, spread(rng, 1, 20), (4, 2))
        quad += (quad - quad.mean(0)) * rng.choice([0, 0.3]) * rng.random(2)
        homography = cv2.getPerspectiveTransform(FIELD, quad.astype(np.float32))
        inside = np.zeros(SIZE[::-1], np.uint8)
        cv2.fillConvexPoly(inside, np.rint(quad).astype(np.int32), 1)
        cv2.copyTo(cv2.warpPerspective(_pattern(rng), homography, SIZE), inside, view)
    scatter(view, rng, table.clutter, _UNIT_PX / 2)
    return view


def _pattern(rng: Random) -> Array:
    """Planks, stripes, or the squares of a chessboard."""
    ground, figure = (_material(rng).paint(rng, SIZE, _UNIT_PX) for _ in range(2))
    width = spread(rng, 8, 36)
    height = width * spread(rng, 0.7, 3) if rng.random() < 0.5 else SIZE[1]
    rows, columns = np.indices(SIZE[::-1])
    chosen = (columns / width % 2 < rng.choice([1, rng.random()])) ^ (rows / height % 2 > 1)
    return np.asarray(np.where(chosen[..., None], figure, ground))


def _material(rng: Random) -> Material:
    return (
        wood(rng)
        if rng.random() < 0.3
        else Material((pale, dark, any_colour)[rng.integers(3)](rng))
    )
