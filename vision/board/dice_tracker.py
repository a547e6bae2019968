"""Keeps track of the dice on a board, searching only where something has changed."""

import math
from collections import deque
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.board.dice import BoardDiceReader, BoardDie, Region, in_checkers
from vision.board.geometry import Array, Geometry
from vision.board.stillness import (
    ChangeMask,
    TopDownImage,
    bounds,
    share_near,
    squares,
    without_discs,
)
from vision.dice.crops import Place
from vision.reading import Frame

# As shares of the field.
DIE_REACH, HAND_REACH = 0.016, 0.05
# As shares of a checker's width.
CHECKER_AND_SHADOW, ON_ITS_MIDDLE, ON_ITS_FACE = 0.62, 0.33, 0.6
TOUCHED, COVERED = 0.04, 0.4  # how much of a place has changed
USUAL_DIE = 0.45
PATCH = (0.5, 2.8)  # in die edges: the least and most that a die and its shadow change
DIE_PIXELS = 8
SWAY = 0.3  # in die edges
SAME_DIE, UNDER_A_HAND = 0.2, 0.3  # likewise
DIE_AND_SHADOW = 0.028  # of the field
RECENT_FRAMES = 15
MOST_SPOTS = 4  # more than this is a change of light


class BoardFrame(NamedTuple):
    frame: Frame
    geometry: Geometry
    image: TopDownImage
    mask: ChangeMask
    checkers_px: Array


class BoardDiceTracker:
    """`covered` are dice whose places cannot be seen, so they may or may not have been lifted."""

    def __init__(self, reader: BoardDiceReader) -> None:
        self.dice: list[BoardDie] = []
        self.arrived = 0  # how many of them are new
        self.covered: list[tuple[Array, TopDownImage]] = []  # each place, and when it was last seen
        self._reader = reader
        self.recent: deque[TopDownImage] = deque(maxlen=RECENT_FRAMES)  # the caller adds each frame
        self._last: BoardFrame | None = None
        self._at_throw: TopDownImage | None = None  # in which no hand was near the dice
        self._die_sizes = deque([USUAL_DIE], maxlen=9)  # as shares of a checker's width

    def see(self, look: BoardFrame) -> None:
        last = self._last or look._replace(checkers_px=np.empty((0, 2)))
        kept, gone = list[BoardDie](), list[tuple[Array, TopDownImage]]()
        for die in self.dice:
            place = _place(last, die)
            x, y = look.geometry.to_pixels(place).tolist()  # the camera may have shaken
            here = replace(die, x=x, y=y)
            if _touched(look, place, DIE_REACH) and not self._lies_still(look, last, place, here):
                gone.append((place, last.image))
            else:
                kept.append(here)
        new = self._new_dice(look, last, kept)
        if len(new) < 2 and (len(kept) < 2 or new):
            new += self._overlooked(look, last, [*kept, *new], [place for place, _ in gone])
        new, self.arrived = self._with_arrivals(look, new, kept), len(new)
        self._die_sizes.extend(in_checkers(it.place, look.geometry) for it in new if it.face)
        self.dice, self._last = [*(self._read_again(look, die) for die in kept), *new], look
        if new[1:] and not any(it.from_hand for it in new):
            self._at_throw = look.image
        found = [_place(look, die) for die in new]
        self.covered = [
            (place, image)
            for place, image in [*self.covered, *gone] * (len(new) < 2)
            if not _any_near(found, place, 2 * DIE_REACH)
            # When it was last seen, a hand may have been beside it, which is all that has gone.
            and all(_is_covered(look, last, place, it) for it in (image, self._at_throw or image))
        ]

    def _lies_still(self, look: BoardFrame, last: BoardFrame, place: Array, die: BoardDie) -> bool:
        """A swaying camera changes the pixels of a die that nobody has touched."""
        stirred = share_near(look.image.stirred_since(last.image), place, DIE_REACH)
        if stirred > COVERED or not die.face:
            return False
        again = self._reader.look_again(look.frame, look.geometry, [die]).dice
        return any(
            it.face == die.face and math.dist((it.x, it.y), (die.x, die.y)) < SWAY * die.size
            for it in again
        )

    def _new_dice(self, look: BoardFrame, last: BoardFrame, kept: list[BoardDie]) -> list[BoardDie]:
        # While two dice lie there, checkers that have left explain a change as well.
        checkers = [look.checkers_px, *[last.checkers_px] * (len(kept) >= 2)]
        changed = _unexplained(look, look.mask.settled, checkers)
        region = _region(look, changed)
        if region is None:
            return []
        found = self._reader.read(look.frame, look.geometry, region, avoid=look.checkers_px)
        new, _ = _sorted_out(look, last, kept, found.dice)
        if len(new) != 1 or len(kept) % 2:
            return new
        # Its fellow may lie where nothing seemed to change, or on a checker.
        found = self._reader.read(look.frame, look.geometry)
        new, on_checkers = _sorted_out(look, last, kept, found.dice)
        return new + on_checkers if len(new) == len(on_checkers) == 1 else new

    def _overlooked(
        self, look: BoardFrame, last: BoardFrame, known: list[BoardDie], gone: list[Array]
    ) -> list[BoardDie]:
        """A patch of a die's size that nothing explains is a die that the finder passed over."""
        size, pitch = median(self._die_sizes), look.geometry.pitch
        changed = _unexplained(look, look.mask.settled, [look.checkers_px, last.checkers_px])
        explained = [*gone, *(_place(look, die) for die in known)]
        spots = [
            Place(x, y, size * look.geometry.checker_px(at))
            for at in np.reshape(squares(changed, *np.multiply(PATCH, size * pitch)), (-1, 2))
            if ((at > 0) & (at < 1)).all() and not _any_near(explained, at, size * pitch)
            for x, y in [look.geometry.to_pixels(at).tolist()]
        ]
        if not 0 < len(spots) <= MOST_SPOTS:
            return []
        found = self._reader.look_about(look.frame, look.geometry, spots).dice
        return _sorted_out(look, last, known, found)[0]

    def _with_arrivals(
        self, look: BoardFrame, new: list[BoardDie], kept: list[BoardDie]
    ) -> list[BoardDie]:
        """A die is from a hand if the felt round it was covered until it first lay as it does."""
        changes = [look.image.changes(earlier) for earlier in self.recent] if new else []
        places = [_place(look, die) for die in (*new, *kept)]

        def is_from_hand(place: Array) -> bool:
            lay = (share_near(it, place, DIE_REACH) < SAME_DIE for it in changes)
            first = next((at for at, same in enumerate(lay) if same), len(changes))
            if not first:
                return False
            around = without_discs(changes[first - 1], places, DIE_AND_SHADOW)
            return share_near(around, place, HAND_REACH) > UNDER_A_HAND

        return [replace(die, from_hand=is_from_hand(_place(look, die))) for die in new]

    def _read_again(self, look: BoardFrame, die: BoardDie) -> BoardDie:
        if die.face:
            return die
        again = self._reader.look_again(look.frame, look.geometry, [die]).dice
        return (
            replace(again[0], on_checker=die.on_checker, from_hand=die.from_hand) if again else die
        )


