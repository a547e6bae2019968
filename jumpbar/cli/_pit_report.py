"""The pit's report, for people."""

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from controller.pit.totals import PitPeriod, PitReport, PitTotals, TableLine, percent

# A figure that is cut short or folded would mislead, so a narrow terminal wraps whole lines.
_WIDTH = 400


def show(report: PitReport, period: PitPeriod | None) -> None:
    if not report.tables:
        click.echo("No table has called the pit yet.")
    span = f"gaming days {period.first} to {period.last}" if period else "all time"
    for sums in report.totals:
        lines, kind = report.lines_in(sums), "SIMULATED" if sums.simulated else "Live"
        click.secho(f"{kind} tables, in {sums.currency}, {span}\n", bold=True)
        for table in (_figures(lines, sums), _states(lines)):
            Console(width=_WIDTH).print(table)
            click.echo()
        concerns = [
            _plain(f"{line.label}: {words}. {detail}")
            for line in lines
            for words, detail in line.concerns
        ]
        click.echo("\n".join(concerns or ["No alarms or faults."]) + "\n")


def _figures(lines: list[TableLine], sums: PitTotals) -> Table:
    headings = ("Rounds", "Games", "Net of bets", "Commission", "Drop", "Cash-outs", "Win", "Hold")
    table = Table("Table", *(Column(each, justify="right") for each in headings), box=None)
    for label, totals in [*((line.label, line) for line in lines), ("Total", sums)]:
        table.add_row(
            Text(_plain(label)),
            f"{totals.rounds:,}",
            f"{totals.games:,}",
            totals.money.signed(totals.house_win),
            *map(totals.money.write, (totals.commission, totals.drop, totals.cash_out)),
            totals.money.signed(totals.win),
            percent(totals.hold_percent),
            style="bold" if totals is sums else None,
        )
    return table


def _states(lines: list[TableLine]) -> Table:
    table = Table("Table", "Id", "Game", "Dealer", "Last contact", box=None)
    for line in lines:
        contact = f"{line.last_contact.astimezone():%Y-%m-%d %H:%M}"
        cells = (line.label, line.table, line.playing, line.dealer or "", contact)
        table.add_row(*(Text(_plain(cell)) for cell in cells))
    return table


def _plain(text: str) -> str:
    """Drops control characters, which a terminal would act on."""
    return "".join(filter(str.isprintable, text))
