"""The camera as the table sees it: a thin shell that keeps frames flowing and never blocks.

Live, `start` runs a capture thread, and a watchdog that starts another if it hangs. A simulation
calls `pump` instead, and there are no threads. Threads and readers outlive each opening of the
camera, because the C library keeps the memory of every thread that has read dice.
"""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from controller.devices.faults import Fault
from controller.devices.ports import Clock, Failed, Report
from hardware.camera.reporter import ThrowReporter, to_jpeg
from hardware.camera.sources import CameraLost, FrameSource, OpenSource
from hardware.camera.state import ArmedRoll, CameraState
from vision.dice.rig import Rig
from vision.dice.throws import GLANCE_S
from vision.dice.tray import TrayReader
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
    reader: TrayReader | None = None
    reporter: ThrowReporter | None = None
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
        self.learnt: Rig | None = None  # from play; it stands in for `rig`
        self.onlooker: Onlooker | None = None  # is shown every whole frame between rolls
        self.onlooker_every_s: float | None = None  # set, and the onlooker alone has the camera
        self.shaking = False
        self.cause = ""  # of the latest trouble, for the technician
        self._open_source, self._clock = open_source, clock
        self._lock = threading.Lock()  # never held over I/O or picture work
        self._state = CameraState(throw_timeout_s)
        self._link: _Link | None = None
        self._unreleased = 0  # links; more than one only while a capture hangs
        self._spare_readers: list[TrayReader] = []
        self._reader_error = ""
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
            self._release(link)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            link, self._link = self._link, None
        for thread in self._threads:
            thread.join(CLOSE_WAIT_S)
        if link and not self._threads:
            self._release(link)

    def _supervise(self) -> None:
        while not self._closed.is_set():
            self._check()
            with self._lock:
                wanted = self._state.wants_opening(self._clock.monotonic())
                all_stuck = self._unreleased == len(self._threads)
            if wanted and all_stuck and len(self._threads) < MAX_CAPTURE_THREADS:
                thread = threading.Thread(target=self._capture, name="camera", daemon=True)
                thread.start()
                self._threads.append(thread)
            self._closed.wait(WATCHDOG_S)

    def _capture(self) -> None:
        while not self._closed.is_set():
            if link := self._new_link():
                while link is self._link:
                    if not self._step(link):
                        self._closed.wait(NO_FRAME_WAIT_S)
                self._release(link)
            self._closed.wait(WATCHDOG_S)

    def _new_link(self) -> _Link | None:
        with self._lock:
            now_s = self._clock.monotonic()
            if self._closed.is_set() or not self._state.wants_opening(now_s):
                return None
            self._state.opening(now_s)
            self._link = _Link(follows_hang=self._unreleased > 0)
            self._unreleased += 1
            return self._link

    def _release(self, link: _Link) -> None:
        if link.source:
            with suppress(Exception):  # a camera that has gone may not even close
                link.source.close()
        with self._lock:
            self._unreleased -= 1
            if link.reader:
                self._spare_readers.append(link.reader)

    def _check(self) -> None:
        with self._lock:
            now_s = self._clock.monotonic()
            self._state.expire_roll(now_s)
            hung = self._link if self._state.has_hung(now_s) else None
        if hung:
            self._lose(
                hung, Fault.CAMERA_HUNG, CameraLost("The camera has stopped sending frames.")
            )

    def _step(self, link: _Link) -> bool:
        """Handles one frame, if there is one."""
        try:
            link.source = link.source or self._open_source()
            if not link.source.grab():
                return False
            at_s = self._clock.monotonic()
            frame = link.source.retrieve() if self._is_wanted(link, at_s) else None
        except Exception as error:  # camera libraries raise anything, and the table must go on
            # A camera that a hung thread still holds cannot be opened, but is not unplugged.
            hung = isinstance(error, TimeoutError) or (link.follows_hang and not link.source)
            self._lose(link, Fault.CAMERA_HUNG if hung else Fault.CAMERA_UNPLUGGED, error)
            return False
        if frame is not None:
            link.decoded_s = at_s
            self._see(link, frame, at_s)
        return True

    def _is_wanted(self, link: _Link, at_s: float) -> bool:
        """Between rolls most frames are drained without being decoded."""
        if self.onlooker_every_s is not None:
            return at_s - link.decoded_s >= self.onlooker_every_s
        watched = self._state.waiting or self.onlooker or at_s - self._viewed_s < VIEWER_S
        return bool(watched) or at_s - link.decoded_s >= GLANCE_S

    def _see(self, link: _Link, frame: Frame, at_s: float) -> None:
        with self._lock:
            if link is not self._link:
                return
            self._state.frame_came(at_s)
            self._frame, roll = frame, self._state.waiting
        try:
            self._read(link, frame, at_s, roll)
        except Exception as error:  # our own bug: the camera is sound, and stays open
            link.reporter = None
            if roll or repr(error) != self._reader_error:
                log.exception("The dice reader failed.")
            with self._lock:
                self._reader_error = repr(error)
                if roll:
                    self._state.answer(roll, Failed(roll.roll_id, Fault.UNREADABLE))
        with self._lock:
            if link is self._link:
                self._state.frame_read(self._clock.monotonic())

    def _read(self, link: _Link, frame: Frame, at_s: float, roll: ArmedRoll | None) -> None:
        if self.onlooker and self.onlooker_every_s is not None:
            self.onlooker(frame, at_s)
            return
        if link.reporter is None or link.reporter.rig is not self.rig:
            link.reader = link.reader or self._take_spare_reader()
            if link.reader is None or link.reader.rig is not self.rig:
                link.reader = TrayReader(self.rig)
            link.reporter = ThrowReporter(link.reader)
        report = link.reporter.see(frame, at_s, roll, shaking=self.shaking, learnt=self.learnt)
        if roll:
            with self._lock:
                roll.if_unseen = link.reporter.fault_if_unseen
                if report:
                    self._state.answer(roll, report)
        elif onlooker := self.onlooker:
            onlooker(frame, at_s)

    def _take_spare_reader(self) -> TrayReader | None:
        with self._lock:
            return self._spare_readers.pop() if self._spare_readers else None

    def _lose(self, link: _Link, fault: Fault, error: Exception) -> None:
        cause = str(error) or type(error).__name__
        with self._lock:
            if link is not self._link:
                return
            is_news = not self.trouble or cause != self.cause
            self._link, self._frame, self.cause = None, None, cause
            self._state.lost(fault, self._clock.monotonic())
        if is_news:
            foreseen = isinstance(error, CameraLost | TimeoutError)
            log.info("%s: %s", fault, cause, exc_info=None if foreseen else error)
