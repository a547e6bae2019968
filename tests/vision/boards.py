"""Positions, dice and careless corners for rendered boards."""

import numpy as np

from simulators.render.board import Cube, Die
from simulators.render.board.stacks import arrange
from vision.board.geometry import as_corners
from vision.board.reading import OPENING, Layout

SMALL_SET = Layout.of(
    (3, 0, 0, 0, -1, 0, -3, 0, 0, 0, 0, 1), (-3, 0, 0, 0, 1, 0, 3, 0, 0, 0, 0, -1)
)


def mid_game(rng, start=OPENING):
    """Some way from this position, with no checker borne off."""
    points, bar = list(start.points), [0, 0]
    for _ in range(rng.integers(4, 30)):
        point = rng.choice(np.flatnonzero(points))
        sign = int(np.sign(points[point]))
        if rng.random() < 0.03:
            bar[sign < 0] += 1
        else:
            points[rng.choice([n for n in range(24) if 0 <= points[n] * sign < 7])] += sign
        points[point] -= sign
    return Layout(tuple(points), tuple(bar))


def things_on(stage, layout, rng):
    """Two dice on the open field, and the cube beside it."""
    shape = stage.look.shape
    taken = [(each.x, each.y) for each in arrange(stage.look, layout, {})]
    dice = []
    while len(dice) < 2:
        x, y = rng.uniform(0.58, 0.95), rng.uniform(0.15, 0.85)
        if np.hypot(*(np.array(taken) - shape.size * (x, y)).T).min() > 0.9:
            taken.append(tuple(shape.size * (x, y)))
            dice.append(Die(int(rng.integers(1, 7)), x, y, rng.uniform(0, 7)))
    return dice, Cube(64, -0.05, 0.5)


def tapped(geometry, rng, error):
    """The corners, each out by up to this share of the field."""
    corners = np.array(geometry.corners)
    return as_corners(corners + rng.uniform(-error, error, (4, 2)) * np.ptp(corners, axis=0))
