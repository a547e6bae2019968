"""A simulated camera that has a new frame at each tick of a clock, drawn only if it is wanted."""

import math
from collections.abc import Callable

from controller.devices.ports import Clock
from hardware.camera.sources import CameraLost, FrameSource
from vision.reading import Frame

FPS = 10


class TickingCamera:
    """Give `open` to a real driver."""

    def __init__(self, clock: Clock, draw: Callable[[], Frame]) -> None:
        self._clock, self._draw = clock, draw
        self._ticks, self._unplugged_until_s = -1, -math.inf

    def unplug(self, for_s: float) -> None:
        self._unplugged_until_s = self._clock.monotonic() + for_s

    def open(self) -> FrameSource:
        self._check_plugged_in()
        self._ticks = -1
        return self

    def grab(self) -> bool:
        self._check_plugged_in()
        before, self._ticks = self._ticks, math.floor(round(self._clock.monotonic() * FPS, 6))
        return self._ticks != before

    def retrieve(self) -> Frame:
        return self._draw()

    def close(self) -> None:
        pass

    def _check_plugged_in(self) -> None:
        if self._clock.monotonic() < self._unplugged_until_s:
            raise CameraLost("The simulated camera is unplugged.")
