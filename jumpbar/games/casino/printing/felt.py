"""The layout, as the players see it: the dealer's straight edge at the top, and seats in an arc."""

from collections.abc import Sequence
from math import hypot

from controller.games.casino.layout import POINTS
from controller.games.casino.paytable import Terms
from controller.games.casino.side_bets import SIDE_BETS
from jumpbar.games.casino.printing import track
from jumpbar.games.casino.printing.lettering import Lettering
from jumpbar.games.casino.printing.pen import Pen

# Millimetres, on a felt of the usual size. Everything is placed from the middle of the top edge.
WIDTH, HEIGHT = 1800, 900
MARGIN = 15
RADIUS = HEIGHT - 2 * MARGIN
SEAT_DEGREES = 16
SPOT_RADIUS = 35
PLAQUE_X, PLAQUE_WIDTH, PLAQUE_HEIGHT, PLAQUE_TOP = 630, 310, 250, -35


def draw_felt(pen: Pen, terms: Terms, lettering: Lettering) -> None:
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
            # Seat 1 is at the dealer's left, which is the players' right.
            with pen.at(0, 0, degrees=((terms.seats + 1) / 2 - seat) * SEAT_DEGREES):
                _seat(pen, seat, terms)


def is_played_on(left: float, right: float, top: float) -> bool:
    """Whether a tile with these edges reaches inside the arc."""
    aside = max(left - WIDTH / 2, WIDTH / 2 - right, 0)
    return hypot(aside, max(HEIGHT - MARGIN - top, 0)) < RADIUS + MARGIN


def _seat(pen: Pen, seat: int, terms: Terms) -> None:
    side_bets = [SIDE_BETS[wager].name for wager in terms.offered]
    for names, y in (side_bets, -655), (["Out", "Jump"], -730):
        for index, name in enumerate(names):
            x = (index - (len(names) - 1) / 2) * (2 * SPOT_RADIUS + 8)
            pen.canvas.circle(x, y, SPOT_RADIUS)
            pen.write(name.upper(), x, y, 16, 1.6 * SPOT_RADIUS)
    pen.write(str(seat), 0, -810, 42, 60, brass=True)


def _legend(pen: Pen, terms: Terms, lettering: Lettering) -> None:
    pen.write("CASINO BACKGAMMON", 0, -365, 56, 780, brass=True)
    pen.write(lettering.house_name, 0, -425, 36, 700)
    lines = ["Bet the same on Jump and on Out", "A double earns a third roll"]
    if terms.round_down_to_cents:
        lines.append(f"Wins are rounded down to {lettering.money(terms.round_down_to_cents)}")
    for index, line in enumerate(lines):
        pen.write(line, 0, -480 - 32 * index, 20, 500)


def _plaques(pen: Pen, terms: Terms, lettering: Lettering) -> None:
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
