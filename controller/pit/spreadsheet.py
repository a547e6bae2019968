"""The pit's report as CSV: a header, and a line for each table."""

from controller.pit.totals import PitPeriod, PitReport, TableLine
from controller.records.reports.cells import Cell, MoneyCell, rows_as_csv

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
