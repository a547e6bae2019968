"""Follows the doubling cube by its coming and going, since cubes look too various to be known."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.board.geometry import Array
from vision.board.stillness import (
    TopDownImage,
    is_widespread,
    reaching_in,
    share_near,
    squares,
    window,
    without_discs,
)

Place = tuple[float, float]  # on the field's own scale

# As shares of the field.
SIDE = (0.035, 0.17)  # the least and most that a cube and its shadow span
TOP_REACH, WHOLE_REACH, PIECE_REACH, ELSEWHERE = 0.017, 0.03, 0.045, 0.1
MIDDLE, BAR_REACH = 0.14, 0.05
SAME_COLOUR, PLAINLY_OTHER, OTHER_COLOUR = 70, 45, 22  # in levels
TOUCHED = 0.12  # of its top: only its number may differ from what it stood on
SAME_PATTERN = 0.85  # a correlation
PLAINER = 0.6  # the share of its contrast that a place keeps when a number has gone from it
LOOKS_TO_RETURN = 25
RANKS = (0.5, 0.85)  # among its pixels, by brightness: a bold number can darken half of them


class _Seen(NamedTuple):
    image: TopDownImage
    pieces: Sequence[Array]  # the places of checkers and dice


class CubePlace:
    """`place` is None while the cube is covered or in a hand, and until it is first known."""

    def __init__(self, hint: Place | None) -> None:
        """The hint is where it seems to stand. What lies on the open field is more likely a die."""
        self.place = self._resting = hint if hint and not is_on_the_field(hint) else None
        self._has_moved = False
        self._then: _Seen | None = None  # when it last stood there
        self._looks_away = 0
        self._first: TopDownImage | None = None
        self._arrived: TopDownImage | None = None  # when it came to where it rests
        self._rumour: Place | None = None

    def consider(self, found: Place | None, image: TopDownImage, pieces: Sequence[Array]) -> None:
        """A search found it here, while it was lost. What never changes may be a hinge."""
        rumour, self._rumour = self._rumour, found
        if not (found and self._first) or is_on_the_field(found):
            return
        came = _unlike(self._first, found, image, found) > OTHER_COLOUR
        if self._resting and self._arrived:
            alike = (_unlike(self._arrived, self._resting, image, found, it) for it in RANKS)
            believed = min(alike) < SAME_COLOUR
        else:
            believed = bool(rumour and math.dist(rumour, found) < ELSEWHERE)
        if believed and (came or _is_centred(found)):
            self.place = self._resting = found
            self._has_moved |= came
            self._arrived, self._then, self._looks_away = image, _Seen(image, pieces), 0

    def see(self, image: TopDownImage, pieces: Sequence[Array], *, clear: bool) -> None:
        """`clear` says that no hand is over the field."""
        self._first, resting = self._first or image, self._resting
        self._follow(image, pieces, clear=clear)
        if self._arrived is None or self._resting != resting:
            self._arrived = image
        # However it went, it is not there if its place no longer looks as it did.
        if self.place and _unlike(self._arrived, self.place, image, self.place) > PLAINLY_OTHER:
            self.place = None

    def _follow(self, image: TopDownImage, pieces: Sequence[Array], *, clear: bool) -> None:
        now, then = _Seen(image, pieces), self._then
        changed = then and image.changes(then.image)
        if then and changed is not None and is_widespread(changed):  # perhaps only at edges
            changed = image.stirred_since(then.image)
        if then is None or changed is None or is_widespread(changed):
            # While an arm is in view, the cube may be in its hand.
            self._then = now if clear or then is None else then
            return
        # Checkers would cut an arm into squares.
        rest = without_discs(changed & ~reaching_in(changed), [*pieces, *then.pieces], PIECE_REACH)
        patches = squares(rest, *SIDE)
        # Every game begins with the cube in the middle of a rail or of the bar.
        starts = [self._resting] if self._resting else []
        if not (starts and self._has_moved):
            starts += (it for it in patches if _is_centred(it) and not _came(then.image, image, it))
        touched = [
            it
            for it in starts
            if share_near(changed, it, TOP_REACH) > TOUCHED and _is_redrawn(then.image, image, it)
        ]
        # The earlier picture may have had a shadow over it, which is all that has gone.
        if self._resting in touched and self._lies_as_it_came(image):
            touched = touched[1:]
        left = [it for it in touched if _unlike(then.image, it, image, it) > OTHER_COLOUR]
        ways = [
            (min(_unlike(then.image, start, image, end, rank) for rank in RANKS), end)
            for start in touched
            if is_on_the_field(start) or _is_vacated(then.image, image, start)
            for end in patches
            if math.dist(start, end) > ELSEWHERE and _is_redrawn(then.image, image, end)
        ]
        # A hand over the cube, with a fingertip or a shadow elsewhere, looks just like a move.
        if moved := clear and bool(ways) and min(ways)[0] < SAME_COLOUR:
            self._resting, self._has_moved, left = min(ways)[1], True, []
        self._looks_away = self._looks_away + 1 if touched and not moved else 0
        if self._looks_away > LOOKS_TO_RETURN:  # it was only turned, or else it has been put away
            self._resting, left, touched = None if left else self._resting, [], []
        self.place = None if left else self._resting
        if not left and (moved or (clear and not touched)):
            self._then = now

    def _lies_as_it_came(self, image: TopDownImage) -> bool:
        if not (self._resting and self._arrived):
            return False
        return share_near(image.changes(self._arrived), self._resting, TOP_REACH) <= TOUCHED


def is_on_the_field(place: Place) -> bool:
    x, y = place
    return 0 < x < 1 and 0 < y < 1 and abs(x - 0.5) > BAR_REACH


def _is_centred(place: Place) -> bool:
    return abs(place[1] - 0.5) < MIDDLE and not is_on_the_field(place)


def _came(earlier: TopDownImage, image: TopDownImage, place: Place) -> bool:
    """Whether something has come to a bare place on a rail or the bar, as a stray die may."""
    beside = [(place[0], place[1] + by) for by in (-ELSEWHERE, ELSEWHERE)]
    return any(
        _unlike(earlier, place, earlier, it) < OTHER_COLOUR < _unlike(image, place, earlier, it)
        for it in beside
    )


def _is_vacated(earlier: TopDownImage, image: TopDownImage, place: Place) -> bool:
    """Its number or its colour has gone. What was only jostled, as in a tray, keeps both."""
    tops = [it[window(place, TOP_REACH)] for it in (earlier.pixels, image.lit_like(earlier))]
    if not tops[0].size:
        return False
    was, now = (float(it.std((0, 1)).max()) for it in tops)
    recoloured = np.abs(tops[0].mean((0, 1)) - tops[1].mean((0, 1))).max() > PLAINLY_OTHER
    return now < PLAINER * was or bool(recoloured)


def _is_redrawn(earlier: TopDownImage, image: TopDownImage, place: Place) -> bool:
    """A change of light moves a place's levels, but leaves its pattern."""
    parts = [it.pixels[window(place, WHOLE_REACH)] for it in (earlier, image)]
    if not parts[0].size:
        return True
    was, now = (it - it.mean((0, 1)) for it in parts)
    return bool((was * now).sum() <= SAME_PATTERN * np.linalg.norm(was) * np.linalg.norm(now))


def _unlike(
    one: TopDownImage, here: Place, other: TopDownImage, there: Place, rank: float = 0.5
) -> float:
    """By the commonest colour at each place, which is the cube's own and not its number's."""
    parts = one.pixels[window(here, TOP_REACH)], other.lit_like(one)[window(there, TOP_REACH)]
    if not all(part.size for part in parts):
        return 0.0
    first, second = (np.quantile(part.reshape(-1, 3), rank, axis=0) for part in parts)
    return float(np.abs(first - second).max())
