"""Tells a table's chips apart, by the colours that it has been shown."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from vision.chips.planes import COLOURS
from vision.reading import Frame

MOST_LOOKS = 24
FIRST_LOOKS = 4  # from the stack that was shown, which later lessons never push out
# These are distances between colours.
NEW_LOOK = 0.07
APART = 0.2  # two values, at the least
UNKNOWN = 0.42
# A value's score is the log of the chance that the chip goes by its name, less its distance and
# the strangeness of its pixels. Only they tell a wide green spot from a green chip.
DISTANCE_WEIGHT, STRANGENESS_WEIGHT = 12, 80
MARGIN = 4.0  # by which the best score must beat the next

_Level = Annotated[float, Meta(ge=0, le=1)]
_Look = tuple[_Level, _Level, _Level]
# Light and shade change a chip's brightness more than its hue, so brightness counts for less.
_WEIGHTS = np.eye(3) - 0.7 / 3


class SeenChips(NamedTuple):
    """From the bottom up: what the network says of each, and the pixels along its edge."""

    bodies: Frame
    names: Frame
    rims: Frame


class TaughtChip(Struct, frozen=True, forbid_unknown_fields=True):
    cents: Annotated[int, Meta(gt=0)]
    looks: Annotated[tuple[_Look, ...], Meta(min_length=1)]  # blue, green and red
    # The chance that the network calls it by each of COLOURS
    names: Annotated[tuple[_Level, ...], Meta(min_length=len(COLOURS), max_length=len(COLOURS))]

    palette: Annotated[tuple[_Look, ...], Meta(min_length=1)]  # every colour on its edge

    @classmethod
    def first_shown(cls, cents: int, seen: SeenChips) -> "TaughtChip":
        chances = np.exp(seen.names).mean(0, float).round(4).tolist()
        pixels = seen.rims.reshape(-1, 3)
        # Equal shares of the pixels, split four times where they spread most.
        groups = [pixels]
        for _ in range(4):
            ordered = (each[each[:, each.var(0).argmax()].argsort()] for each in groups)
            groups = [half for each in ordered for half in np.array_split(each, 2)]
        palette = tuple(_look(np.median(each, 0)) for each in groups)
        return cls(cents, (_look(np.median(seen.bodies, 0)),), tuple(chances), palette)

    def strangeness(self, rims: Frame) -> Frame:
        """How far each edge's pixels are, on average, from any colour that this chip has."""
        apart = _tones(rims)[:, :, None] - _tones(np.array(self.palette))
        return np.asarray(np.linalg.norm(apart, axis=3).min(2).mean(1))

    def distances(self, bodies: Frame) -> Frame:
        """From each of these colours to its nearest look."""
        apart = _tones(bodies)[:, None] - _tones(np.array(self.looks))
        nearest: Frame = np.linalg.norm(apart, axis=2).min(1)
        return nearest

    def shown(self, body: Frame) -> "TaughtChip":
        """With this look too, if it is a new one."""
        if self.distances(body[None])[0] < NEW_LOOK:
            return self
        first, later = self.looks[:FIRST_LOOKS], (*self.looks[FIRST_LOOKS:], _look(body))
        return replace(self, looks=first + later[FIRST_LOOKS - MOST_LOOKS :])


def _look(body: Frame) -> _Look:
    blue, green, red = (round(float(level), 3) for level in body)
    return blue, green, red


def values(chips: Sequence[TaughtChip], seen: SeenChips) -> tuple[tuple[int, ...], bool]:
    """The likeliest value of each chip, and whether all of them are sure."""
    if not chips:
        return (), False
    distances = np.array([chip.distances(seen.bodies) for chip in chips])
    strangeness = np.array([chip.strangeness(seen.rims) for chip in chips])
    named = np.array([chip.names for chip in chips]) @ np.exp(seen.names).T
    scores = np.log(named + 1e-4) - DISTANCE_WEIGHT * distances - STRANGENESS_WEIGHT * strangeness
    picks = scores.argmax(0)
    rivals = (scores > scores.max(0) - MARGIN).sum(0) - 1
    sure = (distances[picks, np.arange(len(picks))] < UNKNOWN) & (rivals == 0)
    return tuple(chips[pick].cents for pick in picks), bool(sure.all())


def _tones(bodies: Frame) -> Frame:
    tones: Frame = np.log(bodies + 0.15) @ _WEIGHTS
    return tones


def are_usual(bodies: Frame) -> Frame:
    """True for each that has the colour of most."""
    tones = _tones(bodies)
    return np.asarray(np.linalg.norm(tones - np.median(tones, 0), axis=1) < UNKNOWN)
