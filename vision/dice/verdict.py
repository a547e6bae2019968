"""Decides one die's face from several looks at it, which must all agree."""

from collections.abc import Sequence

import numpy as np

from vision.dice.faces import FaceSighting, FaceView
from vision.dice.pips import count_pips, painted_alike
from vision.reading import Cause, Refusal

MOST_DOUBT = 1 / 3  # that it is a die at all
SURE = 0.92  # the mean chance that the looks give the face
FAIRLY_SURE = 0.6  # the least that any one of them gives it
SURE_TOGETHER = 0.85  # the mean of a dozen looks, which errs far less than that of two

# What one look needs, to be believed with no other.
CERTAIN = 0.99
CENTRED_WITHIN = 0.08
LEAST_COCKED = 0.1

# A logo or a clear die's far pips can add the middle pip that turns a two or a four into these.
EASILY_FAKED, THEIR_SHARE_OF_DOUBT = (FaceSighting.THREE, FaceSighting.FIVE), 0.4

_BLURRED = Refusal(Cause.BLUR, "A die is moving or out of focus.")
_COVERED = Refusal(Cause.COCKED, "A die is stacked, covered, or partly out of the picture.")
UNSURE = Refusal(Cause.UNSURE, "A die's face cannot be made out.")
MAYBE_NO_DIE = Refusal(Cause.UNSURE, "Something in the picture may or may not be a die.")


def plain_face(look: FaceView) -> int | None:
    """The face, if this look leaves so little doubt that another would add nothing."""
    sight = look.sight
    plain = (
        look.chances[sight] > _needed(CERTAIN, sight)
        and look.off_centre < CENTRED_WITHIN
        and look.cocked < LEAST_COCKED
        and count_pips(look.pip_heat) == sight
        and painted_alike(look.pip_heat, look.pixels)
    )
    return int(sight) if plain else None


def verdict(looks: Sequence[FaceView]) -> int | Refusal:
    chances = np.array([look.chances for look in looks])
    if chances[:, FaceSighting.NOTHING].mean() > MOST_DOUBT:
        # A long smear is hardly a die any more.
        return _BLURRED if chances[:, FaceSighting.BLURRED].mean() > MOST_DOUBT else UNSURE
    # Whether it is a die is one question, and which face it shows another.
    chances[:, FaceSighting.NOTHING] = 0
    chances /= chances.sum(1, keepdims=True)
    sight = FaceSighting(int(chances.mean(0).argmax()))
    if sight is FaceSighting.BLURRED:
        return _BLURRED
    if sight is FaceSighting.COVERED:
        return _COVERED
    if chances[:, sight].mean() < _needed(SURE, sight) or chances[:, sight].min() < FAIRLY_SURE:
        return UNSURE
    # A look whose pips are not plain abstains; one that counts another face has a veto.
    counted = [(count, look) for look in looks if (count := count_pips(look.pip_heat))]
    if {count for count, _ in counted} != {sight}:
        return UNSURE
    return int(sight) if all(painted_alike(it.pip_heat, it.pixels) for _, it in counted) else UNSURE


def pooled_face(looks: Sequence[FaceView]) -> int | None:
    """The face that many looks, by different networks, agree on. A few of them may slip."""
    chances = np.mean([look.chances for look in looks], axis=0)
    sight = FaceSighting(int(chances.argmax()))
    sure = chances[sight] > _needed(SURE_TOGETHER, sight) * (1 - chances[FaceSighting.NOTHING])
    if (
        not (sure and FaceSighting.ONE <= sight <= FaceSighting.SIX)
        or chances[FaceSighting.NOTHING] > MOST_DOUBT
    ):
        return None
    counts = [count_pips(look.pip_heat, past_a_stray=True) for look in looks]
    agreed = sum(
        count == sight and painted_alike(look.pip_heat, look.pixels)
        for count, look in zip(counts, looks, strict=True)
    )
    others = len(looks) - counts.count(None) - counts.count(sight)
    return int(sight) if agreed >= max(fewest_counts(sight, len(looks)), 4 * others) else None


def fewest_counts(face: int, looks: int) -> float:
    """Of so many looks at a doubtful face. A five whose corners are dim can pass for a one."""
    return looks * (5 / 6 if face == FaceSighting.ONE else 1 / 3)


def _needed(chance: float, sight: FaceSighting) -> float:
    return 1 - (1 - chance) * THEIR_SHARE_OF_DOUBT if sight in EASILY_FAKED else chance
