"""Cheap comparisons of one frame with another: what has moved, and what has not."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.reading import Frame, ReadDie

VIEW_PX = 800  # fine enough to tell one face from another
THUMB_PX = 200  # fine enough to see a die move
CHANGE_LEVELS = 24  # of 255: above sensor noise, and above one frame's worth of a passing shadow
STIR_PIXELS = 3
BARE_LEVELS = 18
SAME_LIGHT = 1.2  # a ratio
DIE_REACH = 1.25  # in edges from the top face's centre: takes in side faces and coloured shadow
SURROUNDINGS = 2.3  # likewise: wide enough that dice and shadows are the lesser part
FACE_PX = 16  # faces are compared at this size
TREMOR = np.ones((3, 3), np.uint8)


def shrink(frame: Frame, longest_px: int) -> Frame:
    """Shrinks by a whole factor, which OpenCV does several times faster than any other."""
    height, width = frame.shape[:2]
    factor = min(-(-max(height, width) // longest_px), height, width)
    if factor == 1:
        return frame
    rows, columns = height // factor, width // factor
    whole = frame[: rows * factor, : columns * factor]
    return cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)


def exceeds(difference: Frame, levels: int) -> Frame:
    """True where any of the three colours is over this level."""
    return np.logical_not(cv2.inRange(difference, np.zeros(3), np.full(3, float(levels))))


def dice_mask(dice: Sequence[ReadDie], scale: float, shape: tuple[int, ...]) -> Frame:
    """True on and around the dice, in a picture `scale` times the size of the one read."""
    mask = np.zeros(shape[:2], np.uint8)
    for die in dice:
        centre = round(die.x * scale), round(die.y * scale)
        cv2.circle(mask, centre, round(die.size * scale * DIE_REACH), 1, cv2.FILLED)
    return mask.astype(bool)


class SmallImage:
    """A small copy of a frame, to compare with another. `lit_part` is where light is measured."""

    change_levels = CHANGE_LEVELS

    def __init__(self, pixels: Frame, lit_part: tuple[slice, slice] = np.s_[:, :]) -> None:
        self.pixels = pixels
        self.light = max(1.0, float(sum(cv2.mean(pixels[lit_part]))))

    def lit_like(self, other: "SmallImage") -> Frame:
        """As it would look in the other's light."""
        return cv2.convertScaleAbs(self.pixels, alpha=other.light / self.light)

    def changes(self, earlier: "SmallImage") -> Frame:
        """True where it differs by more than a change of light explains."""
        return exceeds(cv2.absdiff(self.lit_like(earlier), earlier.pixels), self.change_levels)

    def stirred_since(self, earlier: "SmallImage") -> Frame:
        """As `changes`, but a tremor of one pixel is ignored too."""
        mine = self.lit_like(earlier)
        gained = cv2.subtract(mine, cv2.dilate(earlier.pixels, TREMOR))
        lost = cv2.subtract(cv2.erode(earlier.pixels, TREMOR), mine)
        return exceeds(cv2.max(gained, lost), self.change_levels)


class Thumbnail(SmallImage):
    """A frame so small that seconds of them can be kept. Places are in the frame's own pixels."""

    def __init__(self, view: Frame, frame_width_px: int) -> None:
        super().__init__(shrink(view, THUMB_PX))
        self._scale = self.pixels.shape[1] / frame_width_px

    def differs_from(self, other: "Thumbnail") -> bool:
        if self.pixels.shape != other.pixels.shape:
            return True
        return int(np.count_nonzero(self.stirred_since(other))) >= STIR_PIXELS

    def is_lit_like(self, other: "Thumbnail") -> bool:
        return 1 / SAME_LIGHT < self.light / other.light < SAME_LIGHT

    def felt_round(self, die: ReadDie) -> Frame:
        """The commonest colour near a die, which is the colour of what it lies on."""
        near = self._square(self.pixels, die, SURROUNDINGS)[::2, ::2]
        felt: Frame = np.median(near.reshape(-1, 3), axis=0)
        return felt

    def is_bare(self, place: ReadDie, felt: Frame) -> bool:
        """Felt there and round about, so that a dimmed die or a washed-out frame will not do."""
        here, spot = self.felt_round(place), self._square(self.pixels, place, 0.5)
        if not BARE_LEVELS < here.max() < 250:  # black or burnt out: a die could hide in it
            return False
        levels = min(BARE_LEVELS, 0.25 * felt.max())
        plain = np.mean(np.abs(spot - here).max(axis=2) < levels) > 0.95
        return bool(plain and np.abs(here - felt).max() < levels)

    def covers(self, place: ReadDie, other: "Thumbnail", dice: Sequence[ReadDie]) -> bool:
        """Whether the felt round a place differs from the other frame's, as under a hand."""
        changed = exceeds(cv2.absdiff(self.pixels, other.pixels), CHANGE_LEVELS)
        felt = ~dice_mask(dice, self._scale, changed.shape)
        near, near_changed = (
            self._square(it, place, SURROUNDINGS) for it in (felt, felt & changed)
        )
        return bool(near_changed.sum() > 0.25 * near.sum())

    def _square(self, pixels: Frame, die: ReadDie, reach: float) -> Frame:
        return square(
            pixels, die.x * self._scale, die.y * self._scale, die.size * self._scale * reach
        )


