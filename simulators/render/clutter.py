"""Things in view that are not dice: rims, cables, keys, chips, print, dirt and glare."""

import math

import cv2
import numpy as np

from simulators.render.paint import (
    Array,
    Colour,
    Random,
    any_colour,
    hsv,
    ink,
    noise,
    soften,
    spread,
)
from simulators.render.paint import word as any_word

_SMOOTH = cv2.LINE_AA


def scatter(picture: Array, rng: Random, count: int, die_px: float) -> list[Array]:
    """Draw so many things on the picture, and return the pixel at which each was put."""
    kinds = np.sort(rng.integers(len(_THINGS), size=count))  # large things lie underneath
    places = [rng.random(2) * picture.shape[1::-1] for _ in kinds]
    for kind, place in zip(kinds, places, strict=True):
        _THINGS[kind](picture, rng, place, die_px)
    return places


def _pixel(point: Array) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _heading(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def _disc(picture: Array, at: Array, radius_px: float, colour: Colour, width: int = -1) -> None:
    cv2.circle(picture, _pixel(at * 8), round(radius_px * 8), colour, width, _SMOOTH, 3)


def _box(picture: Array, at: Array, sides: Array, angle: float, colour: Colour) -> None:
    """A rectangle with slightly rounded corners."""
    rounding = int(sides.min() * 0.2) + 1
    corners = cv2.boxPoints((at.tolist(), (sides - rounding).tolist(), math.degrees(angle)))
    cv2.fillConvexPoly(picture, corners.astype(np.int32), colour, _SMOOTH)
    cv2.polylines(picture, [corners.astype(np.int32)], True, colour, min(rounding, 9), _SMOOTH)


def _board(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A wall, a sheet or the edge of the table."""
    sides, angle = rng.uniform(2, 14, 2) * die_px, rng.uniform(0, math.pi)
    colour = any_colour(rng)
    _box(picture, at + rng.normal(0, 0.1, 2) * die_px, sides, angle, ink(colour, 0.4))
    _box(picture, at, sides, angle, ink(colour))


def _patch(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A printed picture: a region of blotchy colour."""
    size = picture.shape[1], picture.shape[0]
    region = np.zeros(picture.shape[:2], np.uint8)
    corners = at + rng.normal(0, 2.5, (rng.integers(3, 7), 2)) * die_px
    cv2.fillConvexPoly(region, cv2.convexHull(corners.astype(np.int32)), 1)
    blotches = noise(rng, size, max(2, die_px * spread(rng, 0.1, 1)))
    shades = cv2.cvtColor(cv2.convertScaleAbs(blotches, alpha=50, beta=128), cv2.COLOR_GRAY2BGR)
    palette = np.array([[ink(any_colour(rng))] for _ in range(rng.integers(2, 7))], np.uint8)
    cv2.copyTo(cv2.LUT(shades, cv2.resize(palette, (1, 256))), region, picture)


def _rings(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """The rim of a cup or a round tray."""
    radius_px, colour = die_px * spread(rng, 0.9, 5), any_colour(rng)
    for _ in range(rng.integers(1, 6)):
        width = int(die_px * spread(rng, 0.03, 0.3)) + 1
        _disc(picture, at, radius_px, ink(colour, rng.uniform(0.4, 1.4)), width)
        radius_px += width * rng.uniform(1, 2.5)


def _keys(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A keyboard, or lettered tiles: die-sized squares with marks on them."""
    pitch_px, angle = die_px * rng.uniform(0.6, 1.5), rng.uniform(0, math.pi)
    columns, rows = rng.integers(1, 5, 2)
    key, print_ = (0.08, 0.08, 0.08), (0.85, 0.85, 0.85)
    if rng.random() < 0.5:
        key, print_ = any_colour(rng), any_colour(rng)
    across, down = _heading(angle) * pitch_px, _heading(angle + math.pi / 2) * pitch_px
    if rng.random() < 0.6:
        middle = at + across * (columns - 1) / 2 + down * (rows - 1) / 2
        _box(picture, middle, np.array([columns + 1, rows + 1]) * pitch_px, angle, _any_ink(rng))
    for column, row in np.ndindex(columns, rows):
        centre = at + across * column + down * row
        _box(picture, centre, np.full(2, pitch_px * 0.84), angle, ink(key))
        corner = _pixel(centre + np.array([-0.16, 0.16]) * pitch_px)
        cv2.putText(picture, any_word(rng, 1, 1), corner, 0, pitch_px / 65, ink(print_), 1, _SMOOTH)


def _cable(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    angles = rng.uniform(0, math.tau) + np.cumsum(rng.normal(rng.normal(0, 0.1), 0.06, 30))
    path = np.cumsum(np.stack([np.cos(angles), np.sin(angles)], 1), 0) * die_px * 0.4
    points = (path - path[15] + at).astype(np.int32)
    colour = ink((0.06, 0.06, 0.06) if rng.random() < 0.5 else any_colour(rng))
    width = int(die_px * spread(rng, 0.03, 0.45)) + 1
    cv2.polylines(picture, [points], False, colour, width, _SMOOTH)
    if rng.random() < 0.4:
        _box(picture, at, rng.uniform((0.8, 0.5), (2, 1)) * die_px, angles[15], colour)


def _print(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    scale, colour = die_px * spread(rng, 0.008, 0.05), _any_ink(rng)
    if rng.random() < 0.4:
        _box(picture, at + scale * 12, np.array([90, 60]) * scale, 0, _any_ink(rng))
    for line in range(rng.integers(1, 4)):
        corner = _pixel(at + np.array([-25, line * 28]) * scale)
        weight = int(scale * rng.uniform(1, 4)) + 1
        cv2.putText(picture, any_word(rng, 1, 7), corner, 0, scale, colour, weight, _SMOOTH)


def _chip(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A chip, a checker, a coin or a screw head."""
    radius_px, colour, trim = die_px * spread(rng, 0.2, 1.3), any_colour(rng), _any_ink(rng)
    _disc(picture, at + rng.normal(0, 0.08, 2) * radius_px, radius_px, ink(colour, 0.3))
    _disc(picture, at, radius_px, ink(colour))
    if rng.random() < 0.5:
        _disc(picture, at, radius_px * rng.uniform(0.5, 0.8), trim, int(radius_px * 0.1) + 1)
    if rng.random() < 0.4:
        for angle in np.linspace(0, math.tau, rng.integers(6, 10), endpoint=False):
            spot = at + _heading(angle) * radius_px * 0.85
            _box(picture, spot, np.full(2, radius_px * 0.25), angle, trim)


def _scrap(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A small blank object."""
    sides, angle = rng.uniform((0.3, 0.7), (1.1, 2.5)) * die_px, rng.uniform(0, math.pi)
    colour = any_colour(rng)
    _box(picture, at + rng.normal(0, 0.12, 2) * die_px, sides, angle, ink(colour, 0.45))
    _box(picture, at, sides, angle, ink(colour))


def _dots(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """Holes, stains or crumbs, the size of pips or less."""
    colour = ink((0.05, 0.05, 0.05) if rng.random() < 0.5 else any_colour(rng))
    radius_px, reach_px = die_px * spread(rng, 0.02, 0.22), die_px * spread(rng, 0.4, 3)
    _disc(picture, at, radius_px, colour)
    for offset in rng.normal(0, reach_px, (rng.integers(0, 12), 2)):
        _disc(picture, at + offset, radius_px * rng.uniform(0.5, 1.1), colour)


def _glare(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    shine = np.zeros(picture.shape[:2], np.uint8)
    axes = _pixel(np.array([spread(rng, 0.1, 2), spread(rng, 0.1, 1)]) * die_px)
    cv2.ellipse(shine, _pixel(at), axes, rng.uniform(0, 180), 0, 360, rng.uniform(60, 255), -1)
    shine = soften(shine, die_px * spread(rng, 0.03, 0.7))
    cv2.add(picture, cv2.cvtColor(shine, cv2.COLOR_GRAY2BGR), picture)


def _heap(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A jumble of shapes of every size, which is how most real things look up close."""
    colours = [_any_ink(rng) for _ in range(rng.integers(2, 6))]
    reach_px = die_px * spread(rng, 0.3, 2.5)
    for side_px in np.sort(np.exp(rng.uniform(-2.3, 0.2, rng.integers(6, 40))))[::-1] * reach_px:
        centre, colour = at + rng.normal(0, 0.6, 2) * reach_px, colours[rng.integers(len(colours))]
        if rng.random() < 0.3:
            _disc(picture, centre, side_px / 2, colour)
        else:
            sides = np.array([1, spread(rng, 0.12, 1)]) * side_px * 1.5 + 2
            _box(picture, centre, sides, rng.uniform(0, math.pi), colour)


def _label(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A tag or a plug, about as wide as a die, with bold print on it."""
    paper, print_ = rng.permutation([(235, 235, 235), (20, 20, 20)]).tolist()
    if rng.random() < 0.3:
        paper = _any_ink(rng)
    text = any_word(rng, 2, 6)
    tag = np.full((44, 22 * len(text) + 16, 3), paper, np.uint8)
    cv2.putText(tag, text, (8, 33), 0, 1, print_, int(rng.integers(2, 6)), _SMOOTH)
    middle, zoom = (tag.shape[1] / 2, 22), die_px * spread(rng, 0.5, 1.4) / 44
    to_picture: Array = cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), zoom)
    to_picture[:, 2] += at - middle
    size = picture.shape[1], picture.shape[0]
    cv2.warpAffine(
        soften(tag, 0.5 / zoom), to_picture, size, picture, borderMode=cv2.BORDER_TRANSPARENT
    )


def _cup(picture: Array, rng: Random, at: Array, die_px: float) -> None:
    """A shaker's bowl from above, whose smooth, warm curves are easily taken for fingers."""
    height, width = picture.shape[:2]
    x, y = (at + np.array([width, height]) * 1.5) / 4
    xs, ys = np.meshgrid(np.arange(width, dtype=np.float32) - x, np.arange(height) - y)
    out = np.hypot(xs, ys) / die_px + noise(rng, (width, height), die_px) * spread(rng, 0.01, 0.3)
    inner = rng.uniform(0.8, max(1, 0.45 * width / die_px))
    tones = ink(
        any_colour(rng) if rng.random() < 0.5 else hsv(rng.uniform(0, 0.16), rng.random(), 1)
    )
    gains = rng.uniform(rng.uniform(0.1, 0.7), 1.3, (rng.integers(4, 24), 1, 1))
    bands = np.clip(gains * tones + rng.normal(0, 12, (len(gains), 1, 3)), 0, 255).astype(np.uint8)
    steps = cv2.cvtColor(cv2.convertScaleAbs(out - inner, alpha=70), cv2.COLOR_GRAY2BGR)
    cv2.copyTo(cv2.LUT(steps, cv2.resize(bands, (1, 256))), (out > inner).astype(np.uint8), picture)


def _any_ink(rng: Random) -> Colour:
    return ink(any_colour(rng))


_LARGE = (_board, _patch, _cup, _rings, _keys, _heap, _cable)
_THINGS = (*_LARGE, _print, _label, _chip, _scrap, _dots, _glare)
