"""Adds events up into a report's money: its figures, and each named player's results."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from controller.floor import events as floor
from controller.floor.state import count_cents
from controller.games.records import PlayerTotals
from controller.games.registry import GAMES
from controller.journal.row import Damaged
from controller.messages import name_key
from controller.money import ledger
from controller.money.ledger import Meaning
from controller.table.messages import Event, game_of


class Figures(Struct, frozen=True):
    """While a shift is open there is no closer, and the variance is that of the closed shifts."""

    opener_cents: int
    fills_cents: int
    credits_cents: int
    drop_cents: int
    cash_out_cents: int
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


class PlayerLine(Struct, frozen=True):
    """Results are the player's: positive for a win."""

    name: str
    rounds: int
    seconds: int
    staked_cents: int
    actual_cents: int
    theoretical_cents: int


class ReportBooks:
    def __init__(self) -> None:
        self._shift_open = self._any_closed = False
        self._balances: dict[str, int] = {}
        self._counted: Counter[str] = Counter()
        self._tallies = {game: game.records.tally() for game in GAMES.values()}

    def enter(self, event: Event) -> None:
        if game := game_of(event):
            self._tallies[game].enter(event)
        match event:
            case ledger.Posted(transfers):
                self._balances = ledger.post(self._balances, transfers)
            case floor.ShiftOpened(count=count):
                self._counted["opener"] += count_cents(count)
                self._shift_open = True
            case floor.ShiftClosed(closer_cents=closer_cents):
                self._counted["closer"] += closer_cents
                self._shift_open, self._any_closed = False, True
            case floor.Filled(count=count):
                self._counted["fills"] += count_cents(count)
            case floor.Credited(count=count):
                self._counted["credits"] += count_cents(count)

    def takings(self) -> Counter[Meaning]:
        return ledger.takings(self._balances)

    def figures(self) -> Figures:
        counted, taken = self._counted, self.takings()
        drop, cash_out, win = -taken[Meaning.DROP], taken[Meaning.CASH_OUT], ledger.win(taken)
        tray_gain = counted["closer"] + counted["credits"] - counted["opener"] - counted["fills"]
        if not self._shift_open and tray_gain + drop - cash_out != win:
            raise Damaged("The win by the counts is not the win by the rounds: verify the journal.")
        played = [tally.totals() for tally in self._tallies.values()]
        return Figures(
            opener_cents=counted["opener"],
            fills_cents=counted["fills"],
            credits_cents=counted["credits"],
            drop_cents=drop,
            cash_out_cents=cash_out,
            closer_cents=None if self._shift_open else counted["closer"],
            win_cents=win,
            hold_percent=float(round(Fraction(100 * win, drop), 1)) if drop else None,
            rounds=sum(it.rounds for it in played),
            staked_cents=sum(it.staked_cents for it in played),
            actual_win_cents=taken[Meaning.BETS],
            theoretical_win_cents=round(sum(it.theoretical_win_cents for it in played)),
            games=sum(it.games for it in played),
            commission_cents=taken[Meaning.COMMISSION],
            written_off_cents=-taken[Meaning.WRITTEN_OFF],
            variance_cents=taken[Meaning.VARIANCE] if self._any_closed else None,
        )

    def player_lines(self) -> tuple[PlayerLine, ...]:
        """One name is one player, over all the games."""
        by_name: dict[str, list[PlayerTotals]] = defaultdict(list)
        for tally in self._tallies.values():
            for player in tally.totals().players:
                by_name[name_key(player.name)].append(player)
        return tuple(
            PlayerLine(
                played[0].name,
                rounds=sum(it.rounds for it in played),
                seconds=sum(it.seconds for it in played),
                staked_cents=sum(it.staked_cents for it in played),
                actual_cents=sum(it.actual_cents for it in played),
                theoretical_cents=round(sum(it.theoretical_cents for it in played)),
            )
            for _, played in sorted(by_name.items())
        )
