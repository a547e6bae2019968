"""The frame loop of every camera: keeps it open, and hands its frames to one consumer.

Live, `start` runs a capture thread, and a watchdog that starts another if it hangs. A simulation
calls `pump` instead, and there are no threads. Threads outlive each opening of the camera, because
the C library keeps the memory of every thread that has run a network.
"""

import logging
import math
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import cv2

from controller.devices.faults import Fault
from controller.devices.ports import Clock
from hardware.backoff import Backoff
from hardware.camera.sources import CameraLost, FrameSource, OpenSource
from vision.motion import shrink
from vision.reading import Frame

SILENCE_S = 3.0  # with no frame for this long, a camera has hung
OPENING_S = 10.0  # but one that is being opened may take longer
READING_S = 60.0  # and no frame is asked for while a busy machine reads the last one
REOPEN_S, LONGEST_REOPEN_S = 1.0, 15.0
MAX_CAPTURE_THREADS = 4  # a hung one cannot be killed, only left behind
MAX_FRAMES_A_PUMP = 8
WATCHDOG_S = 0.1
NO_FRAME_WAIT_S = 0.015
CLOSE_WAIT_S = 1.0
MAX_JPEG_PX = 1280
JPEG_QUALITY = 85

log = logging.getLogger(__name__)


class FrameConsumer(Protocol):
    """What a camera is used for. It is called from the loop's threads."""

    @property
    def frame_interval_s(self) -> float:
        """Frames that come sooner than this after the last are dropped without being decoded."""

    def on_frame(self, frame: Frame, at_s: float) -> None:
        """An exception is logged, and the camera stays open."""

    def on_lost(self, fault: Fault) -> None:
        """Frames have been missed. The loop reopens the camera by itself."""


@dataclass(eq=False)
class _Opening:
    hung_at_s: float  # unless a frame comes first
    follows_hang: bool
    source: FrameSource | None = None
    decoded_s: float = -math.inf


class FrameLoop:
    def __init__(self, open_source: OpenSource, clock: Clock, consumer: FrameConsumer) -> None:
        self.latest: Frame | None = None  # None during trouble, so an old one never looks live
        self.trouble: Fault | None = None
        self.cause = ""  # of the latest trouble, for the technician
        self._open_source, self._clock, self._consumer = open_source, clock, consumer
        self._lock = threading.Lock()  # never held over I/O or picture work
        self._opening: _Opening | None = None
        self._reopening = Backoff(REOPEN_S, LONGEST_REOPEN_S)
        self._unreleased = 0  # openings; more than one only while a capture hangs
        self._logged_error = ""
        self._threads: list[threading.Thread] = []
        self._closed = threading.Event()

    def picture(self) -> bytes | None:
        """The newest whole frame, as a JPEG."""
        frame = self.latest
        return None if frame is None else to_jpeg(frame)

    def start(self) -> None:
        threading.Thread(target=self._supervise, name="camera-watchdog", daemon=True).start()

    def pump(self) -> None:
        """Does now what the threads would have done since the last call."""
        if opening := self._opening or self._open():
            for _ in range(MAX_FRAMES_A_PUMP):
                if not self._step(opening):
                    break
        self._check_for_hang()
        if opening and opening is not self._opening:
            self._release(opening)

    @property
    def stopped(self) -> bool:
        return self._closed.is_set()

    def stop(self) -> None:
        """Tells the threads to let the camera go. A consumer may call this."""
        self._closed.set()
        with self._lock:
            self._opening = None

    def close(self) -> None:
        opening = self._opening
        self.stop()
        for thread in self._threads:
            thread.join(CLOSE_WAIT_S)
        if opening and not self._threads:
            self._release(opening)

    def _supervise(self) -> None:
        while not self._closed.is_set():
            self._check_for_hang()
            with self._lock:
                needs_thread = self._wants_opening() and self._unreleased == len(self._threads)
            if needs_thread and len(self._threads) < MAX_CAPTURE_THREADS:
                thread = threading.Thread(target=self._capture, name="camera", daemon=True)
                thread.start()
                self._threads.append(thread)
            self._closed.wait(WATCHDOG_S)

    def _capture(self) -> None:
        while not self._closed.is_set():
            if opening := self._open():
                while opening is self._opening:
                    if not self._step(opening):
                        self._closed.wait(NO_FRAME_WAIT_S)
                self._release(opening)
            self._closed.wait(WATCHDOG_S)

    def _wants_opening(self) -> bool:
        return self._opening is None and self._reopening.is_due(self._clock.monotonic())

    def _open(self) -> _Opening | None:
        with self._lock:
            if self._closed.is_set() or not self._wants_opening():
                return None
            self._opening = _Opening(self._clock.monotonic() + OPENING_S, self._unreleased > 0)
            self._unreleased += 1
            return self._opening

    def _release(self, opening: _Opening) -> None:
        if opening.source:
            with suppress(Exception):  # a camera that has gone may not even close
                opening.source.close()
        with self._lock:
            self._unreleased -= 1

    def _check_for_hang(self) -> None:
        if (opening := self._opening) and self._clock.monotonic() > opening.hung_at_s:
            stopped = CameraLost("The camera has stopped sending frames.")
            self._lose(opening, Fault.CAMERA_HUNG, stopped)

    def _step(self, opening: _Opening) -> bool:
        """Handles one frame, if there is one."""
        try:
            opening.source = opening.source or self._open_source()
            if not opening.source.grab():
                return False
            at_s = self._clock.monotonic()
            is_wanted = at_s - opening.decoded_s >= self._consumer.frame_interval_s
            frame = opening.source.retrieve() if is_wanted else None
        except Exception as error:  # camera libraries raise anything, and the table must go on
            # A camera that a hung thread still holds cannot be opened, but is not unplugged.
            hung = isinstance(error, TimeoutError) or (opening.follows_hang and not opening.source)
            self._lose(opening, Fault.CAMERA_HUNG if hung else Fault.CAMERA_UNPLUGGED, error)
            return False
        if frame is not None:
            self._deliver(opening, frame, at_s)
        return True

    def _deliver(self, opening: _Opening, frame: Frame, at_s: float) -> None:
        with self._lock:
            if opening is not self._opening:
                return
            opening.decoded_s, opening.hung_at_s = at_s, at_s + READING_S
            self.latest, self.trouble = frame, None
            self._reopening.worked()
        try:
            self._consumer.on_frame(frame, at_s)
        except Exception as error:
            if repr(error) != self._logged_error:
                log.exception("A frame could not be read.")
            self._logged_error = repr(error)
        opening.hung_at_s = self._clock.monotonic() + SILENCE_S

    def _lose(self, opening: _Opening, fault: Fault, error: Exception) -> None:
        cause = str(error) or type(error).__name__
        with self._lock:
            if opening is not self._opening:
                return
            is_new = not self.trouble or cause != self.cause
            self._opening, self.latest, self.cause, self.trouble = None, None, cause, fault
            self._reopening.failed(self._clock.monotonic())
        self._consumer.on_lost(fault)
        if is_new:
            foreseen = isinstance(error, CameraLost | TimeoutError)
            log.info("%s: %s", fault, cause, exc_info=None if foreseen else error)


def to_jpeg(frame: Frame) -> bytes:
    quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
    return cv2.imencode(".jpg", shrink(frame, MAX_JPEG_PX), quality)[1].tobytes()
