"""Locks a camera's focus and exposure once they have settled, so that a hand does not move them."""

import math
from enum import Enum, auto
from typing import Protocol

import cv2

from controller.devices.ports import Clock
from hardware.camera.sources import FrameSource
from vision.motion import THUMB_PX, SmallImage, shrink
from vision.reading import Frame

SETTLE_S = 3.0
LOOK_EVERY_S = 1.0
NEW_VIEW_LOOKS = 6  # in a row; a hand has gone sooner
NEW_VIEW_SHARE = 0.5  # of the picture
SAME_LIGHT = 1.35  # a ratio
SAME_SHARPNESS = 0.5


class Lockable(FrameSource, Protocol):
    def set_automatic(self, *, focus: bool, exposure: bool) -> None:
        """What is not automatic stays as it is. A camera that lacks the control ignores this."""


class _Stage(Enum):
    SETTLING = auto()
    CHECKING = auto()
    LOCKED = auto()


class SteadySource:
    """It settles again when the light or the whole view has changed for good."""

    def __init__(self, camera: Lockable, clock: Clock) -> None:
        self._camera, self._clock = camera, clock
        self._locks_focus = self._locks_exposure = True
        self._look_s = 0.0
        self._settle()

    def grab(self) -> bool:
        return self._camera.grab()

    def retrieve(self) -> Frame | None:
        frame = self._camera.retrieve()
        if frame is not None and (now_s := self._clock.monotonic()) >= self._look_s:
            self._look_s = now_s + LOOK_EVERY_S
            self._look(frame, SmallImage(shrink(frame, THUMB_PX)))
        return frame

    def close(self) -> None:
        try:
            self._camera.set_automatic(focus=True, exposure=True)  # for its next user
        finally:
            self._camera.close()

    def _settle(self) -> None:
        self._camera.set_automatic(focus=True, exposure=True)
        self._stage, self._unlike_looks = _Stage.SETTLING, 0
        self._look_s = self._clock.monotonic() + SETTLE_S

    def _look(self, frame: Frame, view: SmallImage) -> None:
        if self._stage is _Stage.SETTLING:
            self._view, self._sharpness, self._stage = view, _sharpness(frame), _Stage.CHECKING
            self._lock()
        elif self._stage is _Stage.CHECKING:
            # Some cameras jump to a stored value when they are locked. Those stay automatic.
            self._locks_exposure &= self._is_lit_alike(view)
            self._locks_focus &= _sharpness(frame) >= SAME_SHARPNESS * self._sharpness
            self._stage = _Stage.LOCKED
            self._lock()
        else:
            is_alike = view.pixels.shape == self._view.pixels.shape and self._is_lit_alike(view)
            is_alike = is_alike and view.changes(self._view).mean() < NEW_VIEW_SHARE
            self._unlike_looks = 0 if is_alike else self._unlike_looks + 1
            if self._unlike_looks >= NEW_VIEW_LOOKS:
                self._settle()

    def _lock(self) -> None:
        self._camera.set_automatic(focus=not self._locks_focus, exposure=not self._locks_exposure)

    def _is_lit_alike(self, view: SmallImage) -> bool:
        return abs(math.log(view.light / self._view.light)) < math.log(SAME_LIGHT)


def _sharpness(frame: Frame) -> float:
    grey = cv2.cvtColor(shrink(frame, 640), cv2.COLOR_BGR2GRAY)
    return float(cv2.Laplacian(grey, cv2.CV_32F).var() / (grey.mean() + 1) ** 2)
