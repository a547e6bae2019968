"""The two pieces, the two bars, and what a round's rolls have decided so far."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from controller.dice import Roll, is_double

POINTS = range(1, 6)
SEATS = range(1, 8)
MAX_ROLLS = 3


class Wager(StrEnum):
    JUMP = "jump"
    OUT = "out"
    DOUBLES = "doubles"


class DoublesLine(StrEnum):
    """The winning lines of the Doubles bet, best first."""

    THREE_SAME = "three_same"
    THREE = "three"
    TWO_SAME = "two_same"
    TWO = "two"
    ONE = "one"


class Outcome(NamedTuple):
    """`won` holds only the wagers that are decided."""

    won: dict[Wager, bool]
    doubles_line: DoublesLine | None
    over: bool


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


def doubles_line(rolls: Sequence[Roll]) -> DoublesLine | None:
    doubles = [roll for roll in rolls if is_double(roll)]
    same = len(set(doubles)) == 1
    match len(doubles):
        case 3:
            return DoublesLine.THREE_SAME if same else DoublesLine.THREE
        case 2:
            return DoublesLine.TWO_SAME if same else DoublesLine.TWO
        case 1:
            return DoublesLine.ONE
    return None


def outcome(point: int, rolls: Sequence[Roll], *, doubles_bet: bool) -> Outcome:
    if not rolls:
        return Outcome({}, None, over=False)
    both_off = min(pips_moved(rolls)) >= pips_to_out(point)
    line = doubles_line(rolls)
    third_roll_owed = line is not None and (doubles_bet or not both_off)
    over = len(rolls) == MAX_ROLLS or (len(rolls) == 2 and not third_roll_owed)

    won = {Wager.JUMP: min(rolls[0]) >= pips_to_jump(point)}
    if both_off or over:
        won[Wager.OUT] = both_off
    if over:
        won[Wager.DOUBLES] = line is not None
    return Outcome(won, line, over)
