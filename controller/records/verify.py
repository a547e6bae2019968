"""Checks a whole journal: the chain, the replay, each settlement's arithmetic, and the books."""

from collections.abc import Iterator

from controller.games.records import Unbalanced
from controller.journal.reader import JournalReader, Snapshot
from controller.journal.row import Damaged, Head, Row
from controller.records.recount import TableRecount
from controller.table import replay
from controller.table.state import TableState

Checked = tuple[Row, TableState]


def verify(journal: JournalReader) -> Iterator[Checked]:
    """Yields each row once it is checked. Raises Damaged, naming the row, at the first fault."""
    # These are read first, since the table may add rows while the others are checked.
    noted, snapshot = journal.noted_head(), _snapshot_if_readable(journal)
    recount, before = TableRecount(journal), TableState()
    for row, events, state in replay.replay(journal.rows()):
        if row.seq == 1:
            journal.check_start()
        try:
            recount.enter(row, events, before, state)
        except (Unbalanced, *replay.NONSENSE) as problem:
            raise Damaged(f"Row {row.seq} of the journal does not balance: {problem}.") from problem
        at_snapshot = snapshot and snapshot.seq == row.seq
        if snapshot and at_snapshot and replay.from_snapshot(snapshot) not in (None, state):
            raise Damaged(f"The snapshot of row {row.seq} is not what the journal adds up to.")
        yield row, state
        before = state
    if noted:
        journal.check_reaches(noted)
    if snapshot:
        journal.check_reaches(Head(snapshot.seq, snapshot.row_hash))
    journal.snapshot()  # raises if it is unreadable, which is reported after any bad row


def _snapshot_if_readable(journal: JournalReader) -> Snapshot | None:
    try:
        return journal.snapshot()
    except Damaged:
        return None
