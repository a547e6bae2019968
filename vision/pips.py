"""A second opinion on a face, from geometry: every pip present, in its place, and no other."""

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
