"""Whether the dice that were found have all come to rest flat, and none on another."""

import math
from collections.abc import Sequence
from itertools import combinations, starmap

import numpy as np

from vision.dice.level import (
    SURELY_FLAT,
    UNLIKELY_FLAT,
    WIDER_TOLERANCE,
    FlatDice,
    from_middle,
    lie_flat,
    may_be_edge_up,
    odds_all_flat,
    one_stands_out,
)
from vision.dice.level_maps import odds_at
from vision.dice.study import Study
from vision.reading import Frame

STACKED_WITHIN, STACKED_LARGER = 0.7, 1.15
LEVEL_IF_DOUBTED = 0.5  # log odds


def rest_flat(frame: Frame, found: Sequence[Study], known: FlatDice | None) -> bool:
    if any(starmap(_is_stacked, combinations(found, 2))) or _one_may_be_edge_up(found):
        return False
    return _lie_flat(frame, found, known)


def _is_stacked(one: Study, other: Study) -> bool:
    """Dice side by side do not overlap. One on top does, and is nearer the camera."""
    small_px, large_px = sorted([one.place.size, other.place.size])
    overlap = math.dist(one.place[:2], other.place[:2]) < STACKED_WITHIN * large_px
    return overlap and large_px > STACKED_LARGER * small_px


def _one_may_be_edge_up(found: Sequence[Study]) -> bool:
    """A sure face may be large: sets of dice are mixed, and a slanting camera is nearer to some."""
    if any(map(_has_no_level_face, found)):
        return True
    *others, largest = sorted(found, key=lambda each: each.place.size)
    if not (largest.doubted and isinstance(largest.face, int)):
        return False
    return may_be_edge_up(largest.face, largest.place.size, [it.place.size for it in others])


def _has_no_level_face(die: Study) -> bool:
    """A die with an edge uppermost seems to lean half way between its two faces."""
    even = die.doubted and die.face in (2, 4, 6)
    return even and die.levels is not None and odds_at(die.levels, die.lean) < LEVEL_IF_DOUBTED


def _lie_flat(frame: Frame, found: Sequence[Study], known: FlatDice | None) -> bool:
    leans = np.array([each.lean for each in found])
    places = np.array([each.place for each in found])
    cocked = np.array([each.cocked for each in found])
    off_middle = from_middle(places[:, :2], frame)
    maps = [each.levels for each in found]
    if known and known.rule_out(maps, off_middle):
        return False
    verdict = known.judge(off_middle, leans, cocked) if known else None
    if verdict is not None:
        return verdict
    together = odds_all_flat(maps, off_middle)
    if together is not None and not UNLIKELY_FLAT < together < SURELY_FLAT:
        return together > 0 and lie_flat(leans, off_middle, places[:, 2], WIDER_TOLERANCE)
    return lie_flat(leans, off_middle, places[:, 2]) and not one_stands_out(leans, cocked)
