"""A second opinion on a face, from geometry: every pip present, in its place, and no other."""

from itertools import combinations

import cv2
import numpy as np

from vision import network
from vision.dice.crops import CROP_EDGES, CROP_PX
from vision.pixels import median_row
from vision.reading import Frame

PRESENT_HEAT = 0.45
ABSENT_HEAT = 0.25
_ONE_MORE_IS_NO_FACE = (3, 5, 6)

# In die edges.
_EDGE_PX = CROP_PX / CROP_EDGES
_PLACED_WITHIN = 0.09
_CENTRED_WITHIN = 0.2
_PIPS_APART = 0.1
_CROP_MIDDLE = (1 + 1j) * (CROP_PX - 1) / 2
_MIDDLE = np.s_[17:31, 17:31]

# Where the boldest pip is nearer than this to the face's colour, others may not show at all.
_LEAST_CONTRAST = 42

# As shares of the boldest pip's contrast with the face.
_OPPOSITE = -0.25
_AS_BOLD = 1.0


def count_pips(heat: Frame, *, past_a_stray: bool = False) -> int | None:
    """The face that this map of pips shows, if it plainly shows one."""
    cells = network.peaks(heat, ABSENT_HEAT)
    if past_a_stray and len(cells) - 1 in _ONE_MORE_IS_NO_FACE and heat[cells[-1]] < PRESENT_HEAT:
        cells.pop()
    if not 1 <= len(cells) <= 6 or heat[cells[-1]] < PRESENT_HEAT:
        return None
    pips = [(complex(*cell) - _CROP_MIDDLE) / _EDGE_PX for cell in cells]
    middle = sum(pips) / len(pips)
    if abs(middle) > _CENTRED_WITHIN or not _is_a_layout([pip - middle for pip in pips]):
        return None
    return len(cells)


def painted_alike(heat: Frame, pixels: Frame) -> bool:
    """Asks the pixels, not the network: a clear die's far pips can pass for its own.

    No pip may be light where another is dark, and an even face has nothing as bold in its middle.
    """
    cells = np.array(network.peaks(heat, ABSENT_HEAT))
    bare = pixels[_MIDDLE][heat[_MIDDLE] <= median_row(heat[_MIDDLE].ravel())]
    spots = np.vstack([cells, np.rint(cells.mean(0)).astype(int)])
    contrast = cv2.blur(pixels, (2, 2))[tuple(spots.T)].astype(np.float32) - median_row(bare)
    pips, middle = contrast[:-1], contrast[-1]
    boldest = pips[(pips * pips).sum(1).argmax()]
    boldness = boldest @ boldest
    if boldness < _LEAST_CONTRAST**2 or (pips @ boldest).min() < _OPPOSITE * boldness:
        return False
    return len(cells) % 2 == 1 or bool(middle @ middle < _AS_BOLD * boldness)


def _is_a_layout(pips: list[complex]) -> bool:
    """Seen from any angle, a face is the same upside down, and only an odd one has a middle pip."""
    unopposed = max(min(abs(pip + other) for other in pips) for pip in pips)
    central = sum(abs(pip) < _PIPS_APART for pip in pips)
    if unopposed > 2 * _PLACED_WITHIN or central != len(pips) % 2:
        return False
    return len(pips) < 6 or _has_a_row_of_three(pips)


def _has_a_row_of_three(pips: list[complex]) -> bool:
    midpoints = ((first + second) / 2 for first, second in combinations(pips, 2))
    return any(abs(midpoint - pip) < _PLACED_WITHIN for midpoint in midpoints for pip in pips)