def _sorted_out(
    look: BoardFrame, last: BoardFrame, kept: list[BoardDie], found: tuple[BoardDie, ...]
) -> tuple[list[BoardDie], list[BoardDie]]:
    """The new dice on the open field, and those that have landed on a checker."""
    width_px, clear, on_checkers = look.geometry.checker_px(), [], []
    for die in found:
        at, place = np.array([die.x, die.y]), _place(look, die)
        known = _any_near([np.array([it.x, it.y]) for it in kept], at, 0.6 * die.size)
        if known or share_near(look.mask.moving, place, DIE_REACH):
            continue
        was_taken = _any_near(last.checkers_px, at, ON_ITS_FACE * width_px)
        if not _any_near(look.checkers_px, at, ON_ITS_MIDDLE * width_px):
            taken = was_taken or _any_near(look.checkers_px, at, ON_ITS_FACE * width_px)
            clear.append(replace(die, on_checker=die.on_checker and taken))
        elif was_taken and _touched(look, place, DIE_REACH):  # else it is a dimple or a logo
            on_checkers.append(replace(die, on_checker=True))
    return clear, on_checkers


def _place(look: BoardFrame, die: BoardDie) -> Array:
    return look.geometry.to_field((die.x, die.y))


def _touched(look: BoardFrame, place: Array, reach: float) -> bool:
    return share_near(look.mask.settled | look.mask.moving, place, reach) > TOUCHED


def _is_covered(look: BoardFrame, last: BoardFrame, place: Array, then: TopDownImage) -> bool:
    """Lifting a die changes its own place. A hand changes the felt all round it."""
    if share_near(look.mask.moving, place, DIE_REACH):
        return True
    changed = _unexplained(look, look.image.changes(then), [look.checkers_px, last.checkers_px])
    return share_near(changed, place, HAND_REACH) > COVERED


def _unexplained(look: BoardFrame, changed: Array, checkers_px: list[Array]) -> Array:
    places = look.geometry.to_field(np.vstack(checkers_px))
    return without_discs(changed, places, CHECKER_AND_SHADOW * look.geometry.pitch)


def _region(look: BoardFrame, mask: Array) -> Region | None:
    box = bounds(mask, DIE_PIXELS)
    if box is None:
        return None
    pixels, margin_px = look.geometry.to_pixels(box), look.geometry.checker_px() / 2
    (left, top), (right, foot) = pixels.min(0) - margin_px, pixels.max(0) + margin_px
    return left, top, right, foot


def _any_near(places: Array | list[Array], place: Array, reach: float) -> bool:
    offsets = np.reshape(places, (-1, 2)) - place
    return bool((np.hypot(*offsets.T) < reach).any())
