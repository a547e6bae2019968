"""Makes a rig, and advice, from a few throws into a marked tray."""

from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
from msgspec import Struct

from vision.dice import advice
from vision.dice.advice import Advice, Face
from vision.dice.level import stances_of
from vision.dice.rig import FORMAT, MAX_FELT_PX, Felt, Rig, Tray, to_felt_size
from vision.motion import dice_mask, shrink
from vision.reading import Cause, Frame, Reading

MIN_THROWS = 3
MAX_THROWS = 30  # more add nothing, so they are counted but not kept
FELT_DIE_PX = 8
KEPT_PX = 4 * MAX_FELT_PX


class Progress(Struct, frozen=True):
    read: int = 0
    refused: int = 0
    needed: int = MIN_THROWS
    faces: tuple[int, ...] = ()  # of the latest throw
    refusal: str = ""  # or why it was not read
    advice: tuple[Advice, ...] = ()


@dataclass(frozen=True)
class _Sample:
    tray: Frame  # shrunk
    reading: Reading
    faces: tuple[Face, ...]
    stances: Frame


class Calibration:
    def __init__(self, tray: Tray) -> None:
        self.tray = tray
        self._tray_px = (0, 0)
        self._samples: list[_Sample] = []
        self.progress = Progress()

    def add(self, tray: Frame, reading: Reading) -> None:
        """Takes a throw at rest, cropped to the tray, and the uncalibrated reading of it."""
        tray_px = tray.shape[1], tray.shape[0]
        if self._samples and tray_px != self._tray_px:
            reading = Reading.refused(Cause.UNSURE, "This picture is not the size of the first.")
        small = shrink(tray, KEPT_PX)
        if reading.dice and len(self._samples) < MAX_THROWS:
            self._tray_px = tray_px
            faces = tuple(Face.measure(tray, die) for die in reading.dice)
            self._samples.append(_Sample(small, reading, faces, stances_of(reading.dice, tray)))
        refusal, before = reading.refusal, self.progress
        self.progress = Progress(
            read=before.read + (not refusal),
            refused=before.refused + bool(refusal),
            faces=reading.faces or (),
            refusal=refusal.sentence if refusal else "",
            advice=self._advice(small),
        )

    def rig(self) -> Rig:
        """Raises ValueError until enough throws have been read."""
        samples = list(self._samples)
        if len(samples) < MIN_THROWS:
            raise ValueError(f"Calibration needs {MIN_THROWS} throws read, and has {len(samples)}.")
        die_px = median(face.size_px for sample in samples for face in sample.faces)
        felt = _empty_tray(samples, self._tray_px, die_px)
        flat_dice = tuple(map(tuple, np.vstack([it.stances for it in samples]).round(3).tolist()))
        return Rig(FORMAT, self.tray, self._tray_px, round(float(die_px), 1), flat_dice, felt)

    def _advice(self, latest: Frame) -> tuple[Advice, ...]:
        faces = [face for sample in self._samples for face in sample.faces]
        if not faces:
            return (advice.light(faces, latest),)
        light = advice.light(faces, self._samples[-1].tray)
        return advice.focus(faces), light, advice.size(faces, self._tray_px)


def _empty_tray(samples: list[_Sample], tray_px: tuple[int, int], die_px: float) -> Felt:
    """Each spot as it looked when no die lay there, so the tray never has to be shown empty."""
    scale = min(FELT_DIE_PX / die_px, MAX_FELT_PX / max(tray_px))
    width, height = (max(1, round(side_px * scale)) for side_px in tray_px)
    views = np.array([to_felt_size(sample.tray, width, height) for sample in samples], np.float32)
    covered = np.array([dice_mask(s.reading.dice, scale, (height, width)) for s in samples])
    never_seen = np.array(covered.all(axis=0), np.uint8)
    views[covered & (never_seen == 0)] = np.nan
    felt = np.nanmedian(views, axis=0).astype(np.uint8)
    return Felt(width, height, cv2.inpaint(felt, never_seen, 3, cv2.INPAINT_TELEA).tobytes())
