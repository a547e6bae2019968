"""The layout, as the players see it: the dealer's straight edge at the top, and seats in an arc."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from controller.games.casino.layout import POINTS, PRINTED_WAGERS
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.side_bets import SIDE_BETS
from jumpbar.games.casino.printing import track
from jumpbar.games.casino.printing.lettering import Lettering
from jumpbar.games.casino.printing.pen import Pen
from vision.chips import layout
from vision.chips.layout import MARK_CELL_MM, MARK_CELLS, FeltMark, Spot

# Millimetres, on a felt of the usual size. Everything is placed from the middle of the top edge.
WIDTH, HEIGHT = 1800, 900
MARGIN = 15
RADIUS = HEIGHT - 2 * MARGIN
PLAQUE_X, PLAQUE_WIDTH, PLAQUE_HEIGHT, PLAQUE_TOP = 630, 310, 250, -35


def draw_felt(pen: Pen, terms: CasinoTerms, lettering: Lettering) -> None:
    """With its bottom left corner at the origin."""
    pen.canvas.setFillColor(pen.colours.cloth)
    pen.canvas.rect(0, 0, WIDTH, HEIGHT, stroke=0, fill=1)
    with pen.at(WIDTH / 2, HEIGHT - MARGIN):
        pen.canvas.arc(-RADIUS, -RADIUS, RADIUS, RADIUS, startAng=180, extent=180)
        pen.canvas.line(-RADIUS, 0, RADIUS, 0)
        pen.write("DEALER", 0, -55, 20, 200, brass=True)
        with pen.at(-track.WIDTH / 2, -110 - track.HEIGHT):
            track.draw_track(pen)
        _plaques(pen, terms, lettering)
        _legend(pen, terms, lettering)
        for seat in range(1, terms.seats + 1):
            _seat(pen, seat, terms)
        for mark in layout.printed_marks(terms.seats):
            _mark(pen, mark)


def is_played_on(left: float, right: float, top: float) -> bool:
    """Whether a tile with these edges reaches inside the arc."""
    aside = max(left - WIDTH / 2, WIDTH / 2 - right, 0)
    return hypot(aside, max(HEIGHT - MARGIN - top, 0)) < RADIUS + MARGIN


def _seat(pen: Pen, seat: int, terms: CasinoTerms) -> None:
    """The layout's angles are to the dealer's right, which is the players' left."""
    radius = layout.spot_radius(PRINTED_WAGERS)
    names = {wager: SIDE_BETS[wager].name for wager in terms.offered}
    for wager, name in (names | {"out": "Out", "jump": "Jump"}).items():
        with pen.at(0, 0, -layout.spot_degrees(Spot(seat, wager), terms.seats, PRINTED_WAGERS)):
            pen.canvas.circle(0, -layout.SPOTS_REACH, radius)
            pen.write(name.upper(), 0, -layout.SPOTS_REACH, 16, 1.6 * radius)
    with pen.at(0, 0, -layout.seat_degrees(seat, terms.seats)):
        pen.write(str(seat), 0, -815, 42, 60, brass=True)


def _mark(pen: Pen, mark: FeltMark) -> None:
    """A mark for the bet camera, and behind it the line between two seats."""
    dark, light = sorted((pen.colours.cloth, pen.colours.ink), key=lambda it: it.green)
    with pen.at(0, 0, -mark.degrees):
        pen.canvas.line(0, -layout.SPOTS_REACH + 40, 0, -RADIUS)
        pen.canvas.translate(0, -layout.MARKS_REACH)
        pen.canvas.scale(-MARK_CELL_MM[0], MARK_CELL_MM[1])
        pen.canvas.translate(-MARK_CELLS / 2, -MARK_CELLS / 2)
        pen.canvas.setFillColor(light)
        pen.canvas.rect(-1, -1, MARK_CELLS + 2, MARK_CELLS + 2, stroke=0, fill=1)
        cells = pen.canvas.beginPath()  # as one path, so that no hairline shows between them
        for row, column in np.argwhere(mark.cells).tolist():
            cells.rect(column, row, 1, 1)
        pen.canvas.setFillColor(dark)
        pen.canvas.drawPath(cells, stroke=0, fill=1)


def _legend(pen: Pen, terms: CasinoTerms, lettering: Lettering) -> None:
    pen.write("CASINO BACKGAMMON", 0, -365, 56, 780, brass=True)
    pen.write(lettering.house_name, 0, -425, 36, 700)
    lines = ["Bet the same on Jump and on Out", "A double earns a third roll"]
    if terms.round_down_to_cents:
        lines.append(f"Wins are rounded down to {lettering.money(terms.round_down_to_cents)}")
    for index, line in enumerate(lines):
        pen.write(line, 0, -480 - 32 * index, 20, 500)


def _plaques(pen: Pen, terms: CasinoTerms, lettering: Lettering) -> None:
    points = [("Point", "Jump", "Out", "Each bet")]
    for point in POINTS:
        odds, limits = terms.pay_table(point), lettering.span(terms.limits(point))
        points.append((str(point), str(odds.jump), str(odds.out), limits))
    with pen.at(PLAQUE_X, PLAQUE_TOP):
        _plaque(pen, points, (0.18, 0.23, 0.23, 0.36), PLAQUE_HEIGHT)
    for index, (wager, side) in enumerate(terms.offered.items()):
        bet, height = SIDE_BETS[wager], PLAQUE_HEIGHT / len(terms.offered)
        rows = [(bet.lines[line].words, str(odds)) for line, odds in side.odds.items()]
        with pen.at(-PLAQUE_X, PLAQUE_TOP - index * height):
            _plaque(pen, [(bet.name, lettering.span(side.limits)), *rows], (0.55, 0.45), height)


def _plaque(
    pen: Pen, rows: Sequence[Sequence[str]], shares: Sequence[float], height: float
) -> None:
    """A table that hangs from the origin. Its first row is the heading."""
    pen.box(0, -height / 2, PLAQUE_WIDTH, height)
    line = height / len(rows)
    pen.canvas.line(-PLAQUE_WIDTH / 2, -line, PLAQUE_WIDTH / 2, -line)
    for index, row in enumerate(rows):
        left = -PLAQUE_WIDTH / 2
        for text, share in zip(row, shares, strict=True):
            room, y = share * PLAQUE_WIDTH, -(index + 0.5) * line
            pen.write(text, left + room / 2, y, min(15, 0.6 * line), room - 10, brass=index == 0)
            left += room
