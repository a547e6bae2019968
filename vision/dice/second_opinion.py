"""Asks the network that knows casino dice, decoys and tilts, to settle a doubt or raise one."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from vision.dice.faces import TABLE_FACES, FaceReader, FaceSighting, FaceView
from vision.dice.level_maps import odds_at
from vision.dice.search import Sighting
from vision.dice.study import Study, look_closely, study
from vision.dice.verdict import MAYBE_NO_DIE, UNSURE, pooled_face
from vision.reading import Frame

LEAST_AGREEMENT = 0.3  # the first network's chance of the face that the second is sure of
SURELY_A_CUBE = 0.8
# Chances of being no die. Faint dice all get a high one, so a decoy must stand out from the rest.
LIKE_A_DECOY, PLAINLY_A_DIE = 0.6, 0.1
PLAINLY_LEVEL = 3.0  # log odds, at the die's own lean


class SecondOpinion:
    def __init__(self, first: FaceReader) -> None:
        self._first, self.faces = first, FaceReader(name=TABLE_FACES)

    def review(self, frame: Frame, dice: Sequence[Study], *, tray_is_known: bool) -> list[Study]:
        """A known tray shows up a decoy by itself, so there a plain die is not looked at."""
        seen = [[] if tray_is_known and _is_plain(it) else self._look(frame, it) for it in dice]
        has_a_die = not tray_is_known and any(_no_die(looks) < PLAINLY_A_DIE for looks in seen)
        reviewed = []
        for die, looks in zip(dice, seen, strict=True):
            if not (has_a_die and _no_die(looks) > LIKE_A_DECOY):
                reviewed.append(self._review(frame, die, looks) if looks else die)
            elif isinstance(die.face, int):
                reviewed.append(die._replace(face=MAYBE_NO_DIE))
        return reviewed

    def among_decoys(self, frame: Frame, die: Study) -> Study | None:
        """For where decoys are to be expected, as on a board: None if this is one."""
        looks = self._look(frame, die)
        return None if _no_die(looks) > LIKE_A_DECOY else self._review(frame, die, looks)

    def with_levels(self, frame: Frame, die: Study) -> Study:
        return die._replace(levels=_levels(self._look(frame, die)))

    def _look(self, frame: Frame, die: Study) -> list[FaceView]:
        """Once, if that shows a die and how it lies."""
        look = self.faces.look(frame, die.place)
        level = odds_at(_levels([look]), die.lean) > PLAINLY_LEVEL
        if look.chances[FaceSighting.NOTHING] > 1 - PLAINLY_A_DIE:
            return [look]
        if level and look.chances[FaceSighting.NOTHING] < PLAINLY_A_DIE:
            return [look]
        return [look, *look_closely(self.faces, frame, die.place)]

    def _review(self, frame: Frame, die: Study, looks: Sequence[FaceView]) -> Study:
        die = die._replace(levels=_levels(looks))
        if isinstance(die.face, int) and fmean(look.cube for look in looks) > SURELY_A_CUBE:
            return die._replace(face=MAYBE_NO_DIE)
        if die.face is not UNSURE:
            return die
        face = study(self.faces, frame, Sighting(die.sighting.heat, looks[0])).face
        # A one is settled only by the pool.
        if isinstance(face, int) and face > 1 and die.face_chances[face - 1] > LEAST_AGREEMENT:
            return die.settled_as(face)
        closer = looks[1:] or look_closely(self.faces, frame, die.place)
        pooled = pooled_face([*closer, *look_closely(self._first, frame, die.place)])
        return die.settled_as(pooled) if pooled else die


def _is_plain(die: Study) -> bool:
    """A cube's logo can pass for a one, though not at a glance."""
    return isinstance(die.face, int) and len(die.looks) <= (1 if die.face == 1 else 2)


def _no_die(looks: Sequence[FaceView]) -> float:
    return fmean(look.chances[FaceSighting.NOTHING] for look in looks)


def _levels(looks: Sequence[FaceView]) -> Frame:
    mean: Frame = np.mean([look.levels for look in looks if look.levels is not None], axis=0)
    return mean
