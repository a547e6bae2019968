"""Reads the checkers on a backgammon board from one picture."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from vision.board import counts, lattice
from vision.board.checkers import find_checkers
from vision.board.colours import colour_in, find_palette
from vision.board.geometry import (
    POINTS,
    SQUARE,
    Array,
    Corners,
    Geometry,
    as_corners,
    is_field,
    mapped,
)
from vision.board.maps import Maps
from vision.board.reading import BAR, BoardReading, NoBoard, Palette
from vision.board.stacks import find_stacks
from vision.board.verdict import judged
from vision.board.view import FIELD, field_level, planes, straighten, to_view
from vision.network import WEIGHTS, load
from vision.reading import Frame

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


_STEPS = 4  # of straightening again, on the way from rough corners to good ones
_CLOSE_PX = 9  # in the view: corners that are out by less are not worth another step
_EXACT_PX = 3  # nor, even in a doubt, by less than this
_PROMISING = 9  # bases in line, for a view to be worth following up
_SIGNS_OF_A_BOARD = 14  # bases and checkers, for a refusal and not an error
_ROOM = (0.12, 0.03)  # that is left round them, for points that were out of the view
_UNMISTAKABLE = 20  # bases, weighed by strength: with fewer, a search goes on for a better fit
_MOST_FOUND = 3
_SECOND_LOOKS = (((1,),), ((0,), (0, 1)))  # in a doubt, the view is flipped along these axes
_OVER_THE_EDGE = 0.15  # of a checker's width, by which its centre may be out of the picture


@dataclass(frozen=True)
class _Look:
    size: tuple[int, ...]  # of the picture
    from_view: Array  # the homography to the picture
    view: Frame
    maps: Maps
    rows: lattice.Rows
    fitted: Geometry | None  # in the view

    def in_picture(self, view_px: ArrayLike) -> Array:
        return mapped(self.from_view, view_px)

    @property
    def misframing_px(self) -> float:
        return float(np.abs(self.fitted.corners - FIELD).max()) if self.fitted else math.inf

    def better_corners(self) -> Array | None:
        """In the picture; None if these are good, or if too little of a board shows."""
        if self.fitted:
            return self.in_picture(self.fitted.corners) if self.misframing_px > _CLOSE_PX else None
        outline = self.rows.outline() if len(self.rows) >= _PROMISING else None
        if outline is None:
            return None
        corners = self.in_picture(outline + (outline - outline.mean(0)) * _ROOM)
        return corners if is_field(corners) else None


class BoardReader:
    """Holds a network, so keep one to a thread."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._network = load("checkers", weights)

    def read(
        self, frame: Frame, corners: Corners | None = None, palette: Palette | None = None
    ) -> BoardReading:
        """Corners may be rough; without any, the picture is searched. Raises NoBoard.

        A palette from an earlier reading settles which colour is which.
        """
        look = self._search(frame) if corners is None else self._follow(frame, np.array(corners))
        if look.fitted is None:
            reading = _reading(look, Geometry(as_corners(FIELD)), palette)
            if len(look.rows) + len(reading.checkers_px) < _SIGNS_OF_A_BOARD:
                raise NoBoard("no backgammon board lies upright within those corners")
            reason = "The 24 points cannot all be made out. Check the corners and the light."
            return replace(reading, hidden=np.ones(POINTS + 1), reason=reason)
        geometry = look.fitted
        reading, look_again = judged(_reading(look, geometry, palette))
        if look_again and look.misframing_px > _EXACT_PX:
            closer = self._look(frame, np.array(reading.geometry.corners))
            if closer.fitted and closer.misframing_px < _CLOSE_PX:
                look, geometry = closer, closer.fitted
        seen = [look.maps]
        for mirrors in _SECOND_LOOKS:
            if not look_again:
                break
            seen += [self._maps(np.flip(look.view, axes)).flipped(axes) for axes in mirrors]
            together = replace(look, maps=Maps.mean(seen))
            reading, look_again = judged(_reading(together, geometry, palette))
        return reading

    def _maps(self, view: Frame) -> Maps:
        view = np.ascontiguousarray(view)
        self._network.setInput(planes(view, field_level(view))[None])
        return Maps.of(self._network.forward()[0])

    def _look(self, frame: Frame, corners: Array) -> _Look:
        view = straighten(frame, corners)
        maps = self._maps(view)
        rows = lattice.Rows.on(maps)
        from_view = np.linalg.inv(to_view(corners))
        return _Look(frame.shape[1::-1], from_view, view, maps, rows, lattice.fit(rows))

    def _follow(self, frame: Frame, corners: Array) -> _Look:
        """Straightens the picture by the points that show, until the board fills the view."""
        looks = [self._look(frame, corners)]
        while len(looks) <= _STEPS and (better := looks[-1].better_corners()) is not None:
            looks.append(self._look(frame, better))
        # The network is trusted only in a view that the board about fills.
        framed = [each for each in looks if each.misframing_px < 2 * _CLOSE_PX]
        return framed[-1] if framed else replace(looks[0], fitted=None)

    def _search(self, frame: Frame) -> _Look:
        found = []
        for corners in windows(frame.shape[1], frame.shape[0]):
            if (look := self._follow(frame, corners)).fitted:
                found.append(look)
                if look.rows.strengths.sum() > _UNMISTAKABLE or len(found) == _MOST_FOUND:
                    break
        if not found:
            raise NoBoard("no backgammon board was found in the picture")
        return max(found, key=lambda each: each.rows.strengths.sum())


def _reading(look: _Look, geometry: Geometry, known: Palette | None) -> BoardReading:
    checkers = find_checkers(look.maps, geometry)
    likely = [checker for checker in checkers if checker.likely]
    if palette := find_palette(likely, look.view, known):
        colour_in(checkers, palette)
    stacks = find_stacks(checkers, look.maps, geometry)
    in_picture = Geometry(as_corners(look.in_picture(geometry.corners)), geometry.bar)
    for point in _cut_off(in_picture, look.size):
        stacks[point].hidden = 1.0
    points, hidden = counts.on_points(stacks[:POINTS])
    return BoardReading(
        geometry=in_picture,
        palette=palette,
        points=np.log(points),
        bar=np.log(counts.on_bar(stacks[BAR])),
        hidden=np.append(hidden, stacks[BAR].hidden),
        checkers_px=look.in_picture(np.array([each.view_px for each in likely]).reshape(-1, 2)),
        layout=None,
    )


def _cut_off(geometry: Geometry, size: tuple[int, ...]) -> list[int]:
    """The points whose first or fifth checker would be out of the picture."""
    seats = geometry.to_pixels(np.abs(geometry.bases - np.array([[(0, 0.045)], [(0, 0.4)]])))
    beyond = np.maximum(-seats, seats - size).max((0, 2))
    return list(np.flatnonzero(beyond > _OVER_THE_EDGE * geometry.checker_px()))
