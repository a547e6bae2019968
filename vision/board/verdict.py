"""Whether the evidence at every point adds up to one position beyond doubt."""

from dataclasses import replace

import numpy as np

from vision.board.geometry import POINTS, ROW
from vision.board.reading import BAR, CHECKERS, BoardReading, Layout

SURE = 0.97
_COVERED = 0.2
_DOUBTFUL = 0.9  # a point less likely than this is named
# How common totals are beside 15 a side. A miscount nearly always makes them rarer.
_BEARING_OFF = 0.5
_SMALL_SET = 0.05  # the same number of each colour
_UNEVEN = 0.002

_TURNS = np.exp(-2j * np.pi * np.outer(np.arange(CHECKERS + 1), np.arange(32)) / 32)


def judged(reading: BoardReading) -> BoardReading:
    """The reading with its layout, or with the reason why it has none."""
    layout = reading.likeliest
    chances = np.exp(reading.log_chances(layout))
    doubts = tuple(np.flatnonzero(chances < _DOUBTFUL).tolist())
    if covered := tuple(np.flatnonzero(reading.hidden > _COVERED).tolist()):
        reason = f"Something covers {named(covered)}, or the checkers there are out of line."
        return replace(reading, reason=reason, doubts=covered)
    if reading.palette is None and len(reading.checkers_px):
        return replace(reading, reason="It is not clear which checkers are the lighter ones.")
    lighter, darker = totals = _totals(layout)
    seen = f"{lighter} lighter and {darker} darker checkers show"
    if max(totals) > CHECKERS:
        reason = f"{seen}, and a side has only {CHECKERS}."
    elif any(totals[c] < totals[1 - c] == CHECKERS and not _all_home(layout, c) for c in (0, 1)):
        reason = (
            f"{seen}, though the side that is short is not bearing off. One may lie on another."
        )
    elif sureness(reading) < SURE:
        doubts = doubts or (int(chances.argmin()),)
        reason = f"{seen}, but not clearly enough."
    else:
        return replace(reading, layout=layout)
    where = f" Look at {named(doubts)}." if doubts else ""
    return replace(reading, reason=reason + where, doubts=doubts)


def sureness(reading: BoardReading) -> float:
    """The chance that the likeliest layout is the true one, given how common its totals are."""
    layout = reading.likeliest
    totals = _totals(layout)
    if max(totals) > CHECKERS:
        return 0.0
    # The chance of each pair of totals is a convolution over the points, done as a product.
    points, bar = np.exp(reading.points), np.exp(reading.bar) @ _TURNS
    lighter, darker = points[:, CHECKERS:] @ _TURNS, points[:, CHECKERS - 1 :: -1] @ _TURNS[1:]
    spectrum = (lighter[:, :, None] + darker[:, None]).prod(0) * np.outer(*bar)
    chances = np.fft.ifft2(spectrum).real[: CHECKERS + 1, : CHECKERS + 1]

    sides = [np.append([_BEARING_OFF * _all_home(layout, c)] * CHECKERS, 1) for c in (0, 1)]
    common = np.maximum(np.outer(*sides), np.eye(CHECKERS + 1) * _SMALL_SET + _UNEVEN)
    best = np.exp(reading.log_chances(layout).sum()) * common[totals]
    return float(best / max((chances * common).sum(), 1e-12))


def _totals(layout: Layout) -> tuple[int, int]:
    lighter = sum(count for count in layout.points if count > 0)
    return lighter + layout.bar[0], lighter - sum(layout.points) + layout.bar[1]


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
