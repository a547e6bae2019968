"""Counts a stack from several views of it, or says why it will not."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

import numpy as np

from vision.chips.planes import MOST_CHIPS
from vision.chips.strips import StripReader, StripReading
from vision.chips.windows import Window
from vision.reading import Frame

BLOCKED = 0.5

# How much wider and taller each view is, and how much more it takes in under the foot.
_VIEWS = (
    (-1, 1, 0.0),
    (1, 1.07, 0.04),
    (-0.94, 0.95, 0.11),
    (1.06, 0.97, -0.07),
    (-1.05, 1.1, 0.02),
    (0.95, 1.03, -0.09),
    (-1, 1.04, 0.07),
    (1, 0.91, 0.13),
)


class ChipDoubt(StrEnum):
    """Why a stack was not read."""

    HIDDEN = "Something is in front of the chips."
    COUNT = "The chips cannot be counted for sure."
    STEEP = "The stack is seen from too high up, where one chip can hide another."
    TALL = f"The stack has more than {MOST_CHIPS} chips."
    COLOUR = "A chip's colour is not clear."
    OFF_SPOT = "The chips are not in one stack on the spot."
    LOST = "The camera cannot find the felt."


@dataclass(frozen=True, eq=False)
class Counted:
    """What several views make of a stack. Most fields are the mean of those that agree."""

    window: Window
    colours: Frame
    spreads: Frame
    names: Frame
    seams: Frame
    middles: Frame
    width: float  # in pixels
    by_height: float
    evenness: float
    under: float
    support: float  # the views' mean clarity, with those that differ counted twice against it

    @property
    def count(self) -> int:
        return len(self.names)


def views(
    reader: StripReader, picture: Frame, window: Window, stretching: float = 1
) -> Iterator[StripReading]:
    """Stretching shows up a count that was guessed from the usual thickness of a chip."""
    for wider, taller, lower in _VIEWS:
        yield reader.look(picture, window.varied(wider, taller**stretching, lower))


def agreed(looks: Sequence[StripReading]) -> Counted | ChipDoubt:
    if fmean(each.blocked for each in looks) > BLOCKED:
        return ChipDoubt.HIDDEN
    count = int(np.bincount([each.count for each in looks]).argmax())
    if count > MOST_CHIPS:
        return ChipDoubt.TALL
    if not count:
        return ChipDoubt.COUNT
    alike = [each for each in looks if each.count == count]
    support = sum(max(each.clarity, 0) * (1 if each in alike else -2) for each in looks)
    return Counted(
        alike[0].window,
        np.mean([each.colours for each in alike], 0),
        np.mean([each.spreads for each in alike], 0),
        np.mean([each.names for each in alike], 0),
        np.mean([each.seams for each in alike], 0),
        np.mean([each.middles for each in alike], 0),
        fmean(math.hypot(*each.window.to_picture[:2, 0]) for each in alike),
        fmean(each.by_height for each in looks),
        fmean(each.evenness for each in alike),
        fmean(each.under for each in alike),
        support / len(looks),
    )
