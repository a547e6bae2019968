"""A scene as one more camera might show it, with the maps that the network should give."""

from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.paint import Array, Random, soften, sometimes, spread
from tools.training.board.scenes import LabelledBoard
from vision.board.geometry import ROW
from vision.board.maps import SPREAD, Plane
from vision.board.view import CELL_PX, MARGIN, SIZE, planes

_CELLS = np.array(SIZE) // CELL_PX


@dataclass(frozen=True)
class Example:
    pixels: Array
    maps: Array
    checkers: Array  # those in sight, a row each: column, row and colour


def example(scene: LabelledBoard, rng: Random, size: tuple[int, int]) -> Example:
    """A part of the view of this size, mirrored either way."""
    flips = rng.random(2) < 0.5
    checkers = np.where(flips, _CELLS - 1 - scene.checkers[:, :2], scene.checkers[:, :2])
    bases = np.where(flips, _CELLS - 1 - scene.bases, scene.bases)
    rows = [bases[:ROW], bases[ROW:]][:: -1 if flips[1] else 1]
    span = np.array(size) // CELL_PX
    start = np.rint(np.clip(rng.uniform(-0.8, 1.8, 2), 0, 1) * (_CELLS - span)).astype(int)

    def part(picture: Array, scale: int) -> Array:
        left, top = np.where(flips, _CELLS - span - start, start) * scale
        piece = picture[top : top + span[1] * scale, left : left + span[0] * scale]
        return cv2.flip(piece, -1 if flips.all() else int(flips[0])) if flips.any() else piece

    marks = [checkers[scene.checkers[:, 2] == kind] for kind in range(3)] + rows
    masks = [part(mask, 1) / np.float32(255) for mask in (scene.discs, scene.hidden)]
    masks.append(_halves(bases - start, span))
    maps = np.stack([*(_marked(places - start, span) for places in marks), *masks])
    view = _filmed(part(scene.view, CELL_PX), rng)
    level = sum(cv2.mean(view)[:3]) / 3 * spread(rng, 0.85, 1.25)
    if rng.random() < 0.2:
        view = cv2.bitwise_and(view, view, mask=part(_photographed(rng), CELL_PX))
    pixels = planes(view, level)
    seen = np.column_stack([np.rint(checkers - start), scene.checkers[:, 3]]).astype(int)
    seen = seen[((seen[:, :2] >= 0) & (seen[:, :2] < span)).all(1)]
    return Example(pixels, maps, seen[maps[Plane.HIDDEN, seen[:, 1], seen[:, 0]] < 0.3])


def _marked(places: Array, span: Array) -> Array:
    across, down = (
        np.exp(-((np.arange(cells) - places[:, axis, None]) ** 2) / (2 * SPREAD**2))
        for axis, cells in enumerate(span)
    )
    return np.asarray(np.minimum(down.T @ across, 1), np.float32)


def _halves(bases: Array, span: Array) -> Array:
    """How much of each cell is playing field, which reaches half a point beyond the outer bases."""
    mask = np.zeros(span[::-1] * CELL_PX, np.uint8)
    for top, bottom in bases.reshape(2, 2, ROW // 2, 2).swapaxes(0, 1):
        ends = np.array([top[0], top[-1], bottom[-1], bottom[0]])
        inner = np.array([top[1], top[-2], bottom[-2], bottom[1]])
        outline = (ends + (ends - inner) / 2 + 0.5) * CELL_PX - 0.5
        cv2.fillConvexPoly(mask, np.rint(outline).astype(np.int32), 255)
    return cv2.resize(mask, span.tolist(), interpolation=cv2.INTER_AREA) / np.float32(255)


def _filmed(view: Array, rng: Random) -> Array:
    """Other colours, exposure, focus, noise and compression."""
    order = rng.permutation(3) if rng.random() < 0.2 else np.arange(3)
    vividness = rng.uniform(0.55, 1.45)
    mix = np.eye(3)[order] * vividness + (1 - vividness) / 3
    mix *= np.exp(rng.normal(0, 0.07, (3, 1))) * spread(rng, 0.75, 1.4)
    levels = np.linspace(0, 1, 256) ** spread(rng, 0.7, 1.6)
    levels += (levels**2 * (3 - 2 * levels) - levels) * sometimes(rng, 0.4, 0, 1)
    haze, dim = sometimes(rng, 0.3, 0, 0.12), 1 - sometimes(rng, 0.25, 0, 0.7)
    curve = ((levels * (1 - haze) + haze) * dim * 255).astype(np.uint8)
    view = cv2.LUT(cv2.transform(view, mix), curve)
    if rng.random() < 0.4:  # a lamp on one side and a window on another
        casts = rng.normal(0, 0.13, (2, 3, 1)) + rng.normal(0, 0.06, (2, 3, 1)) * (1, 0, -1)
        gains = cv2.resize((np.exp(casts) * 128).clip(0, 255).astype(np.uint8), view.shape[1::-1])
        view = cv2.multiply(view, gains, scale=1 / 128)
    view = soften(view, sometimes(rng, 0.55, 0.3, 1))
    if amount := sometimes(rng, 0.3, 0.2, 1.2):
        view = cv2.addWeighted(view, 1 + amount, soften(view, rng.uniform(0.8, 2.4)), -amount, 0)
    grain = rng.bit_generator.random_raw(view.size // 8).view(np.uint8).reshape(view.shape)
    weight = spread(rng, 0.4, 4) * dim / 74
    view = cv2.addWeighted(view, 1, grain, weight, -127.5 * weight)
    if quality := int(sometimes(rng, 0.3, 55, 95)):
        data = cv2.imencode(".jpg", view, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        view = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return view


def _photographed(rng: Random) -> Array:
    """The part of the view that is in a photograph which ends at about the rails."""
    left, right, top, foot = (rng.random(4) * np.repeat(MARGIN, 2) * 1.2).astype(int)
    mask = np.zeros(SIZE[::-1], np.uint8)
    mask[top : SIZE[1] - foot, left : SIZE[0] - right] = 1
    return mask
