"""The report on a shift or a gaming day, made from its rows of the journal."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from controller.journal.reader import JournalReader
from controller.journal.row import GENESIS_HASH, Head
from controller.records.reports.books import Books, DealerLine, Entry, Figures
from controller.records.reports.shifts import Shift
from controller.refusal import Refused


class Report(Struct, frozen=True):
    title: str
    table: str
    simulated: bool
    day: date
    shifts: tuple[Shift, ...]
    figures: Figures
    dealers: tuple[DealerLine, ...]
    entries: tuple[Entry, ...]
    head_row: int
    head_hash: str


def shift_report(
    journal: JournalReader, shifts: Sequence[Shift], number: int | None = None
) -> Report:
    """The latest shift, unless `number` names another."""
    if not shifts:
        raise Refused("No shift has been opened yet.")
    if number is not None and not 1 <= number <= len(shifts):
        raise Refused(f"There is no shift {number}: the latest is {len(shifts)}.")
    shift = shifts[-1 if number is None else number - 1]
    return _report(journal, f"Shift {shift.number}", [shift])


def day_report(journal: JournalReader, shifts: Sequence[Shift], day: date) -> Report:
    opened = [shift for shift in shifts if shift.day == day]
    if not opened:
        raise Refused(f"No shift was opened in the gaming day of {day}.")
    return _report(journal, f"Gaming day {day}", opened)


def _report(journal: JournalReader, title: str, shifts: Sequence[Shift]) -> Report:
    books, head = Books(), Head()
    for shift in shifts:
        # The chain is checked on the way, so the printed hash vouches for these very figures.
        before = journal.row(shift.first_row - 1)
        head = Head(shift.first_row - 1, before.hash if before else GENESIS_HASH)
        for row in journal.rows(head.seq, shift.last_row):
            head = head.then(row)
            books.read(row)
            if not books.shift_open:
                break
    last = shifts[-1]
    return Report(
        title=title,
        table=last.table,
        simulated=last.simulated,
        day=last.day,
        shifts=tuple(shifts),
        figures=books.figures(),
        dealers=books.dealer_lines(),
        entries=tuple(books.entries),
        head_row=head.seq,
        head_hash=head.hash,
    )
