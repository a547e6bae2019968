"""Where each shift lies in the journal, and which gaming day it belongs to.

A shift is a run of rows, never a span of time, so a step of the clock cannot move money between
reports. Its day comes from the table's local time in those rows, never from the reader's zone.
`pit.follow_shifts` dates shifts by the same rules, in SQL.
"""

import threading
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from msgspec import Struct

from controller.devices.faults import Fault
from controller.floor.events import ShiftClosed, ShiftOpened
from controller.journal.reader import JournalReader
from controller.journal.recorded import local_time
from controller.journal.row import Damaged, Row
from controller.records.history import first_in, last_event
from controller.refusal import Refused
from controller.table.house import House
from controller.table.messages import FaultNoted, HouseChanged, TableFounded
from controller.table.replay import events_of

CLOCK_STEPPED = FaultNoted(Fault.CLOCK_STEPPED, present=True)


class ShiftOutline(Struct, frozen=True):
    number: int
    table: str
    simulated: bool
    solo: bool
    counted_in: bool
    counted_out: bool
    day: date
    opened_at: datetime
    first_row: int
    closed_at: datetime | None
    last_row: int | None


class Shift(ShiftOutline, frozen=True):
    house: House
    """The settings as it opened."""


def gaming_day(at: datetime, day_starts: time) -> date:
    return at.date() - timedelta(days=at.time() < day_starts)


def named_day(text: str, what: str, today: date) -> date:
    if text.strip().lower() == "today":
        return today
    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        raise Refused(f"{what} is YYYY-MM-DD or today, not {text[:40]!r}.") from None


def today_at_table(journal: JournalReader, shifts: Sequence[Shift], now: datetime) -> date:
    """By the table's cut-off, and the offset from UTC that it last recorded."""
    last = journal.row(journal.head().seq)
    if not shifts or last is None:
        return now.date()
    return gaming_day(now.astimezone(local_time(last).tzinfo), shifts[-1].house.day_starts)


class Shifts:
    """Remembers the shifts that are over, so that only the first call reads them all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed: list[Shift] = []

    def of(self, journal: JournalReader) -> list[Shift]:
        with self._lock:
            while rows := journal.about(f"shift:{len(self._closed) + 1}"):
                shift = self._read(journal, rows)
                if shift.last_row is None:
                    return [*self._closed, shift]
                self._closed.append(shift)
            return list(self._closed)

    def _read(self, journal: JournalReader, rows: Sequence[Row]) -> Shift:
        opening, before = rows[0], self._closed[-1] if self._closed else None
        if (opened := first_in(opening, ShiftOpened)) is None:
            raise Damaged(f"Row {opening.seq} of the journal should open a shift, and does not.")
        closing = next((row for row in rows if first_in(row, ShiftClosed)), None)
        changed = last_event(journal, HouseChanged, before.first_row if before else 0, opening.seq)
        house = changed.house if changed else before.house if before else House()
        founded = last_event(journal, TableFounded, 0, 1)
        opened_at = _opened_at([it for it in rows if not closing or it.seq < closing.seq], before)
        closed = first_in(closing, ShiftClosed) if closing else None
        return Shift(
            number=len(self._closed) + 1,
            table=house.table_name,
            simulated=bool(founded and founded.simulated),
            solo=opened.solo,
            counted_in=opened.counted,
            counted_out=closed is not None and closed.uncounted_cents is None,
            day=_day(opened_at, house.day_starts, before),
            opened_at=opened_at,
            first_row=opening.seq,
            closed_at=local_time(closing) if closing else None,
            last_row=closing.seq if closing else None,
            house=house,
        )


def _opened_at(rows: Sequence[Row], before: Shift | None) -> datetime:
    """A Pi with no clock battery wakes in the past, until the network sets it right."""
    opening = rows[0]
    if opening.clock_synced:
        return local_time(opening)
    for row in rows:
        if row.boot == opening.boot and row.clock_synced and CLOCK_STEPPED in events_of(row):
            return local_time(row)
    if before and before.closed_at:
        return max(local_time(opening), before.closed_at)
    return local_time(opening)


def _day(opened_at: datetime, day_starts: time, before: Shift | None) -> date:
    day = gaming_day(opened_at, day_starts)
    # When the clocks go back across the cut-off, the day that has begun goes on.
    if before and before.opened_at <= opened_at and before.opened_at.tzinfo != opened_at.tzinfo:
        return max(day, before.day)
    return day
