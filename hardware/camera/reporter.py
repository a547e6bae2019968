"""Turns the frames of one open camera into the table's reports."""

import math

import cv2

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Mark, Read, Report
from hardware.camera.state import ArmedRoll
from vision.dice.rig import Rig
from vision.dice.throws import Landing, ThrowWatcher
from vision.dice.tray import TrayReader
from vision.motion import shrink
from vision.reading import Cause, Frame

DICE = 2
MAX_JPEG_PX = 1280
JPEG_QUALITY = 85

_FAULTS = {
    Cause.COUNT: Fault.DICE_COUNT,
    Cause.HAND: Fault.HAND,
    Cause.COCKED: Fault.COCKED,
    Cause.FOREIGN: Fault.FOREIGN_OBJECT,
}


class ThrowReporter:
    def __init__(self, reader: TrayReader) -> None:
        self.rig = reader.rig
        self._reader = reader
        self._watcher = ThrowWatcher(self._reader.read, DICE)
        self._roll: ArmedRoll | None = None

    def see(
        self,
        frame: Frame,
        at_s: float,
        roll: ArmedRoll | None,
        *,
        shaking: bool,
        learnt: Rig | None = None,
    ) -> Report | None:
        if roll is None:
            self._watcher.disarm()
        elif roll is not self._roll:
            self._watcher.arm()
        self._roll = roll
        tray = self._reader.crop(frame)
        self._reader.learnt = learnt if learnt and _is_of(learnt, tray) else None
        throw = self._watcher.see(tray, at_s, shaking=shaking)
        return _report(roll.roll_id, throw) if roll and throw else None

    @property
    def fault_if_unseen(self) -> Fault:
        """What to tell the dealer if the wait for this throw runs out."""
        reading = self._watcher.last_reading
        missing = reading and reading.refusal and reading.refusal.cause is Cause.COUNT
        return Fault.DICE_COUNT if missing else Fault.NO_THROW


def to_jpeg(frame: Frame) -> bytes:
    quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
    return cv2.imencode(".jpg", shrink(frame, MAX_JPEG_PX), quality)[1].tobytes()


def _is_of(learnt: Rig, tray: Frame) -> bool:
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
