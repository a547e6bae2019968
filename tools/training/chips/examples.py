"""Cuts from a scene, each with what a network should say of it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulators.render.paint import Array, Random
from tools.training.chips.scenes import StackScene
from vision.chips.planes import (
    DENSITY_SCALE,
    FINDER_CELL_PX,
    FINDER_PX,
    ROWS_A_DIAMETER,
    CellPlane,
    Outline,
    RowPlane,
)
from vision.chips.windows import Window, cut

_THINNEST = 0.6  # of its usual rows, that a chip under an overhang is still said to have


@dataclass(frozen=True)
class ChipExample:
    pixels: Array
    answers: Array  # planes of rows or of cells. Row.NAME holds the colour's number


def rows_needed(scene: StackScene) -> float:
    """With a little of the felt, and most of the top face."""
    tall = scene.outline.height / scene.outline.width - 0.15 * scene.depths[-1]
    return float(tall * 1.05 + 0.2) * ROWS_A_DIAMETER


def strip(scene: StackScene, rng: Random, rows: int) -> ChipExample:
    """Most windows are fitted to the stack, as a second look is. The rest are first guesses."""
    true = scene.outline
    loose = rng.choice([1, 3, 8], p=[0.6, 0.2, 0.2])
    aside, blocked = float(np.clip(rng.normal(0, 0.016 * loose), -0.4, 0.4)), scene.blocked
    if scene.names and not scene.crowded and rng.random() < 0.04:
        aside = rng.uniform(0.3, 0.85) * rng.choice([-1, 1])
        blocked |= abs(aside) > 0.55
    width = true.width * math.exp(rng.normal(0, 0.025 + 0.01 * loose))
    foot = true.foot[0] + aside * width, true.foot[1]
    upright = Outline(foot, width, true.height, true.roll + rng.normal(0, 0.008 * loose)).upright
    tilt = _slope(upright, scene.rim) + rng.normal(0, 0.003 + 0.009 * loose)
    taller = math.exp(rng.normal(0, 0.045))
    edge_rows = math.dist(*scene.seams[[0, -1]]) / (len(scene.seams) - 1) / width * ROWS_A_DIAMETER
    if rng.random() < 0.5:  # as the reader stretches thin chips
        room = (rows / rows_needed(scene)) * 1.15
        taller *= max(min(4.4 / edge_rows, room, 1.5), 1)
    axes = upright @ [[1, 0, 0], [tilt, 1, 0], [0, 0, 1]]
    depth = float(np.clip(scene.depths.mean() + rng.normal(0, 0.01 + 0.02 * loose), 0, 1))
    spare = (rows - rows_needed(scene) * taller) / ROWS_A_DIAMETER + 0.2
    below = rng.uniform(0.1, np.clip(spare, 0.3, 0.8))
    window = Window(axes, depth, 0).varied(rng.choice([-1, 1]), taller, 0)
    window = replace(window, above=rows / ROWS_A_DIAMETER - below - 0.01, below=below)
    gain = np.exp(rng.normal(0, 0.03, 3) + rng.normal(0, 0.1))
    pixels = cv2.transform(window.cut(scene.picture), np.diag(gain))

    answers = np.zeros((RowPlane.NAME + 1, rows), np.float32)
    answers[RowPlane.BLOCKED] = blocked
    if count := len(scene.names):
        to_window = cv2.invertAffineTransform(window.to_picture[:2])
        xs, ys = to_window[:, :2] @ scene.seams.T + to_window[:, 2:]
        ups, every = -_evened(window.row(ys, xs)), -np.arange(rows)
        place = np.interp(every, ups, np.arange(count + 1))
        chip = np.minimum(place.astype(int), count - 1)
        edge = np.clip(np.minimum(every - ups[0], ups[-1] - every) + 0.5, 0, 1)
        colours = np.minimum(scene.colours * gain, 1).reshape(count, -1)
        answers[RowPlane.EDGE] = edge
        answers[RowPlane.COS] = edge * np.cos((place - 0.5) * math.tau)
        answers[RowPlane.SIN] = edge * np.sin((place - 0.5) * math.tau)
        answers[RowPlane.DENSITY] = edge * DENSITY_SCALE * count / (ups[-1] - ups[0])
        answers[RowPlane.ASIDE] = xs[chip]
        answers[RowPlane.WIDTH] = np.log(scene.widths[chip] / width)
        answers[RowPlane.TILT] = _slope(window.to_picture, scene.rim)
        answers[RowPlane.DEPTH] = scene.depths[chip] * taller - window.depth
        answers[RowPlane.BODY : RowPlane.SPREAD] = colours[chip].T
        answers[RowPlane.NAME] = np.array(scene.names)[chip]
    return ChipExample(pixels, answers)


def photograph(scene: StackScene, rng: Random) -> ChipExample:
    true = scene.outline
    zoom, turn = math.exp(rng.normal(0, 0.08)), rng.normal(0, 0.05)
    cos, sin, mirror = math.cos(turn) * zoom, math.sin(turn) * zoom, rng.choice([-1, 1])
    axes = np.array([[cos * mirror, -sin], [sin * mirror, cos]])
    middle = len(scene.picture) / 2 + rng.normal(0, 0.14, 2).clip(-0.36, 0.36) * true.width
    to_picture = np.column_stack([axes, middle - axes.sum(1) * FINDER_PX / 2])
    pixels = cut(scene.picture, to_picture, (FINDER_PX, FINDER_PX))
    pixels = cv2.transform(pixels, np.diag(np.exp(rng.normal(0, 0.1, 3))))
    if rng.random() < 0.5:
        pixels = pixels[..., rng.permutation(3)]

    foot_x, foot_y = cv2.invertAffineTransform(to_picture) @ (*true.foot, 1)
    width, height, roll = true.width / zoom, true.height / zoom, (true.roll - turn) * mirror
    ys, xs = np.mgrid[:FINDER_PX:FINDER_CELL_PX, :FINDER_PX:FINDER_CELL_PX] + FINDER_CELL_PX / 2
    up = (foot_y - ys) * math.cos(roll) - (foot_x - xs) * math.sin(roll)
    right = (xs - foot_x) * math.cos(roll) + (ys - foot_y) * math.sin(roll)
    inside = (abs(right) < width * 0.45) & (abs(up - height / 2) < max(height * 0.5, 4.5))
    unit = FINDER_PX / 4
    answers = np.zeros((len(CellPlane), *xs.shape), np.float32)
    answers[CellPlane.STACK] = inside * bool(scene.names)
    answers[CellPlane.FOOT_X], answers[CellPlane.FOOT_Y] = (
        (foot_x - xs) / unit,
        (foot_y - ys) / unit,
    )
    answers[CellPlane.WIDTH], answers[CellPlane.HEIGHT] = (
        math.log(width / unit),
        math.log(height / unit),
    )
    answers[CellPlane.ROLL] = roll
    return ChipExample(pixels, answers)


def _slope(to_picture: Array, way: Array) -> float:
    """Of a way in the picture, as seen through this map."""
    (a, b), (c, d) = to_picture[:2, :2].tolist()
    return float((a * way[1] - c * way[0]) / (d * way[0] - b * way[1]))


def _evened(seams: Array) -> Array:
    """The seams' rows, moved apart where an overhang hides most of a chip."""
    least = _THINNEST * (seams[0] - seams[-1]) / (len(seams) - 1)
    slack = seams + least * np.arange(len(seams))
    falling = (np.minimum.accumulate(slack) + np.maximum.accumulate(slack[::-1])[::-1]) / 2
    evened: Array = falling - least * np.arange(len(seams))
    return evened
