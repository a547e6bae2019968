"""Reads a still picture: finds the dice, reads each in two ways, and refuses at any doubt."""

from collections.abc import Sequence

import numpy as np

from vision.faces import FaceReader, Look
from vision.level import lie_flat
from vision.reading import Cause, Die, Frame, Reading, Refusal
from vision.search import Search
from vision.verdict import verdict

SMALLEST_READABLE_PX = 11


class Reader:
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
        studied = [self._study(frame, sighting.glance) for sighting in seen.dice]
        faces = [verdict(looks) for looks in studied]
        refusals = [face for face in faces if isinstance(face, Refusal)]
        if blurred := [refusal for refusal in refusals if refusal.cause is Cause.BLUR]:
            return Reading(refusal=blurred[0])
        if len(studied) != dice:
            expected = "1 die" if dice == 1 else f"{dice} dice"
            return Reading.refused(Cause.COUNT, f"Expected {expected}, but found {len(studied)}.")
        places = [looks[-1].place for looks in studied]
        if min(place.size for place in places) < SMALLEST_READABLE_PX:
            return Reading.refused(Cause.UNSURE, "The dice are too small in the picture.")
        if not _lie_flat(frame, studied):
            return Reading.refused(Cause.COCKED, "A die is not lying flat.")
        if refusals:
            return Reading(refusal=refusals[0])
        read = (
            Die(f, *place) for f, place in zip(faces, places, strict=True) if isinstance(f, int)
        )
        return Reading(tuple(sorted(read, key=lambda die: die.x)))

    def _study(self, frame: Frame, glance: Look) -> list[Look]:
        """The glance was cut where the finder pointed; a second look is centred, and mirrored."""
        return [glance, self._faces.look(frame, glance.place, mirrored=True)]


def _lie_flat(frame: Frame, studied: Sequence[Sequence[Look]]) -> bool:
    height, width = frame.shape[:2]
    leans = np.array([np.mean([look.lean for look in looks], axis=0) for looks in studied])
    places = np.array([looks[-1].place for looks in studied])
    from_middle = (places[:, :2] - (width / 2, height / 2)) / max(width, height)
    return lie_flat(leans, from_middle, sizes=places[:, 2])
