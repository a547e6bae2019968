"""The camera's geometry: from points over the table to pixels, and from pixels to rays."""

import math
from dataclasses import dataclass

import numpy as np

from simulators.render.paint import Array, bearing, unit


@dataclass(frozen=True)
class View:
    across: float = 11.0  # die edges along the picture's longer side
    distance: float = 18.0  # from the lens to the middle of the table, in die edges
    tilt: float = 0.0  # from straight overhead
    azimuth: float = 0.0
    off_axis: bool = False  # the camera points straight down, and this is a patch off its centre
    stretch: float = 1.0  # a pixel's height over its width


class Lens:
    def __init__(self, view: View, size: tuple[int, int]) -> None:
        self.die_px = max(size) / view.across
        self.position = bearing(view.tilt, view.azimuth) * view.distance + (0, 0, 0.5)
        forward = -bearing(0 if view.off_axis else view.tilt, view.azimuth)
        right = unit(np.array([1.0, 0, 0]) - forward * forward[0])
        down = np.cross(right, forward)
        self._forward = forward
        middle = (0, 0, 0.5) - self.position
        depth = middle @ forward
        self._focal_px = self.die_px * depth
        wide = math.sqrt(view.stretch)
        rows = [right * self._focal_px * wide, down * self._focal_px / wide]
        for index, length in enumerate(size):
            rows[index] += forward * ((length - 1) / 2 - rows[index] @ middle / depth)
        self._to_pixels = np.array([*rows, forward])
        self.to_rays = np.linalg.inv(self._to_pixels)

    def project(self, points: Array) -> Array:
        """The pixel at which each point appears."""
        seen = (points - self.position) @ self._to_pixels.T
        pixels: Array = seen[..., :2] / np.maximum(seen[..., 2:], 0.5)
        return pixels

    def scale_px(self, point: Array) -> float:
        """How long a die's edge looks at this point."""
        return float(self._focal_px / max(float((point - self.position) @ self._forward), 0.5))

    def under(self, x_px: float, y_px: float, height: float = 0.5) -> tuple[float, float]:
        """Where on the table a point at this height must be, to appear at this pixel."""
        ray = self.to_rays @ (x_px, y_px, 1)
        x, y, _ = self.position + ray * (height - self.position[2]) / min(ray[2], -0.05)
        return float(x), float(y)
