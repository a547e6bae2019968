"""A hand and forearm reaching over the table."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.lens import Lens
from simulators.render.light import Light
from simulators.render.paint import Array, Random, any_colour, hsv, noise, soften, spread

_HEIGHT = 1.6  # over the table, in die edges
_DRAWN_DIE_PX = 14  # a hand has no fine detail, so it is drawn small and enlarged
_Bone = tuple[Array, Array, float]  # two ends and a width, in die edges from the palm's centre


@dataclass(frozen=True)
class Hand:
    x: float  # of the palm
    y: float
    turn: float = 0.0  # 0 points the fingers to the right
    seed: int = 0  # chooses skin, sleeve and gesture
    palm_up: bool = False  # under the dice, holding them

    def layer(self, lens: Lens, light: Light, size: tuple[int, int]) -> tuple[Array, Array, Array]:
        """The hand's 8-bit colour, how much of each pixel it covers, and its shadow."""
        rng = np.random.default_rng(self.seed)
        zoom = min(1.0, _DRAWN_DIE_PX / lens.die_px)
        small = max(round(size[0] * zoom), 8), max(round(size[1] * zoom), 8)
        palm = np.array([self.x, self.y, _HEIGHT])
        unit_px = lens.scale_px(palm) * zoom * rng.uniform(0.7, 1.15)
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        to_pixels = np.array([[cos, sin], [-sin, cos]]) * unit_px
        to_pixels[1] *= rng.choice([-1, 1])
        origin = lens.project(palm) * zoom
        bones = [
            (start @ to_pixels + origin, end @ to_pixels + origin, width * unit_px)
            for start, end, width in _skeleton(rng)
        ]
        relief = _relief(bones, small)
        colour = _skin(relief, bones, light, unit_px, rng)
        if self.palm_up:
            colour = _creased(colour, bones, unit_px, rng)
        cover = soften((relief > 0).astype(np.float32), unit_px * spread(rng, 0.02, 0.13))
        x, y = -light.direction[:2] * unit_px * rng.uniform(1, 4)
        shadow = cv2.warpAffine(cover, np.array([[1, 0, x], [0, 1, y]]), small)
        shadow = soften(shadow, unit_px * rng.uniform(0.15, 0.6)) * light.shadow
        return cv2.resize(colour, size), cv2.resize(cover, size), cv2.resize(shadow, size)


def _skeleton(rng: Random) -> list[_Bone]:
    """The sleeve's stretch of arm comes first, then the wrist, the palm and the fingers."""
    wrist = np.array([-2.7, 0])
    arm = np.array([-1, rng.normal(0, 0.2)])
    bones = [(wrist + arm * 4, wrist + arm * 30, 4.1), (wrist, wrist + arm * 4, 3.4)]
    splay, curl = rng.uniform(0, 0.2), rng.uniform(0.35, 1.2)
    for place, length in ((-1.5, 4.3), (-0.5, 4.8), (0.5, 4.4), (1.5, 3.5)):
        knuckle = np.array([2.2 - 0.25 * abs(place), place * 1.1])
        bones.append((wrist + np.array([0.4, place * 0.5]), knuckle, 2.1))
        reach = length * min(1, curl * rng.uniform(0.85, 1.15))
        bones += _finger(knuckle, place * splay + rng.normal(0, 0.04), reach, 1.12, rng)
    ball = np.array([-0.6, -2.1])
    bones.append((wrist, ball, 2.2))
    return bones + _finger(ball, -rng.uniform(0.25, 1.2), 3.4, 1.35, rng)


def _finger(start: Array, angle: float, length: float, width: float, rng: Random) -> list[_Bone]:
    bones = []
    bend = rng.normal(0, 0.1)
    for share in (0.45, 0.3, 0.25):
        end = start + np.array([math.cos(angle), math.sin(angle)]) * length * share
        bones.append((start, end, width))
        start, angle, width = end, angle + bend, width * 0.91
    return bones


