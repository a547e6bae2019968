"""Makes a rig, and advice, from a few throws into a marked tray."""

from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from vision.dice import advice
from vision.dice.advice import Advice, Face
from vision.dice.learning import MIN_THROWS, Experience, Sample, labelled_sample
from vision.dice.reader import DiceReader
from vision.dice.rig import Rig, Tray
from vision.reading import DiceReading, Frame, ReadDie

MAX_MEASURED_FACES = 200


class RigProgress(Struct, frozen=True):
    read: int = 0
    refused: int = 0
    needed: int = MIN_THROWS
    faces: tuple[int, ...] = ()  # of the latest throw
    refusal: str = ""  # or why it was not read
    advice: tuple[Advice, ...] = ()


class Calibration:
    def __init__(self, tray: Tray) -> None:
        self.tray = tray
        self.progress = RigProgress()
        self._experience = Experience()
        self._faces: deque[Face] = deque(maxlen=MAX_MEASURED_FACES)
        self._latest: Sample | None = None

    def add(self, tray: Frame, reading: DiceReading) -> None:
        """Takes a throw at rest, cropped to the tray, and the uncalibrated reading of it."""
        if reading.refusal:
            self._refuse(tray, reading.refusal.sentence)
        else:
            self._keep(tray, Sample.of(tray, reading.dice))

    def teach(self, reader: DiceReader, tray: Frame, faces: Sequence[int]) -> None:
        """Takes a throw whose faces are known, even if the reader is not sure of them."""
        if sample := labelled_sample(reader, tray, faces):
            self._keep(tray, sample)
            self._experience.misreads.add(object(), faces, faces)
        elif (reading := reader.read(tray, len(faces))).refusal:
            self._refuse(tray, reading.refusal.sentence)
        else:
            self._experience.misreads.add(object(), reading.faces or (), faces)
            self._refuse(tray, "The dice plainly show other faces than the label.")

    def rig(self) -> Rig:
        """Raises ValueError until enough throws have been read."""
        if rig := self._experience.rig(self.tray):
            return rig
        had = len(self._experience)
        raise ValueError(f"Calibration needs {MIN_THROWS} throws read, and has {had}.")

    def _keep(self, tray: Frame, sample: Sample) -> None:
        if not self._experience.fits(sample):
            self._refuse(tray, "This picture is not the size of the first.")
            return
        before, self._latest = self.progress, sample
        self._experience.add(before.read, sample)
        zoom = tray.shape[1] / sample.view.shape[1]
        dice = [ReadDie(it.face, it.x * zoom, it.y * zoom, it.size * zoom) for it in sample.dice]
        self._faces.extend(Face.measure(tray, die) for die in dice)
        faces = tuple(die.face for die in sorted(dice, key=lambda die: die.x))
        advised = self._advice(tray)
        self.progress = RigProgress(before.read + 1, before.refused, faces=faces, advice=advised)

    def _refuse(self, tray: Frame, why: str) -> None:
        before = self.progress
        advised = self._advice(tray)
        self.progress = RigProgress(before.read, before.refused + 1, refusal=why, advice=advised)

    def _advice(self, tray: Frame) -> tuple[Advice, ...]:
        faces = list(self._faces)
        if self._latest is None:
            return (advice.light(faces, tray[::4, ::4]),)
        light = advice.light(faces, self._latest.view)
        return advice.focus(faces), light, advice.size(faces, self._latest.tray_px)
