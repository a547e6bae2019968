"""The camera as the table sees it: a thin shell that keeps frames flowing and never blocks.

Live, `start` runs a capture thread and a watchdog that abandons it if it hangs. A simulation
calls `pump` instead, and there are no threads.
"""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from controller.faults import Fault
from controller.ports import Clock, Report
from hardware.camera.lookout import Lookout, to_jpeg
from hardware.camera.sources import FrameSource, OpenSource
from hardware.camera.state import CameraState
from vision.dice.rig import Rig
from vision.dice.throws import GLANCE_S
from vision.reading import Frame

THROW_TIMEOUT_S = 30.0
MAX_CAPTURE_THREADS = 4  # a hung one cannot be killed, only left behind
MAX_FRAMES_A_PUMP = 8
VIEWER_S = 2.0  # after someone asks for a picture, every frame is decoded for this long
WATCHDOG_S = 0.1
NO_FRAME_WAIT_S = 0.015
CLOSE_WAIT_S = 1.0

log = logging.getLogger(__name__)

Onlooker = Callable[[Frame, float], None]


@dataclass(eq=False)
class _Link:
    """One opening of the camera."""

    source: FrameSource | None = None
    lookout: Lookout | None = None
    decoded_s: float = -math.inf
    follows_hang: bool = False


class CameraDriver:
    def __init__(
        self,
        open_source: OpenSource,
        clock: Clock,
        rig: Rig | None = None,
        throw_timeout_s: float = THROW_TIMEOUT_S,
    ) -> None:
        self.rig = rig  # may be replaced between rolls
        self.onlooker: Onlooker | None = None  # is shown every whole frame between rolls
        self.shaking = False
        self.cause = ""  # of the latest trouble, for the technician
        self._open_source, self._clock = open_source, clock
        self._lock = threading.Lock()  # never held over I/O or picture work
        self._state = CameraState(throw_timeout_s)
        self._link: _Link | None = None
        self._threads: list[threading.Thread] = []
        self._closed = threading.Event()
        self._frame: Frame | None = None
        self._jpeg: tuple[Frame, Rig | None, bytes] | None = None
        self._viewed_s = -math.inf

    @property
    def trouble(self) -> Fault | None:
        return self._state.trouble

    def arm(self, roll_id: str) -> None:
        with self._lock:
            self._state.arm(roll_id, self._clock.monotonic())

    def disarm(self) -> None:
        with self._lock:
            self._state.disarm()

    def poll(self) -> list[Report]:
        with self._lock:
            return self._state.take_reports()

    def picture(self) -> bytes | None:
        frame, rig, known = self.frame(), self.rig, self._jpeg
        if frame is None:
            return None
        if known is None or known[0] is not frame or known[1] is not rig:
            known = self._jpeg = frame, rig, to_jpeg(rig.tray.crop(frame) if rig else frame)
        return known[2]

    def frame(self) -> Frame | None:
        """The newest whole frame; None during trouble, so that an old one never looks live."""
        self._viewed_s = self._clock.monotonic()
        return self._frame

    def start(self) -> None:
        threading.Thread(target=self._supervise, name="camera-watchdog", daemon=True).start()

    def pump(self) -> None:
        """Does now what the threads would have done since the last call."""
        if link := self._link or self._new_link():
            for _ in range(MAX_FRAMES_A_PUMP):
                if not self._step(link):
                    break
        self._check()
        if link and link is not self._link:
            _release(link)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            link, self._link = self._link, None
        if self._threads:
            self._threads[-1].join(CLOSE_WAIT_S)
        elif link:
            _release(link)

    def _supervise(self) -> None:
        while not self._closed.is_set():
            self._check()
            self._threads = [thread for thread in self._threads if thread.is_alive()]
            if len(self._threads) < MAX_CAPTURE_THREADS and (link := self._new_link()):
                thread = threading.Thread(
                    target=self._capture, args=(link,), name="camera", daemon=True
                )
                thread.start()
                self._threads.append(thread)
            self._closed.wait(WATCHDOG_S)

    def _capture(self, link: _Link) -> None:
        while link is self._link:
            if not self._step(link):
                self._closed.wait(NO_FRAME_WAIT_S)
        _release(link)

    def _new_link(self) -> _Link | None:
        with self._lock:
            now_s = self._clock.monotonic()
            if self._closed.is_set() or not self._state.wants_opening(now_s):
                return None
            self._state.opening(now_s)
            self._link = _Link(follows_hang=bool(self._threads))
            return self._link

    def _check(self) -> None:
        with self._lock:
            now_s = self._clock.monotonic()
            self._state.expire_roll(now_s)
            hung = self._link if self._state.has_hung(now_s) else None
        if hung:
            self._lose(hung, Fault.CAMERA_HUNG, "The camera has stopped sending new frames.")

    def _step(self, link: _Link) -> bool:
        """Handles one frame, if there is one."""
        try:
            link.source = link.source or self._open_source()
            if not link.source.grab():
                return False
            at_s = self._clock.monotonic()
            if self._is_wanted(link, at_s) and (frame := link.source.retrieve()) is not None:
                link.decoded_s = at_s
                self._see(link, frame, at_s)
        except Exception as error:  # camera libraries raise anything, and the table must go on
            # A camera that a hung thread still holds cannot be opened, but is not unplugged.
            hung = isinstance(error, TimeoutError) or (link.follows_hang and not link.source)
            fault = Fault.CAMERA_HUNG if hung else Fault.CAMERA_UNPLUGGED
            self._lose(link, fault, str(error) or type(error).__name__)
            return False
        return True

    def _is_wanted(self, link: _Link, at_s: float) -> bool:
        """Between rolls most frames are drained without being decoded."""
        watched = self._state.waiting or self.onlooker or at_s - self._viewed_s < VIEWER_S
        return bool(watched) or at_s - link.decoded_s >= GLANCE_S

    def _see(self, link: _Link, frame: Frame, at_s: float) -> None:
        with self._lock:
            if link is not self._link:
                return
            self._state.frame_came(at_s)
            self._frame, roll = frame, self._state.waiting
        if link.lookout is None or link.lookout.rig is not self.rig:
            link.lookout = Lookout(self.rig)
        report = link.lookout.see(frame, at_s, roll, shaking=self.shaking)
        if roll:
            with self._lock:
                roll.if_unseen = link.lookout.fault_if_unseen
                if report:
                    self._state.answer(roll, report)
        elif onlooker := self.onlooker:
            onlooker(frame, at_s)

    def _lose(self, link: _Link, fault: Fault, cause: str) -> None:
        with self._lock:
            if link is not self._link:
                return
            is_news = not self.trouble or cause != self.cause
            self._link, self._frame, self.cause = None, None, cause
            self._state.lost(fault, self._clock.monotonic())
        if is_news:
            log.info("%s: %s", fault, cause)


def _release(link: _Link) -> None:
    if link.source:
        with suppress(Exception):  # a camera that has gone may not even close
            link.source.close()
