"""Sorts the checkers that the network marked onto the points and the bar."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from vision.board.checkers import SeenChecker
from vision.board.geometry import POINTS, ROW, Geometry
from vision.board.maps import Maps, Plane
from vision.board.reading import BAR

_USUAL_DIAMETER = 1 / 11.5  # of the field's depth
_ASTRAY = 0.42  # of a point's width, off its axis
_GAP = 0.7  # of a diameter: with this much room in a column, a checker may have been missed
_TRACE = 0.03  # of a disc
_ALONG = np.linspace(0, 1, 8)


@dataclass
class Stack:
    checkers: list[SeenChecker] = field(default_factory=list)
    unmarked: float = 0.0  # the chance of one more, where there is a disc but no mark
    hidden: float = 0.0
    untidy: bool = False  # a checker may belong to this point or to another


def find_stacks(checkers: list[SeenChecker], maps: Maps, geometry: Geometry) -> list[Stack]:
    """One for each point, then one for the bar. The geometry is in the view's pixels."""
    stacks = [Stack() for _ in range(POINTS + 1)]
    columns: list[list[SeenChecker]] = [[] for _ in range(ROW)]
    astray = []
    xs = np.array([each.x for each in checkers])
    aways = np.abs(geometry.bases[:ROW, 0] - xs[:, None]) / geometry.pitch
    closest = np.argsort(aways)[:, :2].tolist()
    for checker, away, (nearest, next_nearest) in zip(
        checkers, aways.tolist(), closest, strict=True
    ):
        if _on_bar(checker, geometry, away[nearest]):
            stacks[BAR].checkers.append(checker)
        else:
            columns[nearest].append(checker)
            if checker.likely and away[nearest] > _ASTRAY and away[next_nearest] < 1 - _ASTRAY:
                astray.append((checker, nearest, next_nearest))
    for checker, nearest, other in astray:
        if _could_lie_in(columns[other], checker):
            for column in (nearest, other):
                stacks[column + ROW * (checker.y > 0.5)].untidy = True
    diameter = _diameter(columns)
    for index, facing in enumerate(columns):
        _share_out(facing, stacks[index], stacks[index + ROW], diameter)
    _look_beyond(stacks, maps, geometry, diameter)
    return stacks


def _could_lie_in(column: list[SeenChecker], checker: SeenChecker) -> bool:
    """A checker that is away from the rail does not belong to an empty point."""
    at_rail = min(checker.y, 1 - checker.y) < _USUAL_DIAMETER
    return at_rail or any(c.likely and (c.y > 0.5) == (checker.y > 0.5) for c in column)


def _on_bar(checker: SeenChecker, geometry: Geometry, off_axis: float) -> bool:
    off_middle = abs(checker.x - 0.5) / geometry.pitch
    if checker.kind == Plane.ON_BAR:
        return off_middle < 0.6 + geometry.bar / geometry.pitch / 2
    return off_middle < off_axis and off_axis > 0.5


def _diameter(columns: list[list[SeenChecker]]) -> float:
    """As a share of the field's depth, from how far apart neighbours lie."""
    flat = [[c.y for c in column if c.likely and c.kind != Plane.PILED] for column in columns]
    steps = sorted(b - a for ys in flat for a, b in pairwise(ys) if 0.055 < b - a < 0.14)
    return steps[len(steps) // 2] if steps else _USUAL_DIAMETER


def _share_out(checkers: list[SeenChecker], top: Stack, bottom: Stack, diameter: float) -> None:
    """Two facing points part where there is most room, or where the colour changes."""
    sure = [each for each in checkers if each.likely and each.kind != Plane.PILED]
    ys = [-diameter / 2, *(each.y for each in sure), 1 + diameter / 2]
    rooms = [(b - a) / diameter - 1 for a, b in pairwise(ys)]
    changes = [0, *(a.lighter * b.lighter < -9 for a, b in pairwise(sure)), 0]
    scores = [room + 0.6 * change for room, change in zip(rooms, changes, strict=False)]
    split = scores.index(max(scores))
    for index, (room, score) in enumerate(zip(rooms, scores, strict=True)):
        if index != split and score > scores[split] - 0.25:
            top.untidy = bottom.untidy = True
        elif index != split and room > _GAP:
            (top if index < split else bottom).untidy = True
    upper, lower = ys[split], ys[split + 1]
    for checker in checkers:
        # A faint mark out in the open is a die or an ornament.
        if checker.likely or min(checker.y - upper, lower - checker.y) < 1.6 * diameter:
            (top if checker.y < (upper + lower) / 2 else bottom).checkers.append(checker)


def _look_beyond(stacks: list[Stack], maps: Maps, geometry: Geometry, diameter: float) -> None:
    """Looks along each stack, and at the next place on it, for anything hidden or unmarked."""
    depths = []
    for point, stack in enumerate(stacks[:POINTS]):
        reached = [abs(each.y - point // ROW) for each in stack.checkers if each.likely]
        depths.append(max(reached, default=-diameter / 2) + diameter)
    along = np.array(depths)[:, None] * _ALONG + diameter / 2 * (1 - _ALONG)
    places = np.empty((POINTS + 1, len(_ALONG), 2))
    places[:POINTS, :, 0] = geometry.bases[:, :1]
    places[:POINTS, :, 1] = np.abs(geometry.bases[:, 1:] - along)
    places[BAR, :, 0], places[BAR, :, 1] = 0.5, 0.2 + 0.6 * _ALONG
    view_px = geometry.to_pixels(places)
    for stack, hidden in zip(stacks, maps.at(Plane.HIDDEN, view_px).max(1).tolist(), strict=True):
        stack.hidden = hidden**3 / (hidden**3 + (1 - hidden) ** 3)
    for point, disc in enumerate(maps.at(Plane.DISC, view_px)[:POINTS, -1].tolist()):
        if disc < _TRACE:
            continue
        y = places[point, -1, 1]
        near = stacks[point].checkers + stacks[(point + ROW) % POINTS].checkers
        if all(abs(each.y - y) > 0.75 * diameter for each in near):
            stacks[point].unmarked = 0.5 * disc**3
