"""Where a die is and how it is turned. Lengths are die edges: x right, y down, then height."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulators.render.paint import Array, unit

# The outward direction of each face in the die's own frame. Opposite faces add up to seven.
NORMALS = {1: (0, 0, 1), 2: (0, 1, 0), 3: (1, 0, 0), 4: (-1, 0, 0), 5: (0, -1, 0), 6: (0, 0, -1)}
CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
COCKED_TILT = math.radians(38)


@dataclass(frozen=True, eq=False)
class Pose:
    x: float
    y: float
    height: float  # of the centre: 0.5 when the die lies on the table
    rotation: Array  # from the die's frame to the table's

    @property
    def centre(self) -> Array:
        return np.array([self.x, self.y, self.height])

    @property
    def face(self) -> int:
        """The face that points most nearly up."""
        return max(NORMALS, key=lambda face: float(self.normal(face)[2]))

    def normal(self, face: int) -> Array:
        normal: Array = self.rotation @ np.array(NORMALS[face])
        return normal

    def turned(self, axis: Sequence[float] | Array, radians: float) -> "Pose":
        """The die turned about its own centre, around an axis given in the table's frame."""
        turn = cv2.Rodrigues(unit(np.array(axis, float)) * radians)[0]
        return replace(self, rotation=turn @ self.rotation)

    def grounded(self) -> "Pose":
        """The die raised or lowered until its lowest corner touches the table."""
        return replace(self, height=float(np.abs(self.rotation[2]).sum() / 2))

    def toward(self, other: "Pose", share: float) -> "Pose":
        """The pose this share of the way to another."""
        x, y, height = self.centre + (other.centre - self.centre) * share
        turn = cv2.Rodrigues(other.rotation @ self.rotation.T)[0]
        return Pose(x, y, height, cv2.Rodrigues(turn * share)[0] @ self.rotation)


def flat(face: int, x: float, y: float, turn: float = 0.0) -> Pose:
    """A die lying with this face up, turned about the vertical by so many radians."""
    up = np.array(NORMALS[face], float)
    across = np.roll(up, 1)
    return Pose(x, y, 0.5, np.array([across, np.cross(up, across), up])).turned((0, 0, 1), turn)


def cocked(face: int, x: float, y: float, turn: float = 0.0, tilt: float = COCKED_TILT) -> Pose:
    """A die propped on one edge, with this face the nearest to up."""
    return flat(face, x, y).turned((1, 0, 0), tilt).turned((0, 0, 1), turn).grounded()
