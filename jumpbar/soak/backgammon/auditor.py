"""What a game of backgammon pays."""

from dataclasses import dataclass, field
from typing import NamedTuple

_BAR = 25
_START = [24] * 2 + [13] * 5 + [8] * 3 + [6] * 5
TIMES = {"single": 1, "gammon": 2, "backgammon": 3}


class Payment(NamedTuple):
    winner: int
    points: int
    debit_cents: int
    commission_cents: int

    def net_cents(self, player: int) -> int:
        won_cents = self.debit_cents - self.commission_cents
        return won_cents if player == self.winner else -self.debit_cents


@dataclass
class Game:
    cube: int = 1
    doubled: bool = False
    checkers: tuple[list[int], list[int]] = field(default_factory=lambda: (_START[:], _START[:]))

    def take(self) -> None:
        self.cube, self.doubled = 2 * self.cube, True

    def move(self, player: int, start: int, end: int) -> None:
        mine, theirs = self.checkers[player], self.checkers[1 - player]
        mine[mine.index(start)] = end
        if end and _BAR - end in theirs:
            theirs[theirs.index(_BAR - end)] = _BAR

    def borne_off(self, player: int) -> bool:
        return not any(self.checkers[player])

    def times_lost(self, loser: int) -> int:
        if 0 in self.checkers[loser]:
            return 1
        return 3 if max(self.checkers[loser]) > 18 else 2


@dataclass(kw_only=True)
class Sitting:
    stake_cents: int
    jacoby: bool
    automatic_doubles: int
    cube_cap: int
    loss_limit_cents: int | None
    match_length: int
    commission_percent: int
    commission_cap_cents: int
    chip_cents: int
    paid: list[Payment | None] = field(default_factory=list)
    automatic_cube: int = 1  # of the latest game; under Jacoby, nobody has doubled up to this

    def new_game(self) -> Game:
        self.automatic_cube = 1
        return Game()

    def tie(self, game: Game) -> None:
        if game.cube < min(1 << self.automatic_doubles, self.cube_cap):
            self.automatic_cube = game.cube = 2 * game.cube

    def score(self, player: int) -> int:
        return sum(each.points for each in self.paid if each and each.winner == player)

    @property
    def match_over(self) -> bool:
        return bool(self.match_length) and max(self.score(0), self.score(1)) >= self.match_length

    def won(self, game: Game, winner: int, times: int) -> Payment:
        points = game.cube if self.jacoby and not game.doubled else game.cube * times
        if not self.match_length:
            return self.payment(winner, points, points * self.stake_cents)
        takes_match = self.score(winner) + points >= self.match_length
        return self.payment(winner, points, self.stake_cents if takes_match else 0)

    def restake(self, stake_cents: int) -> None:
        """A settlement has no points, and stands."""
        played, self.paid, self.stake_cents = self.paid, [], stake_cents
        for each in played:
            scored = each and each.points and self.won(Game(each.points, True), each.winner, 1)
            self.paid.append(scored or each)

    def payment(self, winner: int, points: int, cents: int) -> Payment:
        cents = min(cents, self.loss_limit_cents or cents)
        chips = cents * self.commission_percent // (100 * self.chip_cents)
        commission_cents = min(chips * self.chip_cents, self.commission_cap_cents)
        return Payment(winner, points, cents, commission_cents)
