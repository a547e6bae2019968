"""What is printed or inlaid on a table, under the dice."""

import math

import cv2
import numpy as np

from simulators.render.paint import Array, Random, any_colour, ink, word


def points(picture: Array, rng: Random, die_px: float) -> None:
    """Part of a backgammon board, with a few stacks of checkers."""
    width_px, angle = die_px * rng.uniform(1.9, 3.4), rng.uniform(0, math.tau)
    cos, sin = math.cos(angle), math.sin(angle)
    axes = np.array([[cos, sin], [-sin, cos]]) * width_px
    origin = np.array(picture.shape[1::-1]) / 2 - rng.uniform((0, 0.5), (1, 4.5)) @ axes
    colours, checkers = ([_shade(rng), _shade(rng)] for _ in range(2))
    for point in range(-6, 7):
        corners = np.array([(point - 0.5, 0), (point + 0.5, 0), (point, 5)]) @ axes + origin
        cv2.fillConvexPoly(picture, (corners * 8).astype(int), colours[point % 2], cv2.LINE_AA, 3)
    for point in rng.integers(-6, 7, 4):
        colour, rim = checkers[rng.integers(2)], _shade(rng)
        for row in range(rng.integers(1, 5)):
            centre = ((np.array([point, row + 0.5]) @ axes + origin) * 8).astype(int).tolist()
            cv2.circle(picture, centre, int(width_px * 3.9), colour, -1, cv2.LINE_AA, 3)
            cv2.circle(picture, centre, int(width_px * 3.8), rim, 1, cv2.LINE_AA, 3)


def layout(picture: Array, rng: Random, die_px: float) -> None:
    """Bold lines and letters, as white as any pip."""
    size = np.array(picture.shape[1::-1])
    for _ in range(rng.integers(2, 8)):
        colour = (235, 240, 240) if rng.random() < 0.7 else _shade(rng)
        width = int(die_px * rng.uniform(0.12, 0.5)) + 1
        start, end = (rng.uniform(-0.2, 1.2, (2, 2)) * size).astype(int).tolist()
        if rng.random() < 0.6:
            cv2.line(picture, start, end, colour, width, cv2.LINE_AA)
        else:
            cv2.putText(picture, word(rng, 1, 4), start, 0, die_px / 12, colour, width, cv2.LINE_AA)


def _shade(rng: Random) -> tuple[float, ...]:
    kind = rng.random()
    return (18, 16, 16) if kind < 0.25 else (215, 225, 230) if kind < 0.45 else ink(any_colour(rng))


MARKINGS = {"points": points, "layout": layout}
