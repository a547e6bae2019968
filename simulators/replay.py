"""A video in a camera's place, for the demo. It runs only while the table is looking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from controller.devices.ports import Clock
from controller.refusal import Refused
from hardware.camera.driver import CameraDriver
from hardware.camera.sources import CameraLost
from hardware.camera.video import Video
from vision.dice.recent import QUEUED_FRAMES
from vision.dice.rig import Rig
from vision.reading import Frame

PAUSED_FPS = 20
LEAD_IN_FRAMES = QUEUED_FRAMES + 2  # a driver takes its first frames for old ones
LAST_FRAME_S = 2.0  # so that a throw at the very end is seen to rest


class VideoReplay:
    """No frame is skipped: on a busy machine it plays more slowly."""

    def __init__(
        self, path: Path, clock: Clock, running: Callable[[], bool], *, loops: bool
    ) -> None:
        self._path, self._clock, self._running, self._loops = path, clock, running, loops
        self._at_s, self._lead_in = 0.0, LEAD_IN_FRAMES
        self._rewind()
        self._due_s = clock.monotonic()

    def grab(self) -> bool:
        now_s = self._clock.monotonic()
        if now_s < self._due_s:
            return False
        self._lead_in = self._lead_in - 1 if self._running() else LEAD_IN_FRAMES
        wait_s = self._advance() if self._lead_in < 0 else 1 / PAUSED_FPS
        self._due_s = max(self._due_s + wait_s, now_s)
        return True

    def retrieve(self) -> Frame | None:
        return self._frame

    def close(self) -> None:
        self._video.close()

    def _advance(self) -> float:
        """Gives how long the new frame is shown."""
        before_s = self._at_s
        try:
            self._frame, self._at_s = next(self._frames)
        except Refused as refusal:
            raise CameraLost(str(refusal)) from refusal
        except StopIteration:
            self._ended_for_s += 1 / PAUSED_FPS
            if self._loops and self._ended_for_s > LAST_FRAME_S:
                self._rewind()
            return 1 / PAUSED_FPS
        return self._at_s - before_s

    def _rewind(self) -> None:
        self._video, self._ended_for_s = Video(self._path), 0.0
        self._frames = iter(self._video)
        self._frame, self._at_s = next(self._frames)


class ReplayedCamera(CameraDriver):
    """Over the dice: each roll gets the video's next throw, and so does calibration."""

    def __init__(self, path: Path, clock: Clock, rig: Rig | None) -> None:
        replay = partial(VideoReplay, path, clock, lambda: self.wants_every_frame, loops=True)
        super().__init__(replay, clock, rig)
