"""Casino Backgammon's figures in a report: rounds, stakes, and each named player's play."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from fractions import Fraction
from functools import lru_cache

from msgspec import json

from controller.games.casino import events
from controller.games.casino.odds import theoretical_win_cents
from controller.games.casino.paytable import PayTable
from controller.games.casino.round import Bet, Round, Status
from controller.games.casino.stakes import Wager
from controller.games.records import PlayerTotals, Totals

# A longer gap than this is a break, a power cut or a step of the clock, and is not playing time.
LONGEST_PAUSE = timedelta(minutes=15)


class _Stakes:
    """Like bets at like odds are counted together, since exact odds are slow to work out."""

    def __init__(self) -> None:
        self.cents = 0
        self._counts: Counter[tuple[int, bytes, Wager, int]] = Counter()

    def add(self, round_: Round, bets: list[Bet], times: int) -> None:
        pay_table = json.encode(round_.pay_table)
        for bet in bets:
            for wager, cents in bet.stakes.items():
                self.cents += times * cents
                self._counts[round_.point, pay_table, wager, cents] += times

    def theoretical_win_cents(self) -> Fraction:
        return sum((times * _theory(*bet) for bet, times in self._counts.items()), Fraction())


@lru_cache(maxsize=4096)
def _theory(point: int, pay_table: bytes, wager: Wager, cents: int) -> Fraction:
    return theoretical_win_cents(point, json.decode(pay_table, type=PayTable), {wager: cents})


class _Player:
    def __init__(self) -> None:
        self.rounds = self.actual_cents = 0
        self.stakes = _Stakes()
        self.time = timedelta()
        self._seen: tuple[int, datetime] | None = None

    def see(self, round_: Round, at: datetime) -> None:
        """Time runs through a player's rounds, and between two of them that follow each other."""
        if self._seen and round_.number - self._seen[0] <= 1:
            gap = at - self._seen[1]
            self.time += gap if timedelta() < gap <= LONGEST_PAUSE else timedelta()
        self._seen = round_.number, at

    def totals(self, name: str) -> PlayerTotals:
        seconds, theory = round(self.time.total_seconds()), -self.stakes.theoretical_win_cents()
        return PlayerTotals(
            name, self.rounds, seconds, self.stakes.cents, self.actual_cents, theory
        )


class CasinoTally:
    def __init__(self) -> None:
        self._rounds = 0
        self._stakes = _Stakes()
        self._players: defaultdict[str, _Player] = defaultdict(_Player)

    def enter(self, event: events.Event) -> None:
        match event:
            case events.RoundBegan(round_, at):
                self._add_stakes(round_, 1)
                self._see(round_, at)
            case events.RoundFinished(round_, at):
                self._add_results(round_, 1)
                self._see(round_, at)
            case events.RoundAmended(now, was):
                for round_, times in (was, -1), (now, 1):
                    self._add_results(round_, times)
                    self._add_stakes(round_, 0 if round_.status is Status.VOID else times)

    def totals(self) -> Totals:
        return Totals(
            self._rounds,
            staked_cents=self._stakes.cents,
            theoretical_win_cents=self._stakes.theoretical_win_cents(),
            players=tuple(self._players[name].totals(name) for name in sorted(self._players)),
        )

    def _add_stakes(self, round_: Round, times: int) -> None:
        self._stakes.add(round_, [*round_.bets.values()], times)
        for seat, name in round_.players.items():
            self._players[name].stakes.add(round_, [round_.bets[seat]], times)

    def _add_results(self, round_: Round, times: int) -> None:
        self._rounds += times * (round_.status is Status.FINISHED)
        for name, cents in round_.net_by_player.items():
            self._players[name].rounds += times
            self._players[name].actual_cents += times * cents

    def _see(self, round_: Round, at: datetime | None) -> None:
        if at:
            for name in set(round_.players.values()):
                self._players[name].see(round_, at)
