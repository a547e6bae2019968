"""Where frames come from: what any source must do, a USB camera, and a video file."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np

from controller.devices.ports import Clock
from controller.refusal import Refused
from vision.reading import Frame

WATCHED_FPS = 30
# On Windows, DirectShow also lists the apps that pass a phone off as a webcam.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_AUTOMATIC_EXPOSURE, _MANUAL_EXPOSURE = 3, 1  # V4L2's numbers


class CameraLost(Exception):
    """The camera cannot be opened, or has gone. The message is for the technician."""


class FrameSource(Protocol):
    """An open camera, used by one thread. Any call may block, and any may raise."""

    def grab(self) -> bool:
        """Takes the oldest waiting frame off the queue, if there is one. Cheap."""

    def retrieve(self) -> Frame | None:
        """The pixels of the frame last grabbed, or None if they are not worth having."""

    def close(self) -> None: ...


OpenSource = Callable[[], FrameSource]


def webcams() -> dict[str, Any]:
    """By the system's own id for each, which unlike its number does not change."""
    from cv2_enumerate_cameras import enumerate_cameras  # slow to load on macOS

    return {f"webcam:{it.path or it.name}": it for it in enumerate_cameras(_BACKEND)}


def _capture_of(device: int | str) -> cv2.VideoCapture:
    if isinstance(device, int):
        return cv2.VideoCapture(device, _BACKEND)
    if device.startswith("webcam:"):
        found = webcams().get(device)
        return cv2.VideoCapture(found.index, _BACKEND) if found else cv2.VideoCapture()
    # A stable name is a link, and the number behind it can change on every replug.
    return cv2.VideoCapture(str(Path(device).resolve()), _BACKEND)


class UsbSource:
    def __init__(self, device: int | str, width_px: int, height_px: int) -> None:
        # OpenCV prints warnings of its own about faults that we report in plain words.
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # moved after OpenCV 4.11
        self._capture = _capture_of(device)
        if not self._capture.isOpened():
            raise CameraLost(
                f"Camera {device} cannot be opened: check its cable, that no other program is "
                "using it, and that this user may use it (on Linux, by the `video` group)."
            )
        # Uncompressed, USB 2 cannot carry 30 frames a second at much over 640x480.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width_px)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height_px)
        self._capture.set(cv2.CAP_PROP_FPS, WATCHED_FPS)
        self._last: Frame | None = None

    def grab(self) -> bool:
        if not self._capture.grab():
            raise CameraLost(
                'The camera gives no frames: check its cable. For a ribbon, set source = "ribbon".'
            )
        return True

    def retrieve(self) -> Frame | None:
        decoded, frame = self._capture.retrieve()
        # A sensor's noise never repeats, so an exact copy is an old buffer and not a new look.
        if not decoded or (self._last is not None and np.array_equal(frame, self._last)):
            return None
        self._last = frame
        if frame.ndim == 3:
            return frame
        # From a camera that offers BGR3, OpenCV 4.11 passes on the bytes in one row.
        width_px = int(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH))
        rows = frame.reshape(int(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)), -1)
        return np.ascontiguousarray(rows[:, : 3 * width_px]).reshape(-1, width_px, 3)

    def set_automatic(self, *, focus: bool, exposure: bool) -> None:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, int(focus))
        if _BACKEND == cv2.CAP_V4L2:  # DirectShow is reported not to turn it on again
            mode = _AUTOMATIC_EXPOSURE if exposure else _MANUAL_EXPOSURE
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, mode)

    def close(self) -> None:
        self._capture.release()


class VideoSource:
    """Plays a file at its own pace. Its end looks like a camera being unplugged."""

    def __init__(self, path: Path, clock: Clock) -> None:
        from hardware.camera.video import Video  # here, so that settings do not wait for FFmpeg

        try:
            self._video = Video(path)
        except Refused as refusal:
            raise CameraLost(str(refusal)) from refusal
        self._frames = iter(self._video)
        self._clock, self._start_s = clock, clock.monotonic()
        self._frame: Frame | None = None
        self._at_s = -math.inf

    def grab(self) -> bool:
        if self._clock.monotonic() - self._start_s <= self._at_s:
            return False
        try:
            self._frame, self._at_s = next(self._frames)
        except (StopIteration, Refused) as error:
            raise CameraLost(str(error) or "The video has ended.") from error
        return True

    def retrieve(self) -> Frame | None:
        return self._frame

    def close(self) -> None:
        self._video.close()
