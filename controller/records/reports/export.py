"""Writes a table's reports into a folder, such as one on a USB stick."""

from pathlib import Path

from controller import disk
from controller.journal.reader import JournalReader
from controller.records.reports.cells import as_csv
from controller.records.reports.report import day_report
from controller.records.reports.sections import sections
from controller.records.reports.shifts import Shifts

LATEST_DAYS = 62


def write_reports(data: Path, folder: Path) -> list[Path]:
    """A CSV file for each of the latest gaming days. An open shift's money is left out."""
    written = []
    with JournalReader(data) as journal:
        shifts = Shifts().of(journal)
        folder.mkdir(parents=True, exist_ok=True)
        for day in sorted({shift.day for shift in shifts})[-LATEST_DAYS:]:
            report = day_report(journal, shifts, day)
            written.append(folder / f"gaming-day-{day}.csv")
            disk.write_durably(written[-1], as_csv(sections(report, blind=report.is_open)))
    disk.sync(folder)
    return written
