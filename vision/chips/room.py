"""The room that stacks take up over their spots, and where it lies in the picture."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.chips.layout import Point
from vision.chips.planes import MOST_CHIPS
from vision.chips.rig import BetRig
from vision.reading import Frame


def room_over(rig: BetRig, places: Iterable[Point], reach: float) -> Frame:
    """Pixels round spots, this many diameters out: on the felt, and at the tallest stack's top."""
    turns = np.arange(8) * math.tau / 8
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) * reach * rig.chip_mm
    tallest = (MOST_CHIPS + 1) * rig.thickness * rig.chip_mm
    points = [(x, y, z) for place in places for x, y in ring + place for z in (0, tallest)]
    return rig.viewpoint.project(points)


def in_picture(rig: BetRig, place: Point) -> bool:
    pixels = room_over(rig, [place], 0.7)
    return bool(((pixels >= 0) & (pixels < rig.viewpoint.size)).all())


def covered(
    rig: BetRig, places: Iterable[Point], reach: float
) -> tuple[tuple[slice, slice], Frame]:
    """The box of the picture that holds that room, and its mask there."""
    pixels = room_over(rig, places, reach).clip(0, np.subtract(rig.viewpoint.size, 1))
    hull = cv2.convexHull(pixels.astype(np.int32))
    x, y, width, height = cv2.boundingRect(hull)
    mask = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), hull - (x, y), 1)
    return np.s_[y : y + height, x : x + width], mask


def photograph(rig: BetRig, frame: Frame) -> tuple[Frame, dict[int, Frame]]:
    """The spots and their stacks, and each seat's two corners as shares of that picture.

    The rest is black, so that it holds no faces.
    """
    reach = 1.2
    (rows, columns), mask = covered(rig, rig.places.values(), reach)
    seats = {}
    for seat in {each.seat for each in rig.spots}:
        pixels = room_over(rig, (each.place for each in rig.spots if each.seat == seat), reach)
        shares = ((pixels - (columns.start, rows.start)) / mask.shape[::-1]).clip(0, 1).round(3)
        seats[seat] = np.append(shares.min(0), shares.max(0))
    return cv2.copyTo(frame[rows, columns], mask), seats
