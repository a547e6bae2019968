"""Tells a cocked die from a slanting camera: dice that lie flat all lean as one table would."""

import math
from collections.abc import Sequence

import numpy as np

from vision.reading import Cause, Die, Frame, Refusal

# Perspective tips dice outward, by at most this many radians over the picture's longer side.
WIDEST_LENS = 1.2
_LENSES = [WIDEST_LENS * eighths / 8 for eighths in (4, 3, 5, 2, 6, 1, 7, 0, 8)]  # usual ones first
TOLERANCE = math.radians(9)
MORE_FOR_EACH_DIE = math.radians(1)  # the worst of many errors is larger than the worst of two
SIZE_TOLERANCE = 0.1

# A camera may be a little off the vertical in any direction, and far off it only if it is upright.
ANY_SLANT = math.radians(18)
UPRIGHT_SLANT = math.radians(65)
UPRIGHT_WITHIN = math.radians(25)

# The face reader's own chance that a die is cocked, from its shadow and the like.
COCKED_ALONE = 0.7
COCKED_BEYOND_OTHERS = 0.2
LEANS_APART = math.radians(18)

# With dice known to have lain flat on this very rig, there is no other camera to allow for.
KNOWN_TOLERANCE = math.radians(13)

NOT_FLAT = Refusal(Cause.COCKED, "A die is not lying flat.")

Stance = tuple[float, float, float, float]  # a die's place from the middle, then its lean


def from_middle(places_px: Frame, frame: Frame) -> Frame:
    """As shares of the picture's longer side."""
    height, width = frame.shape[:2]
    places: Frame = (places_px - (width / 2, height / 2)) / max(width, height)
    return places


def stances_of(dice: Sequence[Die], frame: Frame) -> Frame:
    places = from_middle(np.array([(die.x, die.y) for die in dice]), frame)
    return np.hstack([places, [die.lean for die in dice]])


def lie_like(stances: Frame, known_flat: Sequence[Stance]) -> bool:
    """One camera is fitted to them all, which is fair to a corner where no known die lay."""
    together = np.vstack([stances, known_flat])
    together -= together.mean(0)
    places, leans = together[:, :2], together[:, 2:]
    lens = min(max(np.vdot(places, leans) / (np.vdot(places, places) + 1e-9), 0), WIDEST_LENS)
    strays = (leans - lens * places)[: len(stances)]
    return bool(np.hypot(*strays.T).max() < KNOWN_TOLERANCE)


def one_stands_out(leans: Frame, cocked: Frame) -> bool:
    """A rolled camera makes every die look cocked, so each is judged against the others."""
    worst = cocked.argmax()
    if len(cocked) == 1:
        return bool(cocked[worst] > COCKED_ALONE)
    if cocked[worst] < COCKED_BEYOND_OTHERS:  # the usual case, which needs no medians
        return False
    others = np.arange(len(cocked)) != worst
    apart = math.dist(leans[worst], np.median(leans[others], axis=0))
    beyond = cocked[worst] - np.median(cocked[others])
    return bool(apart > LEANS_APART and beyond > COCKED_BEYOND_OTHERS)


def lie_flat(leans: Frame, places: Frame, sizes: Frame) -> bool:
    """Whether any likely camera explains every lean. `places` are `from_middle`."""
    tolerance = TOLERANCE + MORE_FOR_EACH_DIE * max(len(leans) - 2, 0)
    lean, place = leans.mean(0), places.mean(0)
    for lens in _LENSES:
        camera = _nearest_camera(lean - lens * place)
        fits = max(math.dist(slant, camera) for slant in leans - lens * places) < tolerance
        if fits and _shrink_with_distance(sizes, lens * places @ np.tan(camera)):
            return True
    return False


def _shrink_with_distance(sizes: Frame, farness: Frame) -> bool:
    """A slant that puts one die further off than another must also make it look smaller."""
    expected = np.ptp(farness)
    seen = math.log(sizes[farness.argmin()] / sizes[farness.argmax()])
    return bool(expected < SIZE_TOLERANCE or seen > expected / 2 - SIZE_TOLERANCE / 4)


def _nearest_camera(slant: Frame) -> Frame:
    amount, heading = math.hypot(*slant), math.atan2(slant[0], -slant[1])
    if amount <= ANY_SLANT:
        return slant
    upright = min(max(heading, -UPRIGHT_WITHIN), UPRIGHT_WITHIN)
    along = min(max(amount * math.cos(heading - upright), 0), UPRIGHT_SLANT)
    choices = slant * ANY_SLANT / amount, along * np.array([math.sin(upright), -math.cos(upright)])
    return min(choices, key=lambda choice: math.dist(choice, slant))
