"""Finds arms by their reaching in from beyond the rails, since the network can miss a still one."""

from collections import deque
from functools import reduce

import cv2
import numpy as np

from vision.board.geometry import Array
from vision.board.stillness import TopDownImage, is_widespread, reaching_in

FURNITURE_S = 5.0  # what stays this long may be no arm, and is left to the network
REMEMBERED, APART_S = 3, 2.0  # several, since an arm that one of them has would leave a ghost
_THICK = np.ones((9, 9), np.uint8)  # about half a checker


class ArmFinder:
    """Make a new one when the board has moved."""

    def __init__(self) -> None:
        self._bare: deque[tuple[float, TopDownImage]] = deque(maxlen=REMEMBERED)
        self._since_s: float | None = None

    def has_waited(self, at_s: float) -> bool:
        """Whether what it last found has stayed so long that the board should be read again."""
        return self._since_s is not None and at_s - self._since_s > FURNITURE_S

    def find(self, image: TopDownImage, at_s: float, *, seems_bare: bool) -> Array:
        """A mask of the image. It `seems_bare` if nothing moves, and the network sees no arm."""
        arms = np.zeros(image.pixels.shape[:2], bool)
        if len(self._bare) == REMEMBERED and not (seems_bare and self.has_waited(at_s)):
            changed = reduce(np.logical_and, (image.changes(it) for _, it in self._bare))
            thick = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_OPEN, _THICK).view(bool)
            arms = arms if is_widespread(thick) else reaching_in(thick)
        if arms.any():
            restarts = self._since_s is None or self.has_waited(at_s)
            self._since_s = at_s if restarts else self._since_s
            return arms
        self._since_s = None
        if seems_bare and not (self._bare and at_s - self._bare[-1][0] < APART_S):
            self._bare.append((at_s, image))
        return arms
