"""How pictures are cut and scaled for the networks. Training uses the same code."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Frame

CROP_PX = 48
CROP_EDGES = 2.2  # a crop's width in die edges: the top face, its sides, and a little felt
OUTSIDE = (110, 110, 110)  # stands for whatever is beyond the frame


class Place(NamedTuple):
    """The centre of a top face and the length of its edge, in pixels."""

    x: float
    y: float
    size: float


def crop(
    frame: Frame, place: Place, edges: float = CROP_EDGES, side_px: int = CROP_PX, turn: float = 0
) -> Frame:
    """The crop's rows run `turn` radians clockwise of the frame's."""
    cos, sin = math.cos(turn), math.sin(turn)
    step = place.size * edges / side_px
    # warpAffine samples without averaging, so a large die is shrunk before it is placed exactly.
    reach = place.size * edges / 2 * (abs(cos) + abs(sin)) + 2 * step + 1
    left, top = max(int(place.x - reach), 0), max(int(place.y - reach), 0)
    window = frame[top : max(int(place.y + reach) + 1, 0), left : max(int(place.x + reach) + 1, 0)]
    if not window.size:
        return np.full((side_px, side_px, 3), OUTSIDE, np.uint8)
    height, width = window.shape[:2]
    if step > 1.3:
        window = shrink(window, 1 / step)
    across, down = window.shape[1] / width, window.shape[0] / height
    half = step * (side_px - 1) / 2
    x, y = place.x - half * (cos - sin) - left + 0.5, place.y - half * (sin + cos) - top + 0.5
    to_window = np.array(
        [
            [step * across * cos, -step * across * sin, x * across - 0.5],
            [step * down * sin, step * down * cos, y * down - 0.5],
        ]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(window, to_window, (side_px, side_px), flags=flags, borderValue=OUTSIDE)


def shrink(picture: Frame, scale: float) -> Frame:
    """An averaging resize, by halves while it can, since OpenCV does those much faster."""
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


def crop_blob(pixels: Frame) -> Frame:
    """A crop at one brightness and contrast, with its colours first, as a network takes it."""
    margin = CROP_PX // 4
    means, deviations = cv2.meanStdDev(pixels[margin:-margin, margin:-margin])
    contrast = cv2.norm(deviations) / math.sqrt(3) + 6
    planes = pixels.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= means.astype(np.float32)[:, None]
    planes *= 1 / contrast
    return planes.clip(-5, 5, out=planes)


def pictures_blob(pictures: Frame) -> Frame:
    """Brightness on a log scale, so that a die in shadow looks much like one in the light."""
    blob: Frame = _LOG_LEVELS.take(pictures.transpose(0, 3, 1, 2))
    return blob


_LOG_LEVELS = (np.log((np.arange(256) + 30) / 130) * 2).astype(np.float32)
