"""How the empty tray looks, and whether anything but dice lies in it."""

import math
from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np

from vision.motion import dice_mask, exceeds
from vision.pixels import median_row
from vision.reading import Frame, ReadDie

STRANGE_LEVELS = 30
STRANGE_LEVELS_IF_QUIET = 14
DEEPEST_SHADOW = 0.4  # the part of the light that a shadow leaves
LONGEST_SHADOW = 0.6  # in die edges, beyond what a die is taken to cover
SHARP_STEP = 0.17  # the share by which the light changes, over two pixels of the felt
SMALLEST_OBJECT = 0.2  # in top faces
EDGE_BAND = 0.25  # of the width and of the height
MOVED_PX = 1.5  # of the felt, on which a die is about 8
MOVED_IF_LEFT = 0.75  # of the difference, once the shift is taken out
FAINTEST_GRAIN = 0.008  # as a share of the brightness
SAME_GRAIN = 0.6  # a correlation
MOST_UNLIKE = 0.03  # of a view; the shadows of dice take less

_TILES = (5, 4)
_NEAR = np.ones((3, 3), np.uint8)
_TOTAL = np.ones((1, 3), np.float32)


class FeltState(Enum):
    CLEAR = auto()
    AT_THE_EDGE = auto()  # something pokes into the picture, well away from the dice
    MOVED = auto()  # the camera, too far to tell anything else
    FOREIGN = auto()


def to_felt_size(frame: Frame, width: int, height: int) -> Frame:
    """Softened, so that a camera that has crept by a pixel still matches its rig."""
    if frame.shape[1] > 2 * width:  # a quick first step, since averaging every pixel is slow
        frame = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.blur(cv2.resize(frame, (width, height), interpolation=cv2.INTER_AREA), (3, 3))


