"""Every legal way to play a roll."""

from collections.abc import Sequence

from controller.dice import FACES, Roll, is_double
from controller.games.backgammon.board import BAR, HOME, OFF, Position, Side, Step, moved

# Each position that a play can leave, the mover still first, with one way to get there.
Plays = dict[Position, tuple[Step, ...]]

# Made once, since building a tuple costs as much as the rest of a step: [start][end][hit].
_STEPS = [
    [(Step(start, end, False), Step(start, end, True)) for end in range(start)]
    for start in range(BAR + 1)
]


def dice_to_play(roll: Roll) -> tuple[int, ...]:
    return roll * 2 if is_double(roll) else roll


def legal_plays(position: Position, roll: Roll) -> Plays:
    """As many dice as can be played, and the larger if only one. Empty when none can."""
    if is_double(roll):
        return longest_plays(position, roll * 2)
    high, low = max(roll), min(roll)
    high_first = longest_plays(position, (high, low))
    low_first = longest_plays(position, (low, high))
    lead = _length(high_first) - _length(low_first)
    if lead < 0:
        return low_first
    if lead == 0 and _length(high_first) == 2:
        return low_first | high_first
    return high_first


def longest_plays(position: Position, dice: Sequence[int]) -> Plays:
    """The plays that get furthest through these dice, taken in this order."""
    same_dice = len(set(dice)) == 1
    plays: Plays = {position: ()}
    for die in dice:
        longer: Plays = {}
        for before, steps in plays.items():
            # Equal dice can be played in any order, so try only the order from back to front.
            limit = steps[-1].start if same_dice and steps else BAR
            for step in legal_steps(*before, die, limit):
                longer[moved(before, step)] = (*steps, step)
        if not longer:
            break
        plays = longer
    return plays if position not in plays else {}


def legal_steps(mine: Side, theirs: Side, die: int, limit: int = BAR) -> list[Step]:
    """The ways to play one die, from points no higher than `limit`."""
    starts = [BAR] if mine[BAR] else [point for point in range(limit, OFF, -1) if mine[point]]
    all_home = not any(mine[HOME + 1 :])
    steps = []
    for start in starts:
        if start > die:
            opponents = theirs[BAR - start + die]
            if opponents < 2:
                steps.append(_STEPS[start][start - die][opponents])
        elif all_home and (start == die or not any(mine[start + 1 :])):
            steps.append(_STEPS[start][OFF][False])
    return steps


def _length(plays: Plays) -> int:
    return len(next(iter(plays.values()), ()))


def is_closed_out(position: Position) -> bool:
    """No roll has a play."""
    return not any(any(legal_steps(*position, die)) for die in FACES)
