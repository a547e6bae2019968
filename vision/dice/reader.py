"""Reads a still picture: finds the dice, reads each in two ways, and refuses at any doubt."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from vision.dice.crops import Place
from vision.dice.faces import FaceReader, FaceView, Sight
from vision.dice.level import NOT_FLAT, from_middle, lie_flat, one_stands_out
from vision.dice.pips import count_pips
from vision.dice.search import Search, Sighting
from vision.dice.verdict import UNSURE, plain_face, verdict
from vision.reading import Cause, Die, Frame, Reading, Refusal

SMALLEST_READABLE_PX = 11
SETTLED_EDGES, SETTLED_LEAN = 0.04, math.radians(6)

# A sighting is faint if it has less than this share of the best one's evidence.
FAINT = 0.55
SMALLEST_SHARE = 0.6  # of the best sighting's size; a smaller thing with no face is not a die
SMALLEST_ONE = 0.68  # of the largest die; a covered die's corner and pip look like a small one

_FAINT_DIE = Refusal(Cause.UNSURE, "Something in the picture may or may not be a die.")


class _Study(NamedTuple):
    sighting: Sighting
    looks: list[FaceView]
    evidence: float
    face: int | Refusal

    @property
    def place(self) -> Place:
        return self.looks[-1].place

    @property
    def lean(self) -> tuple[float, float]:
        right, foot = zip(*(look.lean for look in self.looks[-2:]), strict=True)
        return fmean(right), fmean(foot)

    @property
    def cocked(self) -> float:
        return fmean(look.cocked for look in self.looks[-2:])


class DiceReader:
    """Holds its networks, so keep it for many pictures. One to a thread."""

    def __init__(self) -> None:
        self._faces = FaceReader()
        self._search = Search(self._faces)

    def read(self, frame: Frame, dice: int, die_px: float | None = None) -> Reading:
        """`die_px`, where calibration knows it, saves searching for dice of every size."""
        search = self._search
        seen = search.at_size(frame, die_px) if die_px else search.at_any_size(frame, dice)
        if seen.hand:
            return Reading.refused(Cause.HAND, "A hand is in the picture.")
        found = _without_clutter([self._study(frame, sighting) for sighting in seen.dice])
        if refusal := _refusal(frame, found, dice):
            return Reading(refusal=refusal)
        read = (Die(it.face, *it.place, it.lean) for it in found if isinstance(it.face, int))
        return Reading(tuple(sorted(read, key=lambda die: die.x)))

    def _study(self, frame: Frame, sighting: Sighting) -> _Study:
        """The glance was cut where the finder pointed; each later look is centred by the last."""
        if plain := plain_face(sighting.glance):
            return _Study(sighting, [sighting.glance], sighting.evidence, plain)
        looks = [sighting.glance, self._faces.look(frame, sighting.place, mirrored=True)]
        face = verdict(looks)
        unsure = isinstance(face, Refusal) and face.cause is Cause.UNSURE
        if unsure or not _agree(*looks):
            looks.append(self._faces.look(frame, looks[-1].place))
            # The finder pointed badly, but the glance keeps its veto on the pips.
            vetoed = count_pips(looks[0].pip_heat) not in (None, looks[-1].sight)
            face = UNSURE if vetoed else verdict(looks[1:])
        nothing = fmean(look.chances[Sight.NOTHING] for look in looks)
        return _Study(sighting, looks, sighting.heat * (1 - nothing), face)


def _agree(first: FaceView, second: FaceView) -> bool:
    """On where the face is and how it leans. Off centre, a cocked die seems to lean less."""
    moved = math.dist(first.place[:2], second.place[:2]) / first.place.size
    return moved < SETTLED_EDGES and math.dist(first.lean, second.lean) < SETTLED_LEAN


def _without_clutter(studies: Sequence[_Study]) -> list[_Study]:
    """Drop what is faint or small and shows no face. What is faint but shows one is a doubt."""
    if not studies:
        return []
    kept = []
    best = max(studies, key=lambda each: each.evidence)
    largest_px = max((it.place.size for it in studies if isinstance(it.face, int)), default=0)
    for study in studies:
        faint = study.evidence < FAINT * best.evidence
        if isinstance(study.face, int):
            stray_pip = study.face == 1 and study.place.size < SMALLEST_ONE * largest_px
            kept.append(study._replace(face=_FAINT_DIE) if faint or stray_pip else study)
        elif study.sighting.rivals(best.sighting) or (
            not faint and study.place.size > SMALLEST_SHARE * best.place.size
        ):
            kept.append(study)
    return kept


def _refusal(frame: Frame, found: Sequence[_Study], dice: int) -> Refusal | None:
    """The reason that best tells the dealer what is wrong."""
    refusals = [each.face for each in found if isinstance(each.face, Refusal)]
    if blurred := [refusal for refusal in refusals if refusal.cause is Cause.BLUR]:
        return blurred[0]
    if len(found) != dice:
        expected = "1 die" if dice == 1 else f"{dice} dice"
        return Refusal(Cause.COUNT, f"Expected {expected}, but found {len(found)}.")
    if min(each.place.size for each in found) < SMALLEST_READABLE_PX:
        return Refusal(Cause.UNSURE, "The dice are too small in the picture.")
    if not _lie_flat(frame, found):
        return NOT_FLAT
    return next(iter(refusals), None)


def _lie_flat(frame: Frame, found: Sequence[_Study]) -> bool:
    leans = np.array([each.lean for each in found])
    places = np.array([each.place for each in found])
    cocked = np.array([each.cocked for each in found])
    flat = lie_flat(leans, from_middle(places[:, :2], frame), sizes=places[:, 2])
    return flat and not one_stands_out(leans, cocked)
