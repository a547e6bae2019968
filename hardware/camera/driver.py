"""The dice camera as the table sees it: watches frames for the armed roll, and never blocks."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass

from controller.devices.faults import Fault
from controller.devices.ports import Clock, Failed, Mark, Read, Report
from hardware.camera.frames import MAX_JPEG_PX, SILENCE_S, FrameLoop, to_jpeg
from hardware.camera.settings import THROW_TIMEOUT_S
from hardware.camera.sources import OpenSource
from vision.dice.rig import Rig
from vision.dice.throws import GLANCE_S, Landing, ThrowWatcher
from vision.dice.tray import TrayReader
from vision.reading import Cause, Frame

DICE = 2
VIEWER_S = 2.0  # after someone asks for a picture, every frame is decoded for this long

_FAULTS = {
    Cause.COUNT: Fault.DICE_COUNT,
    Cause.HAND: Fault.HAND,
    Cause.COCKED: Fault.COCKED,
    Cause.FOREIGN: Fault.FOREIGN_OBJECT,
}

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _ArmedRoll:
    """Each arming keeps its own report, so that a late one can never answer the next."""

    roll_id: str
    armed_s: float
    if_unseen: Fault = Fault.NO_THROW  # what to report if the wait runs out
    report: Report | None = None
    polled: bool = False


class _ThreadState(threading.local):
    """A reader is for one thread, and a hung thread may still be using its own."""

    reader: TrayReader | None = None
    watcher: ThrowWatcher | None = None
    roll: _ArmedRoll | None = None
    outages = 0


class CameraDriver:
    """`frames` keeps the camera open: start, pump and close that."""

    def __init__(
        self,
        open_source: OpenSource,
        clock: Clock,
        rig: Rig | None = None,
        throw_timeout_s: float = THROW_TIMEOUT_S,
    ) -> None:
        self.frames = FrameLoop(open_source, clock, self)
        self.rig = rig  # may be replaced between rolls
        self.learnt: Rig | None = None  # from play; it stands in for `rig`
        self.on_idle_frame: Callable[[Frame, float], None] | None = None  # between rolls
        self.shaking = False
        self._clock, self._throw_timeout_s = clock, throw_timeout_s
        self._lock = threading.Lock()
        self._roll: _ArmedRoll | None = None
        self._thread, self._outages = _ThreadState(), 0
        self._jpeg: tuple[Frame, Rig | None, bytes] | None = None
        self._viewed_s = -math.inf

    @property
    def trouble(self) -> Fault | None:
        return self.frames.trouble

    @property
    def wants_every_frame(self) -> bool:
        return bool(self._waiting or self.on_idle_frame)

    @property
    def frame_interval_s(self) -> float:
        is_viewed = self._clock.monotonic() - self._viewed_s < VIEWER_S
        return 0 if self.wants_every_frame or is_viewed else GLANCE_S

    def arm(self, roll_id: str) -> None:
        if not (self._roll and self._roll.roll_id == roll_id):
            self._roll = _ArmedRoll(roll_id, self._clock.monotonic())
            if trouble := self.trouble:
                self._fail(self._roll, trouble)

    def disarm(self) -> None:
        self._roll = None

    def poll(self) -> list[Report]:
        if (roll := self._roll) is None or roll.polled:
            return []
        waited_s = self._clock.monotonic() - roll.armed_s
        if self.frames.latest is None and waited_s > SILENCE_S:
            self._fail(roll, Fault.CAMERA_HUNG)
        elif waited_s > self._throw_timeout_s:
            self._fail(roll, roll.if_unseen)
        if roll.report is None:
            return []
        roll.polled = True
        return [roll.report]

    def picture(self) -> bytes | None:
        frame, rig, known = self.frame(), self.rig, self._jpeg
        if frame is None:
            return None
        if known is None or known[0] is not frame or known[1] is not rig:
            known = self._jpeg = frame, rig, to_jpeg(rig.tray.crop(frame) if rig else frame)
        return known[2]

    def frame(self) -> Frame | None:
        """The newest whole frame, for someone who is watching."""
        self._viewed_s = self._clock.monotonic()
        return self.frames.latest

    def on_frame(self, frame: Frame, at_s: float) -> None:
        roll = self._waiting
        try:
            self._watch(frame, at_s, roll)
        except Exception:
            self._thread.watcher = None
            if roll is None:
                raise
            log.exception("The dice reader failed.")
            self._fail(roll, Fault.UNREADABLE)
        if roll is None and (on_idle_frame := self.on_idle_frame):
            on_idle_frame(frame, at_s)

    def on_lost(self, fault: Fault) -> None:
        """The throw may fall in the gap, so the armed roll fails even if the camera returns."""
        self._outages += 1
        if roll := self._roll:
            self._fail(roll, fault)

    @property
    def _waiting(self) -> _ArmedRoll | None:
        roll = self._roll
        return roll if roll and roll.report is None else None

    def _watch(self, frame: Frame, at_s: float, roll: _ArmedRoll | None) -> None:
        mine, learnt = self._thread, self.learnt
        if mine.reader is None or mine.reader.rig is not self.rig:
            mine.reader, mine.watcher = TrayReader(self.rig), None
        if mine.watcher is None or mine.outages != self._outages:
            mine.watcher = ThrowWatcher(mine.reader.read, DICE)
            mine.roll, mine.outages = None, self._outages
        if roll is None:
            mine.watcher.disarm()
        elif roll is not mine.roll:
            mine.watcher.arm()
        mine.roll, tray = roll, mine.reader.crop(frame)
        mine.reader.learnt = learnt if learnt and _was_learnt_on(learnt, tray) else None
        throw = mine.watcher.see(tray, at_s, shaking=self.shaking)
        if roll:
            refusal = mine.watcher.last_reading.refusal if mine.watcher.last_reading else None
            miscounted = refusal and refusal.cause is Cause.COUNT
            roll.if_unseen = Fault.DICE_COUNT if miscounted else Fault.NO_THROW
            if throw:
                self._answer(roll, _report(roll.roll_id, throw))

    def _fail(self, roll: _ArmedRoll, fault: Fault) -> None:
        self._answer(roll, Failed(roll.roll_id, fault))

    def _answer(self, roll: _ArmedRoll, report: Report) -> None:
        with self._lock:
            roll.report = roll.report or report


def _was_learnt_on(learnt: Rig, tray: Frame) -> bool:
    """It was learnt from photographs. One of another size was taken by another camera."""
    size = tray.shape[1::-1]
    factor = math.ceil(max(size) / MAX_JPEG_PX)
    return learnt.tray_px in (size, tuple(side // factor for side in size))


def _report(roll_id: str, throw: Landing) -> Report:
    jpeg = to_jpeg(throw.frame)
    if refusal := throw.reading.refusal:
        return Failed(roll_id, _FAULTS.get(refusal.cause, Fault.UNREADABLE), jpeg)
    height, width = throw.frame.shape[:2]
    left, right = marks = tuple(
        Mark(int(die.face), float(die.x / width), float(die.y / height), float(die.size / width))
        for die in throw.reading.dice
    )
    return Read(roll_id, (left.face, right.face), marks, jpeg)
