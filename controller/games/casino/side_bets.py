"""Every side bet. To add one, add it to `SIDE_BETS`: the rest of Jumpbar follows.

Once a bet has been dealt, keep its word and its rule, since old rounds are verified and corrected
by them. A new rule needs a new word; `offered = false` in the settings takes the old one off.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from controller.dice import Roll, is_double
from controller.games.casino.stakes import Limits, Odds, Wager


class WinningLine(NamedTuple):
    """One way to win, as the players are told it, and what it pays by default."""

    words: str
    odds: Odds


@dataclass(frozen=True)
class SideBet:
    """It is settled when the round ends, on the first two rolls and any third that it earns."""

    name: str
    short_name: str  # a seat's card has room for about five letters
    limits: Limits
    lines: dict[str, WinningLine]  # from the least to the best
    winning_line: Callable[[Sequence[Roll]], str | None]
    earns_third_roll: Callable[[Sequence[Roll]], bool] = lambda first_two: False

    def line(self, rolls: Sequence[Roll]) -> str | None:
        """Blind to a third roll that another bet earned, so that its odds are its own."""
        return self.winning_line(rolls if self.earns_third_roll(rolls[:2]) else rolls[:2])


def _doubles_line(rolls: Sequence[Roll]) -> str | None:
    doubles = [roll for roll in rolls if is_double(roll)]
    same = len(set(doubles)) == 1
    match len(doubles):
        case 3:
            return "three_same" if same else "three"
        case 2:
            return "two_same" if same else "two"
        case 1:
            return "one"
    return None


SIDE_BETS: dict[Wager, SideBet] = {
    "doubles": SideBet(
        name="Doubles",
        short_name="Dbls",
        limits=Limits(min_cents=100, max_cents=2_500, step_cents=100),
        lines={
            "one": WinningLine("One double", Odds(1)),
            "two": WinningLine("Two doubles", Odds(3)),
            "two_same": WinningLine("Two alike", Odds(8)),
            "three": WinningLine("Three doubles", Odds(20)),
            "three_same": WinningLine("Three alike", Odds(300)),
        },
        winning_line=_doubles_line,
        earns_third_roll=lambda first_two: any(map(is_double, first_two)),
    ),
}
