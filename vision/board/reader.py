"""Reads the checkers on a backgammon board from one picture."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from vision.board import counts, lattice
from vision.board.checkers import find_checkers
from vision.board.colours import colour_in, find_palette
from vision.board.geometry import POINTS, Array, Corners, Geometry, as_corners, is_field, mapped
from vision.board.maps import Maps
from vision.board.reading import BAR, BoardReading, NoBoard, Palette
from vision.board.search import windows
from vision.board.stacks import find_stacks
from vision.board.verdict import judged, sureness
from vision.board.view import FIELD, field_level, planes, straighten, to_view
from vision.network import WEIGHTS, load
from vision.reading import Frame

_STEPS = 4  # of straightening again, on the way from rough corners to good ones
_CLOSE_PX = 9  # in the view: corners that are out by less are not worth another step
_PROMISING = 9  # bases in line, for a view to be worth following up
_BEYOND_DOUBT = 0.995  # anything less is looked at in a mirror as well


@dataclass(frozen=True)
class _Look:
    corners: Array  # in the picture, as the view was made
    view: Frame
    maps: Maps
    rows: lattice.Rows
    fitted: Geometry | None  # in the view

    def in_picture(self, view_px: ArrayLike) -> Array:
        return mapped(np.linalg.inv(to_view(self.corners)), view_px)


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
            if len(look.rows) < _PROMISING:
                raise NoBoard("no backgammon board was found within those corners")
            reading = _reading(look, Geometry(as_corners(FIELD)), palette)
            reason = "The 24 points cannot all be made out. Check the corners and the light."
            return replace(reading, hidden=np.ones(POINTS + 1), reason=reason)
        reading = _reading(look, look.fitted, palette)
        if sureness(reading) < _BEYOND_DOUBT and reading.hidden.max() < 0.9:
            maps = look.maps.with_mirrored(self._maps(np.ascontiguousarray(look.view[:, ::-1])))
            reading = _reading(replace(look, maps=maps), look.fitted, palette)
        return judged(reading)

    def _maps(self, view: Frame) -> Maps:
        self._network.setInput(planes(view, field_level(view))[None])
        return Maps(self._network.forward()[0].copy())

    def _look(self, frame: Frame, corners: Array) -> _Look:
        view = straighten(frame, corners)
        maps = self._maps(view)
        rows = lattice.Rows.on(maps)
        return _Look(corners, view, maps, rows, lattice.fit(rows))

    def _follow(self, frame: Frame, corners: Array) -> _Look:
        """Straightens the picture by the points that show, until the board fills the view."""
        best = look = self._look(frame, corners)
        for _ in range(_STEPS):
            outline = np.array(look.fitted.corners) if look.fitted else look.rows.outline()
            if outline is None or len(look.rows) < _PROMISING:
                break
            if np.abs(outline - FIELD).max() < _CLOSE_PX:
                break
            if not look.fitted:  # leave room for points that were out of the view
                outline = outline + (outline - outline.mean(0)) * (0.12, 0.03)
            if not is_field(corners := look.in_picture(outline)):
                break
            look = self._look(frame, corners)
            best = look if look.fitted else best
        return best

    def _search(self, frame: Frame) -> _Look:
        for corners in windows(frame.shape[1], frame.shape[0]):
            if (look := self._follow(frame, corners)).fitted:
                return look
        raise NoBoard("no backgammon board was found in the picture")


def _reading(look: _Look, geometry: Geometry, known: Palette | None) -> BoardReading:
    checkers = find_checkers(look.maps, geometry)
    likely = [checker for checker in checkers if checker.likely]
    if palette := find_palette(likely, look.view, known):
        colour_in(checkers, palette)
    stacks = find_stacks(checkers, look.maps, geometry)
    points, hidden = zip(*map(counts.on_point, stacks[:POINTS]), strict=True)
    return BoardReading(
        geometry=Geometry(as_corners(look.in_picture(geometry.corners)), geometry.bar),
        palette=palette,
        points=np.log(points),
        bar=np.log(counts.on_bar(stacks[BAR])),
        hidden=np.array([*hidden, stacks[BAR].hidden]),
        checkers_px=look.in_picture(np.array([each.view_px for each in likely]).reshape(-1, 2)),
        layout=None,
    )