def _relief(bones: list[_Bone], size: tuple[int, int]) -> Array:
    """The height of the flesh round the bones, in pixels."""
    xs, ys = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    squared = np.zeros(size[::-1], np.float32)
    for start, end, width in bones:
        (x, y), (dx, dy) = start.tolist(), (end - start).tolist()
        along = np.clip(((xs - x) * dx + (ys - y) * dy) / (dx * dx + dy * dy), 0, 1)
        away = (xs - x - along * dx) ** 2 + (ys - y - along * dy) ** 2
        np.maximum(squared, float(width / 2) ** 2 - away, out=squared)
    return np.sqrt(squared)


def _creased(colour: Array, bones: list[_Bone], unit_px: float, rng: Random) -> Array:
    """A palm is redder than the back of a hand, and has folds across it and at every joint."""
    folds = np.zeros(colour.shape[:2], np.float32)
    for start, end, width in bones[2:]:
        across = (end - start)[::-1] * (1, -1) / math.dist(start, end) * width / 2
        cv2.polylines(folds, [np.array([start - across, start + across], np.int32)], False, 0.6)
    palm = (bones[2][0] + bones[10][1]) / 2
    for _ in range(rng.integers(3, 12)):
        angles = rng.uniform(0, math.tau) + np.arange(10) * rng.normal(0, 0.12)
        path = np.cumsum(np.stack([np.cos(angles), np.sin(angles)], 1), 0) * rng.uniform(0.1, 0.4)
        line = palm + (path - path[5] + rng.normal(0, 1.2, 2)) * unit_px
        cv2.polylines(folds, [line.astype(np.int32)], False, rng.uniform(0.2, 1))
    depth = (soften(folds, 0.6) + soften(folds, unit_px * 0.2) * 2) * rng.uniform(0.2, 0.6)
    flush = rng.uniform(0.65, 1)
    gain = cv2.merge([flush * (1 - depth), flush * (1 - depth), 1 - depth * 0.6])
    return cv2.multiply(colour, gain, dtype=cv2.CV_8U)


def _skin(relief: Array, bones: list[_Bone], light: Light, unit_px: float, rng: Random) -> Array:
    size = relief.shape[1], relief.shape[0]
    bumps = noise(rng, size, max(2, unit_px * rng.uniform(0.4, 1.2))) * rng.uniform(0, 0.05)
    # Thick flesh, as on the back of the hand, hides the bones beneath it.
    thick = np.clip(relief / unit_px * 3 - 1.5, 0, 1)
    flesh = soften(relief, unit_px * 0.1) * (1 - thick) + soften(relief, unit_px * 0.5) * thick
    down, across = np.gradient(flesh + bumps * unit_px)
    x, y, z = light.direction.tolist()
    direct = np.maximum(z - across * x - down * y, 0) / np.sqrt(1 + across**2 + down**2)
    ambient = rng.uniform(0.25, 0.65)
    lit = ambient + (1 - ambient) * direct / max(z, 0.7)
    lit *= 1 + noise(rng, size, 1.5) * rng.uniform(0, 0.05) + noise(rng, size, unit_px * 4) * 0.08
    tone = hsv(rng.uniform(0, 0.085), rng.uniform(0.18, 0.55), rng.uniform(0.35, 0.98))
    flush = 1 + noise(rng, size, unit_px * 1.5) * 0.03
    colour = cv2.merge(
        [tone[0] * lit * flush, tone[1] * lit * flush, tone[2] * np.abs(lit) ** 0.93]
    )
    for _, tip, width in bones[5::4]:
        nail = [min(1.0, level * 1.05 + 0.06) for level in tone]
        cv2.circle(colour, tip.astype(int).tolist(), int(width * 0.3), nail, -1)
    if rng.random() < 0.3:
        start, end, width = bones[0]
        ends = start.astype(int).tolist(), end.astype(int).tolist()
        cv2.line(colour, *ends, any_colour(rng), int(width * 1.2) + 1)
    return cv2.convertScaleAbs(soften(colour, 0.6), alpha=255)
