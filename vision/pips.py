"""A second opinion on a face, from geometry: every pip present, in its place, and no other."""

import cv2
import numpy as np

from vision import network
from vision.crops import CROP_EDGES, CROP_PX
from vision.reading import Frame

PRESENT_HEAT = 0.45
ABSENT_HEAT = 0.25

# In die edges.
_EDGE_PX = CROP_PX / CROP_EDGES
_PLACED_WITHIN = 0.09
_CENTRED_WITHIN = 0.2
_PIPS_APART = 0.1
_MIDDLE = np.s_[17:31, 17:31]

# As shares of the boldest pip's contrast with the face.
_OPPOSITE = -0.25
_AS_BOLD = 1.0


def count_pips(heat: Frame) -> int | None:
    """The face that this map of pips shows, if it plainly shows one."""
    cells = network.peaks(heat, ABSENT_HEAT)
    if not 1 <= len(cells) <= 6 or heat[cells[-1]] < PRESENT_HEAT:
        return None
    pips = (np.array(cells) - (CROP_PX - 1) / 2) / _EDGE_PX
    middle = pips.mean(0)
    if np.linalg.norm(middle) > _CENTRED_WITHIN or not _is_a_layout(pips - middle):
        return None
    return len(cells)


def painted_alike(heat: Frame, pixels: Frame) -> bool:
    """Asks the pixels, not the network: a clear die's far pips can pass for its own.

    No pip may be light where another is dark, and an even face has nothing as bold in its middle.
    """
    cells = np.array(network.peaks(heat, ABSENT_HEAT))
    bare = pixels[_MIDDLE][heat[_MIDDLE] <= np.median(heat[_MIDDLE])]
    contrast = cv2.blur(pixels, (2, 2)).astype(np.float32) - np.median(bare, axis=0)
    pips = contrast[tuple(cells.T)]
    boldest = max(pips, key=np.linalg.norm)
    if (pips @ boldest).min() < _OPPOSITE * (boldest @ boldest):
        return False
    middle = contrast[tuple(np.rint(cells.mean(0)).astype(int))]
    return len(cells) % 2 == 1 or bool(middle @ middle < _AS_BOLD * (boldest @ boldest))


def _is_a_layout(pips: Frame) -> bool:
    """Seen from any angle, a face is the same upside down, and only an odd one has a middle pip."""
    opposite = np.linalg.norm(pips[:, None] + pips[None], axis=2).min(1)
    out = np.linalg.norm(pips, axis=1)
    if opposite.max() > 2 * _PLACED_WITHIN or (out < _PIPS_APART).sum() != len(pips) % 2:
        return False
    return len(pips) < 6 or _has_a_row_of_three(pips)


def _has_a_row_of_three(pips: Frame) -> bool:
    midpoints = (pips[:, None] + pips[None])[np.triu_indices(len(pips), 1)] / 2
    return bool(np.linalg.norm(midpoints[:, None] - pips[None], axis=2).min() < _PLACED_WITHIN)
