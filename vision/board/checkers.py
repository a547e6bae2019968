"""The checkers that the network marked, each with the chance that it is one."""

from dataclasses import dataclass

import numpy as np

from vision.board.geometry import Array, Geometry
from vision.board.maps import Maps, Plane
from vision.network import sigmoid

_FAINTEST = 0.12
_EVEN = 0.45  # the strength of a mark that is as likely as not to be a checker
_FULL_DISC = 0.75  # a mark counts for less where the network sees less of a disc than this
_OUT_OF_SIGHT = 0.7  # where anything is this hidden, training leaves the marks to chance
_SUSPICION = 0.2  # of a faint mark, which on an unfamiliar board may be all that a checker leaves
_STEEPNESS = 16  # log odds for each unit of strength


@dataclass(slots=True)
class SeenChecker:
    x: float  # on the field
    y: float
    chance: float
    kind: Plane
    tint: Array
    view_px: Array
    lighter: float = 0.0  # log odds, once the colours are known

    @property
    def likely(self) -> bool:
        return self.chance > 0.5


def find_checkers(maps: Maps, geometry: Geometry) -> list[SeenChecker]:
    """Those on the field and the bar, from the top down. The geometry is in the view's pixels."""
    found = []
    overhang = geometry.pitch * 0.3
    # A checker beside the bar may be marked half as on it and half as not: the two marks add up.
    for kinds in ((Plane.FLAT, Plane.ON_BAR), (Plane.PILED,)):
        marks = maps.marks(*kinds, least=_FAINTEST)
        if not len(marks.cells):
            continue
        xs, ys = marks.cells.T
        discs = np.log(np.clip(maps.chances[Plane.DISC, ys, xs] / _FULL_DISC, 1e-4, 1)) * 2
        chances = sigmoid((marks.strengths - _EVEN) * _STEEPNESS + discs)
        chances = np.maximum(chances, marks.strengths * _SUSPICION).tolist()
        strongest = maps.chances[:, ys, xs][list(kinds)].argmax(0).tolist()
        tints = maps.tints[:, ys, xs].T
        in_sight = (maps.chances[Plane.HIDDEN, ys, xs] < _OUT_OF_SIGHT).tolist()
        for n, (x, y) in enumerate(geometry.to_field(marks.view_px).tolist()):
            if in_sight[n] and max(abs(x - 0.5), abs(y - 0.5)) < 0.5 + overhang:
                kind = kinds[strongest[n]]
                found.append(SeenChecker(x, y, chances[n], kind, tints[n], marks.view_px[n]))
    return sorted(found, key=lambda checker: checker.y)
