"""Reads dice with the help of a rig: in the tray, at a known size, with nothing else there."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice.level import NOT_FLAT, lie_like, stances_of
from vision.dice.reader import DiceReader
from vision.dice.rig import Rig, to_felt_size
from vision.motion import dice_mask, exceeds
from vision.pixels import largest_patch, median_row
from vision.reading import Cause, Die, Frame, Reading

SHAPE_TOLERANCE = 0.03
STRANGE_LEVELS = 30
DEEPEST_SHADOW = 0.4  # the part of the light that a shadow leaves
SMALLEST_OBJECT = 0.2  # in top faces


class TrayReader:
    """With no rig, the whole picture is the tray and anything may lie in it. One to a thread."""

    def __init__(self, rig: Rig | None = None) -> None:
        self.rig = rig
        self._reader = DiceReader()

    def crop(self, frame: Frame) -> Frame:
        return self.rig.tray.crop(frame) if self.rig else frame

    def read(self, tray: Frame, dice: int) -> Reading:
        """Reads a frame that has been through `crop`."""
        if self.rig is None:
            return self._reader.read(tray, dice)
        width_px, height_px = self.rig.tray_px
        scale = tray.shape[1] / width_px
        if abs(tray.shape[0] / height_px / scale - 1) > SHAPE_TOLERANCE:
            return Reading.refused(
                Cause.UNSURE, "The picture is not the shape that was calibrated."
            )
        reading = self._reader.read(tray, dice, die_px=self.rig.die_px * scale)
        if reading.refusal:
            return reading
        if _holds_more(tray, reading.dice, self.rig.felt.pixels):
            return Reading.refused(
                Cause.FOREIGN, "Something besides dice is in the tray, or the camera has moved."
            )
        if not lie_like(stances_of(reading.dice, tray), self.rig.flat_dice):
            return Reading(refusal=NOT_FLAT)
        return reading


def _holds_more(tray: Frame, dice: Sequence[Die], felt: Frame) -> bool:
    height, width = felt.shape[:2]
    scale = width / tray.shape[1]
    strange = _unlike(to_felt_size(tray, width, height), felt) & ~dice_mask(dice, scale, felt.shape)
    solid = cv2.morphologyEx(strange.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    return bool(largest_patch(solid) > SMALLEST_OBJECT * (dice[0].size * scale) ** 2)


def _unlike(seen: Frame, felt: Frame) -> Frame:
    """Where neither a change of lamp nor a shadow explains the difference from the felt."""
    now, then = seen.astype(np.float32) + 4, felt.astype(np.float32) + 4
    then *= median_row((now[::4, ::4] / then[::4, ::4]).reshape(-1, 3))
    total = np.ones((1, 3), np.float32)
    shade = (cv2.transform(now, total) / cv2.transform(then, total)).clip(DEEPEST_SHADOW, 1.15)
    return exceeds(cv2.absdiff(now / shade[..., None], then), STRANGE_LEVELS)
