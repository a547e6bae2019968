"""Adds journal rows up into the figures, the lines by dealer and the log of a report."""

from collections import Counter
from datetime import datetime
from fractions import Fraction
from itertools import starmap

from msgspec import Struct, json

from controller import ledger
from controller.backgammon import events as backgammon
from controller.casino import events as casino
from controller.casino.layout import SEATS
from controller.casino.odds import theoretical_win_cents
from controller.casino.paytable import PayTable
from controller.casino.round import Round, Status
from controller.casino.stakes import Wager
from controller.floor import events as floor
from controller.floor.state import count_cents
from controller.journal.row import Damaged, Row
from controller.reports.entries import Kind, note_on
from controller.reports.shifts import local_time
from controller.reports.words import signers
from controller.table import throw
from controller.table.history import events_of
from controller.table.messages import Event


class Figures(Struct, frozen=True):
    """While a shift is open there is no closer or variance, and the win is the books' own."""

    opener_cents: int
    fills_cents: int
    credits_cents: int
    drop_cents: int
    closer_cents: int | None
    win_cents: int
    hold_percent: float | None
    rounds: int
    staked_cents: int
    actual_win_cents: int
    theoretical_win_cents: int
    games: int
    commission_cents: int
    written_off_cents: int
    variance_cents: int | None


class DealerLine(Struct, frozen=True):
    dealer: str
    rolls: int
    voids: int
    corrections: int
    no_rolls: int
    manual_rolls: int


class Entry(Struct, frozen=True):
    row: int
    at: datetime
    kind: Kind
    subject: str
    dealer: str
    signed_by: tuple[str, ...]
    detail: str


class _Stakes:
    """Pools the bets that were made at the same odds, since exact odds are slow to work out."""

    def __init__(self) -> None:
        self.total_cents = 0
        self._pools: dict[bytes, tuple[int, PayTable, Counter[Wager]]] = {}

    def add(self, round_: Round, *, sign: int) -> None:
        odds = round_.point, round_.pay_table
        *_, pool = self._pools.setdefault(json.encode(odds), (*odds, Counter()))
        for bet in round_.bets.values():
            for wager, cents in bet.stakes.items():
                self.total_cents += sign * cents
                pool[wager] += sign * cents

    @property
    def theoretical_win_cents(self) -> int:
        return round(sum(starmap(theoretical_win_cents, self._pools.values()), Fraction()))


class Books:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.shift_open = False
        self._balances: dict[str, int] = {}
        self._sums: Counter[str] = Counter()
        self._stakes = _Stakes()
        self._dealer = ""
        self._dealt_by: dict[str, str] = {}
        self._rolls: Counter[str] = Counter()
        self._thrown: throw.Throw | None = None

    def read(self, row: Row) -> None:
        events = events_of(row)
        for event in events:
            if isinstance(event, floor.DealerChanged):
                self._dealer = event.name
        for event in events:
            if note := note_on(event, self._thrown):
                # A ruling counts against whoever dealt the round, who may since have left.
                ruling = isinstance(event, casino.RoundAmended | casino.DifferenceResolved)
                dealer = self._dealt_by.get(row.subject, self._dealer) if ruling else self._dealer
                signed = signers(row)
                at = local_time(row)
                self.entries.append(
                    Entry(row.seq, at, note.kind, row.subject, dealer, signed, note.detail)
                )
            self._count_chips(event)
            self._count_play(event, row.subject)

    def _count_chips(self, event: Event) -> None:
        match event:
            case ledger.Posted(transfers):
                self._balances = ledger.post(self._balances, transfers)
            case floor.ShiftOpened(count=count):
                self._sums["opener"] += count_cents(count)
                self.shift_open = True
            case floor.ShiftClosed(count=count, variance_cents=variance):
                self._sums.update(closer=count_cents(count), variance=variance)
                self.shift_open = False
            case floor.Filled(count=count):
                self._sums["fills"] += count_cents(count)
            case floor.Credited(count=count):
                self._sums["credits"] += count_cents(count)
            case backgammon.GamePaid(result=result):
                self._sums.update(games=1, commission=result.commission_cents)
            case backgammon.ResultCorrected(was=was, now=now):
                self._sums["commission"] += now.commission_cents if now else 0
                self._sums["commission"] -= was.commission_cents if was else 0

    def _count_play(self, event: Event, subject: str) -> None:
        match event:
            case casino.RoundBegan(round_):
                self._dealt_by[subject] = self._dealer
                self._stakes.add(round_, sign=1)
            case casino.RoundFinished():
                self._sums["rounds"] += 1
            case casino.RoundAmended(now, was):
                self._sums["rounds"] += (now.status is Status.FINISHED) - (
                    was.status is Status.FINISHED
                )
                if now.status is Status.VOID:
                    self._stakes.add(now, sign=-1)
            case throw.ThrowReported(thrown):
                self._thrown = thrown
            case throw.NoRollCalled() | throw.DiceAccepted():
                self._rolls[self._dealer] += isinstance(event, throw.DiceAccepted)
                self._thrown = None

    def figures(self) -> Figures:
        sums, balance = self._sums, Counter(self._balances)
        drop, written_off = balance[ledger.DROP], balance[ledger.WRITTEN_OFF]
        actual = -sum(balance[ledger.seat_account(seat)] for seat in SEATS)
        win = actual + sums["commission"] - written_off + sums["variance"]
        counted = sums["closer"] + sums["credits"] + drop - sums["opener"] - sums["fills"]
        if not self.shift_open and counted != win:
            raise Damaged("The win by the counts is not the win by the rounds: verify the journal.")
        return Figures(
            opener_cents=sums["opener"],
            fills_cents=sums["fills"],
            credits_cents=sums["credits"],
            drop_cents=drop,
            closer_cents=None if self.shift_open else sums["closer"],
            win_cents=win,
            hold_percent=float(round(Fraction(100 * win, drop), 1)) if drop else None,
            rounds=sums["rounds"],
            staked_cents=self._stakes.total_cents,
            actual_win_cents=actual,
            theoretical_win_cents=self._stakes.theoretical_win_cents,
            games=sums["games"],
            commission_cents=sums["commission"],
            written_off_cents=written_off,
            variance_cents=None if self.shift_open else sums["variance"],
        )

    def dealer_lines(self) -> tuple[DealerLine, ...]:
        kinds = (Kind.VOID, Kind.CORRECTION, Kind.NO_ROLL, Kind.MANUAL_ROLL)
        seen = Counter((it.dealer, it.kind) for it in self.entries if it.kind in kinds)
        return tuple(
            DealerLine(dealer, self._rolls[dealer], *(seen[dealer, kind] for kind in kinds))
            for dealer in sorted({*self._rolls, *(dealer for dealer, _ in seen)})
        )
