"""Measures a board from the bases of its points, which lie in two rows of twelve."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np

from vision.board.geometry import POINTS, ROW, SQUARE, Array, Geometry, as_corners, is_field, mapped
from vision.board.maps import Maps, Plane
from vision.board.view import FIELD

LEAST_MATCHED = 20  # of the 24 bases
MAX_BAR = 0.17

_FAINTEST = 0.2
_OFF_LINE_PX = 4
_INWARD_PX = np.array([(0, 8), (0, 20), (0, 32)])
_PLAINLY_FIELD = 0.85
_MOST_MARKS = 24  # in one row; a patterned cloth may give hundreds
_NEAR = 0.33  # of a point's width, between a mark and the base that it is matched to
_ROUGHEST = (0.06, 0.13)  # the same on average: for a first guess, and once it has been refitted
_LEAST_EXPLAINED, _CONVINCING = 0.75, 0.9  # shares of all the marks, that a fit explains
_BARS = (0.07, 0.0, 0.035, 0.11)
_PLAIN_MARK = 0.7
_PINNED = 0.4  # in marks

_AS_GIVEN = Geometry(as_corners(FIELD))
_ENDS = np.array([[0, 5, 6, 11], [12, 17, 18, 23]])  # the outer points of each half
_OUTWARD = np.array([(-1, 0), (1, 0)] * 4)
# What a base's place depends on: its column, the bar, and a skew and a widening between the rows.
_TERMS = np.array([(x, x >= ROW // 2, y, x * y, 1) for y in (0, 1) for x in range(ROW)], float)


@dataclass(frozen=True)
class Rows:
    """The marks that line up along each rail, from the left, in the view's pixels."""

    top: Array
    bottom: Array
    strengths: Array  # of the top marks, then of the bottom ones

    @classmethod
    def on(cls, maps: Maps) -> "Rows":
        top, bottom = _in_line(maps, Plane.TOP_BASE), _in_line(maps, Plane.BOTTOM_BASE)
        return cls(top[0], bottom[0], np.concatenate([top[1], bottom[1]]))

    def __len__(self) -> int:
        return len(self.top) + len(self.bottom)

    def outline(self) -> Array | None:
        """The field's corners, if the ends of the rows were its outer points."""
        if min(len(self.top), len(self.bottom)) < 3:
            return None
        ends = np.array([self.top[0], self.top[-1], self.bottom[-1], self.bottom[0]], np.float32)
        if not is_field(ends):
            return None
        inner = (SQUARE * (12 / 13, 1) + (0.5 / 13, 0)).astype(np.float32)
        corners = mapped(cv2.getPerspectiveTransform(inner, ends), SQUARE)
        return corners if is_field(corners) else None


@cache
def _pairs(count: int) -> tuple[Array, Array]:
    first, second = np.triu_indices(count, 1)
    return first, second


def _in_line(maps: Maps, plane: Plane) -> tuple[Array, Array]:
    """The marks that lie on the best line through any two of them, and their strengths."""
    marks = maps.marks(plane, least=_FAINTEST)
    if not len(marks.cells):
        return marks.view_px, marks.strengths
    # A rail or a bar may look like one more point, but has no field beside its mark.
    inward = _INWARD_PX if plane == Plane.TOP_BASE else -_INWARD_PX
    field = maps.at(Plane.FIELD, marks.view_px[:, None] + inward).mean(1)
    strengths = marks.strengths * np.minimum(field / _PLAINLY_FIELD, 1)
    best = np.argsort(-strengths)[: min((strengths > _FAINTEST).sum(), _MOST_MARKS)]
    places, strengths = marks.view_px[best], strengths[best]
    if len(places) > 2:
        first, second = _pairs(len(places))
        along = places[second] - places[first]
        normals = along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-6)
        away = np.abs(normals @ places.T - (normals * places[first]).sum(1, keepdims=True))
        support = np.maximum(1 - (away / _OFF_LINE_PX) ** 2, 0) @ strengths
        kept = away[support.argmax()] < _OFF_LINE_PX
        places, strengths = places[kept], strengths[kept]
    order = np.argsort(places[:, 0])
    return places[order], strengths[order]


