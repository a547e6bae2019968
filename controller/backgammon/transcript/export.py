"""Finds a sitting in a table's journal, and gives it as a .mat file."""

from controller import backgammon
from controller.backgammon.transcript.write import write_mat
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.refusal import Refused
from controller.table.history import events_of


def sitting_rows(journal: JournalReader, sitting: int) -> list[Row]:
    rows = journal.about(f"sitting:{sitting}") if sitting > 0 else []
    if not rows:
        raise Refused(f"The journal has no backgammon sitting {sitting}.")
    return rows


def backgammon_events(rows: list[Row]) -> list[backgammon.Event]:
    return [each for row in rows for each in events_of(row) if isinstance(each, backgammon.Event)]


def export_mat(journal: JournalReader, sitting: int, game: int | None = None) -> str:
    rows = sitting_rows(journal, sitting)
    date = rows[0].at.partition("T")[0].replace("-", ".")
    return write_mat(backgammon_events(rows), game, date)
