"""Small brushes that the rest of the renderer shares: colours, noise, soft masks and words."""

import colorsys
import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Random = np.random.Generator
Colour = tuple[float, float, float]  # blue, green, red, each from 0 to 1

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"


def spread(rng: Random, low: float, high: float) -> float:
    """A number as likely to fall in any one octave of the range as in another."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def sometimes(rng: Random, chance: float, low: float, high: float) -> float:
    """Zero, except that with this chance it is a number in the range."""
    return rng.uniform(low, high) if rng.random() < chance else 0.0


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue, green, red


def any_colour(rng: Random) -> Colour:
    saturation = rng.uniform(0, 0.2) if rng.random() < 0.45 else rng.random()
    return hsv(rng.random(), saturation, rng.uniform(0.04, 1))


def brightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


def ink(colour: Colour, gain: float = 1.0) -> Colour:
    """The colour as OpenCV draws it on an 8-bit picture."""
    return colour[0] * 255 * gain, colour[1] * 255 * gain, colour[2] * 255 * gain


def noise(rng: Random, size: tuple[int, int], grain_px: float, stretch: float = 1.0) -> Array:
    """Smooth noise of about unit deviation, with lumps of this size."""
    width, height = size
    shape = int(height / grain_px) + 2, int(width / grain_px / stretch) + 2
    lumps = (rng.random(shape, dtype=np.float32) - 0.5) * 4
    return cv2.resize(lumps, size, interpolation=cv2.INTER_CUBIC)


def soften(picture: Array, sigma_px: float) -> Array:
    """A Gaussian blur, or for wide ones a close and much quicker likeness."""
    if sigma_px < 0.3:
        return picture
    if sigma_px < 2.5:
        return cv2.GaussianBlur(picture, (0, 0), sigma_px)
    box = (int(sigma_px * 2.45) | 1,) * 2
    return cv2.blur(cv2.blur(picture, box), box)


def smear(picture: Array, shift_px: Array) -> Array:
    """The picture as it looks after sliding this far while the shutter is open."""
    reach = min(int(np.abs(shift_px).max() / 2 + 1), 20)
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    for step in np.linspace(-0.5, 0.5, 4 * reach + 1):
        x, y = np.clip(np.rint(shift_px * step), -reach, reach).astype(int) + reach
        kernel[y, x] += 1
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def scaled(picture: Array, gain: Array) -> Array:
    """An 8-bit picture with each pixel multiplied by its own gain."""
    return cv2.multiply(picture, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def word(rng: Random, shortest: int, longest: int) -> str:
    picks = rng.integers(len(_LETTERS), size=rng.integers(shortest, longest + 1))
    return "".join(_LETTERS[pick] for pick in picks)


def unit(vector: Array) -> Array:
    return vector / math.sqrt(vector @ vector)


def bearing(from_vertical: float, azimuth: float) -> Array:
    """A unit vector that leans from straight up; at azimuth 0, toward the picture's foot."""
    lean = math.sin(from_vertical)
    return np.array([lean * math.sin(azimuth), lean * math.cos(azimuth), math.cos(from_vertical)])
