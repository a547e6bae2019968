"""What the dice lie on: felt, wood, carpet, weave, grilles and worse."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.paint import Array, Colour, Random, any_colour, hsv, ink, noise, spread

Size = tuple[int, int]


@dataclass(frozen=True)
class Surface:
    weave: str = "felt"
    colour: Colour = (0.24, 0.42, 0.05)
    roughness: float = 0.035
    clutter: int = 0  # how many things other than dice are in view
    decoys: int = 0  # and how many more have dots on them
    markings: str = ""  # "points" for backgammon, or "layout" for a casino game

    @classmethod
    def random(cls, rng: Random, harsh: bool) -> "Surface":
        weaves = [*_WEAVES, "felt", "felt", "wood"] if harsh else ["felt", "felt", "wood", "cloth"]
        weave = weaves[rng.integers(len(weaves))]
        colour = any_colour(rng)
        if weave == "wood" or rng.random() < 0.12:  # these are the colours of skin, too
            colour = hsv(rng.uniform(0.01, 0.13), rng.uniform(0.1, 0.75), rng.uniform(0.3, 0.95))
        elif rng.random() < 0.2:
            colour = hsv(rng.uniform(0.2, 0.5), rng.uniform(0.5, 1), rng.uniform(0.25, 0.8))
        clutter = int(rng.integers(1, 10)) if harsh and rng.random() < 0.7 else 0
        return cls(weave, colour, spread(rng, 0.012, 0.25 if harsh else 0.1), clutter)

    def paint(self, rng: Random, size: Size, die_px: float) -> Array:
        relief = _WEAVES[self.weave](rng, size, die_px) * self.roughness
        # Threads and grain change hue a little, as well as brightness.
        depths = 1 + rng.normal(0, 0.15, 3)
        planes = [
            cv2.addWeighted(relief, (level + 15) * depth, relief, 0, level, dtype=cv2.CV_8U)
            for level, depth in zip(ink(self.colour), depths, strict=True)
        ]
        return cv2.merge(planes)


def _axes(rng: Random, size: Size, pitch_px: float) -> tuple[Array, Array]:
    """Two crossed ramps at a random angle, which rise by a full turn in each pitch."""
    xs = np.arange(size[0], dtype=np.float32) - rng.uniform(0, size[0])
    ys = np.arange(size[1], dtype=np.float32)[:, None] - rng.uniform(0, size[1])
    angle = rng.uniform(0, math.pi)
    cos, sin = math.cos(angle) * math.tau / pitch_px, math.sin(angle) * math.tau / pitch_px
    return xs * cos + ys * sin, ys * cos - xs * sin


def _felt(rng: Random, size: Size, die_px: float) -> Array:
    fibres: Array = noise(rng, size, spread(rng, 1.2, 2.5)) + 0.4 * noise(rng, size, die_px * 1.5)
    return fibres


def _carpet(rng: Random, size: Size, die_px: float) -> Array:
    tuft_px = max(1.5, die_px * spread(rng, 0.05, 0.35))
    tufts: Array = noise(rng, size, tuft_px) * 1.3 + noise(rng, size, tuft_px * 3) * 0.5
    return tufts


def _loops(rng: Random, size: Size, die_px: float) -> Array:
    """Looped pile or coarse knitting under a low lamp: bright knots with black gaps between."""
    knots = np.abs(noise(rng, size, max(2.5, die_px * spread(rng, 0.12, 0.8)), spread(rng, 1, 2)))
    lit = knots - np.roll(knots, rng.integers(-2, 3, 2), (0, 1)) * rng.uniform(0, 0.8)
    return np.asarray((np.minimum(lit, 1) - 0.5) * rng.uniform(2, 9) + noise(rng, size, 1.5) * 0.5)


def _wood(rng: Random, size: Size, die_px: float) -> Array:
    along, _ = _axes(rng, size, die_px * spread(rng, 0.2, 2))
    rings = along + noise(rng, size, die_px * 4) * rng.uniform(0.5, 5)
    grain: Array = (np.sin(rings) + np.sin(rings * 2.7) * 0.6 + np.sin(rings * 0.31)) * 0.5
    return grain + noise(rng, size, 1.8, stretch=12) * rng.uniform(0, 0.6)


def _cloth(rng: Random, size: Size, die_px: float) -> Array:
    warp, weft = _axes(rng, size, max(3, die_px * spread(rng, 0.06, 0.45)))
    wander = noise(rng, size, die_px * 0.6) * 0.6
    threads: Array = np.sin(warp + wander) * np.sin(weft - wander) * 1.5
    return threads + noise(rng, size, 2) * 0.5


def _marble(rng: Random, size: Size, die_px: float) -> Array:
    veins = noise(rng, size, die_px * spread(rng, 0.5, 3)) + noise(rng, size, die_px * 0.3) * 0.3
    return np.asarray(np.sin(veins * rng.uniform(1, 4)) * 1.5)


def _pattern(rng: Random, size: Size, die_px: float) -> Array:
    """Checks, grilles or polka dots: the things most easily taken for pips."""
    warp, weft = _axes(rng, size, die_px * spread(rng, 0.22, 1.6))
    first, second = np.sin(warp), np.sin(weft * rng.choice([1, 1, 0.5]).item())
    shape = (first * second, np.maximum(first, second) - 0.7, first + second - 1.1)[rng.integers(3)]
    return np.asarray(np.clip(shape * 6, -1, 1) * rng.choice([-4, -2, 2, 4]).item())


_WEAVES: dict[str, Callable[[Random, Size, float], Array]] = {
    "felt": _felt,
    "carpet": _carpet,
    "loops": _loops,
    "wood": _wood,
    "cloth": _cloth,
    "marble": _marble,
    "pattern": _pattern,
}
