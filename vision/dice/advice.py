"""Plain advice on focus, light and dice size, from the dice that a camera has read."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
from msgspec import Struct

from vision.motion import square
from vision.reading import Frame, ReadDie

SMALLEST_DIE_PX = 32
FEWEST_DICE_ACROSS = 3.5
WIDEST_SIZE_RATIO = 1.35
SOFTEST_EDGE = 0.09  # in die edges; a pip is about 0.2 across
SHARP_EDGE_PX = 3.0  # no lens and sensor do much better than this
DIMMEST_LEVEL = 90
LEAST_CONTRAST = 50
MOST_GLARE = 0.08  # of the tray


class Advice(Struct, frozen=True):
    topic: str
    good: bool
    sentence: str


@dataclass(frozen=True)
class Face:
    """How one top face looked. Levels are of 255."""

    size_px: float
    edge_px: float  # the width over which a pip fades into the face
    brightest: float
    contrast: float

    @classmethod
    def measure(cls, tray: Frame, die: ReadDie) -> "Face":
        patch = square(tray, die.x, die.y, die.size * 0.42)
        grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32)
        darkest, brightest = np.percentile(grey, (1, 99))
        across, down = (cv2.Sobel(grey, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
        steepest = max(float(np.percentile(cv2.magnitude(across, down), 99)), 1.0)
        contrast = float(brightest - darkest)
        return cls(die.size, contrast / steepest, float(brightest), contrast)


def focus(faces: Sequence[Face]) -> Advice:
    allowed_px = max(SHARP_EDGE_PX, SOFTEST_EDGE * median(face.size_px for face in faces))
    if median(face.edge_px for face in faces) > allowed_px:
        fault = (
            "The pips are soft: focus the lens by its ring, "
            "or on a Camera Module 3 set focus_mm to its height above the dice."
        )
        return Advice("Focus", False, fault)
    return Advice("Focus", True, "The pips are sharp.")


def light(faces: Sequence[Face], tray: Frame) -> Advice:
    grey = cv2.cvtColor(tray, cv2.COLOR_BGR2GRAY)
    brightest = median(face.brightest for face in faces) if faces else np.percentile(grey, 99.9)
    if brightest < DIMMEST_LEVEL:
        return Advice("Light", False, "The tray is dim: add a lamp, or bring it closer.")
    if np.mean(grey > 250) > MOST_GLARE:
        return Advice("Light", False, "There is glare: diffuse the lamp, or move it to one side.")
    if faces and min(face.contrast for face in faces) < LEAST_CONTRAST:
        return Advice("Light", False, "Some pips are faint: light the tray evenly, from the side.")
    return Advice("Light", True, "The light is good.")


def size(faces: Sequence[Face], tray_px: tuple[int, int]) -> Advice:
    sizes_px = [face.size_px for face in faces]
    die_px = median(sizes_px)
    if die_px < SMALLEST_DIE_PX:
        fault = (
            f"A die is only {die_px:.0f} pixels across: bring the camera closer, for 40 or more."
        )
    elif min(tray_px) < FEWEST_DICE_ACROSS * die_px:
        fault = "The dice have little room: mark a larger tray, or move the camera back."
    elif max(sizes_px) > WIDEST_SIZE_RATIO * min(sizes_px):
        fault = "The dice differ in size across the tray: point the camera straight down."
    else:
        return Advice("Dice size", True, f"A die is {die_px:.0f} pixels across, which is enough.")
    return Advice("Dice size", False, fault)
