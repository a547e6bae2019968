"""Replays a journal: each row's events, and the state that they add up to."""

from collections.abc import Iterable, Iterator

import msgspec

from controller.journal.reader import JournalReader, Snapshot
from controller.journal.row import Damaged, Head, Row
from controller.table.evolve import evolve_all
from controller.table.messages import Event, events_decoder
from controller.table.state import TableState

# Raise this when TableState or `evolve` changes, so that older snapshots are rebuilt.
_SNAPSHOT_PREFIX = b"4\n"

# What the rules may raise on events that they never made.
NONSENSE = (ValueError, LookupError, ArithmeticError, TypeError)


def events_of(row: Row) -> tuple[Event, ...]:
    try:
        return events_decoder.decode(row.events)
    except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError) as error:
        raise Damaged(f"Row {row.seq} of the journal cannot be read: {error}.") from error


def events_about(journal: JournalReader, subject: str) -> list[Event]:
    """Each row is checked, since the background check may not have reached it yet."""
    rows = map(journal.check_row, journal.each_about(subject))
    return [event for row in rows for event in events_of(row)]


def replay(
    rows: Iterable[Row], state: TableState | None = None, head: Head | None = None
) -> Iterator[tuple[Row, tuple[Event, ...], TableState]]:
    """Check each link of the chain, and give the row, its events and the state after them."""
    state, head = state or TableState(), head or Head()
    for row in rows:
        head, events = head.then(row), events_of(row)
        try:
            state = evolve_all(state, events)
        except NONSENSE as error:
            raise Damaged(f"Row {row.seq} of the journal does not replay: {error}.") from error
        yield row, events, state


def current(journal: JournalReader) -> tuple[TableState, Head]:
    """The state now, checked from the last snapshot on."""
    noted = journal.noted_head()
    state, head = TableState(), Head()
    snapshot = journal.snapshot()
    if snapshot and (cached := from_snapshot(snapshot)):
        state, head = cached, Head(snapshot.seq, snapshot.row_hash)
        journal.check_reaches(head)
    for row, _, after in replay(journal.rows(head.seq), state, head):
        state, head = after, Head(row.seq, row.hash)
    if noted:
        journal.check_reaches(noted)
    return state, head


def to_snapshot(state: TableState, head: Head) -> Snapshot:
    return Snapshot(head.seq, head.hash, _SNAPSHOT_PREFIX + msgspec.json.encode(state))


def from_snapshot(snapshot: Snapshot) -> TableState | None:
    if not snapshot.state.startswith(_SNAPSHOT_PREFIX):
        return None
    try:
        return msgspec.json.decode(snapshot.state.removeprefix(_SNAPSHOT_PREFIX), type=TableState)
    except (msgspec.DecodeError, UnicodeError):
        return None
