"""The lamp over the table, and how unevenly it falls."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.paint import Array, Random, bearing, noise, soften, sometimes, spread

_FIELD_PX = 64


@dataclass(frozen=True)
class Light:
    slant: float = 0.5  # from straight overhead
    azimuth: float = 3.8
    ambient: float = 0.55  # the share of light that comes from all round
    shadow: float = 0.5
    softness: float = 0.09  # of a shadow's edge, in die edges
    second_shadow: float = 0.0
    sheen: float = 0.0  # glare that washes over upward faces
    vignette: float = 0.3
    patchiness: float = 0.0
    shade: float = 0.0  # the depth of a shadow cast by something out of view

    @classmethod
    def random(cls, rng: Random, harsh: bool) -> "Light":
        worst = 1.0 if harsh else 0.5
        return cls(
            slant=rng.uniform(0, 1.2 if harsh else 0.8),
            azimuth=rng.uniform(0, math.tau),
            ambient=rng.uniform(0.25 if harsh else 0.4, 0.95),
            shadow=rng.uniform(0.05, 0.9 if harsh else 0.7),
            softness=spread(rng, 0.015, 0.3),
            second_shadow=sometimes(rng, 0.25, 0.1, 0.4),
            sheen=sometimes(rng, 0.25, 0, 0.45 * worst),
            vignette=sometimes(rng, 0.5, 0, 0.6 * worst),
            patchiness=sometimes(rng, 0.7, 0, 0.35 * worst),
            shade=sometimes(rng, 0.2, 0.1, 0.65 * worst),
        )

    @property
    def direction(self) -> Array:
        return bearing(self.slant, self.azimuth)

    def field(self, rng: Random, size: tuple[int, int]) -> Array:
        """How brightly each pixel is lit, about 1 on the whole."""
        small = _FIELD_PX, _FIELD_PX
        squares = np.linspace(-1, 1, _FIELD_PX, dtype=np.float32) ** 2
        gain = np.exp(noise(rng, small, rng.uniform(25, 90)) * self.patchiness)
        gain *= 1 - self.vignette * (squares + squares[:, None]) / 2
        if self.shade:
            outline = noise(rng, small, rng.uniform(20, 70)) > 0.4
            gain *= 1 - self.shade * soften(outline.astype(np.float32), spread(rng, 0.6, 5))
        return cv2.resize(gain, size)
