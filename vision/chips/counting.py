"""Counts a stack from several views of it, or says why it will not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from vision.chips.planes import MOST_CHIPS
from vision.chips.strips import Glimpse, StripReader, Window
from vision.reading import Frame

BLOCKED = 0.5
PLAIN = 0.75  # two views this clear need no others
CLEAR = 0.5  # on average over all views, with one that differs counted against the rest
HEIGHT_SLACK = 0.35, 0.02  # in chips, and more for each chip

# How much wider and taller each view is, and how much more it takes in under the foot.
_VIEWS = (
    (-1, 1, 0.0),
    (1, 1.08, 0.04),
    (-0.94, 0.95, 0.11),
    (1.06, 0.97, -0.07),
    (-1.05, 1.14, 0.02),
    (0.95, 1.03, -0.09),
    (-1, 1.2, 0.07),
    (1, 0.91, 0.13),
)


class ChipDoubt(StrEnum):
    """Why a stack was not read."""

    HIDDEN = "Something is in front of the chips."
    COUNT = "The chips cannot be counted for sure."
    TALL = f"The stack has more than {MOST_CHIPS} chips."
    COLOUR = "A chip's colour is not clear."
    OFF_SPOT = "The chips are not on the spot."
    LOST = "The camera cannot find the felt."


@dataclass(frozen=True, eq=False)
class Counted:
    """What the views that agree make of a stack, on average. Its fields are as a Glimpse's."""

    bodies: Frame
    names: Frame
    seams: Frame
    width: float


def views(reader: StripReader, picture: Frame, window: Window) -> Iterator[Glimpse]:
    return (reader.look(picture, window.varied(*view)) for view in _VIEWS)


def are_plain(glimpses: Sequence[Glimpse]) -> bool:
    count = glimpses[0].count
    return all(each.count == count and each.clarity > PLAIN for each in glimpses)


def agreed(glimpses: Sequence[Glimpse]) -> Counted | ChipDoubt:
    if np.mean([each.blocked for each in glimpses]) > BLOCKED:
        return ChipDoubt.HIDDEN
    count = int(np.bincount([each.count for each in glimpses]).argmax())
    if count > MOST_CHIPS:
        return ChipDoubt.TALL
    alike = [each for each in glimpses if each.count == count]
    support = np.mean([max(it.clarity, 0) * (1 if it in alike else -2) for it in glimpses])
    by_height = np.mean([each.by_height for each in glimpses])
    slack = HEIGHT_SLACK[0] + HEIGHT_SLACK[1] * count
    if not count or support < CLEAR or abs(by_height - count) > slack:
        return ChipDoubt.COUNT
    return Counted(
        np.mean([each.bodies for each in alike], 0),
        np.mean([each.names for each in alike], 0),
        np.mean([each.seams for each in alike], 0),
        float(np.mean([np.hypot(*each.window.to_picture[:2, 0]) for each in alike])),
    )
