"""Small measures of pixels, written for speed since every reading takes them."""

import cv2
import numpy as np

from vision.reading import Frame


def median_row(rows: Frame) -> Frame:
    """On a few hundred rows, np.median spends ten times as long."""
    middle: Frame = np.sort(rows, axis=0)[len(rows) // 2]
    return middle


def largest_patch(mask: Frame) -> int:
    """How many pixels the largest connected part of a mask has."""
    if not mask.any():
        return 0
    stats = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2]
    return int(stats[1:, cv2.CC_STAT_AREA].max())
