"""Checks the whole journal in the background, since a start checks only from the last snapshot."""

import logging
import threading

from controller.journal.reader import JournalReader
from controller.journal.row import Damaged
from controller.records.verify import verify
from controller.refusal import Refused
from controller.table.table import Table

# A busy Python thread slows every commit, so this one works in short bursts.
ROWS_A_BURST = 5
REST_S = 0.003
AGAIN_AFTER_S = 24 * 3600

log = logging.getLogger(__name__)


class BackgroundVerifier:
    """`finished` is set once the first check has ended, whatever it found."""

    def __init__(self, table: Table) -> None:
        self.finished = threading.Event()
        self._table = table
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="verifier", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._verify()
            except Damaged as damage:
                self._table.stop_for(damage)
            except (Refused, OSError) as failure:
                log.error("The journal could not be checked. %s", failure)
            finally:
                self.finished.set()
            self._closed.wait(AGAIN_AFTER_S)

    def _verify(self) -> None:
        with JournalReader(self._table.folder, checked=False) as journal:
            for row, _ in verify(journal):
                if row.seq % ROWS_A_BURST == 0 and self._closed.wait(REST_S):
                    return
            journal.check_pages()
