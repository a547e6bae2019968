"""Tells a cocked die from a slanting camera: dice that lie flat all lean as one table would."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from vision.dice import level_maps
from vision.pixels import median_row
from vision.reading import Cause, Frame, ReadDie, Refusal

# Perspective tips dice outward, by at most this many radians over the picture's longer side.
WIDEST_LENS = 1.2
_LENSES = [WIDEST_LENS * eighths / 8 for eighths in (4, 3, 5, 2, 6, 1, 7, 0, 8)]  # usual ones first
_FEW_LENSES = np.linspace(0, WIDEST_LENS, 5)
TOLERANCE = math.radians(9)
WIDER_TOLERANCE = math.radians(12)  # for dice that are surely flat by their maps of levels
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

# Beside dice that are known to have lain flat.
KNOWN_TOLERANCE = math.radians(13)
USUAL_STRAYS = 4  # or so many times their own median error, if that is more
BENEFIT_OF_DOUBT = 0.5  # a share more, for a die that shows no other sign of being cocked
WELL_KNOWN = 12  # dice

# Log odds that dice lie flat, by their maps of levels.
UNLIKELY_FLAT, SURELY_FLAT = -0.5, 3.0  # under the camera that suits them best
SURELY_COCKED = -1.5  # under a camera that is known
# A tray asks more of its dice, if its own seldom come near that.
SELDOM, ODDS_MARGIN, MOST_ODDS_NEEDED = 0.05, 2.0, 1.0
ANY_ODDS = -100.0

# How much larger than any other die a doubtful one may look. An edge has no pip on it, so the two
# faces beside it seldom pass for an odd one.
LARGEST_EVEN, LARGEST_ODD = 1.04, 1.1

NOT_FLAT = Refusal(Cause.COCKED, "A die is not lying flat.")

Stance = tuple[float, float, float, float]  # a die's place from the middle, then its lean


def from_middle(places_px: Frame, frame: Frame) -> Frame:
    """As shares of the picture's longer side."""
    height, width = frame.shape[:2]
    places: Frame = (places_px - (width / 2, height / 2)) / max(width, height)
    return places


def stances_of(dice: Sequence[ReadDie], frame: Frame) -> Frame:
    places = from_middle(np.array([(die.x, die.y) for die in dice]), frame)
    return np.hstack([places, [die.lean for die in dice]])


class FlatDice:
    """Dice known to have lain flat on this very rig, so there is no other camera to allow for."""

    def __init__(self, stances: Sequence[Stance], least_odds: float = SURELY_COCKED) -> None:
        self._known, self._least_odds = np.array(stances), least_odds

    @property
    def well_known(self) -> bool:
        return len(self._known) >= WELL_KNOWN

    def leans_at(self, places: Frame) -> Frame:
        """How a flat die would lean at each of these places."""
        mean = self._known.mean(0)
        leans: Frame = mean[2:] + _lens(self._known - mean) * (places - mean[:2])
        return leans

    def odds(self, maps: Sequence[Frame | None], places: Frame) -> list[float]:
        """That each die with a map of levels lies flat in this tray."""
        pairs = zip(maps, self.leans_at(places), strict=True)
        return [level_maps.odds_at(it, lean) for it, lean in pairs if it is not None]

    def rule_out(self, maps: Sequence[Frame | None], places: Frame) -> bool:
        return self.well_known and any(it < self._least_odds for it in self.odds(maps, places))

    def least_odds(self, maps: Sequence[Frame | None]) -> float:
        """Given the known dice's own maps. Round or mottled dice never look plainly flat."""
        odds = self.odds(maps, self._known[:, :2])
        if len(odds) < WELL_KNOWN:
            return SURELY_COCKED
        low = float(np.quantile(odds, SELDOM))
        if low < SURELY_COCKED:  # no one camera explains them
            return ANY_ODDS
        return round(min(low - ODDS_MARGIN, MOST_ODDS_NEEDED), 1)

    def judge(self, places: Frame, leans: Frame, cocked: Frame) -> bool | None:
        """Whether these lie flat too; None where the known dice do not settle it.

        One camera is fitted to them all, which is fair to a corner where no known die lay.
        """
        together = np.vstack([np.hstack([places, leans]), self._known])
        together -= together.mean(0)
        strays = np.hypot(*(together[:, 2:] - _lens(together) * together[:, :2]).T)
        mine, usual = strays[: len(leans)], float(median_row(strays[len(leans) :]))
        doubtful = max(KNOWN_TOLERANCE, USUAL_STRAYS * usual)
        # The network's own chance that a die is cocked counts toward the lean that shows it.
        if (mine > doubtful * (1 + BENEFIT_OF_DOUBT * (1 - 2 * cocked).clip(0))).any():
            return False
        return True if self.well_known and mine.max() < doubtful else None


def _lens(stances: Frame) -> float:
    """The one that best explains these, which have had their mean taken off."""
    where, lean = stances[:, :2], stances[:, 2:]
    return float(min(max(np.vdot(where, lean) / (np.vdot(where, where) + 1e-9), 0), WIDEST_LENS))


def odds_all_flat(maps: Sequence[Frame | None], places: Frame) -> float | None:
    """Under the likely camera that suits the worst of them best; None unless each has its map."""
    given = [it for it in maps if it is not None]
    if len(given) < len(maps):
        return None
    by_lens = [[*map(level_maps.less, given, lens * places)] for lens in _FEW_LENSES]
    return float(np.min(by_lens, axis=1)[:, _likely_cameras()].max())


@cache
def _likely_cameras() -> Frame:
    misses = [[math.dist(_nearest_camera(it), it) for it in row] for row in level_maps.LEANS]
    return np.array(misses) < level_maps.STEP / 2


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


def may_be_edge_up(face: int, size: float, others: Sequence[float]) -> bool:
    """A die with an edge uppermost shows two faces, which can pass for a large, level one."""
    return size > max(others, default=size) * (LARGEST_ODD if face % 2 else LARGEST_EVEN)


def lie_flat(leans: Frame, places: Frame, sizes: Frame, within: float = TOLERANCE) -> bool:
    """Whether any likely camera explains every lean. `places` are `from_middle`."""
    tolerance = within + MORE_FOR_EACH_DIE * max(len(leans) - 2, 0)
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
