"""Tells a table's chips apart, by the edges that it has been shown."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from vision.chips.planes import COLOURS
from vision.reading import Frame

MOST_LEARNT = 32  # colours from confirmed bets. Those of the stack that was shown always stay
# A value is tried in three ways: the logs of the chances that the network calls the chip by its
# name, and that it has such pixels; and how many spreads its colours are from the network's.
# The pixels tell far more, as the light is the same.
SCORE_WEIGHTS = 0.4, 5.7, -0.3
STRANGE_WEIGHTS = -1, -1, 0.5
MARGIN = 4.0  # by which the best score must beat the next
NEW_LOOK = -3.6  # an edge whose pixels are less likely than this is worth learning
UNKNOWN = 8.0  # how strange a chip may be
NOT_FELT = 1.2  # the log of how much more like a chip than like the felt an edge must be
OTHER_COLOUR = 6.0  # in spreads

_Level = Annotated[float, Meta(ge=0, le=1)]
_Colour = tuple[_Level, _Level, _Level]  # blue, green and red
Palette = tuple[_Colour, ...]  # equal shares of a thing's pixels
_ALIKE = 0.07  # the distance between two tones that are half alike
# Light and shade change a chip's brightness far more than its hue, so brightness counts little.
_WEIGHTS = (np.eye(3) - 0.92 / 3).astype(np.float32)


class SeenChips(NamedTuple):
    """From the bottom up: what the network says of each, and the pixels along its edge."""

    colours: Frame
    spreads: Frame
    names: Frame
    rims: Frame


class ChipValues(NamedTuple):
    cents: tuple[int, ...]  # the likeliest, for each chip
    sure: Frame


class TaughtChip(Struct, frozen=True, forbid_unknown_fields=True):
    cents: Annotated[int, Meta(gt=0)]
    colours: tuple[_Colour, _Colour]  # of its body and its spots
    # The chance that the network calls it by each of COLOURS
    names: Annotated[tuple[_Level, ...], Meta(min_length=len(COLOURS), max_length=len(COLOURS))]
    palette: Annotated[Palette, Meta(min_length=1)]  # of its edge
    learnt: Palette = ()

    @classmethod
    def first_shown(cls, cents: int, seen: SeenChips) -> "TaughtChip":
        body, spots = map(_rounded, np.median(seen.colours, 0))
        chances = np.exp(seen.names).mean(0, float).round(4).tolist()
        return cls(cents, (body, spots), tuple(chances), palette_of(seen.rims, 5))

    def likelihoods(self, rims: Frame) -> Frame:
        return _likelihoods(self.palette + self.learnt, rims)

    def shown(self, rim: Frame) -> "TaughtChip":
        """With this edge's colours too, if they are new."""
        if self.likelihoods(rim) > NEW_LOOK:
            return self
        return replace(self, learnt=(self.learnt + palette_of(rim, 3))[-MOST_LEARNT:])


def values(chips: Sequence[TaughtChip], seen: SeenChips) -> ChipValues:
    if not chips:
        return ChipValues((), np.zeros(len(seen.rims), bool))
    named = np.log(np.array([chip.names for chip in chips]) @ np.exp(seen.names).T + 1e-4)
    pixels = np.array([chip.likelihoods(seen.rims) for chip in chips])
    spreads = [_spreads_from(np.array(chip.colours), seen) for chip in chips]
    scores, strange = np.tensordot([SCORE_WEIGHTS, STRANGE_WEIGHTS], [named, pixels, spreads], 1)
    best = scores.argmax(0)
    alone = (scores > scores.max(0) - MARGIN).sum(0) == 1
    known = strange[best, np.arange(len(best))] < UNKNOWN
    return ChipValues(tuple(chips[each].cents for each in best), alone & known)


def is_chip(chips: Sequence[TaughtChip], felt: Palette, rim: Frame) -> bool:
    """Whether these pixels are some chip's edge, rather than the felt."""
    least = _likelihoods(felt, rim) + NOT_FELT
    return any(chip.likelihoods(rim) > least for chip in chips)


def are_usual(seen: SeenChips) -> Frame:
    """True for each that has the colours of most."""
    return np.asarray(_spreads_from(np.median(seen.colours, 0), seen) < OTHER_COLOUR)


def _spreads_from(colours: Frame, seen: SeenChips) -> Frame:
    apart = np.log(seen.colours + 0.15) - np.log(colours + 0.15)
    apart -= 0.7 * apart.mean(2, keepdims=True)  # the light differs from spot to spot
    return np.asarray(np.linalg.norm(apart, axis=2) @ (1, 0.25) / seen.spreads)


def palette_of(pixels: Frame, splits: int) -> Palette:
    """Equal shares of the pixels, halved so many times where they spread most."""
    groups = [pixels.reshape(-1, 3)]
    for _ in range(splits):
        ordered = (each[each[:, each.var(0).argmax()].argsort()] for each in groups)
        groups = [half for each in ordered for half in np.array_split(each, 2)]
    return tuple(_rounded(np.median(each, 0)) for each in groups)


def _likelihoods(palette: Palette, rims: Frame) -> Frame:
    """For each edge, the mean log of how common its pixels are in the palette."""
    known, seen = _tones(np.array(palette)), _tones(rims)
    squares = (seen**2).sum(-1, keepdims=True) + (known**2).sum(1) - 2 * seen @ known.T
    return np.asarray(np.log((1 / (1 + squares / _ALIKE**2) ** 2).mean(-1)).mean(-1))


def _rounded(colour: Frame) -> _Colour:
    blue, green, red = (round(float(level), 3) for level in colour)
    return blue, green, red


def _tones(pixels: Frame) -> Frame:
    return np.asarray(np.log(pixels + 0.03, dtype=np.float32) @ _WEIGHTS)
