"""The points and bars that the pieces run over, from right to left as the players see them."""

from controller.games.casino.layout import POINTS
from jumpbar.games.casino.printing.pen import Pen

POINTS_A_SIDE = 6
POINT, BAR, HOME, EDGE = 56, 70, 80, 8
WIDTH = 2 * (POINTS_A_SIDE * POINT + BAR) + HOME + EDGE
HEIGHT = 200
BASE = 38


def draw_track(pen: Pen) -> None:
    """With its bottom left corner at the origin."""
    pen.box(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT)
    pen.box(HOME / 2, HEIGHT / 2, HOME - 24, HEIGHT - 60, corner=28)
    side = POINTS_A_SIDE * POINT
    _bar(pen, "OUT BAR", HOME + BAR / 2)
    _bar(pen, "JUMP BAR", HOME + BAR + side + BAR / 2)
    for start in HOME + BAR, HOME + 2 * BAR + side:
        for index in range(POINTS_A_SIDE):
            x, colour = start + (index + 0.5) * POINT, pen.colours.points[index % 2]
            pen.triangle(x, BASE, POINT - 3, HEIGHT - BASE - EDGE, colour)
    # One point lies between point 1 and the Jump Bar, so that crossing takes p + 1 pips.
    for point in POINTS:
        x = HOME + 2 * BAR + side + (point + 0.5) * POINT
        pen.write(str(point), x, BASE / 2, 30, POINT, brass=True)


def _bar(pen: Pen, name: str, x: float) -> None:
    pen.box(x, HEIGHT / 2, BAR - 10, HEIGHT - 2 * EDGE)
    with pen.at(x, HEIGHT / 2, degrees=90):
        pen.write(name, 0, 0, 30, HEIGHT - 40, brass=True)