class Shot:
    """A frame, with the smaller copies of it that comparisons use."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._view = shrink(frame, VIEW_PX)
        self._scale = self._view.shape[1] / frame.shape[1]
        self.thumb = Thumbnail(self._view, frame.shape[1])

    def likeness(self, die: ReadDie, other: "Shot", slack: float, slack_px: float = 1) -> float:
        """How well, up to 1, the other shot shows this die within `slack` edges of this place.

        `slack_px` is the least that is allowed, in pixels of a picture shrunk to `VIEW_PX`.
        """
        x, y, size = die.x * self._scale, die.y * self._scale, die.size * self._scale
        face = _detail(square(self._grey, x, y, size * 0.55), size)
        around = _detail(square(other._grey, x, y, size * 0.55 + max(slack_px, size * slack)), size)
        return float(cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max())

    def best_shift(self, dice: Sequence[ReadDie], other: "Shot") -> tuple[float, float, float]:
        """The one shift that best lays all these dice on the other shot: likeness, x and y."""
        scale = min(self._scale, FACE_PX / dice[0].size)
        mine, theirs = (_scaled(shot._grey, scale / self._scale) for shot in (self, other))
        half = max(2, round(dice[0].size * scale * 0.6))
        mine, theirs = (np.pad(pixels, half, mode="edge") for pixels in (mine, theirs))
        corners = np.array([(round(die.y * scale), round(die.x * scale)) for die in dice])
        corners = corners.clip(0, np.array(mine.shape) - 2 * half)
        first, spread = corners.min(axis=0), np.ptp(corners, axis=0)
        scores = []
        for (top, left), (down, across) in zip(corners, corners - first, strict=True):
            face = mine[top : top + 2 * half, left : left + 2 * half]
            score = cv2.matchTemplate(theirs, face, cv2.TM_CCOEFF_NORMED)
            rows, columns = score.shape - spread
            scores.append(score[down : down + rows, across : across + columns])
        _, likeness, _, (x, y) = cv2.minMaxLoc(np.minimum.reduce(scores))
        return likeness, (x - first[1]) / scale, (y - first[0]) / scale

    @cached_property
    def _grey(self) -> Frame:
        return cv2.cvtColor(self._view, cv2.COLOR_BGR2GRAY)


def _scaled(pixels: Frame, scale: float) -> Frame:
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def square(pixels: Frame, x: float, y: float, reach: float) -> Frame:
    """The pixels within reach of a point, as far as the picture goes; never none."""
    height, width = pixels.shape[:2]
    column, row = min(max(int(x), 0), width - 1), min(max(int(y), 0), height - 1)
    half = round(reach)
    return pixels[max(0, row - half) : row + half + 1, max(0, column - half) : column + half + 1]


def _detail(grey: Frame, die_px: float) -> Frame:
    """Pips and edges, without the noise that is finer or the shading that is broader."""
    pixels = grey.astype(np.float32)
    fine, broad = (cv2.GaussianBlur(pixels, (0, 0), die_px * part) for part in (0.04, 0.2))
    detail: Frame = fine / (broad + 8)
    return detail
