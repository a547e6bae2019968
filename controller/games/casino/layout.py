"""The two pieces, the two bars, and what a round's rolls have decided so far."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from controller.dice import Roll, is_double
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Wager

POINTS = range(1, 6)
SEATS = range(1, 8)
MAX_ROLLS = 3
JUMP, OUT = "jump", "out"
# A seat's spots on the printed felt, from its player's left. Each is there whether or not it is
# offered, so that the bet camera knows every felt.
PRINTED_WAGERS = *SIDE_BETS, OUT, JUMP


class Outcome(NamedTuple):
    """`won` holds only the wagers that are decided, and `lines` how each side bet won."""

    won: dict[Wager, bool]
    lines: dict[Wager, str]
    over: bool


def name_of(wager: Wager) -> str:
    return SIDE_BETS[wager].name if wager in SIDE_BETS else wager.capitalize()


def pips_to_jump(point: int) -> int:
    return point + 1


def pips_to_out(point: int) -> int:
    return point + 7


def pips_moved(rolls: Sequence[Roll]) -> tuple[int, int]:
    """How far each piece has come. The one with further to go takes the larger die."""
    first = second = 0
    for roll in rolls:
        small, large = sorted(roll)
        if first <= second:
            first, second = first + large, second + small
        else:
            first, second = first + small, second + large
    return first, second


def pips_left(point: int, rolls: Sequence[Roll]) -> list[int]:
    """What each piece still needs to cross the Out Bar."""
    return [max(0, pips_to_out(point) - moved) for moved in pips_moved(rolls)]


def outcome(point: int, rolls: Sequence[Roll], side_bets: Collection[Wager]) -> Outcome:
    """`side_bets` are those that some seat has placed."""
    if not rolls:
        return Outcome({}, {}, over=False)
    placed = {wager: SIDE_BETS[wager] for wager in sorted(side_bets, key=[*SIDE_BETS].index)}
    # Out is blind to a third roll that a side bet earned: only a double earns it one.
    out_rolls = MAX_ROLLS if any(map(is_double, rolls[:2])) else 2
    both_off = min(pips_moved(rolls[:out_rolls])) >= pips_to_out(point)
    won = {JUMP: min(rolls[0]) >= pips_to_jump(point)}
    if both_off or len(rolls) >= out_rolls:
        won[OUT] = both_off

    over = len(rolls) == MAX_ROLLS
    if len(rolls) == 2:
        over = OUT in won and not any(bet.earns_third_roll(rolls) for bet in placed.values())
    if not over:
        return Outcome(won, {}, over)
    lines = {wager: line for wager, bet in placed.items() if (line := bet.line(rolls))}
    return Outcome(won | {wager: wager in lines for wager in placed}, lines, over)
