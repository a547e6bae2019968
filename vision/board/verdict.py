"""Whether the evidence at every point adds up to one position beyond doubt."""

import math
from dataclasses import replace
from itertools import islice, product

import numpy as np

from vision.board.geometry import POINTS, ROW
from vision.board.reading import BAR, CHECKERS, BoardReading, Layout

SURE = 0.92
_BEYOND_DOUBT = 0.985
_COVERED, _PLAINLY_COVERED = 0.2, 0.9
_DOUBTFUL = 0.96  # a point less likely than this is named
_THINKABLE = math.log(0.002)
_FULL = 5  # a point has room for no more side by side
_SLANTING = 1.3  # the near rail over the far one, in length: from here on it may hide a checker
_MOST_TRIED = 256
_SETS = (3, 4, 6, 8, 10, 12, CHECKERS)  # a side; any other number is one of these with some hidden
# How common totals are beside 15 a side. A miscount nearly always makes them rarer.
_BEARING_OFF = 0.5
_SMALL_SET = 0.004  # the same number of each colour
_UNEVEN = 0.002

_TURNS = np.exp(-2j * np.pi * np.outer(np.arange(CHECKERS + 1), np.arange(20)) / 20)


def judged(reading: BoardReading) -> tuple[BoardReading, bool]:
    """The reading with its layout or the reason why it has none, and whether to look again."""
    if covered := tuple(np.flatnonzero(reading.hidden > _COVERED).tolist()):
        reason = f"Look at {named(covered)}: covered, out of the picture or out of line."
        return replace(reading, reason=reason, doubts=covered), max(
            reading.hidden
        ) < _PLAINLY_COVERED
    if len(reading.checkers_px) and (reading.palette is None or reading.palette.guessed):
        return replace(reading, reason="It is not clear which checkers are the lighter ones."), True
    layout = _without_surplus(reading)
    chances = np.exp(reading.log_chances(layout))
    doubts = tuple(np.flatnonzero(chances < _DOUBTFUL).tolist())
    lighter, darker = totals = _totals(layout)
    reason = f"{lighter} lighter and {darker} darker checkers show"
    if max(totals) > CHECKERS:
        reason += f", and a side has only {CHECKERS}."
    elif _is_short(layout):
        reason += ", though a side that is short is not bearing off. Some may be hidden, or piled."
    elif doubts_hidden := _could_hide_one(reading, layout):
        reason, doubts = f"{reason}, but a pile or the near rail could hide more.", doubts_hidden
    elif (sureness := _sureness(reading, layout)) < SURE or (doubts and min(totals) < CHECKERS):
        # Only a full set can show by its totals that a doubtful point was read rightly.
        doubts = doubts or (int(chances.argmin()),)
        reason += ", but not clearly enough."
    else:
        return replace(reading, layout=layout), max(sureness, chances.min()) < _BEYOND_DOUBT
    where = f" Look at {named(doubts)}." if doubts else ""
    return replace(reading, reason=reason + where, doubts=doubts), bool(doubts)


def _without_surplus(reading: BoardReading) -> Layout:
    """The likeliest layout; or, where a side has too many, the likeliest with 15 a side.

    A doubtful checker may be dropped or change its colour, but none is ever added: a side that is
    short may have one checker lying on another, and then the faint mark is not the missing one.
    """
    layout = reading.likeliest
    if max(_totals(layout)) <= CHECKERS:
        return layout
    choices = [
        [n for n in (np.flatnonzero(row > _THINKABLE) - CHECKERS).tolist() if abs(n) <= abs(best)]
        for row, best in zip(reading.points, layout.points, strict=True)
    ]
    bars = [np.flatnonzero(row > _THINKABLE).tolist() for row in reading.bar]
    others = (
        Layout(points, bar)
        for points in islice(product(*choices), _MOST_TRIED)
        for bar in product(bars[0], bars[1])
        if sum(bar) <= sum(layout.bar)
    )
    whole = [each for each in others if _totals(each) == (CHECKERS, CHECKERS)]
    return max(whole, key=lambda each: reading.log_chances(each).sum(), default=layout)


def _sureness(reading: BoardReading, layout: Layout) -> float:
    """The chance that this layout is the true one, given how common its totals are."""
    # The chance of each pair of totals is a convolution over the points, done as a product.
    points, bar = np.exp(reading.points), np.exp(reading.bar) @ _TURNS
    lighter, darker = points[:, CHECKERS:] @ _TURNS, points[:, CHECKERS - 1 :: -1] @ _TURNS[1:]
    spectrum = (lighter[:, :, None] + darker[:, None]).prod(0) * np.outer(*bar)
    chances = (_TURNS.conj() @ spectrum @ _TURNS.conj().T).real / spectrum.size

    sides = [np.array([_BEARING_OFF * _all_home(layout, c)] * CHECKERS + [1]) for c in (0, 1)]
    common = np.maximum(np.outer(*sides), np.eye(CHECKERS + 1) * _SMALL_SET + _UNEVEN)
    best = np.exp(reading.log_chances(layout).sum()) * common[_totals(layout)]
    return float(best / max((chances * common).sum(), 1e-12))


def _totals(layout: Layout) -> tuple[int, int]:
    lighter = sum(count for count in layout.points if count > 0)
    return lighter + layout.bar[0], lighter - sum(layout.points) + layout.bar[1]


def _is_short(layout: Layout) -> bool:
    """Whether a side has fewer checkers than a set, and cannot have borne them off."""
    totals = _totals(layout)
    whole = max(totals) if max(totals) in _SETS else None
    return any(it != whole and not _all_home(layout, at) for at, it in enumerate(totals))


def _could_hide_one(reading: BoardReading, layout: Layout) -> tuple[int, ...]:
    """The points of a side that is short of 15, where nothing would show one checker more."""
    short = [sign for sign, total in zip((1, -1), _totals(layout), strict=True) if total < CHECKERS]
    top, right, bottom, left = np.hypot(
        *np.diff(reading.geometry.corners, axis=0, append=[reading.geometry.corners[0]]).T
    )
    behind_rail = {
        *(range(ROW) if top > _SLANTING * bottom else ()),
        *(range(ROW, POINTS) if bottom > _SLANTING * top else ()),
        *((0, ROW) if left > _SLANTING * right else ()),
        *((ROW - 1, POINTS - 1) if right > _SLANTING * left else ()),
    }
    return tuple(
        point
        for point, count in enumerate(layout.points)
        if any(
            sign * count >= _FULL or (sign * count >= 0 and point in behind_rail) for sign in short
        )
    )


def _all_home(layout: Layout, colour: int) -> bool:
    sign = -1 if colour else 1
    quarters = {point // 6 for point, count in enumerate(layout.points) if count * sign > 0}
    return len(quarters) <= 1 and not layout.bar[colour]


def named(places: tuple[int, ...]) -> str:
    """Such as "top 3, bottom 12 and the bar", counting from the left."""
    if len(places) > POINTS // 3:
        return "much of the board"
    *others, last = (
        "the bar" if place == BAR else f"{'top' if place < ROW else 'bottom'} {place % ROW + 1}"
        for place in places
    )
    return f"{', '.join(others)} and {last}" if others else last
