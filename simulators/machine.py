"""The table's computer: a USB stick that is a folder, and a disk that can fill up or rot."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from controller.journal.reader import Snapshot
from controller.journal.row import Row
from controller.journal.writer import Journal


class SimulatedMachine:
    def __init__(self, folder: Path) -> None:
        self.stick = folder / "usb-stick"
        self.stick.mkdir(exist_ok=True)
        self.is_shut_down = False

    def sticks(self) -> list[Path]:
        return [self.stick] if self.stick.is_dir() else []

    def shut_down(self) -> None:
        self.is_shut_down = True


class FaultyJournal(Journal):
    disk_full = False

    def append(self, rows: Sequence[Row], snapshot: Snapshot | None = None) -> None:
        if self.disk_full:
            with self._writing():
                raise sqlite3.OperationalError("database or disk is full")
        super().append(rows, snapshot)

    def rot(self) -> None:
        """Really alter the newest row, as a failing card might. Only a restore mends it."""
        with self._writing():
            self._db.execute("DROP TRIGGER journal_no_update")
            self._db.execute(
                "UPDATE journal SET hash = upper(hash) WHERE seq = ?", [self.head().seq]
            )
