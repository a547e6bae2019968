"""`jumpbar report`."""

from datetime import UTC, datetime
from pathlib import Path

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from controller.journal.reader import JournalReader
from controller.records.reports.answer import answer
from controller.records.reports.cells import Section, as_csv, text_of
from controller.records.reports.report import Report, day_report, shift_report
from controller.records.reports.sections import for_people, sections
from controller.records.reports.shifts import Shifts, named_day, today_at_table
from jumpbar.cli import _options


@click.command()
@_options.data
@click.option("--shift", type=int, metavar="N", help="This shift, instead of the latest.")
@click.option("--day", metavar="DAY", help="A whole gaming day: YYYY-MM-DD, or today.")
@click.option("--from", "first", metavar="DAY", help="The first of a run of gaming days.")
@click.option("--to", "last", metavar="DAY", help="The last of them; today, if left out.")
@click.option("--csv", "to_csv", is_flag=True, help="Print CSV; money is not in cents.")
@_options.as_json
def command(
    data: Path,
    *,
    shift: int | None,
    day: str | None,
    first: str | None,
    last: str | None,
    to_csv: bool,
    as_json: bool,
) -> None:
    """Report on a shift or gaming days: drop, win, hold, and every irregularity by dealer.

    A shift belongs wholly to the gaming day in which it opened. The table may be running.
    """
    if [shift, day, first].count(None) < 2:
        raise click.UsageError("Give --shift or --day, not both, and neither with --from.")
    if last is not None and first is None:
        raise click.UsageError("--to needs --from, the first day of the run.")
    if to_csv and as_json:
        raise click.UsageError("Give --csv or --json, not both.")
    with JournalReader(data) as journal:
        journal.check_chain()
        shifts = Shifts().of(journal)
        today = today_at_table(journal, shifts, datetime.now(UTC))
        if day is not None:
            report = day_report(journal, shifts, named_day(day, "--day", today))
        elif first is not None:
            days = named_day(first, "--from", today), named_day(last or "today", "--to", today)
            report = day_report(journal, shifts, *days)
        else:
            report = shift_report(journal, shifts, shift)
    if as_json:
        click.echo(msgspec.json.encode(report))
    elif to_csv:
        click.echo(as_csv(sections(report)), nl=False)
    else:
        _print(report)


def _print(report: Report) -> None:
    console, opening = Console(), answer(report)
    console.print(Text(f"{opening.label}: {opening.win}", "bold"))
    attention = [f" ! {line}" for line in opening.attention] or [" Nothing needs attention"]
    click.echo("\n".join([*(f" {fact}" for fact in opening.facts), *attention, ""]))
    *tables, log = for_people(report)
    for section in tables:
        console.print(Text(section.title, "bold"), _table(section), "", sep="\n")
    # The log's six columns would not fit a terminal.
    console.print(Text(log.title, "bold"))
    for at, kind, subject, dealer, signed, detail in log.rows:
        who = f"{subject}: {dealer}" if dealer else subject
        click.echo(f" {at}  {kind}, {who}; signed by {signed}\n   {detail}")


def _table(section: Section) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_header=bool(section.header), show_edge=False)
    for index, cells in enumerate(zip(*section.rows, strict=True)):
        is_text = any(isinstance(cell, str) for cell in cells)
        title = section.header[index] if section.header else ""
        table.add_column(title, justify="left" if is_text else "right", overflow="fold")
    for row in section.rows:
        # As Text, so that a name in square brackets is not taken for markup.
        table.add_row(*(Text(text_of(cell)) for cell in row))
    return table
