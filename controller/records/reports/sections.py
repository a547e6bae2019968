"""Lays a report out as titled tables, once, for the screen, the printer, the terminal and CSV."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from controller.money import dollars
from controller.records.reports.books import Figures
from controller.records.reports.report import Report


class Money(NamedTuple):
    cents: int


Cell = str | int | float | Money | None


class Section(NamedTuple):
    """One with no header is a list of labels and values."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def sections(report: Report, *, blind: bool = False) -> list[Section]:
    """The log is last. A blind report leaves out whatever would give away the closing count."""
    money = [] if blind else [_tray(report.figures), _play(report.figures)]
    return [
        _heading(report, blind=blind),
        *money,
        _shifts(report),
        _dealers(report),
        _entries(report),
    ]


def text_of(cell: Cell) -> str:
    if isinstance(cell, Money):
        return dollars(cell.cents)
    if isinstance(cell, int | float):
        return f"{cell:,}"
    return "n/a" if cell is None else cell


def as_csv(laid_out: Sequence[Section]) -> bytes:
    """With a byte order mark, without which spreadsheets misread accented names."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for section in laid_out:
        rows = [[section.title], *filter(None, [section.header]), *section.rows, []]
        writer.writerows(map(_for_spreadsheet, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _for_spreadsheet(cell: Cell) -> object:
    if isinstance(cell, Money):
        return Decimal(cell.cents).scaleb(-2)
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"  # or it would be run as a formula
    return cell


def _heading(report: Report, *, blind: bool) -> Section:
    rows: list[Sequence[Cell]] = [("Table", report.table), ("Gaming day", str(report.day))]
    if report.simulated:
        rows.append(("Mode", "SIMULATION: no real money"))
    if report.figures.closer_cents is None:
        rows.append(("Status", "Provisional: a shift is still open"))
    if blind:
        rows.append(("Money", "Hidden from its dealers until the closing count"))
    rows += [("Journal row", report.head_row), ("Head hash", report.head_hash)]
    return Section(report.title, (), rows)


def _tray(figures: Figures) -> Section:
    rows: list[Sequence[Cell]] = [
        ("Opener", Money(figures.opener_cents)),
        ("Fills", Money(figures.fills_cents)),
        ("Credits", Money(figures.credits_cents)),
        ("Closer", _money_if_known(figures.closer_cents)),
        ("Drop", Money(figures.drop_cents)),
        ("Win", Money(figures.win_cents)),
        ("Hold, %", figures.hold_percent),
        ("Variance", _money_if_known(figures.variance_cents)),
    ]
    return Section("Tray", (), rows)


def _play(figures: Figures) -> Section:
    rows: list[Sequence[Cell]] = [
        ("Rounds", figures.rounds),
        ("Staked", Money(figures.staked_cents)),
        ("Actual win", Money(figures.actual_win_cents)),
        ("Theoretical win", Money(figures.theoretical_win_cents)),
        (
            "Actual less theoretical",
            Money(figures.actual_win_cents - figures.theoretical_win_cents),
        ),
        ("Written off", Money(figures.written_off_cents)),
        ("Backgammon games", figures.games),
        ("Commission", Money(figures.commission_cents)),
    ]
    return Section("Play", (), rows)


def _shifts(report: Report) -> Section:
    rows = [
        (it.number, _when(it.opened_at), _when(it.closed_at) if it.closed_at else "Still open")
        for it in report.shifts
    ]
    return Section("Shifts", ("Shift", "Opened", "Closed"), rows)


def _dealers(report: Report) -> Section:
    header = ("Dealer", "Rolls", "Voids", "Corrections", "No-rolls", "Manual rolls")
    rows = [
        (it.dealer, it.rolls, it.voids, it.corrections, it.no_rolls, it.manual_rolls)
        for it in report.dealers
    ]
    return Section("By dealer", header, rows)


def _entries(report: Report) -> Section:
    rows = [
        (
            _when(it.at),
            it.kind.replace("_", " ").capitalize(),
            it.subject.replace(":", " ").capitalize(),
            it.dealer,
            " and ".join(it.signed_by),
            it.detail,
        )
        for it in report.entries
    ]
    return Section("Log", ("Time", "What", "In", "Dealer", "Signed", "Detail"), rows)


def _money_if_known(cents: int | None) -> Money | None:
    return None if cents is None else Money(cents)


def _when(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M}"
