"""Tells the two colours of checker apart, by comparing all that are on the board."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.board.checkers import Checker
from vision.board.geometry import Array
from vision.board.reading import Palette
from vision.reading import Frame

_LEAST_APART = 0.3  # between the two colours' tints
_MOST_SCATTER = 0.27  # within a colour, as a share of that; one colour cut in two gives more
_LEAST_SCATTER = 0.2  # that is believed
_LEAST_LIGHTER = 1.06
_FACE_PX = 9


def find_palette(checkers: Sequence[Checker], view: Frame, known: Palette | None) -> Palette | None:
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
        leaning = _leaning(tints, centres)
        first = leaning > 0
    if np.linalg.norm(centres[0] - centres[1]) < _LEAST_APART or _scatter(leaning) > _MOST_SCATTER:
        return known
    ratio = math.inf if known else _lightness_ratio(checkers, first, view)
    lighter, darker = centres.tolist() if ratio > 1 else centres[::-1].tolist()
    return Palette(tuple(lighter), tuple(darker), 1 / _LEAST_LIGHTER < ratio < _LEAST_LIGHTER)


def _lightness_ratio(checkers: Sequence[Checker], first: Array, view: Frame) -> float:
    """How much lighter the first colour's checkers are than the rest."""
    grey = cv2.blur(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), (_FACE_PX, _FACE_PX))
    places = np.array([each.view_px for each in checkers]).round().astype(int)
    xs, ys = places.clip(0, np.array(grey.shape[::-1]) - 1).T
    faces = grey[ys, xs] + 1.0
    return float(faces[first].mean() / faces[~first].mean())


def colour_in(checkers: Sequence[Checker], palette: Palette) -> None:
    """Gives each checker its odds of being the lighter colour."""
    if not checkers:
        return
    tints = np.array([each.tint for each in checkers])
    leaning = _leaning(tints, np.array([palette.lighter, palette.darker]))
    sure = leaning[[each.likely for each in checkers]]
    scatter = max(_scatter(sure) * 1.3 if len(sure) else 1, _LEAST_SCATTER)
    for checker, odds in zip(checkers, (leaning / scatter**2).tolist(), strict=True):
        checker.lighter = odds


def _leaning(tints: Array, centres: Array) -> Array:
    """0.5 for a tint at the first centre, and -0.5 at the second."""
    between = centres[0] - centres[1]
    return np.asarray((tints - centres.mean(0)) @ between / (between @ between + 1e-9))


def _scatter(leaning: Array) -> float:
    return float(np.sqrt(np.mean((np.abs(leaning) - 0.5) ** 2)))
