"""Tells a table's chips apart, by the colours that it has been shown."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from vision.reading import Frame

MOST_LOOKS = 24
FIRST_LOOKS = 4  # from the stack that was shown, which later lessons never push out
# These are distances between colours.
NEW_LOOK = 0.07
UNKNOWN = 0.42
MARGIN = 0.1  # by which the nearest value must beat the next, besides being half as far

_Level = Annotated[float, Meta(ge=0, le=1)]
_Look = tuple[_Level, _Level, _Level]
# Light and shade change a chip's brightness more than its hue, so brightness counts for less.
_WEIGHTS = np.eye(3) - 0.7 / 3


class TaughtChip(Struct, frozen=True, forbid_unknown_fields=True):
    cents: Annotated[int, Meta(gt=0)]
    looks: Annotated[tuple[_Look, ...], Meta(min_length=1)]  # blue, green and red

    def distances(self, bodies: Frame) -> Frame:
        """From each of these colours to its nearest look."""
        apart = _tones(bodies)[:, None] - _tones(np.array(self.looks))
        nearest: Frame = np.linalg.norm(apart, axis=2).min(1)
        return nearest

    def shown(self, body: Frame) -> "TaughtChip":
        """With this look too, if it is a new one."""
        if self.distances(body[None])[0] < NEW_LOOK:
            return self
        first, later = self.looks[:FIRST_LOOKS], (*self.looks[FIRST_LOOKS:], as_look(body))
        return TaughtChip(self.cents, first + later[FIRST_LOOKS - MOST_LOOKS :])


def as_look(body: Frame) -> _Look:
    blue, green, red = (round(float(level), 3) for level in body)
    return blue, green, red


def values(chips: Sequence[TaughtChip], bodies: Frame) -> tuple[tuple[int, ...], bool]:
    """The likeliest value of each chip, and whether all of them are sure."""
    if not chips:
        return (), False
    distances = np.array([chip.distances(bodies) for chip in chips])
    best, second = np.sort(np.vstack([distances, np.full(len(bodies), np.inf)]), 0)[:2]
    sure = (best < UNKNOWN) & (second > 1.5 * best + MARGIN)
    return tuple(chips[index].cents for index in distances.argmin(0)), bool(sure.all())


def _tones(bodies: Frame) -> Frame:
    tones: Frame = np.log(bodies + 0.15) @ _WEIGHTS
    return tones


def are_one_colour(bodies: Frame) -> bool:
    tones = _tones(bodies)
    return bool(np.linalg.norm(tones - np.median(tones, 0), axis=1).max() < UNKNOWN)
