"""Where the bet camera stands and how its lens draws: between the felt and the picture."""

import math
from functools import lru_cache
from typing import Annotated

import cv2
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike

from vision.chips.layout import Point
from vision.reading import Frame

_Side = Annotated[int, Meta(ge=16, le=20_000)]
_Triple = tuple[float, float, float]
_Length = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Radians = Annotated[float, Meta(ge=-math.tau, le=math.tau)]


class Viewpoint(Struct, frozen=True, forbid_unknown_fields=True):
    size: tuple[_Side, _Side]  # of the picture
    focal_px: Annotated[float, Meta(gt=0, le=1e6)]
    position: tuple[_Length, _Length, _Length]  # in the felt's millimetres, with z up
    # From the felt's axes to the camera's, as OpenCV writes one.
    rotation: tuple[_Radians, _Radians, _Radians]
    # OpenCV's k1: below 0, straight lines bow outward.
    bend: Annotated[float, Meta(ge=-1e3, le=1e3)] = 0.0

    @classmethod
    def aimed(
        cls, size: tuple[int, int], view_degrees: float, position: _Triple, turns: _Triple
    ) -> "Viewpoint":
        """`turns` are radians: down from level, to the left, and clockwise about its axis."""
        down, left, roll = turns
        steps = (0, 0, -roll), (math.pi / 2 + down, 0, 0), (0, 0, -left)
        matrix = np.linalg.multi_dot([cv2.Rodrigues(np.array(step, float))[0] for step in steps])
        x, y, z = cv2.Rodrigues(matrix)[0].ravel().tolist()
        focal_px = size[0] / 2 / math.tan(math.radians(view_degrees) / 2)
        return cls(size, focal_px, position, (x, y, z))

    def project(self, points: ArrayLike) -> Frame:
        """The pixel at which each (x, y, z) appears."""
        seen = (np.asarray(points, float) - self.position) @ self._matrix().T
        flat = seen[..., :2] / np.maximum(seen[..., 2:], 1)
        # Far outside the picture, the bend would fold points back into it.
        squares = np.minimum((flat**2).sum(-1, keepdims=True), 2.5)
        pixels: Frame = flat * (1 + self.bend * squares) * self.focal_px + self._middle()
        return pixels

    def on_felt(self, pixels: ArrayLike) -> Frame:
        """The (x, y, 0) that each pixel shows. Above the horizon, it is far away."""
        bent = flat = (np.asarray(pixels, float) - self._middle()) / self.focal_px
        for _ in range(4):
            flat = bent / (1 + self.bend * np.minimum((flat**2).sum(-1, keepdims=True), 2.5))
        rays = np.concatenate([flat, np.ones_like(flat[..., :1])], -1) @ self._matrix()
        points: Frame = self.position + rays * self.position[2] / np.maximum(-rays[..., 2:], 0.01)
        points[..., 2] = 0
        return points

    def elevation(self, place: Point) -> float:
        """How far above the felt the camera is, from there, in radians."""
        return math.atan2(self.position[2], math.dist(self.position[:2], place))

    def facing(self, place: Point, unit_mm: float) -> Frame:
        """A 3x3 map to pixels, from units right of and below a place as seen by looking at it."""
        point = np.array([*place, 0])
        ahead = point - self.position
        right = np.array([ahead[1], -ahead[0], 0])
        steps = np.array([right, np.cross(ahead, right)])
        steps *= unit_mm / np.linalg.norm(steps, axis=1, keepdims=True)
        axes = self.project(point + steps / 2) - self.project(point - steps / 2)
        return np.vstack([np.column_stack([*axes, self.project(point)]), (0, 0, 1)])

    def _matrix(self) -> Frame:
        return _as_matrix(self.rotation)

    def _middle(self) -> Frame:
        return np.asarray((np.array(self.size) - 1) / 2)


@lru_cache(4)
def _as_matrix(rotation: _Triple) -> Frame:
    return cv2.Rodrigues(np.array(rotation))[0]
