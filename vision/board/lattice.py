"""Measures a board from the bases of its points, which lie in two rows of twelve."""

from dataclasses import dataclass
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
_MOST_MARKS = 24  # in one row; a patterned cloth may give hundreds
_NEAR = 0.33  # of a point's width, between a mark and the base that it is matched to
_ROUGHEST = 0.13  # the same, on average
_CONVINCING = 0.92  # the share of all the marks that a fit explains
_BARS = (0.07, 0.0, 0.035, 0.11)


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


def _in_line(maps: Maps, plane: Plane) -> tuple[Array, Array]:
    """The marks that lie on the best line through any two of them, and their strengths."""
    marks = maps.marks(plane, least=_FAINTEST)
    best = np.argsort(-marks.strengths)[:_MOST_MARKS]
    places, strengths = marks.view_px[best], marks.strengths[best]
    if len(places) > 2:
        first, second = np.triu_indices(len(places), 1)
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
    # A stray mark at the end of a row lets a board one point along fit too, but less well.
    starts = [corners for corners in (FIELD, rows.outline()) if corners is not None]
    best: tuple[float, Geometry | None] = (0, None)
    for bar, corners in product(_BARS, starts):
        geometry, closeness = _settle(Geometry(as_corners(corners), bar), marks)
        if (score := float(closeness @ rows.strengths)) > best[0]:
            best = score, geometry
        if best[0] > _CONVINCING * rows.strengths.sum():
            break
    return best[1]


def _settle(geometry: Geometry, marks: Array) -> tuple[Geometry | None, Array]:
    """Matches each base to the nearest mark and fits the board to those, a few times over.

    Gives the board, if one fits, and how close each mark is to a base, from 0 to 1.
    """
    for attempt in range(4):
        offsets = geometry.to_field(marks) - geometry.bases[:, None]
        distances = np.hypot(offsets[..., 0], offsets[..., 1] * 0.5) / geometry.pitch
        errors = distances.min(1)
        points = np.flatnonzero(errors < (_NEAR if attempt else 0.45))
        # With an outer column unmatched, a board with no bar would fit as well one point along.
        whole = len(points) >= LEAST_MATCHED and {0, ROW - 1} <= set(points % ROW)
        if attempt and whole and errors[points].mean() < _ROUGHEST:
            return geometry, np.maximum(1 - (distances.min(0) / _NEAR) ** 2, 0)
        if min((points < ROW).sum(), (points >= ROW).sum()) < POINTS // 4:
            break
        if not (refitted := _refit(geometry, points, marks[distances.argmin(1)[points]])):
            break
        geometry = refitted
    return None, np.zeros(len(marks))


def _refit(geometry: Geometry, points: Array, marks: Array) -> Geometry | None:
    row, column = np.divmod(points, ROW)
    terms = np.column_stack([column, column >= ROW // 2, row, row * column, np.ones(len(row))])
    step, gap, _, widening, _ = np.linalg.lstsq(terms, geometry.to_field(marks)[:, 0], rcond=None)[
        0
    ]
    bar = max(float(gap / (gap + ROW * (step + widening / 2))), 0)
    homography, _ = cv2.findHomography(Geometry(geometry.corners, bar).bases[points], marks)
    if homography is None or bar > MAX_BAR or not is_field(corners := mapped(homography, SQUARE)):
        return None
    return Geometry(as_corners(corners), bar)
