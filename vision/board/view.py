"""The board straightened into the small picture that the network reads."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.board.geometry import SQUARE, Array
from vision.reading import Frame

SIZE = (256, 224)
MARGIN = (18, 14)  # round the field, so that careless corners cut nothing off
FIELD = (SQUARE * np.subtract(SIZE, np.multiply(MARGIN, 2)) + MARGIN - 0.5).astype(np.float32)
CELL_PX = 4  # the network gives one answer for each square of this size

_LEVELS = np.arange(256, dtype=np.float32)


def to_view(corners: ArrayLike) -> Array:
    """The homography from the picture to the view."""
    return cv2.getPerspectiveTransform(np.array(corners, np.float32), FIELD)


def zoom(factor: float) -> Array:
    """The homography that enlarges a picture, as cv2.resize does."""
    shift = (factor - 1) / 2
    return np.array([[factor, 0, shift], [0, factor, shift], [0, 0, 1]])


def straighten(frame: Frame, corners: ArrayLike) -> Frame:
    """Drawn at twice the size and then halved, so that thin rims are averaged and not skipped."""
    homography = to_view(corners)
    while cv2.contourArea(np.array(corners, np.float32)) > 24 * SIZE[0] * SIZE[1]:
        frame = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        homography, corners = homography @ zoom(2), np.asarray(corners) / 2
    large = cv2.warpPerspective(frame, zoom(2) @ homography, (SIZE[0] * 2, SIZE[1] * 2))
    return cv2.resize(large, SIZE, interpolation=cv2.INTER_AREA)


def field_level(view: Frame) -> float:
    return sum(cv2.mean(view[MARGIN[1] : -MARGIN[1], MARGIN[0] : -MARGIN[0]])[:3]) / 3


def planes(view: Frame, level: float) -> Array:
    """What the network is given: levels against the field's mean, with the shadows lifted."""
    curve = (np.log(_LEVELS / (level + 2) + 0.25) * 2).astype(np.float32)
    return np.stack([cv2.LUT(plane, curve) for plane in cv2.split(view)])
