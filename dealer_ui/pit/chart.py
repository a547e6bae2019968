"""Lays out the day's running drop and win, for the template to draw as SVG."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from controller.money.currency import Currency
from controller.pit.totals import ChartPoint, PitPeriod

MOST_GRID_STEPS = 4
HOUR_MARKS_EVERY = timedelta(hours=4)


class Chart(NamedTuple):
    """Places are percentages of the plot, from its top left corner."""

    drop_points: str
    win_points: str
    zero_y: float
    end_x: float
    levels: list[tuple[float, str]]
    hours: list[tuple[float, str]]


def chart(course: list[ChartPoint], period: PitPeriod, currency: Currency) -> Chart:
    amounts = [0, *(cents for moment in course for cents in (moment.drop, moment.win))]
    step = _round_step(max(amounts) - min(amounts))
    low, high = min(amounts), max(-(-max(amounts) // step), 1) * step

    def x(at: datetime) -> float:
        return round(100 * ((at - period.since) / (period.until - period.since)), 2)

    def y(cents: int) -> float:
        return round(100 * (high - cents) / (high - low), 2)

    marks = range((period.until - period.since) // HOUR_MARKS_EVERY + 1)
    hours = (period.since + mark * HOUR_MARKS_EVERY for mark in marks)
    return Chart(
        drop_points=" ".join(f"{x(moment.at)},{y(moment.drop)}" for moment in course),
        win_points=" ".join(f"{x(moment.at)},{y(moment.win)}" for moment in course),
        zero_y=y(0),
        end_x=x(course[-1].at) if course else 0,
        levels=[(y(cents), currency.write(cents)) for cents in range(high, low - 1, -step)],
        hours=[(x(at), f"{at.astimezone():%H:%M}") for at in hours],
    )


def _round_step(span_cents: int) -> int:
    """10, 20, 50, 100 and so on: the finest that crosses the span in a few steps."""
    steps: Iterator[int] = (figure * 10**power for power in count(3) for figure in (1, 2, 5))
    return next(step for step in steps if step * MOST_GRID_STEPS >= span_cents)