def fit(rows: Rows) -> Geometry | None:
    """The board, in the view's pixels, whose 24 bases are these marks."""
    if len(rows) < LEAST_MATCHED or not len(rows.top) or not len(rows.bottom):
        return None
    marks = np.vstack([rows.top, rows.bottom])
    best: tuple[float, Geometry | None] = (_LEAST_EXPLAINED * rows.strengths.sum(), None)
    for start in _starts(rows, marks):
        geometry, closeness = _settle(start, marks)
        # A plain mark that is no base means a thirteenth point, and so a row that has slipped.
        left_over = rows.strengths[closeness == 0].max(initial=0)
        if left_over < _PLAIN_MARK and (score := float(closeness @ rows.strengths)) > best[0]:
            best = score, geometry
        if best[0] > _CONVINCING * rows.strengths.sum():
            break
    return best[1] if best[1] and _is_pinned(best[1], marks, rows.strengths) else None


def _starts(rows: Rows, marks: Array) -> Iterator[Geometry]:
    """First guesses at the board, the likeliest first."""
    if min(len(rows.top), len(rows.bottom)) >= ROW:
        top, bottom = np.split(-rows.strengths, [len(rows.top)])
        strongest = np.append(np.argsort(top)[:ROW], np.argsort(bottom)[:ROW] + len(top))
        if geometry := _refit(_AS_GIVEN, np.arange(POINTS), marks[np.sort(strongest)]):
            yield geometry
    outlines = [corners for corners in (FIELD, rows.outline()) if corners is not None]
    for bar, corners in product(_BARS, outlines):
        yield Geometry(as_corners(corners), bar)


def _away(geometry: Geometry, places: Array, marks: Array) -> Array:
    """From each place on the field to each mark, in widths of a point."""
    offsets = geometry.to_field(marks) - places[:, None]
    return np.asarray(np.hypot(offsets[..., 0], offsets[..., 1] * 0.5) / geometry.pitch)


def _settle(geometry: Geometry, marks: Array) -> tuple[Geometry | None, Array]:
    """Matches each base to the nearest mark and fits the board to those, a few times over.

    Gives the board, if one fits, and how close each mark is to a base, from 0 to 1.
    """
    for attempt in range(4):
        distances = _away(geometry, geometry.bases, marks)
        errors = distances.min(1)
        points = np.flatnonzero(errors < (_NEAR if attempt else 0.45))
        if len(points) >= LEAST_MATCHED and errors[points].mean() < _ROUGHEST[attempt > 0]:
            return geometry, np.maximum(1 - (distances.min(0) / _NEAR) ** 4, 0)
        if min((points < ROW).sum(), (points >= ROW).sum()) < POINTS // 4:
            break
        if not (refitted := _refit(geometry, points, marks[distances.argmin(1)[points]])):
            break
        geometry = refitted
    return None, np.zeros(len(marks))


def _is_pinned(geometry: Geometry, marks: Array, strengths: Array) -> bool:
    """Whether each half would fit much worse if it were slid along by one point."""
    near = _away(geometry, geometry.bases, marks) < _NEAR
    beyond = geometry.bases[_ENDS.ravel()] + _OUTWARD * geometry.pitch
    strays = (_away(geometry, beyond, marks) < _NEAR) & ~near.any(0)
    gains, losses = (strays @ strengths).reshape(_ENDS.shape), (near @ strengths)[_ENDS]
    return bool(losses.sum(0).min() - gains.sum(0).max() > _PINNED)


def _refit(geometry: Geometry, points: Array, marks: Array) -> Geometry | None:
    across = geometry.to_field(marks)[:, 0]
    (step, gap, _, widening, _), *_ = np.linalg.lstsq(_TERMS[points], across, rcond=None)
    bar = max(float(gap / (gap + ROW * (step + widening / 2))), 0)
    homography, _ = cv2.findHomography(Geometry(geometry.corners, bar).bases[points], marks)
    if homography is None or bar > MAX_BAR or not is_field(corners := mapped(homography, SQUARE)):
        return None
    return Geometry(as_corners(corners), bar)
