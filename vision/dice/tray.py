"""Reads dice with the help of a rig: in the tray, at a known size, with nothing else there."""

import math

import numpy as np

from vision.dice import felt
from vision.dice.felt import FeltState
from vision.dice.lessons import settle
from vision.dice.level import FlatDice, from_middle
from vision.dice.reader import DiceReader, DiceSurvey, reading_of
from vision.dice.rig import Rig, Tray
from vision.dice.study import Study
from vision.dice.verdict import UNSURE
from vision.reading import Cause, DiceReading, Frame

SHAPE_TOLERANCE = 0.03
USUAL = math.radians(8)

_FOREIGN = DiceReading.refused(
    Cause.FOREIGN, "Something besides dice is in the tray, or the camera has moved."
)
_MISREAD = DiceReading.refused(Cause.UNSURE, "These dice have often been misread so. Change them.")


class TrayReader:
    """With no rig, the whole picture is the tray and anything may lie in it. One to a thread."""

    def __init__(self, rig: Rig | None = None) -> None:
        self.rig = rig
        self.learnt: Rig | None = None  # from play in the same tray; it stands in for `rig`
        self._reader = DiceReader()

    def crop(self, frame: Frame) -> Frame:
        return self.rig.tray.crop(frame) if self.rig else frame

    def read(self, tray: Frame, dice: int) -> DiceReading:
        """Reads a frame that has been through `crop`."""
        for rig in (self.learnt, self.rig):
            if rig and _is_shaped_like(tray, rig):
                return self._read_on(rig, tray, dice)
        if self.rig:
            return DiceReading.refused(
                Cause.UNSURE, "The picture is not the shape that was calibrated."
            )
        return self._reader.read(tray, dice)

    def _read_on(self, rig: Rig, tray: Frame, dice: int) -> DiceReading:
        die_px = rig.die_px * tray.shape[1] / rig.tray_px[0]
        survey = self._reader.survey(tray, dice, die_px)
        reading = self._settled(rig, tray, dice, survey)
        if reading.refusal and _may_be_searched_again(survey, dice):
            again = self._settled(rig, tray, dice, self._reader.survey(tray, dice))
            reading = reading if again.refusal else again
        if reading.refusal or rig.busy:
            return reading
        empty = rig.felt.pixels
        view, covered = felt.view_of(tray, reading.dice, empty.shape)
        felt_die_px = die_px * empty.shape[1] / tray.shape[1]
        finding = felt.inspect(view, empty, covered, felt_die_px, quiet=rig.quiet)
        if finding is FeltState.CLEAR:
            return reading
        if finding is FeltState.MOVED and not rig.quiet:
            return self._reader.read(tray, dice)
        # Where no tray was marked, the picture's edge may be anything: a floor, with feet on it.
        forgiven = finding is FeltState.AT_THE_EDGE and rig.tray == Tray() and not rig.quiet
        return reading if forgiven else _FOREIGN

    def _settled(self, rig: Rig, tray: Frame, dice: int, survey: DiceSurvey) -> DiceReading:
        if rig.lessons and len(survey.dice) == dice:
            survey = survey._replace(dice=[self._settle(rig, tray, it) for it in survey.dice])
        if rig.misread and any(it.doubted or it.face in rig.misread for it in survey.dice):
            return _MISREAD
        flat = FlatDice(rig.flat_dice, rig.least_odds)
        checked = [self._checked(tray, flat, it) for it in survey.dice]
        return reading_of(tray, survey._replace(dice=checked), dice, flat)

    def _checked(self, tray: Frame, flat: FlatDice, die: Study) -> Study:
        """A die that leans just as the tray's do is spared a second look."""
        usual = flat.leans_at(from_middle(np.array(die.place[:2]), tray))
        return die if math.dist(usual, die.lean) < USUAL else self._reader.with_levels(tray, die)

    def _settle(self, rig: Rig, tray: Frame, die: Study) -> Study:
        if die.face is not UNSURE:
            return die
        face = settle(self._reader.look_closely(tray, die), rig.lessons)
        return die.settled_as(face) if face else die


def _is_shaped_like(tray: Frame, rig: Rig) -> bool:
    width_px, height_px = rig.tray_px
    return bool(abs(tray.shape[0] / height_px * width_px / tray.shape[1] - 1) <= SHAPE_TOLERANCE)


def _may_be_searched_again(survey: DiceSurvey, dice: int) -> bool:
    """So that a rig reads whatever can be read without one; but a die that was seen, stays seen."""
    faces = [it.face for it in survey.dice]
    spoilt = any(not isinstance(face, int) and face.cause is not Cause.UNSURE for face in faces)
    return not (survey.hand or spoilt) and sum(isinstance(face, int) for face in faces) <= dice
