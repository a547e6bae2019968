"""The pit's figures, all added up in SQL. Money is in cents."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from controller.devices.faults import Fault
from controller.games.registry import GAMES
from controller.money.currency import Currency
from controller.pit import schema
from controller.pit.link import Database, within
from controller.records.reports.cells import Cell, MoneyCell, rows_as_csv
from controller.records.reports.shifts import gaming_day
from controller.refusal import Refused

SILENT_AFTER = timedelta(seconds=60)
MENDED_ALARM_SHOWN = timedelta(days=7)
CHART_STEP = timedelta(minutes=15)
YEARS = range(1970, 3000)

_SUMS = """
    coalesce(sum(rounds), 0) AS rounds,
    coalesce(sum(games), 0) AS games,
    coalesce(sum(house_win), 0) AS house_win,
    coalesce(sum(commission), 0) AS commission,
    coalesce(sum(drop), 0) AS drop,
    coalesce(sum(cash_out), 0) AS cash_out,
    coalesce(sum(win), 0) AS win,
    -- A float's halves round to even, as they do in a table's own report.
    round((1000.0 * sum(win) / nullif(sum(drop), 0))::float8) / 10 AS hold_percent
"""

_IN_PERIOD = """(
    day BETWEEN %(first)s AND %(last)s
    OR day IS NULL AND shift_opened >= %(since)s AND shift_opened < %(until)s
)"""

_REPORT = f"""
WITH sums AS (
    SELECT table_id, {_SUMS} FROM pit.takings
    WHERE %(first)s::date IS NULL OR {_IN_PERIOD}
    GROUP BY table_id
), lines AS (
    SELECT id AS table, name, simulated, solo, currency, game, shift_open, dealer, held,
        dice_alarm, faults, rows_behind, last_contact,
        last_contact < now() - %(silent)s AS silent,
        CASE WHEN alarm IS NOT NULL AND coalesce(alarm_mended, now()) > now() - %(shown)s THEN
            jsonb_build_object('cause', alarm, 'raised', alarm_raised, 'mended', alarm_mended)
        END AS alarm,
        {_SUMS}
    FROM pit.tables LEFT JOIN sums ON table_id = id
    GROUP BY id
)
SELECT (
    SELECT coalesce(jsonb_agg(line ORDER BY simulated, length(name), name, line.table), '[]')::text
    FROM lines AS line
), (
    SELECT coalesce(jsonb_agg(total ORDER BY simulated, currency), '[]')::text
    FROM (SELECT simulated, currency, {_SUMS} FROM lines GROUP BY simulated, currency) AS total
)
"""

# A shift may run past the chart's edges. That play is drawn in the first or the last step.
_COURSE = f"""
WITH steps AS (
    SELECT least(
            date_bin(%(step)s, greatest(minute, %(since)s), %(since)s) + %(step)s, %(until)s
        ) AS at,
        sum(drop) AS drop, sum(win) AS win
    FROM pit.takings JOIN pit.tables ON id = table_id
    WHERE simulated = %(simulated)s AND currency = %(currency)s AND {_IN_PERIOD}
    GROUP BY 1
)
SELECT at,
    coalesce(sum(drop) OVER so_far, 0)::bigint,
    coalesce(sum(win) OVER so_far, 0)::bigint
