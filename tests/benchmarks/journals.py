"""Makes a long journal quickly: the real table deals it, but commits only with each snapshot."""

from math import ceil

from controller.games.game import Phase
from controller.journal.writer import Journal
from controller.table.table import SNAPSHOT_EVERY_ROWS
from tests.controller.journal.play import deal_to_row
from tests.dealer import dealing


class BatchedJournal(Journal):
    synchronous = "OFF"

    def __init__(self, folder):
        super().__init__(folder)
        self._waiting = []

    def append(self, rows, snapshot=None):
        self._waiting += rows
        if snapshot:
            super().append(self._waiting, snapshot)
            self._waiting = []

    def close(self):
        if self._waiting:
            super().append(self._waiting)
        super().close()


def make_journal(folder, rows):
    """At least this many rows, ending between rounds. One that is already there is carried on."""
    with dealing(folder, journal=BatchedJournal) as dealer:
        # Every such journal ends about as far past its snapshot, so each start has as much to do.
        snapshots = ceil(max(rows, dealer.table.head.seq) / SNAPSHOT_EVERY_ROWS)
        deal_to_row(dealer, (snapshots + 0.5) * SNAPSHOT_EVERY_ROWS)
        while dealer.state.phase is not Phase.BETTING:
            deal_to_row(dealer, dealer.table.head.seq + 1)
    return folder
