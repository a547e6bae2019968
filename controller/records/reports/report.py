"""The report on a shift or a run of gaming days, made from their rows of the journal."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from controller.floor.events import ShiftClosed
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.journal.row import Head
from controller.money import ledger
from controller.money.currency import Currency
from controller.money.ledger import Meaning
from controller.records.reports.books import Figures, PlayerLine, ReportBooks
from controller.records.reports.dealers import DealerLine, Dealers
from controller.records.reports.log import Log, LogEntry
from controller.records.reports.shifts import Shift, ShiftOutline
from controller.refusal import Refused
from controller.table.replay import events_of


class ShiftLine(ShiftOutline, frozen=True):
    dealers: tuple[str, ...]
    """Those who took the table, dealt or took cash, and so answer for the tray."""

    drop_cents: int
    win_cents: int
    variance_cents: int | None


class Report(Struct, frozen=True):
    title: str
    table: str
    simulated: bool
    solo: bool
    """No second signature was needed, in any of its shifts."""

    currency: str
    locale: str
    first_day: date
    day: date
    shifts: tuple[ShiftLine, ...]
    figures: Figures
    dealers: tuple[DealerLine, ...]
    players: tuple[PlayerLine, ...]
    entries: tuple[LogEntry, ...]
    entries_left_out: int
    head_row: int
    head_hash: str

    @property
    def is_open(self) -> bool:
        return self.shifts[-1].closed_at is None

    @property
    def awaits_blind_count(self) -> bool:
        """Whoever has dealt the open shift must not see its money. A lone owner may."""
        return self.is_open and not self.shifts[-1].solo

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.locale)


def shift_report(
    journal: JournalReader, shifts: Sequence[Shift], number: int | None = None
) -> Report:
    """The latest shift, unless `number` names another."""
    if not shifts:
        raise Refused("No shift has been opened yet.")
    if number is not None and not 1 <= number <= len(shifts):
        raise Refused(f"There is no shift {number}: the latest is {len(shifts)}.")
    shift = shifts[-1 if number is None else number - 1]
    return _Reading(journal, shifts).report(f"Shift {shift.number}", [shift])


def day_report(
    journal: JournalReader, shifts: Sequence[Shift], first: date, last: date | None = None
) -> Report:
    last = last or first
    if last < first:
        raise Refused(f"The period ends on {last}, before it begins on {first}.")
    one = first == last
    opened = [shift for shift in shifts if first <= shift.day <= last]
    if not opened:
        days = f"day of {first}" if one else f"days from {first} to {last}"
        raise Refused(f"No shift was opened in the gaming {days}.")
    title = f"Gaming day {first}" if one else f"{first} to {last}"
    return _Reading(journal, shifts).report(title, opened)


class _Reading:
    """One pass over the rows. It checks their chain, so the printed hash covers these figures."""

    def __init__(self, journal: JournalReader, shifts: Sequence[Shift]) -> None:
        self._journal, self._shifts = journal, shifts
        self._books, self._dealers = ReportBooks(), Dealers(journal)
        self._head = Head()

    def report(self, title: str, shifts: Sequence[Shift]) -> Report:
        last = shifts[-1]
        self._log = Log(last.house.money)
        lines = tuple(map(self._read_shift, shifts))
        return Report(
            title=title,
            table=last.house.table_name,
            simulated=last.simulated,
            solo=any(shift.solo for shift in shifts),
            currency=last.house.currency,
            locale=last.house.locale,
            first_day=min(shift.day for shift in shifts),
            day=max(shift.day for shift in shifts),
            shifts=lines,
            figures=self._books.figures(),
            dealers=self._dealers.lines(),
            players=self._books.player_lines(),
            entries=tuple(self._log.entries),
            entries_left_out=self._log.left_out,
            head_row=self._head.seq,
            head_hash=self._head.hash,
        )

    def _read_shift(self, shift: Shift) -> ShiftLine:
        """With the rows since the shift before. The latest also takes those after its close."""
        before = self._shifts[shift.number - 2] if shift.number > 1 else None
        after = (before and before.last_row) or 0
        through = shift.last_row if shift.number < len(self._shifts) else None
        taken = self._books.takings()
        head = self._journal.head_before(after + 1)
        for row in self._journal.rows(after, through):
            recorded, head = Recorded(row, events_of(row)), head.then(row)
            if self._has_moved_on(shift, recorded):
                break
            in_shift = shift.first_row <= row.seq <= (shift.last_row or row.seq)
            if row.seq > 1:  # the first row founds the table, and changes nothing
                self._enter(recorded, in_shift=in_shift)
            self._head = head if in_shift else self._head
        self._log.end_shift()
        gained = self._books.takings()
        gained.subtract(taken)
        dealers = self._dealers.end_shift(gained[Meaning.VARIANCE] if shift.counted_out else None)
        return _line(shift, gained, dealers)

    def _has_moved_on(self, shift: Shift, recorded: Recorded) -> bool:
        """The table may close this shift, or open another, after the shifts were listed."""
        if shift.last_row is None:
            return any(isinstance(event, ShiftClosed) for event in recorded.events)
        return recorded.row.subject == f"shift:{shift.number + 1}"

    def _enter(self, recorded: Recorded, *, in_shift: bool) -> None:
        row, dealers = recorded.row, self._dealers
        dealers.enter(recorded)
        ruled_against = None
        for event in recorded.events:
            self._books.enter(event)
            if note := self._log.note(event, in_shift=in_shift):
                if note.looks_back:
                    dealer = ruled_against = dealers.who_dealt(row, note)
                else:
                    dealer = dealers.who_took(row, event) or dealers.dealing
                self._log.add(row, note, dealer)
                dealers.charge(dealer, note.kind)
        dealers.leave(recorded, ruled_against)


def _line(shift: Shift, gained: Counter[Meaning], dealers: tuple[str, ...]) -> ShiftLine:
    return ShiftLine(
        **{name: getattr(shift, name) for name in ShiftOutline.__struct_fields__},
        dealers=dealers,
        drop_cents=-gained[Meaning.DROP],
        win_cents=ledger.win(gained),
        variance_cents=gained[Meaning.VARIANCE] if shift.last_row else None,
    )
