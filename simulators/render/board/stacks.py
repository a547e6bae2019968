"""Where each checker lies: in ragged columns, piled on others, on the bar, or borne off."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from simulators.render.board.look import BoardLook
from simulators.render.paint import Random, sometimes
from vision.board.geometry import POINTS, ROW
from vision.board.reading import BAR, CHECKERS, Layout

OFF = -1  # in place of a point


@dataclass(frozen=True)
class Checker:
    point: int  # or BAR, or OFF
    colour: int  # 0 is the lighter
    x: float
    y: float
    z: float  # of its underside
    layer: int = 0  # how many lie beneath it
    on_edge: bool = False


def arrange(look: BoardLook, layout: Layout, nudges: Mapping[int, int]) -> list[Checker]:
    """A point is arranged the same way while its count and its nudge stay the same."""

    def chance(place: int, count: int) -> Random:
        return np.random.default_rng([look.seed, place, count + CHECKERS, nudges.get(place, 0)])

    checkers = _on_bar(look, layout.bar, chance(BAR, sum(layout.bar)))
    for point, count in enumerate(layout.points):
        if count:
            facing = layout.points[(point + ROW) % POINTS]
            checkers += _column(look, point, count, abs(facing), chance(point, count))
    for colour, sign in enumerate((1, -1)):
        off = CHECKERS - layout.bar[colour] - sum(max(n * sign, 0) for n in layout.points)
        checkers += borne_off(look, colour, off, chance(BAR + 1 + colour, 0))
    return checkers


def _column(look: BoardLook, point: int, count: int, facing: int, rng: Random) -> list[Checker]:
    shape, ragged = look.shape, look.ragged * rng.uniform(0.3, 1.3)
    row, column = divmod(point, ROW)
    size, number = shape.diameter, abs(count)
    room = shape.depth / 2 if look.tame or facing > 3 else shape.depth * 0.62
    flat = min(number, int(room / size + 0.02))
    if flat > 5 and rng.random() < 0.35:
        flat = 5
    elif flat > 1 and not look.tame and rng.random() < 0.04:
        flat -= 1
    gaps = rng.exponential(0.07 * ragged + 0.003, flat)
    gaps[0] += sometimes(rng, 0.25 * ragged, 0, 0.35)
    gaps *= min(1, max(room - flat * size, 0) / gaps.sum())
    along = (np.arange(flat) + 0.5) * size + np.cumsum(gaps)
    slack = (1 - size) / 2 + 0.04 + 0.17 * ragged
    across = np.cumsum(rng.normal(0, 0.02 + 0.07 * ragged, flat)) + rng.normal(0, slack * 0.4)
    wall = (1 - size) / 2 + (shape.inset if shape.wall else 0.15)
    across = np.clip(
        across, -wall if column % 6 == 0 else -slack, wall if column % 6 == 5 else slack
    )
    places = np.stack([across, along], 1)
    layers = [places]
    squarely = not look.tame and rng.random() < 0.25
    while (left := number - sum(map(len, layers))) > 0:
        below = layers[-1]
        seats = below if squarely or len(below) == 1 else (below[1:] + below[:-1]) / 2
        start = int(rng.integers(max(len(seats) - left, 0) + 1)) * (rng.random() < 0.5)
        seats = seats[start : start + left]
        layers.append(seats + rng.normal(0, 0.05, 2) + rng.normal(0, 0.015, seats.shape))
    return [
        Checker(
            point,
            int(count < 0),
            shape.axis(column) + x,
            shape.depth - y if row else y,
            layer * shape.thickness,
            layer,
        )
        for layer, seats in enumerate(layers)
        for x, y in seats.tolist()
    ]


def _on_bar(look: BoardLook, counts: tuple[int, int], rng: Random) -> list[Checker]:
    """Each colour keeps to its own end of the bar, unless it is there alone."""
    shape = look.shape
    checkers = []
    first = rng.choice([-1, 1])
    for colour, side in enumerate((first, -first)):
        step = shape.diameter * rng.uniform(1, 1.2)
        start = rng.uniform(0.55 if all(counts) else -0.6, 1.6)
        # With no bar, there is room only between the two rows.
        start = start if shape.bar > 0.4 else 0.5 * all(counts)
        most = max(int((shape.depth / 2 - start) / step), 1)
        for index in range(counts[colour]):
            layer, seat = divmod(index, most)
            x = shape.width / 2 + rng.normal(0, 0.06)
            y = shape.depth / 2 + side * (start + (seat + layer % 2 / 2) * step)
            checkers.append(Checker(BAR, colour, x, y, shape.wall + layer * shape.thickness, layer))
    return checkers


def borne_off(look: BoardLook, colour: int, count: int, rng: Random) -> list[Checker]:
    """In a tray if there is one, on edge or flat; otherwise on the table beside the board."""
    shape = look.shape
    trays = shape.wells[2:]
    if trays:
        left, top, right, foot = trays[-1 - colour]
        x, on_edge = (left + right) / 2, look.seed % 4 > 0
    else:
        x, top, foot = (
            shape.outline[2] + 0.6,
            colour * shape.depth / 2,
            (colour + 1) * shape.depth / 2,
        )
        on_edge = False
    step = shape.thickness if on_edge else shape.diameter
    seats = max(int((foot - top) / step), 1)
    return [
        Checker(
            OFF,
            colour,
            x + rng.normal(0, 0.02),
            top + (index % seats + 0.5) * step,
            index // seats * shape.thickness,
            index // seats,
            on_edge,
        )
        for index in range(count)
    ]
