"""Reads a still picture: finds the dice, reads each in two ways, and refuses at any doubt."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.dice.faces import FaceReader, FaceView
from vision.dice.level import NOT_FLAT, SURELY_FLAT, FlatDice, from_middle, odds_all_flat
from vision.dice.resting import rest_flat
from vision.dice.search import Search, Sightings
from vision.dice.second_opinion import SecondOpinion
from vision.dice.study import Study, look_closely, study
from vision.dice.verdict import LEAST_COCKED, MAYBE_NO_DIE
from vision.reading import Cause, DiceReading, Frame, ReadDie, Refusal

SMALLEST_READABLE_PX = 11

# A sighting is faint if it has less than this share of the best one's evidence.
FAINT = 0.55
SMALLEST_SHARE = 0.6  # of the best sighting's size; a smaller thing with no face is not a die
SMALLEST_ONE = 0.68  # of the largest die; a covered die's corner and pip look like a small one
SIDE_WITHIN, SIDE_FAINT = 0.85, 0.6
SIDE_LEAN = math.radians(45)


class DiceSurvey(NamedTuple):
    """What was found in a picture, before the throw is judged as a whole."""

    dice: list[Study]
    hand: bool


class DiceReader:
    """Holds its networks, so keep it for many pictures. One to a thread."""

    def __init__(self) -> None:
        self._faces = FaceReader()
        self._search = Search(self._faces)
        self._second = SecondOpinion(self._faces)

    def read(self, frame: Frame, dice: int, die_px: float | None = None) -> DiceReading:
        """`die_px`, where calibration knows it, saves searching for dice of every size."""
        if not die_px and (seen := self._search.quickly(frame, dice)):
            survey = self._studied(frame, seen, tray_is_known=False)
            reading = reading_of(frame, survey, dice)
            if not reading.refusal and _leave_no_doubt(frame, survey.dice):
                return reading
        return reading_of(frame, self.survey(frame, dice, die_px), dice)

    def survey(self, frame: Frame, dice: int, die_px: float | None = None) -> DiceSurvey:
        search = self._search
        seen = search.at_size(frame, die_px) if die_px else search.at_any_size(frame, dice)
        return self._studied(frame, seen, tray_is_known=die_px is not None)

    def _studied(self, frame: Frame, seen: Sightings, *, tray_is_known: bool) -> DiceSurvey:
        if seen.hand:
            return DiceSurvey([], hand=True)
        studies = [study(self._faces, frame, sighting) for sighting in seen.dice]
        reviewed = self._second.review(frame, studies, tray_is_known=tray_is_known)
        return DiceSurvey(_without_clutter(reviewed), hand=False)

    def with_levels(self, frame: Frame, die: Study) -> Study:
        return die if die.levels is not None else self._second.with_levels(frame, die)

    def look_closely(self, frame: Frame, die: Study) -> list[FaceView]:
        return look_closely(self._faces, frame, die.place)


def reading_of(
    frame: Frame, survey: DiceSurvey, dice: int, flat: FlatDice | None = None
) -> DiceReading:
    if survey.hand:
        return DiceReading.refused(Cause.HAND, "A hand is in the picture.")
    if refusal := _refusal(frame, survey.dice, dice, flat):
        return DiceReading(refusal=refusal)
    read = (ReadDie(it.face, *it.place, it.lean) for it in survey.dice if isinstance(it.face, int))
    return DiceReading(tuple(sorted(read, key=lambda die: die.x)))


def _leave_no_doubt(frame: Frame, dice: Sequence[Study]) -> bool:
    """The quick search can take a die's side for its top, and a cocked die for a flat one."""
    for die in dice:
        if die.doubted or die.cocked > LEAST_COCKED or math.hypot(*die.lean) > SIDE_LEAN:
            return False
    places = from_middle(np.array([die.place[:2] for die in dice]), frame)
    return (odds_all_flat([die.levels for die in dice], places) or 0) > SURELY_FLAT


def _without_clutter(studies: Sequence[Study]) -> list[Study]:
    """Drop what is faint or small and shows no face. What is faint but shows one is a doubt."""
    if not studies:
        return []
    kept = []
    best = max(studies, key=lambda each: each.evidence)
    largest_px = max((it.place.size for it in studies if isinstance(it.face, int)), default=0)
    for it in studies:
        if any(_is_a_side(it, die) for die in studies):
            continue
        faint = it.evidence < FAINT * best.evidence
        if isinstance(it.face, int):
            stray_pip = it.face == 1 and it.place.size < SMALLEST_ONE * largest_px
            kept.append(it._replace(face=MAYBE_NO_DIE) if faint or stray_pip else it)
        elif it.sighting.rivals(best.sighting) or (
            not faint and it.place.size > SMALLEST_SHARE * best.place.size
        ):
            kept.append(it)
    return kept


def _is_a_side(found: Study, die: Study) -> bool:
    """Two flat dice cannot lie so close, and a die's side is much less like a top than its top."""
    close = math.dist(found.place[:2], die.place[:2]) < SIDE_WITHIN * die.place.size
    return close and isinstance(die.face, int) and found.evidence < SIDE_FAINT * die.evidence


def _refusal(
    frame: Frame, found: Sequence[Study], dice: int, flat: FlatDice | None
) -> Refusal | None:
    """The reason that best tells the dealer what is wrong."""
    refusals = [each.face for each in found if isinstance(each.face, Refusal)]
    if blurred := [refusal for refusal in refusals if refusal.cause is Cause.BLUR]:
        return blurred[0]
    if len(found) != dice:
        expected = "1 die" if dice == 1 else f"{dice} dice"
        return Refusal(Cause.COUNT, f"Expected {expected}, but found {len(found)}.")
    if min(each.place.size for each in found) < SMALLEST_READABLE_PX:
        return Refusal(Cause.UNSURE, "The dice are too small in the picture.")
    if not rest_flat(frame, found, flat):
        return NOT_FLAT
    return next(iter(refusals), None)
