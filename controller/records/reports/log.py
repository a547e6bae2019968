"""A report's log: the events that a manager wants listed, each with its dealer and signers."""

from collections import deque
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from controller import throw
from controller.journal.notes import Kind, Note
from controller.journal.recorded import local_time, signers
from controller.journal.row import Row
from controller.money.currency import Currency
from controller.records.reports.wording import note_on
from controller.table.messages import Event, Started

MAX_ENTRIES = 100_000


class LogEntry(Struct, frozen=True):
    row: int
    at: datetime
    kind: Kind
    subject: str
    dealer: str
    signed_by: tuple[str, ...]
    detail: str


class Log:
    """Keeps the latest MAX_ENTRIES."""

    def __init__(self, money: Currency) -> None:
        self._money = money
        self.entries: deque[LogEntry] = deque(maxlen=MAX_ENTRIES)
        self.left_out = 0
        self._of_shift: list[LogEntry] = []
        self._thrown: throw.Throw | None = None
        self._has_reader = False

    def note(self, event: Event, *, in_shift: bool) -> Note | None:
        """Give this every event, in order."""
        note = note_on(event, self._thrown, self._money)
        match event:
            case Started() if not in_shift:
                return None  # a table is often switched off between shifts
            case throw.ThrowReported(thrown):
                self._thrown, self._has_reader = thrown, True
            case throw.NoRollCalled() | throw.DiceAccepted():
                self._thrown = None
        return note

    def add(self, row: Row, note: Note, dealer: str) -> None:
        self._of_shift.append(
            LogEntry(
                row.seq, local_time(row), note.kind, row.subject, dealer, signers(row), note.detail
            )
        )

    def end_shift(self) -> None:
        """Where no device reported a throw, keying is the usual way, and takes one entry."""
        entries = self._of_shift
        keyed = [it for it in entries if it.kind is Kind.MANUAL_ROLL]
        if keyed and not self._has_reader:
            detail = f"No reader reported a throw in this shift. Rolls keyed: {len(keyed):,}."
            summary = replace(keyed[0], kind=Kind.DICE, detail=detail)
            entries = [summary if it is keyed[0] else it for it in entries]
            entries = [it for it in entries if it.kind is not Kind.MANUAL_ROLL]
        self.left_out += max(len(self.entries) + len(entries) - MAX_ENTRIES, 0)
        self.entries += entries
        self._of_shift, self._has_reader = [], False
