"""Proves the whole journal in the background, since a start checks only from the last snapshot."""

import threading

from controller.journal.reader import Reader
from controller.journal.row import Damaged
from controller.table.audit import audit
from controller.table.table import Table

# A busy Python thread slows every commit, so this one works in short bursts.
ROWS_A_BURST = 10
REST_S = 0.002


class Inspector:
    def __init__(self, table: Table) -> None:
        self.finished = threading.Event()
        self._table = table
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="inspector", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        try:
            with Reader(self._table.folder) as journal:
                for row, _ in audit(journal):
                    if row.seq % ROWS_A_BURST == 0 and self._closed.wait(REST_S):
                        return
                journal.check_pages()
        except Damaged as damage:
            self._table.stop_for(damage)
        finally:
            self.finished.set()
