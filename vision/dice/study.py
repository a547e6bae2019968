"""Looks at one sighting as often as it takes to name its face, or to give up."""

import math
from statistics import fmean
from typing import NamedTuple

import numpy as np

from vision.dice.crops import Place
from vision.dice.faces import FaceReader, FaceSighting, FaceView
from vision.dice.pips import count_pips
from vision.dice.search import Sighting
from vision.dice.verdict import UNSURE, plain_face, verdict
from vision.reading import Cause, Frame, Refusal

SETTLED_EDGES, SETTLED_LEAN = 0.04, math.radians(6)
CLOSE_TURNS = (-0.35, 0, 0.35)  # radians; the network expects a slanting picture to be upright


class Study(NamedTuple):
    sighting: Sighting
    looks: list[FaceView]
    evidence: float
    face: int | Refusal
    doubted: bool = False  # these looks left the face in doubt, and something else settled it
    levels: Frame | None = None  # its map of levels, if it has had a second opinion

    def settled_as(self, face: int) -> "Study":
        return self._replace(face=face, doubted=True)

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

    @property
    def face_chances(self) -> Frame:
        """Of the faces from one to six, supposing that it shows one."""
        odds = np.sum(
            [look.chances[FaceSighting.ONE : FaceSighting.SIX + 1] for look in self.looks[-2:]], 0
        )
        chances: Frame = (odds + 1e-9) / (odds + 1e-9).sum()
        return chances


def study(faces: FaceReader, frame: Frame, sighting: Sighting) -> Study:
    """The glance was cut where the finder pointed; each later look is centred by the last."""
    if plain := plain_face(sighting.glance):
        return Study(sighting, [sighting.glance], sighting.evidence, plain)
    looks = [sighting.glance, faces.look(frame, sighting.place, mirrored=True)]
    face = verdict(looks)
    unsure = isinstance(face, Refusal) and face.cause is Cause.UNSURE
    if unsure or not _agree(*looks):
        looks.append(faces.look(frame, looks[-1].place))
        # The finder pointed badly, but the glance keeps its veto on the pips.
        vetoed = count_pips(looks[0].pip_heat) not in (None, looks[-1].sight)
        face = UNSURE if vetoed else verdict(looks[1:])
    nothing = fmean(look.chances[FaceSighting.NOTHING] for look in looks)
    return Study(sighting, looks, sighting.heat * (1 - nothing), face)


def look_closely(faces: FaceReader, frame: Frame, place: Place) -> list[FaceView]:
    """Looks from several angles, whose slips mostly cancel."""
    return [
        faces.look(frame, place, mirrored=mirrored, turn=turn)
        for turn in CLOSE_TURNS
        for mirrored in (False, True)
    ]


def _agree(first: FaceView, second: FaceView) -> bool:
    """On where the face is and how it leans. Off centre, a cocked die seems to lean less."""
    moved = math.dist(first.place[:2], second.place[:2]) / first.place.size
    return moved < SETTLED_EDGES and math.dist(first.lean, second.lean) < SETTLED_LEAN
