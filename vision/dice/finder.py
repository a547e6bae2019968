"""Finds whatever might be a die, and any hand, in a shrunken picture."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2

from vision import network
from vision.dice.crops import Place, pictures_blob, shrink
from vision.reading import Frame

# The network's maps: a top face's centre, a hand, and the offset and size of the nearest face.
MAPS = 5
CELL_PX = 4
TYPICAL_DIE_PX = 16

# Low, since a die that is missed spoils the count, and a false one is weeded out later.
LEAST_HEAT = 0.2
MAX_CANDIDATES = 24
_SIDE_MULTIPLE_PX = 16


class Candidate(NamedTuple):
    place: Place
    heat: float


class Found(NamedTuple):
    candidates: list[Candidate]
    hand: Frame  # the chance of a hand, in cells over the whole picture


class Finder:
    """Sees dice of about 8 to 44 px. Keep one for each scale: a change of shape is slow."""

    def __init__(self, weights: Path = network.WEIGHTS) -> None:
        self._net = network.load("finder", weights)

    def find(self, frame: Frame, scale: float, most: int = MAX_CANDIDATES) -> Found:
        small = shrink(frame, scale)
        height, width = small.shape[:2]
        foot, right = (-side % _SIDE_MULTIPLE_PX for side in (height, width))
        padded = cv2.copyMakeBorder(small, 0, foot, 0, right, cv2.BORDER_REPLICATE)
        self._net.setInput(pictures_blob(padded[None]))
        maps = network.unblocked(self._net.forward())[0]
        maps = maps[:, : math.ceil(height / CELL_PX), : math.ceil(width / CELL_PX)]
        heat, hand = network.sigmoid(maps[:2])

        across, down = frame.shape[1] / width, frame.shape[0] / height
        candidates = []
        for row, column in network.peaks(heat, LEAST_HEAT)[:most]:
            dx, dy, log_size = maps[2:, row, column].tolist()
            size = TYPICAL_DIE_PX * math.exp(min(log_size, 3))
            x, y = (column + 0.5) * CELL_PX + dx * size, (row + 0.5) * CELL_PX + dy * size
            place = Place(x * across - 0.5, y * down - 0.5, size / scale)
            candidates.append(Candidate(place, float(heat[row, column])))
        return Found(candidates, hand)
