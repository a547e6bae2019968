"""Where the two dice of a throw are at each moment: flung from one side, bouncing, then still."""

import math
import random
from dataclasses import replace

from simulators.render import Pose, flat
from simulators.world import Toss

BOUNCES = 3.5  # the half is the first fall
COCKED_TILT = math.radians(42)
DROP = 2.2  # in die edges


def poses(throw: Toss, progress: float, reach: tuple[float, float]) -> list[Pose]:
    """`reach` is how far from the middle, across and down, a die may lie."""
    chance = random.Random(throw.seed)
    dice = []
    for side, face in zip((-1, 1), throw.faces, strict=True):
        # Left and right, and near and far by turns: no die lands on the other or where it lay.
        x = side * chance.uniform(1.0, max(1.0, reach[0] * 0.7))
        y = side * (-1) ** throw.number * chance.uniform(0.4, max(0.4, reach[1] * 0.6))
        turn = chance.uniform(0, math.tau)
        rest = flat(face, x, y, turn)
        if throw.cocked and side == 1:  # on a corner, against the right-hand wall
            askew = flat(face, x, y, math.pi / 4 + 0.2 * math.sin(turn))
            rest = askew.turned((0, 1, 0), -COCKED_TILT).grounded()
        dice.append(_in_flight(rest, 1 - progress, reach, chance))
    return dice


def _in_flight(rest: Pose, to_go: float, reach: tuple[float, float], chance: random.Random) -> Pose:
    """Worked backwards from the rest, so that the die lands on the face that was chosen."""
    across, down = chance.uniform(-1.5, 1.5), reach[1] + chance.uniform(0.5, 2) - rest.y
    roll, spin = chance.uniform(9, 14), chance.uniform(-4, 4)
    if to_go == 0:
        return rest
    slowing = 0.3 * to_go + 0.7 * to_go**2
    die = rest.turned((0, 0, 1), spin * slowing).turned((-down, across, 0), roll * slowing)
    bounce = DROP * to_go**2 * abs(math.sin(math.pi * BOUNCES * to_go**0.8))
    height = die.grounded().height + bounce
    return replace(die, x=rest.x + across * slowing, y=rest.y + down * slowing, height=height)
