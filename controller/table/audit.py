"""Proves a whole journal: the chain, the replay, each round's arithmetic, and the books."""

from collections import Counter
from collections.abc import Iterator, Sequence

from controller import ledger
from controller.casino.events import RoundAmended, RoundFinished
from controller.casino.layout import SEATS
from controller.casino.round import Round, Status, net_by_seat
from controller.floor.events import ShiftClosed
from controller.journal.reader import Reader
from controller.journal.row import Damaged, Head, Row
from controller.table import history
from controller.table.evolve import transfers
from controller.table.messages import Event
from controller.table.state import TableState


def audit(journal: Reader) -> Iterator[tuple[Row, TableState]]:
    """Yields each row once it is proved, and raises Damaged, naming the row, at the first fault."""
    # These are read first, so that the table may play on without getting ahead of the rows.
    noted, snapshot = journal.noted_head(), journal.snapshot()
    books = _Books()
    for row, events, state in history.replay(journal.rows()):
        if problem := books.problem(events, state):
            raise Damaged(f"Row {row.seq} of the journal does not balance: {problem}.")
        if (
            snapshot
            and snapshot.seq == row.seq
            and history.from_snapshot(snapshot) not in (None, state)
        ):
            raise Damaged(f"The snapshot of row {row.seq} is not what the journal adds up to.")
        yield row, state
    if noted:
        journal.check_reaches(noted)
    if snapshot:
        journal.check_reaches(Head(snapshot.seq, snapshot.row_hash))


class _Books:
    """Totals each seat from the rounds' own records, to hold against the ledger's postings."""

    def __init__(self) -> None:
        self._won: Counter[int] = Counter()

    def problem(self, events: Sequence[Event], state: TableState) -> str | None:
        posted = [
            t for event in events if isinstance(event, ledger.Posted) for t in event.transfers
        ]
        if posted != [t for event in events for t in transfers(event) if t.cents]:
            return "its postings are not the amounts that it settled"
        rounds = [event for event in events if isinstance(event, RoundFinished | RoundAmended)]
        for event in rounds:
            if not _settles_as_recorded(event.round):
                return f"round {event.round.number} was not settled by its pay table"
            self._count(event)
        if any(isinstance(event, ShiftClosed) for event in events) and state.tray_cents:
            return "the tray's account is not empty after the closing count"
        return self._ledger_problem(state) if posted or rounds else None

    def _count(self, event: RoundFinished | RoundAmended) -> None:
        if isinstance(event, RoundAmended) and event.was.status is not Status.OPEN:
            self._won.subtract(net_by_seat(event.was.results))
        if event.round.status is not Status.OPEN:
            self._won.update(net_by_seat(event.round.results))

    def _ledger_problem(self, state: TableState) -> str | None:
        in_play = net_by_seat(state.casino.in_play.results if state.casino.in_play else ())
        for seat in SEATS:
            if state.balances.get(ledger.seat_account(seat), 0) != self._won[seat] + in_play[seat]:
                return f"seat {seat}'s account is not the sum of its rounds"
        if state.balances.get(ledger.OWED, 0) != -sum(d.cents for d in state.casino.differences):
            return "what is owed is not the sum of the open differences"
        return None


def _settles_as_recorded(round_: Round) -> bool:
    if round_.status is Status.VOID:
        return not round_.results
    dealt = round_.dealt(round_.rolls)
    return dealt.rolls == round_.rolls and set(dealt.results) == set(round_.results)
