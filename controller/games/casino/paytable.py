"""What each wager pays, and the limits and chips that it is played with."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from controller.games.casino.layout import JUMP, SEATS, Outcome
from controller.games.casino.side_bets import SIDE_BETS, SideBet
from controller.games.casino.stakes import Limits, Odds, Wager
from controller.settings import Setting


class PayTable(Struct, frozen=True, omit_defaults=True):
    """The odds for one round. A side bet has odds for each of its winning lines."""

    jump: Odds
    out: Odds
    side_bets: dict[Wager, dict[str, Odds]]
    round_down_to_cents: int = 0
    """The smallest chip, in a house that rounds wins down to it. With 0, wins are exact."""

    def odds(self, wager: Wager, outcome: Outcome) -> Odds:
        """What a wager that has won is paid."""
        if wager in self.side_bets:
            return self.side_bets[wager][outcome.lines[wager]]
        return self.jump if wager == JUMP else self.out

    def net_cents(self, wager: Wager, outcome: Outcome, stake_cents: int) -> Fraction:
        """What a decided wager nets the player."""
        if outcome.won[wager]:
            return self.odds(wager, outcome).win_cents(stake_cents, self.round_down_to_cents)
        return Fraction(-stake_cents)


class Point(Struct, frozen=True):
    jump: Odds
    out: Odds
    limits: Limits


class SideTerms(Struct, frozen=True):
    odds: dict[str, Odds]
    limits: Limits
    offered: bool = True

    @classmethod
    def default(cls, bet: SideBet) -> "SideTerms":
        return cls({key: line.odds for key, line in bet.lines.items()}, bet.limits)


class CasinoTerms(Struct, frozen=True):
    """Everything that the manager sets for this game."""

    points: tuple[Point, Point, Point, Point, Point]
    side_bets: dict[Wager, SideTerms]
    round_down_to_cents: int = 0
    seats: Annotated[
        int, Meta(ge=1, le=len(SEATS)), Setting("Seats", "How many can play at once")
    ] = len(SEATS)
    paid_confirms: Annotated[
        bool, Setting("Paid confirms", "A reading shows its payout, and Paid confirms it")
    ] = False
    leaderboard: Annotated[
        bool, Setting("Leaderboard", "On the players' display, once a seat has a name")
    ] = True

    @property
    def offered(self) -> dict[Wager, SideTerms]:
        return {wager: each for wager, each in self.side_bets.items() if each.offered}

    def pay_table(self, point: int) -> PayTable:
        side_bets = {wager: each.odds for wager, each in self.side_bets.items()}
        odds = self.points[point - 1]
        return PayTable(odds.jump, odds.out, side_bets, self.round_down_to_cents)

    def limits(self, point: int) -> Limits:
        return self.points[point - 1].limits


_LIMITS = Limits(min_cents=500, max_cents=10_000, step_cents=500)


DEFAULT_TERMS = CasinoTerms(
    points=(
        Point(Odds(3, 5), Odds(1), _LIMITS),
        Point(Odds(2), Odds(1), _LIMITS),
        Point(Odds(4), Odds(5, 2), _LIMITS),
        Point(Odds(10), Odds(5), _LIMITS),
        Point(Odds(40), Odds(9), _LIMITS),
    ),
    side_bets={wager: SideTerms.default(bet) for wager, bet in SIDE_BETS.items()},
)
