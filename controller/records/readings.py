"""The latest throws of these dice, from the journal: how each was read, and what it showed."""

import threading
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import comb
from pathlib import Path

from controller import throw
from controller.devices.faults import Fault
from controller.dice import Roll, ascending
from controller.floor.events import Calibrated, DiceChanged
from controller.journal.notes import Kind
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.money.currency import Currency
from controller.table.messages import Event, command_decoder, game_of
from controller.table.replay import events_of

MAX_THROWS = 300
MAX_ROWS_BACK = 6000

LATELY_THROWS = 30
USUAL_TROUBLE = 0.02  # taken for granted, so that a flawless start is not the measure
USUAL_THROWS = 30  # and given the weight of so many throws
BY_CHANCE = 0.002  # trouble that would come more rarely than this by chance is a worsening
MOST_CORRECTED = 2  # lately, whatever came before

# The dice were seen, but not read. A cable or a jam is not the reader's doing.
_REFUSALS = (
    Fault.COCKED,
    Fault.HAND,
    Fault.DICE_COUNT,
    Fault.FOREIGN_OBJECT,
    Fault.UNREADABLE,
    Fault.DISAGREEMENT,
)


class ReadOutcome(StrEnum):
    READ = "read"
    REFUSED = "refused"
    CORRECTED = "corrected"


@dataclass
class _LoggedThrow:
    subject: str
    photo: str | None
    read: Roll | None
    counted: Roll | None = None  # what the dealer confirmed or keyed, while that stands
    amended: bool = False

    @property
    def outcome(self) -> ReadOutcome:
        if self.read is None:
            return ReadOutcome.REFUSED
        keyed_over = self.counted and ascending(self.counted) != ascending(self.read)
        return ReadOutcome.CORRECTED if keyed_over or self.amended else ReadOutcome.READ


class ReadingLog:
    """Starts afresh with new dice or a new calibration. Any thread may ask."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._seq = 0
        self._throws: deque[_LoggedThrow] = deque(maxlen=MAX_THROWS)
        self._in_hand: _LoggedThrow | None = None
        self._last_counted: _LoggedThrow | None = None

    def catch_up(self, seq: int) -> None:
        """Take in the journal's rows up to this one."""
        with self._lock:
            if seq > self._seq:
                with JournalReader(self._folder) as journal:
                    for row in journal.rows(max(self._seq, seq - MAX_ROWS_BACK), through=seq):
                        self._enter(row)
                        self._seq = row.seq

    def outcomes(self) -> list[ReadOutcome]:
        with self._lock:
            return [seen.outcome for seen in self._throws]

    def labels(self, throws: int) -> dict[str, Roll]:
        """Of so many of the latest throws, the faces that count in each photograph."""
        with self._lock:
            latest = list(self._throws)[-throws:]
            return {seen.photo: seen.counted for seen in latest if seen.photo and seen.counted}

    def _enter(self, row: Row) -> None:
        command = command_decoder.decode(row.command)
        # A game's command names faces only to put them in place of its last roll's.
        faces = getattr(command, "faces", None) if game_of(command) else None
        last = self._last_counted
        if faces and last and last.subject == row.subject:
            last.counted = faces
        elif not faces:
            for event in events_of(row):
                self._see(event, row.subject)

    def _see(self, event: Event, subject: str) -> None:
        match event:
            case DiceChanged() | Calibrated():
                self._throws.clear()
                self._in_hand = self._last_counted = None
            case throw.ThrowReported(thrown) if thrown.faces or thrown.fault in _REFUSALS:
                self._in_hand = _LoggedThrow(subject, thrown.photo, thrown.faces)
                self._throws.append(self._in_hand)
            case throw.NoRollCalled():
                self._in_hand = None
            case throw.DiceAccepted(faces):
                self._in_hand, self._last_counted = None, self._in_hand
                if self._last_counted:
                    self._last_counted.counted = faces
            case _ if (game := game_of(event)) and isinstance(event, game.withdrawals):
                note = game.records.note_on(event, Currency())  # its words are not used
                ruled_wrong = note is not None and note.looks_back and note.kind is Kind.CORRECTION
                self._withdraw(subject, misread=ruled_wrong)

    def _withdraw(self, subject: str, *, misread: bool) -> None:
        """A ruling does not say which of a round's photographs was wrong, so none is trusted."""
        doubted = [seen for seen in self._throws if seen.subject == subject and seen.counted]
        self._last_counted = None
        for seen in doubted:
            seen.amended, seen.counted = seen.outcome is ReadOutcome.CORRECTED, None
        if misread and doubted and not any(seen.amended for seen in doubted):
            doubted[-1].amended = True


def has_worsened(outcomes: Sequence[ReadOutcome]) -> bool:
    """Whether the latest throws were refused or corrected more often than chance explains."""
    earlier, lately = outcomes[:-LATELY_THROWS], Counter(outcomes[-LATELY_THROWS:])
    troubled = len(earlier) - earlier.count(ReadOutcome.READ)
    usual = (troubled + USUAL_TROUBLE * USUAL_THROWS) / (len(earlier) + USUAL_THROWS)
    usual, throws = max(usual, USUAL_TROUBLE), lately.total()
    as_bad = range(throws - lately[ReadOutcome.READ], throws + 1)
    chance = sum(comb(throws, bad) * usual**bad * (1 - usual) ** (throws - bad) for bad in as_bad)
    return chance < BY_CHANCE or lately[ReadOutcome.CORRECTED] > MOST_CORRECTED
