"""Gaming days as people name them."""

from collections.abc import Sequence
from datetime import date, datetime

from controller.journal.reader import JournalReader
from controller.journal.recorded import local_time
from controller.records.reports.shifts import Shift, gaming_day
from controller.refusal import Refused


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
