"""Writes a table's reports and transcripts into a folder, for people who have no Jumpbar."""

from collections.abc import Iterator
from pathlib import Path

from controller.files import disk
from controller.games.registry import GAMES
from controller.journal.reader import JournalReader
from controller.records.history import each_row, latest_number
from controller.records.reports.cells import as_csv
from controller.records.reports.report import day_report
from controller.records.reports.sections import sections
from controller.records.reports.shifts import Shifts
from controller.refusal import Halted, Refused
from controller.table.replay import current


def write_reports(data: Path, folder: Path) -> Iterator[Path]:
    """A CSV file for each gaming day. Money that awaits a blind count is left out."""
    with JournalReader(data) as journal:
        shifts = Shifts().of(journal)
        for day in sorted({shift.day for shift in shifts}):
            report = day_report(journal, shifts, day)
            laid_out = sections(report, blind=report.awaits_blind_count)
            yield _write(folder / f"gaming-day-{day}.csv", as_csv(laid_out))


def write_transcripts(data: Path, folder: Path) -> Iterator[Path]:
    """A file for each sitting of the games that have a format for one."""
    with JournalReader(data) as journal:
        money = current(journal)[0].house.money
        for game in GAMES.values():
            if game.records.transcript is None:
                continue
            suffix, write = game.records.transcript
            for number in range(1, latest_number(journal, game) + 1):
                try:
                    text = write(each_row(journal, game, number), money)
                except Halted:
                    raise
                except Refused:
                    continue  # nothing was played in it
                yield _write(folder / f"{game.unit}-{number}{suffix}", text.encode())


def _write(path: Path, content: bytes) -> Path:
    path.parent.mkdir(exist_ok=True)
    disk.write_durably(path, content)
    disk.sync(path.parent)
    return path
