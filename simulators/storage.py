"""A journal on a disk that can be made to fill up, or to rot."""

import sqlite3
from collections.abc import Sequence

from controller.journal.reader import Snapshot
from controller.journal.row import Row
from controller.journal.writer import Journal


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
