"""The pit's report, for people."""

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from controller.money import dollars, signed_dollars
from controller.pit.totals import Line, Period, Report, Totals, percent

# A figure that is cut short or folded would mislead, so a narrow terminal wraps whole lines.
_WIDTH = 400


def show(report: Report, period: Period | None) -> None:
    if not report.tables:
        click.echo("No table has called the pit yet.")
    span = (
        f"{period.since:%Y-%m-%d %H:%M} to {period.until:%Y-%m-%d %H:%M}" if period else "all time"
    )
    for simulated in (False, True):
        lines, sums = report.of_kind(simulated=simulated)
        if lines:
            click.secho(f"{'SIMULATED' if simulated else 'Live'} tables, {span}\n", bold=True)
            for table in (_figures(lines, sums), _states(lines)):
                Console(width=_WIDTH).print(table)
                click.echo()
            concerns = [
                _plain(f"{line.label}: {words}. {detail}")
                for line in lines
                for words, detail in line.concerns
            ]
            click.echo("\n".join(concerns or ["No alarms or faults."]) + "\n")


def _figures(lines: list[Line], sums: Totals) -> Table:
    headings = ("Rounds", "Net of bets", "Commission", "Drop", "Win", "Hold")
    table = Table("Table", *(Column(each, justify="right") for each in headings), box=None)
    for label, totals in [*((line.label, line) for line in lines), ("Total", sums)]:
        table.add_row(
            Text(_plain(label)),
            f"{totals.rounds:,}",
            signed_dollars(totals.house_win),
            dollars(totals.commission),
            dollars(totals.drop),
            signed_dollars(totals.win),
            percent(totals.hold_percent),
            style="bold" if totals is sums else None,
        )
    return table


def _states(lines: list[Line]) -> Table:
    table = Table("Table", "Id", "Game", "Dealer", "Last contact", box=None)
    for line in lines:
        contact = f"{line.last_contact.astimezone():%Y-%m-%d %H:%M}"
        cells = (line.label, line.table, line.playing, line.dealer or "", contact)
        table.add_row(*(Text(_plain(cell)) for cell in cells))
    return table


def _plain(text: str) -> str:
    """A table's words must not drive the terminal."""
    return "".join(filter(str.isprintable, text))
