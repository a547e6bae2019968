"""What a table's own dice have been seen to look like, used to settle doubts about a face."""

from collections.abc import Sequence
from itertools import permutations
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from vision.dice.faces import FEATURES, FaceSighting, FaceView
from vision.dice.pips import count_pips
from vision.dice.verdict import fewest_counts
from vision.reading import Frame

# So many of the likest lessons must all name one face. A wrong label is alone among them.
NEIGHBOURS = 3
LIKE = 0.9  # a cosine, between features
CLEARLY_LIKER = 0.03  # than any other face that has as many lessons
LEAST_CHANCE = 0.5  # that the network itself gives the face
MOST_UNSEEN = 0.3  # its chance that the die is blurred or covered

POSSIBLE = 0.01  # a label that the network gives less than this is taken for a slip
PLAIN_ODDS = 10  # over any other way of sharing a roll's faces among its dice


class Lesson(Struct, frozen=True, array_like=True):
    face: Annotated[int, Meta(ge=1, le=6)]
    features: Annotated[bytes, Meta(min_length=FEATURES, max_length=FEATURES)]

    @classmethod
    def of(cls, face: int, looks: Sequence[FaceView]) -> "Lesson":
        features = _features(looks)
        return cls(face, np.rint(features / (features.max() or 1) * 255).astype(np.uint8).tobytes())


def settle(looks: Sequence[FaceView], lessons: Sequence[Lesson]) -> int | None:
    """The face of a doubtful die, if it is like dice that showed that face, and like no others."""
    chances = np.mean([look.chances for look in looks], axis=0)
    if chances[FaceSighting.BLURRED] + chances[FaceSighting.COVERED] > MOST_UNSEEN:
        return None
    known = np.frombuffer(b"".join(it.features for it in lessons), np.uint8).reshape(-1, FEATURES)
    likeness, faces = _unit(known) @ _unit(_features(looks)), np.array([it.face for it in lessons])
    support = np.array([_support(likeness[faces == face]) for face in range(1, 7)])
    second, best = np.sort(support)[-2:]
    face = int(support.argmax()) + 1
    counted = [count for look in looks if (count := count_pips(look.pip_heat))]
    agreed = (
        best > max(LIKE, second + CLEARLY_LIKER)
        and chances[face] > LEAST_CHANCE
        and counted.count(face) >= max(len(counted) / 2, fewest_counts(face, len(looks)))
    )
    return face if agreed else None


def share_out(faces: Sequence[int], chances: Sequence[Frame]) -> tuple[int, ...] | None:
    """Which die shows which of a roll's faces, given each die's chances, if that is plain."""
    ways = list(set(permutations(faces)))
    each = np.array(chances)[np.arange(len(faces)), np.array(ways) - 1]
    odds = each.prod(1)
    best = odds.argmax()
    plain = each[best].min() > POSSIBLE and (odds * PLAIN_ODDS > odds[best]).sum() == 1
    return ways[best] if plain else None


def _support(likeness: Frame) -> float:
    return float(np.sort(likeness)[-NEIGHBOURS]) if len(likeness) >= NEIGHBOURS else 0.0


def _features(looks: Sequence[FaceView]) -> Frame:
    mean: Frame = np.mean([look.features for look in looks], axis=0)
    return mean


def _unit(vectors: Frame) -> Frame:
    unit: Frame = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return unit
