"""Adds journal rows up into the figures, the lines by dealer and the log of a report."""

from collections import Counter
from datetime import datetime
from fractions import Fraction

from msgspec import Struct

from controller import ledger, throw
from controller.floor import events as floor
from controller.floor.state import count_cents
from controller.games.registry import GAMES
from controller.journal.row import Damaged, Row
from controller.notes import Kind
from controller.recorded import local_time, signers
from controller.records.reports.entries import note_on
from controller.table.messages import Event, game_of
from controller.table.replay import events_of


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


class Books:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.shift_open = False
        self._balances: dict[str, int] = {}
        self._sums: Counter[str] = Counter()
        self._tallies = {game: game.tally() for game in GAMES.values()}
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
                dealt_by = self._dealt_by.get(row.subject) if note.looks_back else None
                dealer = dealt_by or self._dealer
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

    def _count_play(self, event: Event, subject: str) -> None:
        if game := game_of(event):
            self._tallies[game].enter(event)
        match event:
            case throw.RollArmed():
                self._dealt_by.setdefault(subject, self._dealer)
            case throw.ThrowReported(thrown):
                self._thrown = thrown
            case throw.NoRollCalled() | throw.DiceAccepted():
                self._rolls[self._dealer] += isinstance(event, throw.DiceAccepted)
                self._thrown = None

    def figures(self) -> Figures:
        sums, balance = self._sums, Counter(self._balances)
        drop, written_off = balance[ledger.DROP], balance[ledger.WRITTEN_OFF]
        actual = ledger.out_of(balance, ledger.SEATS)
        commission = ledger.out_of(balance, ledger.PLAYERS)
        played = [tally.totals() for tally in self._tallies.values()]
        win = actual + commission - written_off + sums["variance"]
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
            rounds=sum(it.rounds for it in played),
            staked_cents=sum(it.staked_cents for it in played),
            actual_win_cents=actual,
            theoretical_win_cents=round(sum(it.theoretical_win_cents for it in played)),
            games=sum(it.games for it in played),
            commission_cents=commission,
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
