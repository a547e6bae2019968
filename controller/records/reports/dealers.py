"""Who was dealing at each row, and what each dealer's work adds up to."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import chain, takewhile

from msgspec import Struct

from controller import throw
from controller.floor.events import BoughtIn, CashedOut, DealerChanged, ShiftClosed
from controller.floor.state import TABLE
from controller.journal.notes import Kind, Note
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.journal.row import Row
from controller.records.cash import CashBook
from controller.records.counts import counts_in
from controller.records.history import last_event
from controller.records.reports.shifts import CLOCK_STEPPED
from controller.table.messages import Event, game_of
from controller.table.replay import events_of

_IRREGULAR = (Kind.VOID, Kind.CORRECTION, Kind.NO_ROLL, Kind.MANUAL_ROLL)
_HANDLES = DealerChanged | BoughtIn | CashedOut | throw.Event
_HOUR_S = 3600
_SHORTEST_RATED_S = 60


class DealerLine(Struct, frozen=True):
    dealer: str
    rolls: int
    voids: int
    corrections: int
    no_rolls: int
    manual_rolls: int
    rounds: int
    games: int
    seconds: int
    rounds_an_hour: float | None
    variance_cents: int | None
    """Of the counted shifts that they worked. Each dealer of a shift is shown the whole of it."""

    drop_cents: int
    cash_out_cents: int


class Dealers:
    def __init__(self, journal: JournalReader) -> None:
        self.dealing = ""
        """Blank between shifts."""

        self._journal = journal
        self._cash = CashBook()
        self._worked: set[str] = set()
        self._last: Row | None = None
        self._changes: list[tuple[int, str]] = []  # of dealer, by row: a search would be slow
        self._sums: dict[str, Counter[str]] = defaultdict(Counter)
        self._variances: Counter[str] = Counter()
        self._seconds: dict[str, float] = defaultdict(float)

    def enter(self, recorded: Recorded) -> None:
        row, events = recorded
        last, self._last = self._last, row
        if last and last.seq + 1 != row.seq:
            self._changes.clear()  # the rows that were passed over may hold others
        # The time across a power cut or a step of the clock is unknown.
        if self.dealing and last and last.boot == row.boot and CLOCK_STEPPED not in events:
            elapsed = datetime.fromisoformat(row.at) - datetime.fromisoformat(last.at)
            self._seconds[self.dealing] += max(elapsed.total_seconds(), 0)
        for event in events:
            if isinstance(event, DealerChanged):
                self.dealing = event.name
                self._changes.append((row.seq, event.name))
            elif isinstance(event, throw.DiceAccepted):
                self._sums[self.dealing]["rolls"] += 1

    def leave(self, recorded: Recorded, ruled_against: str | None) -> None:
        """After the row's notes. A round that is voided comes off whoever dealt it."""
        if any(counts := counts_in(recorded.events)):
            self._sums[ruled_against or self.dealing].update(counts._asdict())
        if not ruled_against and any(map(_is_work, recorded.events[:1])):
            self._worked.add(self._person(recorded.row.actor))
        if any(isinstance(event, ShiftClosed) for event in recorded.events):
            self.dealing = ""

    def charge(self, dealer: str, kind: Kind) -> None:
        if kind in _IRREGULAR:
            self._sums[dealer][kind] += 1

    def who_took(self, row: Row, event: Event) -> str | None:
        """Whoever took the cash that this event books or cancels, if it does."""
        exchange = self._cash.enter(row, event)
        return self._person(exchange.taken_by) if exchange else None

    def end_shift(self, variance_cents: int | None) -> tuple[str, ...]:
        """Gives those who worked it, and charges them its variance if it was counted."""
        for column, listed in ("drop", self._cash.buy_ins), ("cash_out", self._cash.cash_outs):
            for each in listed:
                self._sums[self._person(each.taken_by)][column] += each.cents * (not each.cancelled)
        worked = tuple(sorted(self._worked - {""}))
        for dealer in worked:
            self._sums[dealer]["shifts"] += 1  # which gives them a line, whatever they did
            if variance_cents is not None:
                self._variances[dealer] += variance_cents
        self._cash, self._worked = CashBook(), set()
        return worked

    def _person(self, actor: str) -> str:
        """What the table does by itself, it does for its dealer."""
        return self.dealing if actor == TABLE else actor

    def who_dealt(self, row: Row, note: Note) -> str:
        """The dealer when the round or game that is ruled on began, in whatever shift."""
        began = note.began or (lambda event: isinstance(event, throw.RollArmed))
        earlier = takewhile(lambda it: it.seq <= row.seq, self._journal.each_about(row.subject))
        opening = next(earlier, row)
        starts = (it for it in chain([opening], earlier) if any(map(began, events_of(it))))
        first = next(starts, opening)
        for seq, name in reversed(self._changes):
            if seq <= first.seq:
                return name
        changed = last_event(self._journal, DealerChanged, 0, first.seq)
        return changed.name if changed else self.dealing

    def lines(self) -> tuple[DealerLine, ...]:
        return tuple(map(self._line, sorted(self._sums)))

    def _line(self, dealer: str) -> DealerLine:
        sums, seconds = self._sums[dealer], self._seconds[dealer]
        rated = seconds >= _SHORTEST_RATED_S
        voids, corrections, no_rolls, manual_rolls = (sums[kind] for kind in _IRREGULAR)
        return DealerLine(
            dealer,
            sums["rolls"],
            voids,
            corrections,
            no_rolls,
            manual_rolls,
            sums["rounds"],
            sums["games"],
            round(seconds),
            round(max(sums["rounds"], 0) * _HOUR_S / seconds, 1) if rated else None,
            self._variances.get(dealer),
            sums["drop"],
            sums["cash_out"],
        )


def _is_work(first: Event) -> bool:
    """By a row's first event: taking the table or cash, or dealing. Signing for a count is not."""
    return game_of(first) is not None or isinstance(first, _HANDLES)
