"""The checkers: where they stand, how one moves, and what losing from there would cost."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from controller.refusal import Refused

CHECKERS = 15
OFF = 0
HOME = 6
BAR = 25  # also the sum of the two players' numbers for one point

Player = Annotated[int, Meta(ge=0, le=1)]

# One player's checkers, counted by his own point numbers from OFF to BAR.
Side = tuple[int, ...]

# A game's board has player 0 first. A position has the player on roll first.
Board = tuple[Side, Side]
Position = tuple[Side, Side]

Level = Literal["single", "gammon", "backgammon"]
MULTIPLIER: dict[Level, int] = {"single": 1, "gammon": 2, "backgammon": 3}


class Step(NamedTuple):
    """One checker moved by one die, in the mover's numbering."""

    start: int
    end: int
    hit: bool = False


def side(checkers: dict[int, int]) -> Side:
    """Place checkers by point. Those missing from fifteen are off."""
    placed = [checkers.get(point, 0) for point in range(1, BAR + 1)]
    return (CHECKERS - sum(placed), *placed)


START: Board = (side({24: 2, 13: 5, 8: 3, 6: 5}),) * 2
NACKGAMMON: Board = (side({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),) * 2


def facing(board: Board, player: int) -> Position:
    """The board with this player first. Doing it twice gives the board back."""
    return board[player], board[1 - player]


def moved(position: Position, *steps: Step) -> Position:
    mine, theirs = map(list, position)
    for start, end, hit in steps:
        mine[start] -= 1
        mine[end] += 1
        if hit:
            theirs[BAR - end] -= 1
            theirs[BAR] += 1
    return tuple(mine), tuple(theirs)


def pips(checkers: Side) -> int:
    return sum(point * count for point, count in enumerate(checkers))


def rearmost(checkers: Side) -> int:
    return max(point for point, count in enumerate(checkers) if count)


def all_off(checkers: Side) -> bool:
    return checkers[OFF] == CHECKERS


def level_lost(loser: Side) -> Level:
    if loser[OFF]:
        return "single"
    return "backgammon" if rearmost(loser) >= BAR - HOME else "gammon"


def worst_level(mine: Side, theirs: Side) -> Level:
    """The most that `mine` can still lose. While the sides can meet, a hit can send him back."""
    in_contact = rearmost(mine) + rearmost(theirs) > BAR
    return "backgammon" if in_contact and not mine[OFF] else level_lost(mine)


def check_position(position: Position) -> None:
    mine, theirs = position
    for checkers in position:
        if checkers[OFF] < 0:
            raise Refused(f"A side has {sum(checkers[1:])} checkers; the most is {CHECKERS}.")
    for point in range(1, BAR):
        if mine[point] and theirs[BAR - point]:
            raise Refused(f"Both players have checkers on point {point}.")