FROM generate_series(
    %(since)s, least(%(until)s, greatest(now() + %(step)s, (SELECT max(at) FROM steps))), %(step)s
) AS at LEFT JOIN steps USING (at)
WINDOW so_far AS (ORDER BY at)
ORDER BY at
"""


class PitPeriod(NamedTuple):
    """Gaming days, as each table dated its shifts.

    `since` and `until` frame a chart, and choose the shifts of a table whose zone is not known.
    """

    first: date
    last: date
    since: datetime
    until: datetime

    @classmethod
    def of_days(cls, first: date, last: date, day_starts: time) -> Self:
        if first.year not in YEARS or last.year not in YEARS:
            raise Refused(f"A day is in the years {YEARS[0]} to {YEARS[-1]}.")
        if last < first:
            raise Refused(f"The period ends on {last}, before it begins on {first}.")
        since, until = (datetime.combine(day, day_starts) for day in (first, last + timedelta(1)))
        return cls(first, last, since.astimezone(), until.astimezone())


def today(day_starts: time) -> date:
    return gaming_day(datetime.now(), day_starts)


class PitTotals(Struct, frozen=True):
    """Of tables of one kind, live or simulated, and one currency."""

    simulated: bool
    currency: str = Currency().code
    rounds: int = 0
    games: int = 0
    house_win: int = 0
    commission: int = 0
    drop: int = 0
    cash_out: int = 0
    win: int = 0
    hold_percent: float | None = None

    @property
    def money(self) -> Currency:
        return Currency(self.currency)


class HistoryAlarm(Struct, frozen=True):
    cause: str
    raised: datetime
    mended: datetime | None


class TableLine(PitTotals, frozen=True, kw_only=True):
    """One table: its totals for the period, and how it stood at its last contact."""

    table: str
    name: str
    solo: bool
    game: str
    shift_open: bool
    dealer: str | None
    held: str | None
    dice_alarm: bool
    faults: list[str]
    rows_behind: int
    last_contact: datetime
    silent: bool
    alarm: HistoryAlarm | None

    @property
    def label(self) -> str:
        return self.name or self.table

    @property
    def playing(self) -> str:
        title = GAMES[self.game].title if self.game in GAMES else self.game
        return (title if self.shift_open else "Closed") + (" (solo)" if self.solo else "")

    @property
    def alarmed(self) -> bool:
        return self.alarm is not None and self.alarm.mended is None

    @property
    def concerns(self) -> list[tuple[str, str]]:
        """What a manager should look into, the gravest first: a few words, and their detail."""
        found = []
        if self.alarm:
            words = "History differs" if self.alarmed else "History differed, and agrees again"
            found.append(
                (words, f"{self.alarm.raised.astimezone():%d %b %H:%M}: {self.alarm.cause}")
            )
        if self.dice_alarm:
            found.append(("Dice alarm", "These dice do not look fair: change them, or overrule."))
        if self.held is not None:
            found.append(("Held", self.held))
        advice = {fault.value: fault.advice for fault in Fault}
        for code in self.faults:
            found.append((code.replace("-", " ").capitalize(), advice.get(code, "")))
        if self.silent and self.shift_open:
            found.append(("No contact", "A shift is open, so these figures may be out of date."))
        if self.rows_behind > 0:
            found.append(("Catching up", f"{self.rows_behind:,} rows are still to come."))
        return found


class PitReport(Struct, frozen=True):
    tables: list[TableLine]
    totals: list[PitTotals]

    def lines_in(self, totals: PitTotals) -> list[TableLine]:
        kind = totals.simulated, totals.currency
        return [line for line in self.tables if (line.simulated, line.currency) == kind]


class ChartPoint(NamedTuple):
    at: datetime
    drop: int
    win: int


def report(db: Database, period: PitPeriod | None = None) -> PitReport:
    """With no period, for all time."""
    days = period._asdict() if period else dict.fromkeys(PitPeriod._fields)
    values = days | {"silent": SILENT_AFTER, "shown": MENDED_ALARM_SHOWN}
    with within(db):
        schema.check(db)
        [(lines, sums)] = db.execute(_REPORT, values)
    decode = msgspec.json.decode
    return PitReport(decode(lines, type=list[TableLine]), decode(sums, type=list[PitTotals]))


def course(db: Database, period: PitPeriod, of: PitTotals) -> list[ChartPoint]:
    """Drop and win since the period began, at each step of it so far."""
    values = period._asdict() | {
        "step": CHART_STEP,
        "simulated": of.simulated,
        "currency": of.currency,
    }
    with within(db):
        return [ChartPoint(*row) for row in db.execute(_COURSE, values)]


def percent(hold_percent: float | None) -> str:
    return "" if hold_percent is None else f"{hold_percent:.1f}%"


_ABOUT = ("From", "To", "Table", "Id", "Kind", "Signatures", "Currency")
_FIGURES = ("Rounds", "Games", "Net of bets", "Commission", "Drop", "Cash-outs", "Win", "Hold, %")


def as_csv(report: PitReport, period: PitPeriod | None) -> bytes:
    days = (str(period.first), str(period.last)) if period else ("", "")
    return rows_as_csv([_ABOUT + _FIGURES, *((*days, *_cells(line)) for line in report.tables)])


def _cells(line: TableLine) -> list[Cell]:
    kind, signatures = "Simulated" if line.simulated else "Live", "Solo" if line.solo else "Staffed"
    about = line.label, line.table, kind, signatures, line.currency
    amounts = line.house_win, line.commission, line.drop, line.cash_out, line.win
    money = (MoneyCell(cents, line.money) for cents in amounts)
    return [*about, line.rounds, line.games, *money, line.hold_percent]
