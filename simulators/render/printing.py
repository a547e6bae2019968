"""What is stamped on a face besides pips: a casino's marks, and a doubling cube's numerals."""

import math

import cv2
import numpy as np

from simulators.render.paint import Array, Random, word

_DRAWN_PX = 192
_FONTS = (
    cv2.FONT_HERSHEY_SIMPLEX,
    cv2.FONT_HERSHEY_DUPLEX,
    cv2.FONT_HERSHEY_TRIPLEX,
    cv2.FONT_HERSHEY_SCRIPT_COMPLEX,
)


def casino_marks(rng: Random, pip_radius: float, face_px: int) -> Array:
    """The house's name round the one, its logo on the two, a serial number on the six."""
    one, two, _, four, _, six = sheet = np.zeros((6, _DRAWN_PX, _DRAWN_PX), np.uint8)
    if rng.random() < 0.85:
        _ring_of_letters(one, rng, pip_radius + rng.uniform(0.1, 0.18))
    if rng.random() < 0.85:
        _logo(two, rng, rng.uniform(0.28, 0.48))
    if rng.random() < 0.5:  # a key letter, under the surface
        _circle(four, rng.uniform(0.07, 0.12), 0.025, int(rng.uniform(40, 130)))
    if rng.random() < 0.9:
        serial = str(rng.integers(100, 10_000 if rng.random() < 0.4 else 1000))
        _stamp(six, serial, rng, (rng.uniform(0.45, 0.75), rng.uniform(0.14, 0.25)), degrees=90)
    return _shrunk(sheet, face_px)


def cube_marks(rng: Random, logo: bool, face_px: int) -> Array:
    """2, 4, 8, 16, 32 and 64, on the faces from one to six. A logo takes the place of 64."""
    sheet = np.zeros((6, _DRAWN_PX, _DRAWN_PX), np.uint8)
    height = rng.uniform(0.35, 0.62)
    for power, face in enumerate(sheet, 1):
        text = str(2**power)
        if power < 6 or not logo:
            _stamp(face, text, rng, (min(0.72, height * 0.68 * len(text)), height))
        else:
            _logo(face, rng, rng.uniform(0.3, 0.65))
            if rng.random() < 0.6:
                _stamp(face, word(rng, 4, 7), rng, (0.65, 0.12), at=(0, 0.33))
    return _shrunk(sheet, face_px)


def _shrunk(sheet: Array, face_px: int) -> Array:
    strip = sheet.reshape(-1, _DRAWN_PX)
    small = cv2.resize(strip, (face_px, 6 * face_px), interpolation=cv2.INTER_AREA)
    return small.astype(np.float32) / 255


def _logo(face: Array, rng: Random, size: float) -> None:
    """Always strokes, and never a solid spot, which nobody could tell from a pip."""
    kind, degrees = rng.random(), rng.choice([0, 45, 90, 135]).item()
    if kind < 0.25:
        _circle(face, size / 2, size * rng.uniform(0.06, 0.2), 255)
        _stamp(face, word(rng, 1, 1), rng, (size * 0.45, size * 0.45), degrees=degrees)
    elif kind < 0.45:
        _stamp(face, word(rng, 1, 1), rng, (size * 0.85, size), degrees=degrees)
    elif kind < 0.8:
        _stamp(face, word(rng, 2, 2), rng, (size * 1.2, size * 0.7), degrees=degrees)
    else:
        for row in (-0.22, 0.22):
            _stamp(face, word(rng, 4, 7), rng, (size * 1.1, size * 0.33), at=(0, row * size))


def _circle(face: Array, radius: float, width: float, level: int) -> None:
    middle = (_DRAWN_PX // 2,) * 2
    cv2.circle(face, middle, round(radius * _DRAWN_PX), level, round(width * _DRAWN_PX))


def _ring_of_letters(face: Array, rng: Random, radius: float) -> None:
    letters, height = word(rng, 10, 18), rng.uniform(0.09, 0.17)
    for index, letter in enumerate(letters):
        if rng.random() < 0.9:
            angle = math.tau * index / len(letters)
            at = radius * math.sin(angle), -radius * math.cos(angle)
            size = 5.8 * radius / len(letters), height
            _stamp(face, letter, rng, size, at=at, degrees=-math.degrees(angle))


def _stamp(
    face: Array,
    text: str,
    rng: Random,
    size: tuple[float, float],
    at: tuple[float, float] = (0, 0),
    degrees: float = 0,
) -> None:
    """Text stretched to this size. Lengths are shares of the face, from its middle."""
    line = np.zeros((72, 44 * len(text) + 24), np.uint8)
    font = _FONTS[rng.integers(len(_FONTS))]
    cv2.putText(line, text, (10, 52), font, 1.5, 255, 2)
    line = np.asarray(cv2.dilate(line, np.ones((rng.integers(1, 5),) * 2, np.uint8)))
    left, top, width, height = cv2.boundingRect(line)
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    linear = turn * (np.array(size) * _DRAWN_PX / (max(width, height / 2), height))
    shift = (np.array(at) + 0.5) * _DRAWN_PX - linear @ (left + width / 2, top + height / 2)
    stamped = cv2.warpAffine(line, np.column_stack([linear, shift]), face.shape[::-1])
    np.maximum(face, stamped, out=face)
