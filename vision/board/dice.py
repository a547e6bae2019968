"""Finds the dice on a backgammon board, at the size that its checkers imply, and the cube."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from vision.board.dice_rest import is_cocked, is_on_a_checker
from vision.board.geometry import SQUARE, Geometry
from vision.dice.crops import Place
from vision.dice.faces import FaceReader, FaceSighting
from vision.dice.finder import Candidate, Finder
from vision.dice.search import Sighting
from vision.dice.second_opinion import SecondOpinion
from vision.dice.study import Study, look_closely, study
from vision.dice.verdict import UNSURE, verdict
from vision.reading import Frame

Half = Literal["left", "right"]
Region = tuple[float, float, float, float]  # left, top, right and bottom, in pixels

# As shares of a checker's width.
SMALLEST_DIE, LARGEST_DIE = 0.2, 0.75
SMALLEST_CUBE, LARGEST_CUBE = 0.3, 1.3
CHECKER_MIDDLE = 0.3
# How wide the finder is shown a checker, so that what it seeks is a size that it knows.
DICE_SEARCH_PX, CUBE_SEARCH_PX = 36, 26
MAX_ENLARGEMENT = 2
MAX_CANDIDATES = 48  # every checker of an inlaid set may look a little like a die
BEYOND_FIELD = (0.01, 0.015)  # a die's top stands over the rail that it lies against
CUBE_BEYOND_FIELD = (0.2, 0.12)

LEAST_EVIDENCE = 0.2
FAINT = 0.5  # of the best die's evidence
ALIKE_WITHIN = 1.45  # the largest ratio between the sizes of a board's dice
SURELY_A_CUBE = 0.4
SMALLEST_READABLE_PX = 9
HOT = 0.6  # the finder is this sure only of dice, so a glance that sees none was badly aimed
# In die edges, since a spot may be the middle of a die and its shadow.
_ABOUT = tuple(product((-0.35, 0, 0.35), repeat=2))


@dataclass(frozen=True)
class BoardDie:
    face: int | None  # None is a doubt
    x: float  # of the top face, in frame pixels
    y: float
    size: float
    half: Half
    cocked: bool = False
    on_checker: bool = False
    chances: tuple[float, ...] = (1 / 6,) * 6  # of the faces from one to six, even in a doubt
    from_hand: bool = False  # only a film can tell

    @property
    def place(self) -> Place:
        return Place(self.x, self.y, self.size)

    @property
    def counts(self) -> bool:
        """Whether it was read, and lies as the rules require."""
        return self.face is not None and not (self.cocked or self.on_checker)


@dataclass(frozen=True)
class BoardDice:
    dice: tuple[BoardDie, ...] = ()  # from left to right

    @property
    def roll(self) -> tuple[int, int] | None:
        """The lower face first, if there are just two dice and both count."""
        faces = sorted(die.face for die in self.dice if die.face and die.counts)
        return (faces[0], faces[1]) if len(faces) == len(self.dice) == 2 else None


class BoardDiceReader:
    """Holds its networks, so keep it for many pictures. One to a thread."""

    def __init__(self) -> None:
        self._faces = FaceReader()
        self._second = SecondOpinion(self._faces)
        self._field_finder, self._region_finder, self._cube_finder = Finder(), Finder(), Finder()

    def read(
        self,
        frame: Frame,
        geometry: Geometry,
        within: Region | None = None,
        avoid: Frame | None = None,
    ) -> BoardDice:
        """`within` searches only that region, at a cost in proportion to its area.

        `avoid` is the checkers' centres in pixels, if known: their dimples and inlay are no dice.
        """
        finder = self._region_finder if within else self._field_finder
        candidates = _search(finder, frame, geometry, BEYOND_FIELD, DICE_SEARCH_PX, within)
        return self._judge(frame, geometry, _clear_of(avoid, geometry, candidates))

    def look_again(self, frame: Frame, geometry: Geometry, dice: Iterable[BoardDie]) -> BoardDice:
        """Those of these dice that still lie where they lay, read afresh with no search."""
        candidates = (Candidate(die.place, 1) for die in dice)
        return self._judge(frame, geometry, candidates)

    def look_about(self, frame: Frame, geometry: Geometry, spots: Iterable[Place]) -> BoardDice:
        """The dice at or beside these spots, for a caller who has reason to expect one at each."""
        candidates = []
        for x, y, size in spots:
            around = (Place(x + dx * size, y + dy * size, size) for dx, dy in _ABOUT)
            glances = (self._faces.look(frame, place) for place in around)
            best = min(glances, key=lambda it: it.chances[FaceSighting.NOTHING] + it.off_centre)
            candidates.append(Candidate(best.place, 1))
        return self._judge(frame, geometry, candidates)

    def cube(
        self,
        frame: Frame,
        geometry: Geometry,
        within: Region | None = None,
        avoid: Frame | None = None,
    ) -> Place | None:
        """Where the doubling cube stands: on the field, the bar, a rail or a tray."""
        best, best_chance = None, SURELY_A_CUBE
        finder = self._region_finder if within else self._cube_finder
        candidates = _search(finder, frame, geometry, CUBE_BEYOND_FIELD, CUBE_SEARCH_PX, within)
        for place, _ in _clear_of(avoid, geometry, candidates):
            glance = self._second.faces.look(frame, place)
            if glance.cube > SURELY_A_CUBE / 4:
                second = self._second.faces.look(frame, glance.place, mirrored=True)
                chance = (glance.cube + second.cube) / 2
                fits = SMALLEST_CUBE < in_checkers(second.place, geometry) < LARGEST_CUBE
                if fits and chance > best_chance:
                    best, best_chance = second.place, chance
        return best

    def _judge(
        self, frame: Frame, geometry: Geometry, candidates: Iterable[Candidate]
    ) -> BoardDice:
        studies: list[Study] = []
        for place, heat in candidates:
            if in_checkers(place, geometry) > 1.2 * LARGEST_DIE or _is_known(place, studies):
                continue
            if _is_on_the_bar(place, geometry):  # no roll lies there, but a hinge's screws do
                continue
            sighting = Sighting(heat, self._faces.look(frame, place))
            if sighting.evidence <= LEAST_EVIDENCE and heat > HOT:
                sighting = Sighting(heat, self._faces.look(frame, sighting.place))
            if sighting.evidence > LEAST_EVIDENCE and not _is_known(sighting.place, studies):
                found = self._second.among_decoys(frame, study(self._faces, frame, sighting))
                if found and SMALLEST_DIE < in_checkers(found.place, geometry) < LARGEST_DIE:
                    studies.append(self._settled(frame, found))
        dice = (_die(frame, geometry, found) for found in _without_clutter(studies))
        return BoardDice(tuple(sorted(dice, key=lambda die: die.x)))

    def _settled(self, frame: Frame, die: Study) -> Study:
        """A doubt may be only the noise of one crop, which looks from several angles outvote."""
        if die.face is not UNSURE or die.evidence < FAINT:
            return die
        face = verdict(look_closely(self._faces, frame, die.place))
        agreed = isinstance(face, int) and face == die.face_chances.argmax() + 1
        return die.settled_as(face) if isinstance(face, int) and agreed else die


def _search(
    finder: Finder,
    frame: Frame,
    geometry: Geometry,
    beyond: tuple[float, float],
    checker_px: int,
    within: Region | None = None,
) -> Iterator[Candidate]:
    low, high = -np.array(beyond), 1 + np.array(beyond)
    outline = geometry.to_pixels(low + (high - low) * SQUARE)
    start, end = outline.min(0), outline.max(0)
    if within:
        start, end = np.maximum(start, within[:2]), np.minimum(end, within[2:])
    margin_px, size = geometry.checker_px() / 2, frame.shape[1::-1]
    left, top = np.clip(start - margin_px, 0, size).astype(int).tolist()
    right, bottom = np.clip(end + margin_px, 0, size).astype(int).tolist()
    if min(right - left, bottom - top) < margin_px:
        return
    scale = min(checker_px / geometry.checker_px(), MAX_ENLARGEMENT)
    for place, heat in finder.find(frame[top:bottom, left:right], scale, MAX_CANDIDATES).candidates:
        at = np.array([place.x + left, place.y + top])
        on_field = geometry.to_field(at)
        if ((low < on_field) & (on_field < high) & (start <= at) & (at <= end)).all():
            yield Candidate(Place(place.x + left, place.y + top, place.size), heat)


def _clear_of(
    checkers_px: Frame | None, geometry: Geometry, candidates: Iterable[Candidate]
) -> Iterable[Candidate]:
    if checkers_px is None or not len(checkers_px):
        return candidates
    reach_px = CHECKER_MIDDLE * geometry.checker_px()
    return (it for it in candidates if np.hypot(*(checkers_px - it.place[:2]).T).min() > reach_px)


def in_checkers(place: Place, geometry: Geometry) -> float:
    return place.size / geometry.checker_px(geometry.to_field(place[:2]))


def _is_on_the_bar(place: Place, geometry: Geometry) -> bool:
    """The top of a die that lies against the bar may be seen a little over it."""
    reach = max(geometry.bar / 2 - geometry.pitch / 8, geometry.bar / 3)
    return bool(abs(geometry.to_field(place[:2])[0] - 0.5) < reach)


def _is_known(place: Place, studies: Iterable[Study]) -> bool:
    return any(math.dist(place[:2], it.place[:2]) < 0.6 * it.place.size for it in studies)


def _without_clutter(studies: list[Study]) -> list[Study]:
    """Drop what shows no face, unless it is as much like a die as the dice are."""
    read = [it for it in studies if isinstance(it.face, int)]
    best = max(read, key=lambda it: it.evidence, default=None)

    def rivals_best(found: Study) -> bool:
        if best is None:
            return found.evidence > FAINT
        alike = 1 / ALIKE_WITHIN < found.place.size / best.place.size < ALIKE_WITHIN
        return alike and found.evidence > FAINT * best.evidence

    return [it for it in studies if isinstance(it.face, int) or rivals_best(it)]


def _die(frame: Frame, geometry: Geometry, found: Study) -> BoardDie:
    place = found.place
    on_field = geometry.to_field(place[:2])
    readable = place.size >= SMALLEST_READABLE_PX
    return BoardDie(
        found.face if isinstance(found.face, int) and readable else None,
        *place,
        half="left" if on_field[0] < 0.5 else "right",
        cocked=is_cocked(frame, geometry, found),
        on_checker=is_on_a_checker(frame, place, geometry.checker_px(on_field)),
        chances=tuple(found.face_chances.tolist()),
    )
