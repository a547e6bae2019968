"""Lays a report out as titled tables, once, for the screen, the printer, the terminal and CSV."""

from collections.abc import Sequence
from datetime import datetime
from itertools import compress

from controller.records.reports.cells import Cell, MoneyCell, Section
from controller.records.reports.report import Report, ShiftLine

Rows = list[Sequence[Cell]]

_NOT_COUNTED = "Not counted"


def sections(report: Report, *, blind: bool = False) -> list[Section]:
    """The log is last. A blind report leaves out whatever would give away the closing count."""
    money = [] if blind else [_tray(report), _play(report)]
    players = [_players(report)] if report.players and not blind else []
    cash = [] if blind else [_cash(report)]
    return [
        _heading(report, blind=blind),
        *money,
        _shifts(report, blind=blind),
        _dealers(report),
        _pace(report),
        *cash,
        *players,
        _entries(report),
    ]


def for_people(report: Report, *, blind: bool = False) -> list[Section]:
    """The same, less every figure, column and table that holds nothing. CSV keeps its shape."""
    heading, *tables, log = sections(report, blind=blind)
    kept = [section for section in map(_without_zeros, tables) if section.rows]
    return [heading, *kept, log]


def _without_zeros(section: Section) -> Section:
    if not section.header:
        return section._replace(rows=[row for row in section.rows if not _is_nothing(row[1])])
    rows = [row for row in section.rows if not all(map(_is_nothing, row[1:]))]
    columns = [not all(map(_is_nothing, column)) for column in zip(*rows, strict=True)]
    header = [*compress(section.header, columns)]
    return Section(section.title, header, [[*compress(row, columns)] for row in rows])


def _is_nothing(cell: Cell) -> bool:
    return not (cell.cents if isinstance(cell, MoneyCell) else cell) or cell == _how_long(0)


def _heading(report: Report, *, blind: bool) -> Section:
    days = " to ".join(map(str, sorted({report.first_day, report.day})))
    zones = dict.fromkeys(str(shift.opened_at.tzinfo) for shift in report.shifts)
    currency = "Play money" if report.money.is_play_money else report.currency
    rows: Rows = [("Table", report.table), ("Gaming day", days)]
    rows += [("Times", ", ".join(zones)), ("Currency", currency)]
    if report.simulated:
        rows.append(("Mode", "SIMULATION: no real money"))
    if report.solo:
        every = all(shift.solo for shift in report.shifts)
        alone = "Solo table" if every else "Solo table in some shifts"
        rows.append(("Signatures", f"{alone}: no second signature needed"))
    if report.is_open:
        rows.append(("Status", "Provisional: a shift is still open"))
    if blind:
        rows.append(("Money", "Hidden from its dealers until the closing count"))
    if report.entries_left_out:
        rows.append(("Log", f"Its first {report.entries_left_out:,} entries are left out"))
    rows += [("Journal row", report.head_row), ("Head hash", report.head_hash)]
    return Section(report.title, (), rows)


def _tray(report: Report) -> Section:
    figures = report.figures
    variance = "Variance so far" if report.is_open and len(report.shifts) > 1 else "Variance"
    counted_in = any(shift.counted_in for shift in report.shifts)
    counted_out = [shift.counted_out for shift in report.shifts if shift.closed_at]
    closer = "Closer" if all(counted_out) or not counted_in else "Closer, by the books"
    has_variance = any(counted_out) or (counted_in and not counted_out)
    rows: Rows = [
        ("Opener", _money(report, figures.opener_cents) if counted_in else _NOT_COUNTED),
        ("Fills", _money(report, figures.fills_cents)),
        ("Credits", _money(report, figures.credits_cents)),
        (closer, _money(report, figures.closer_cents) if counted_in else _NOT_COUNTED),
        ("Drop", _money(report, figures.drop_cents)),
        ("Cash-outs", _money(report, figures.cash_out_cents)),
        ("Win", _money(report, figures.win_cents)),
        ("Hold, %", figures.hold_percent),
        (variance, _money(report, figures.variance_cents) if has_variance else _NOT_COUNTED),
    ]
    return Section("Tray", (), rows)


def _play(report: Report) -> Section:
    figures = report.figures
    luck_cents = figures.actual_win_cents - figures.theoretical_win_cents
    rows: Rows = [
        ("Rounds", figures.rounds),
        ("Staked", _money(report, figures.staked_cents)),
        ("Actual win", _money(report, figures.actual_win_cents)),
        ("Theoretical win", _money(report, figures.theoretical_win_cents)),
        ("Actual less theoretical", _money(report, luck_cents)),
        ("Written off", _money(report, figures.written_off_cents)),
        ("Games", figures.games),
        ("Commission", _money(report, figures.commission_cents)),
    ]
    return Section("Play", (), rows)


def _shifts(report: Report, *, blind: bool) -> Section:
    def row(it: ShiftLine) -> Sequence[Cell]:
        closed = _when(it.closed_at) if it.closed_at else "Still open"
        win_cents = None if blind and not it.closed_at else it.win_cents
        uncounted = it.closed_at and not it.counted_out
        variance = _NOT_COUNTED if uncounted else _money(report, it.variance_cents)
        return it.number, _when(it.opened_at), closed, _money(report, win_cents), variance

    header = ("Shift", "Opened", "Closed", "Win", "Variance")
    return Section("Shifts", header, [row(it) for it in report.shifts])


def _dealers(report: Report) -> Section:
    header = ("Dealer", "Rolls", "Voids", "Corrections", "No-rolls", "Manual rolls")
    rows = [
        (it.dealer, it.rolls, it.voids, it.corrections, it.no_rolls, it.manual_rolls)
        for it in report.dealers
    ]
    return Section("By dealer", header, rows)


def _pace(report: Report) -> Section:
    header = ("Dealer", "Time", "Rounds", "Rounds/hour", "Games", "Variance")
    rows = [
        (
            it.dealer,
            _how_long(it.seconds),
            it.rounds,
            it.rounds_an_hour,
            it.games,
            _money(report, it.variance_cents),
        )
        for it in report.dealers
    ]
    return Section("Pace and variance", header, rows)


def _cash(report: Report) -> Section:
    rows = [
        (it.dealer, _money(report, it.drop_cents), _money(report, it.cash_out_cents))
        for it in report.dealers
    ]
    return Section("Cash taken", ("Dealer", "Drop", "Cash-outs"), rows)


def _players(report: Report) -> Section:
    rows = [
        (
            it.name,
            _how_long(it.seconds),
            it.rounds,
            _money(report, it.staked_cents),
            _money(report, it.actual_cents),
            _money(report, it.theoretical_cents),
        )
        for it in report.players
    ]
    return Section("Players", ("Player", "Time", "Rounds", "Staked", "Result", "Theoretical"), rows)


def _entries(report: Report) -> Section:
    rows = [
        (
            _when(it.at),
            it.kind.replace("_", " ").capitalize(),
            it.subject.replace(":", " ").capitalize() if it.dealer else "Between shifts",
            it.dealer,
            " and ".join(it.signed_by),
            it.detail,
        )
        for it in report.entries
    ]
    return Section("Log", ("Time", "What", "In", "Dealer", "Signed", "Detail"), rows)


def _money(report: Report, cents: int | None) -> MoneyCell | None:
    return None if cents is None else MoneyCell(cents, report.money)


def _when(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M}"


def _how_long(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
