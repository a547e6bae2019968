"""Tells the two colours of checker apart, by comparing all that are on the board."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.board.checkers import SeenChecker
from vision.board.geometry import Array
from vision.board.reading import CHECKERS, Palette
from vision.reading import Frame

# Between the two colours' tints. A few checkers of one colour may fall into two groups by chance.
_LEAST_APART, _APART_IN_A_SMALL_SET, _APART_IN_A_HANDFUL = 0.3, 0.8, 1.6
_HANDFUL = 8
_SHRINKAGE = 0.05  # toward plain distance, since thirty tints give only a rough spread
_MOST_SCATTER = 0.27  # within a colour, as a share of that; one colour cut in two gives more
_LEAST_SCATTER = 0.2  # that is believed
_LEAST_LIGHTER, _PLAINLY_LIGHTER = math.log(1.06), math.log(1.18)
_FACE_PX = (11, 11)
_LUMA = np.array([0.114, 0.587, 0.299])


def find_palette(
    checkers: Sequence[SeenChecker], view: Frame, known: Palette | None
) -> Palette | None:
    """None if there is one colour only.

    A known palette says which is which, and is moved to suit this picture's light.
    """
    known = known and replace(known, guessed=False)
    if len(checkers) < 2:
        return known
    tints = np.array([each.tint for each in checkers])
    if known:
        first = _leaning(tints, np.array([known.lighter, known.darker])) > 0
    else:
        centred = tints - tints.mean(0)
        first = centred @ np.linalg.svd(centred, full_matrices=False)[2][0] > 0
    for _ in range(3):
        if first.all() or not first.any():
            return known
        centres = np.array([tints[first].mean(0), tints[~first].mean(0)])
        first = _leaning(tints, centres) > 0
    if not _are_two_colours(tints, centres, bool(known)):
        return known
    lightness = 1 if known else _compare(checkers, first, view)
    lighter, darker = centres.tolist() if lightness >= 0 else centres[::-1].tolist()
    return Palette(tuple(lighter), tuple(darker), guessed=not lightness)


def _are_two_colours(tints: Array, centres: Array, expected: bool) -> bool:
    apart = float(np.linalg.norm(centres[0] - centres[1]))
    if len(tints) > CHECKERS:
        return apart > _LEAST_APART
    least = _APART_IN_A_HANDFUL if len(tints) < _HANDFUL else _APART_IN_A_SMALL_SET
    tight = _scatter(_leaning(tints, centres, _axis(tints, centres))) < _MOST_SCATTER
    return tight and apart > (_LEAST_APART if expected else least)


def _compare(checkers: Sequence[SeenChecker], first: Array, view: Frame) -> int:
    """1 if the first colour is clearly the lighter, -1 if the other is, and otherwise 0."""
    patches = (cv2.getRectSubPix(view, _FACE_PX, each.view_px.tolist()) for each in checkers)
    faces = np.array([cv2.mean(patch)[:3] for patch in patches])
    greys, peaks = np.log(faces @ _LUMA + 1), faces.max(1)
    ahead = greys[first].mean() - greys[~first].mean()
    if abs(ahead) < _PLAINLY_LIGHTER:
        # A lamp, or another eye, could put these the other way round.
        error = math.sqrt(sum(greys[side].var() / side.sum() for side in (first, ~first)))
        disputed = (peaks[first].mean() - peaks[~first].mean()) * ahead < 0
        if disputed or abs(ahead) < max(_LEAST_LIGHTER, 2 * error):
            return 0
    return 1 if ahead > 0 else -1


def colour_in(checkers: Sequence[SeenChecker], palette: Palette) -> None:
    """Gives each checker its odds of being the lighter colour."""
    if not checkers:
        return
    tints = np.array([each.tint for each in checkers])
    centres, likely = np.array([palette.lighter, palette.darker]), [c.likely for c in checkers]
    leaning = _leaning(tints, centres, _axis(tints[likely], centres))
    sure = leaning[likely]
    scatter = max(_scatter(sure) * 1.3 if len(sure) else 1, _LEAST_SCATTER)
    for checker, odds in zip(checkers, (leaning / scatter**2).tolist(), strict=True):
        checker.lighter = odds


def _axis(tints: Array, centres: Array) -> Array:
    """Fisher's direction between the colours, which avoids the way that glare shifts them."""
    between: Array = centres[0] - centres[1]
    if len(tints) < _HANDFUL:
        return between
    strays = tints - np.where(_leaning(tints, centres)[:, None] > 0, *centres)
    spread = strays.T @ strays
    spread += (spread.trace() * _SHRINKAGE + 1e-6) * np.eye(len(spread))
    return np.linalg.solve(spread, between)


def _leaning(tints: Array, centres: Array, axis: Array | None = None) -> Array:
    """0.5 for a tint at the first centre, and -0.5 at the second."""
    between = centres[0] - centres[1]
    axis = between if axis is None else axis
    return np.asarray((tints - centres.mean(0)) @ axis / (between @ axis + 1e-9))


def _scatter(leaning: Array) -> float:
    return float(np.sqrt(np.mean((np.abs(leaning) - 0.5) ** 2)))