def empty_tray(views: Sequence[Frame], covered: Sequence[Frame]) -> Frame:
    """Each spot as it looked when no die lay there, so the tray never has to be shown empty.

    The views are brought to the light of the last, and to where the camera then stood.
    """
    stack, hidden = [], []
    for view, mask in zip(views, covered, strict=True):
        shift = _shift(view, views[-1], ~(mask | covered[-1]))
        moved = _shifted(view, shift, behind=views[-1])
        hides = _shifted(mask.astype(np.uint8), shift, behind=covered[-1].astype(np.uint8)) > 0
        bare, lit = ~(hides | covered[-1]), _lit_like(moved, views[-1]) - 4
        # On dark felt the grain is noise, and never matches. A view that looks the same is kept.
        unlike = exceeds(cv2.absdiff(lit, views[-1].astype(np.float32)), _fine_levels(moved)) & bare
        if unlike.mean() < MOST_UNLIKE or not _grain_is_elsewhere(moved, views[-1], bare):
            stack.append(lit)
            hidden.append(hides)
    seen = len(stack) - np.sum(hidden, 0)
    ranked = np.sort(np.where(np.array(hidden)[..., None], np.inf, stack), axis=0)
    middle = np.take_along_axis(ranked, (seen // 2)[None, ..., None], 0)[0]
    felt: Frame = middle.clip(0, 255).round().astype(np.uint8)
    return cv2.inpaint(felt, (seen == 0).astype(np.uint8), 3, cv2.INPAINT_TELEA)


def inspect(view: Frame, felt: Frame, covered: Frame, die_px: float, *, quiet: bool) -> FeltState:
    """`view` is felt-sized, with dice where it is `covered`. A `quiet` tray is judged finely."""
    levels = _fine_levels(felt) if quiet else STRANGE_LEVELS
    now = view.astype(np.float32) + 4
    unlike = exceeds(cv2.absdiff(now, _lit_like(felt, view)), levels) & ~covered
    if np.count_nonzero(unlike) < SMALLEST_OBJECT * die_px**2:
        return FeltState.CLEAR
    shift = _shift(felt, view, ~covered)
    felt = _shifted(felt, shift, behind=view)
    then = _lit_unevenly(_lit_like(felt, view), now)
    strange, shaded = (
        _patches(_strange(now, then, levels, deepest) & ~covered, die_px)
        for deepest in (DEEPEST_SHADOW, 1)
    )
    finding = _judge(strange, shaded, covered, die_px)
    if finding is not FeltState.CLEAR and _grain_is_elsewhere(felt, view, ~covered):
        return FeltState.MOVED
    if quiet and any(_is_no_shadow(patch, now / then, covered, die_px) for patch in shaded):
        return FeltState.FOREIGN
    return finding


def view_of(tray: Frame, dice: Sequence[ReadDie], shape: tuple[int, ...]) -> tuple[Frame, Frame]:
    """The tray at the felt's size, and where its dice and their shadows cover it."""
    height, width = shape[:2]
    return to_felt_size(tray, width, height), dice_mask(dice, width / tray.shape[1], shape)


def _judge(strange: list[Frame], shaded: list[Frame], covered: Frame, die_px: float) -> FeltState:
    """`strange` patches cannot be shadows, and `shaded` ones may be."""
    if any(_meets(patch, covered) for patch in strange):
        return FeltState.FOREIGN
    # What pokes into the picture shows in pieces, where parts of it are like the felt.
    middle = tuple(slice(int(side * EDGE_BAND), -int(side * EDGE_BAND)) for side in covered.shape)
    for patch in strange:
        if not _meets_edge(patch, max(2, round(die_px / 2))) and (
            patch[middle].sum() > patch.sum() / 2 or not any(map(_meets_edge, shaded))
        ):
            return FeltState.FOREIGN
    return FeltState.AT_THE_EDGE if strange else FeltState.CLEAR


def _fine_levels(felt: Frame) -> int:
    """On dark felt, everything differs by less."""
    brightest = max(cv2.mean(felt))
    return round(min(max(brightest / 4, STRANGE_LEVELS_IF_QUIET / 2), STRANGE_LEVELS_IF_QUIET))


def _is_no_shadow(patch: Frame, change: Frame, covered: Frame, die_px: float) -> bool:
    """A die's shadow lies beside it. That of anything outside crosses the edge, and is soft."""
    if not (_meets_edge(patch) or _meets(patch, covered)):
        return True
    steps = cv2.morphologyEx(np.log(change.mean(2)), cv2.MORPH_GRADIENT, _NEAR)
    from_dice = cv2.distanceTransform((~covered).astype(np.uint8), cv2.DIST_L2, 3)
    outline = patch & (steps > SHARP_STEP) & (from_dice > LONGEST_SHADOW * die_px)
    return bool(outline.sum() > die_px)


def _patches(mask: Frame, die_px: float) -> list[Frame]:
    solid = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, _NEAR)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    areas = stats[:, cv2.CC_STAT_AREA]
    return [labels == at for at in range(1, count) if areas[at] > SMALLEST_OBJECT * die_px**2]


def _meets(patch: Frame, mask: Frame) -> bool:
    return bool(cv2.dilate(patch.astype(np.uint8), _NEAR)[mask].any())


def _meets_edge(patch: Frame, within_px: int = 2) -> bool:
    inside = slice(within_px, -within_px)
    return bool(patch.sum() > patch[inside, inside].sum())


def _strange(now: Frame, then: Frame, levels: int, deepest_shadow: float) -> Frame:
    """Where neither a shadow nor a tremor of one pixel explains the difference."""
    shade = cv2.transform(now, _TOTAL) / cv2.transform(then, _TOTAL)
    lit = now / shade.clip(deepest_shadow, 1.15 if deepest_shadow < 1 else 1)[..., None]
    beyond = cv2.max(lit - cv2.dilate(then, _NEAR), cv2.erode(then, _NEAR) - lit)
    return exceeds(beyond.clip(0), levels)


def _lit_like(felt: Frame, view: Frame) -> Frame:
    """Under the view's lamp. Both are raised a little, so that black has a ratio."""
    then = felt.astype(np.float32) + 4
    then *= median_row(((view[::4, ::4] + np.float32(4)) / then[::4, ::4]).reshape(-1, 3))
    return then


def _lit_unevenly(then: Frame, now: Frame) -> Frame:
    """Allows for more light on one side, as from a window, if most of the tray agrees."""
    rows, columns = np.indices(now.shape[:2], np.float32) / max(now.shape)
    plane = np.dstack([np.ones_like(rows), rows, columns])
    terms, ratios = plane[::3, ::3].reshape(-1, 3), np.log(now / then)[::3, ::3].reshape(-1, 3)
    slopes = np.zeros((3, 3), np.float32)
    for _ in range(3):
        misses = np.abs(ratios - terms @ slopes).max(1)
        fits = misses <= np.quantile(misses, 0.6)
        slopes = np.linalg.lstsq(terms[fits], ratios[fits], rcond=None)[0]
    lit: Frame = then * np.exp(plane @ slopes)
    return lit


def _shift(felt: Frame, view: Frame, bare: Frame) -> tuple[int, int]:
    """How far the camera has slid the felt, in whole pixels; nothing, unless that is plain."""
    then, now = (_texture(picture) * bare for picture in (felt, view))
    (across, down), _ = cv2.phaseCorrelate(then.copy(), now.copy())
    if not MOVED_PX < math.hypot(across, down) < max(bare.shape) / 4:
        return 0, 0
    shift = round(across), round(down)
    before, after = (cv2.norm(now, it, cv2.NORM_L1) for it in (then, _shifted(then, shift)))
    return shift if after < MOVED_IF_LEFT * before else (0, 0)


def _grain_is_elsewhere(felt: Frame, view: Frame, bare: Frame) -> bool:
    """Whether most of the tray's own pattern is out of place, as no object could make it."""
    then, now = (_texture(picture) * bare for picture in (felt, view))
    before, after, both = (
        cv2.resize(product, _TILES, interpolation=cv2.INTER_AREA)
        for product in (then * then, now * now, then * now)
    )
    patterned = np.minimum(before, after) > FAINTEST_GRAIN**2
    misplaced = patterned & (both < SAME_GRAIN * np.sqrt(before * after))
    return bool(misplaced.sum() > max(patterned.sum() / 2, patterned.size / 4))


def _texture(picture: Frame) -> Frame:
    grey = np.log(cv2.transform(picture.astype(np.float32), _TOTAL) + 30)
    texture: Frame = grey - cv2.blur(grey, (15, 15))
    return texture


def _shifted(picture: Frame, shift: tuple[int, int], behind: Frame | None = None) -> Frame:
    move = np.array([[1.0, 0, shift[0]], [0, 1, shift[1]]])
    moved = (picture if behind is None else behind).copy()
    return cv2.warpAffine(
        picture, move, moved.shape[1::-1], moved, borderMode=cv2.BORDER_TRANSPARENT
    )
