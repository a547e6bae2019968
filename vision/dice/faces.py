"""Looks closely at each candidate: which face is up, where its pips are, and how it leans."""

import cmath
import math
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision import network
from vision.dice.crops import Place, crop, crop_blob
from vision.dice.level_maps import upright
from vision.reading import Frame


class FaceSighting(IntEnum):
    NOTHING = 0
    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    BLURRED = 7
    COVERED = 8


# Where each answer lies in the network's output.
SIGHTS, LEAN, BOX, COCKED, CUBE = slice(0, 9), slice(9, 11), slice(11, 14), 14, 15
ANSWERS = 16
FEATURES = 128

# The face reader, trained on with casino dice, doubling cubes and things that only look like dice.
# It reads those better, and knows cocked dice, but takes some faint ones and twos for decoys.
TABLE_FACES = "table-faces"


class FaceView(NamedTuple):
    """One look at one candidate."""

    chances: Frame  # of each Sight
    place: Place  # as this look would correct it
    off_centre: float  # how far that correction is, in die edges
    lean: tuple[float, float]  # as a Die's
    cocked: float
    pixels: Frame
    pip_heat: Frame  # over those pixels
    cube: float  # the chance that it is a doubling cube, which is no die
    features: Frame  # what the answers were drawn from: alike for faces that look alike
    levels: Frame | None = None  # only TABLE_FACES gives this map

    @property
    def sight(self) -> FaceSighting:
        return FaceSighting(int(self.chances.argmax()))


class FaceReader:
    def __init__(self, weights: Path = network.WEIGHTS, name: str = "faces") -> None:
        levels = name == TABLE_FACES
        self._net = network.load(name, weights)
        self._outputs = ["answers", "pips", "features", *(["levels"] if levels else [])]

    def look(
        self, frame: Frame, place: Place, *, mirrored: bool = False, turn: float = 0
    ) -> FaceView:
        """A mirror or a slight turn changes nothing that matters, so an answer should survive."""
        pixels = crop(frame, place, turn=turn)
        pixels = cv2.flip(pixels, 1) if mirrored else pixels
        self._net.setInput(crop_blob(pixels)[None])
        outputs: Sequence[Frame] = self._net.forward(self._outputs)
        answers, pip_heat = outputs[0][0], network.sigmoid(network.unblocked(outputs[1])[0, 0])
        odds = np.exp(answers[SIGHTS] - answers[SIGHTS].max())
        flip, size = -1 if mirrored else 1, place.size
        dx, dy, log_size = answers[BOX].clip(-0.6, 0.6).tolist()
        move, lean = (
            complex(flip * x, y) * cmath.exp(1j * turn)
            for x, y in ((dx, dy), answers[LEAN].tolist())
        )
        x, y = place.x + move.real * size, place.y + move.imag * size
        return FaceView(
            chances=odds / odds.sum(),
            place=Place(x, y, size * math.exp(log_size)),
            off_centre=math.hypot(dx, dy),
            lean=(lean.real, lean.imag),
            cocked=float(network.sigmoid(answers[COCKED])),
            pixels=pixels,
            pip_heat=pip_heat,
            cube=float(network.sigmoid(answers[CUBE])),
            features=outputs[2][0].copy(),
            levels=upright(outputs[3], turn, mirrored=mirrored) if outputs[3:] else None,
        )
