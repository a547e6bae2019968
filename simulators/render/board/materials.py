"""What boards and checkers are made of, and the sets of colours that makers choose."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulators.render.paint import (
    Array,
    Colour,
    Random,
    any_colour,
    brightness,
    hsv,
    ink,
    noise,
    spread,
)


@dataclass(frozen=True)
class Material:
    colour: Colour
    grain: str = "plain"  # or "wood", "marble" or "felt"
    strength: float = 0.02

    def paint(self, rng: Random, size: tuple[int, int], unit_px: float) -> Array:
        """A sheet of it, with any grain running down. `unit_px` is the width of a point."""
        relief = self._relief(rng, size, unit_px) * self.strength
        depths = 1 + rng.normal(0, 0.12, 3)
        planes = [
            cv2.addWeighted(relief, (level + 12) * depth, relief, 0, level, dtype=cv2.CV_8U)
            for level, depth in zip(ink(self.colour), depths, strict=True)
        ]
        return cv2.merge(planes)

    def _relief(self, rng: Random, size: tuple[int, int], unit_px: float) -> Array:
        if self.grain == "wood":
            tall = size[::-1]
            fine = noise(rng, tall, max(1.3, unit_px * spread(rng, 0.03, 0.12)), spread(rng, 3, 25))
            broad = noise(rng, tall, unit_px * spread(rng, 0.15, 0.9), spread(rng, 2, 12))
            grain = cv2.transpose(fine * rng.uniform(0.3, 1) + broad * rng.uniform(0.2, 0.9))
            if rng.random() < 0.5:  # figured, with wandering streaks
                xs, ys = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size))
                xs += (
                    noise(rng, size, unit_px * spread(rng, 1.2, 4))
                    * unit_px
                    * rng.uniform(0.05, 0.4)
                )
                grain = cv2.remap(grain, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
            return grain
        if self.grain == "marble":
            swirl = noise(rng, size, unit_px * spread(rng, 0.25, 1), spread(rng, 1, 3))
            return np.asarray(np.sin(swirl * rng.uniform(0.7, 2.5)) * 1.3)
        lumps = noise(rng, size, unit_px * 2) * 0.5
        if self.grain == "felt":
            lumps += noise(rng, size, max(1.2, unit_px * spread(rng, 0.02, 0.12)))
        return lumps


def wood(rng: Random, low: float = 0.15, high: float = 0.98) -> Material:
    value = rng.uniform(low, high)
    hue = 0.035 + 0.07 * value + rng.normal(0, 0.018)
    colour = hsv(hue, rng.uniform(0.25, 0.9) * (1.2 - 0.5 * value) ** 0.7 * 0.95, value)
    return Material(colour, "wood", spread(rng, 0.05, 0.36) * (1.3 - 0.95 * value))


def pale(rng: Random) -> Colour:
    hue = rng.uniform(0.06, 0.2) if rng.random() < 0.8 else rng.random()
    return hsv(hue, rng.uniform(0, 0.28), rng.uniform(0.72, 1))


def dark(rng: Random) -> Colour:
    return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.04, 0.24))


def vivid(rng: Random) -> Colour:
    hue = rng.normal(0, 0.025) if rng.random() < 0.35 else rng.random()
    return hsv(hue, rng.uniform(0.35, 1), rng.uniform(0.3, 0.95))


def apart(first: Colour, second: Colour) -> float:
    """How unlike two colours are, allowing for the light that falls on them."""
    return float(np.linalg.norm(np.log((np.array(first) + 0.12) / (np.array(second) + 0.12))))


def checker_pair(rng: Random, wooden: bool, least: float) -> tuple[Material, Material]:
    """The lighter colour, then the darker, at least so far apart."""
    while True:
        if rng.random() < (0.6 if wooden else 0.05):
            pair = [wood(rng, 0.6, 1), wood(rng, 0.15, 0.7)]
            pair = [replace(each, strength=each.strength * 0.6) for each in pair]
        else:
            kinds = [(pale, dark), (pale, vivid), (vivid, dark), (vivid, vivid), (pale, any_colour)]
            makers = kinds[rng.choice(len(kinds), p=[0.3, 0.25, 0.1, 0.22, 0.13])]
            marbled = rng.random() < 0.35
            grain, strength = ("marble", spread(rng, 0.03, 0.2)) if marbled else ("plain", 0.015)
            pair = [Material(make(rng), grain, strength) for make in makers]
        lighter, darker = sorted(pair, key=lambda each: -brightness(each.colour))
        if apart(lighter.colour, darker.colour) > least:
            return lighter, darker


def as_bright(rng: Random, cloth: Material, checkers: tuple[Material, Material]) -> Material:
    """A greyish cloth that only its hue tells from one of the checkers, where that is enough."""
    checker = checkers[rng.integers(2)].colour
    hue = np.array(hsv(rng.random(), rng.uniform(0, 0.35), 1))
    gain = brightness(checker) / brightness(tuple(hue)) * rng.uniform(0.85, 1.2)
    blue, green, red = np.minimum(hue * gain, 1).tolist()
    colour = blue, green, red
    return replace(cloth, colour=colour) if apart(colour, checker) > 0.3 else cloth


def cloths(rng: Random, wooden: bool, checkers: tuple[Material, Material]) -> list[Material]:
    """The field, then the two kinds of point, which often match the checkers."""
    while True:
        if wooden:
            chosen = [wood(rng), wood(rng, 0.55, 1), wood(rng, 0.1, 0.9)]
        else:
            ground = (pale, pale, any_colour, vivid, dark)[rng.integers(5)](rng)
            grain, strength = "felt", spread(rng, 0.005, 0.1)
            colours = [
                ground,
                *((pale, dark, vivid, any_colour)[n](rng) for n in rng.integers(4, size=2)),
            ]
            chosen = [Material(colour, grain, strength) for colour in colours]
        for index, checker in zip(rng.permutation(3), checkers, strict=False):
            if rng.random() < (0.35 if index else 0.15):
                gain = rng.uniform(0.85, 1.1)
                blue, green, red = (min(level * gain, 1) for level in checker.colour)
                chosen[index] = Material(
                    (blue, green, red), chosen[index].grain, chosen[index].strength
                )
        if max(apart(chosen[0].colour, point.colour) for point in chosen[1:]) > 0.45:
            return chosen
