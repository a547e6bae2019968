"""Cuts from a scene, each with what a network should say of it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.paint import Array, Random
from tools.training.chips.scenes import StackScene
from vision.chips.planes import (
    COLUMNS_A_DIAMETER,
    DENSITY_SCALE,
    FINDER_CELL_PX,
    FINDER_PX,
    ROWS_A_DIAMETER,
    STRIP_COLUMNS,
    CellPlane,
    Outline,
    RowPlane,
)
from vision.chips.strips import Window, cut

_THINNEST = 0.6  # of its usual rows, that a chip under an overhang is still said to have


@dataclass(frozen=True)
class ChipExample:
    pixels: Array
    answers: Array  # planes of rows or of cells. Row.NAME holds the colour's number


def rows_needed(scene: StackScene) -> float:
    return (
        scene.outline.height / scene.outline.width * scene.taller * 1.05 + 0.25
    ) * ROWS_A_DIAMETER


def strip(scene: StackScene, rng: Random, rows: int) -> ChipExample:
    true = scene.outline
    loose = 2.5 if rng.random() < 0.25 else 1
    aside, blocked = float(np.clip(rng.normal(0, 0.07 * loose), -0.4, 0.4)), scene.blocked
    if scene.names and not scene.crowded and rng.random() < 0.04:
        aside = rng.uniform(0.3, 0.85) * rng.choice([-1, 1])
        blocked |= abs(aside) > 0.55
    width = true.width * math.exp(rng.normal(0, 0.045 * loose))
    foot = true.foot[0] + aside * width, true.foot[1]
    guess = Outline(foot, width, true.height, true.roll + rng.normal(0, 0.025 * loose))
    spare = rows / ROWS_A_DIAMETER - true.height / width * scene.taller
    below = rng.uniform(0.1, np.clip(spare - 0.05, 0.1, 0.75))
    stretch = np.diag([rng.choice([-1, 1]), math.exp(rng.normal(0, 0.03)) / scene.taller, 1])
    window = Window(guess.upright @ stretch, rows / ROWS_A_DIAMETER - below - 0.01, below)
    to_picture = (window.to_picture @ window.from_strip)[:2]
    gain = np.exp(rng.normal(0, 0.03, 3) + rng.normal(0, 0.1))
    pixels = cv2.transform(window.cut(scene.picture), np.diag(gain))

    answers = np.zeros((RowPlane.NAME + 1, rows), np.float32)
    answers[RowPlane.BLOCKED] = blocked
    if count := len(scene.names):
        to_strip = cv2.invertAffineTransform(to_picture)
        xs, ys = to_strip[:, :2] @ scene.seams.T + to_strip[:, 2:]
        ups, every = -_evened(ys), -np.arange(rows)
        place = np.interp(every, ups, np.arange(count + 1))
        chip = np.minimum(place.astype(int), count - 1)
        edge = np.clip(np.minimum(every - ups[0], ups[-1] - every) + 0.5, 0, 1)
        answers[RowPlane.EDGE] = edge
        answers[RowPlane.COS] = edge * np.cos((place - 0.5) * math.tau)
        answers[RowPlane.SIN] = edge * np.sin((place - 0.5) * math.tau)
        answers[RowPlane.DENSITY] = edge * DENSITY_SCALE * count / (ups[-1] - ups[0])
        answers[RowPlane.ASIDE] = (xs[chip] - (STRIP_COLUMNS - 1) / 2) / COLUMNS_A_DIAMETER
        answers[RowPlane.WIDTH] = np.log(scene.widths[chip] / width)
        answers[RowPlane.BODY : RowPlane.NAME] = np.minimum(scene.bodies * gain, 1)[chip].T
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


def _evened(seams: Array) -> Array:
    """The seams' rows, moved apart where an overhang hides most of a chip."""
    least = _THINNEST * (seams[0] - seams[-1]) / (len(seams) - 1)
    slack = seams + least * np.arange(len(seams))
    falling = (np.minimum.accumulate(slack) + np.maximum.accumulate(slack[::-1])[::-1]) / 2
    evened: Array = falling - least * np.arange(len(seams))
    return evened
