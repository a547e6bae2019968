"""Gathers a picture's dice from the finder's candidates, at every scale that could hold them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vision.dice.crops import Place
from vision.dice.faces import FaceReader, FaceSighting, FaceView
from vision.dice.finder import Candidate, Finder, Found
from vision.pixels import largest_patch
from vision.reading import Frame

# The picture's longer side as the finder sees it. Each search takes dice three times the size.
SEARCH_SIDES_PX = (352, 120, 48)
FINE_SEARCH_SIDE_PX = 800  # only when the dice are small, or some are missing
QUICK_SIDES_PX, QUICK_DIE_PX = (192, 64), 10
MAX_ENLARGEMENT = 1.5
SMALL_DIE_PX = 9  # as the first search sees it
CALIBRATED_DIE_PX = 13

LEAST_EVIDENCE = 0.2
ALIKE_WITHIN = 2.5  # the largest ratio between the sizes of one throw's dice
# The face reader can take a small, dim die for a blot, so there it is believed less.
RIVAL_HEAT, RIVAL_HEAT_IF_SMALL, SMALL_FACE_PX = 0.85, 0.7, 32
RIVAL_SIZE = 1.6
SURELY_A_HAND, PERHAPS_A_HAND = 0.9, 0.3
HAND_SHARE = 0.003  # of the picture
HAND_FACES = 0.5  # a fingertip covers about so many top faces' worth


class Sighting(NamedTuple):
    heat: float
    glance: FaceView

    @property
    def evidence(self) -> float:
        """The finder's heat, times the face reader's chance that there is a die at all."""
        return self.heat * float(1 - self.glance.chances[FaceSighting.NOTHING])

    @property
    def place(self) -> Place:
        return self.glance.place

    def rivals(self, die: "Sighting") -> bool:
        """Whether the finder thinks as well of this as of a die, whatever the face reader says."""
        least = RIVAL_HEAT_IF_SMALL if die.place.size < SMALL_FACE_PX else RIVAL_HEAT
        alike = 1 / RIVAL_SIZE < self.place.size / die.place.size < RIVAL_SIZE
        return alike and self.heat >= least * die.heat


class Sightings(NamedTuple):
    dice: list[Sighting]
    hand: bool


class Search:
    def __init__(self, faces: FaceReader) -> None:
        self._finders: defaultdict[int, Finder] = defaultdict(Finder)
        self._faces = faces

    def at_size(self, frame: Frame, die_px: float) -> Sightings:
        found = self._finders[0].find(frame, CALIBRATED_DIE_PX / die_px)
        return Sightings(
            self._sift(frame, found.candidates, []), _shows_a_hand(frame, found, die_px)
        )

    def at_any_size(self, frame: Frame, expected: int) -> Sightings:
        searches = [self._find(frame, side_px) for side_px in SEARCH_SIDES_PX]
        dice = self._sift(frame, (each for found in searches for each in found.candidates), [])
        die_px = dice[0].place.size if dice else 0
        if _shows_a_hand(frame, searches[0], die_px):
            return Sightings(dice, hand=True)
        scale = SEARCH_SIDES_PX[0] / max(frame.shape[:2])
        if scale < 1 and (len(dice) < expected or die_px * scale < SMALL_DIE_PX):
            dice = self._sift(frame, self._find(frame, FINE_SEARCH_SIDE_PX).candidates, dice)
        return Sightings(dice, hand=False)

    def quickly(self, frame: Frame, expected: int) -> Sightings | None:
        """As `at_any_size`, for half the work; None unless it finds just so many large dice."""
        searches = [self._find(frame, side_px) for side_px in QUICK_SIDES_PX]
        if searches[0].hand.max() > PERHAPS_A_HAND:
            return None
        dice = self._sift(frame, (each for found in searches for each in found.candidates), [])
        scale = QUICK_SIDES_PX[0] / max(frame.shape[:2])
        if len(dice) != expected or min(it.place.size for it in dice) * scale < QUICK_DIE_PX:
            return None
        return Sightings(dice, hand=False)

    def _find(self, frame: Frame, side_px: int) -> Found:
        scale = min(side_px / max(frame.shape[:2]), MAX_ENLARGEMENT)
        return self._finders[side_px].find(frame, scale)

    def _sift(
        self, frame: Frame, candidates: Iterable[Candidate], known: Sequence[Sighting]
    ) -> list[Sighting]:
        """The known dice and each new one, the best evidenced first."""
        dice, dismissed = list(known), []
        for place, heat in sorted(candidates, key=lambda candidate: -candidate.heat):
            if _could_be_another(place, dice):
                glance = self._faces.look(frame, place)
                sighting = Sighting(heat, glance)
                if sighting.evidence < LEAST_EVIDENCE:
                    dismissed.append(sighting)
                elif _could_be_another(glance.place, dice):
                    dice.append(sighting)
        dice.sort(key=lambda sighting: -sighting.evidence)
        for sighting in dismissed if dice else ():
            if sighting.rivals(dice[0]) and _could_be_another(sighting.place, dice):
                dice.append(sighting)
        return dice


def _could_be_another(place: Place, dice: Sequence[Sighting]) -> bool:
    """Not a known die over again, nor one of its pips, nor a huddle that it is part of."""
    for known in (die.place for die in dice):
        small, large = sorted((place.size, known.size))
        # By the known die's size, so that half a face, found first, does not hide the whole.
        reach = 0.55 * known.size if large < ALIKE_WITHIN * small else 0.8 * large
        if math.dist(place[:2], known[:2]) < reach:
            return False
    return True


def _shows_a_hand(frame: Frame, found: Found, die_px: float) -> bool:
    share = largest_patch(found.hand > SURELY_A_HAND) / found.hand.size
    return bool(share > max(HAND_SHARE, HAND_FACES * die_px**2 / math.prod(frame.shape[:2])))
