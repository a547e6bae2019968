"""Things with dots on them, about the size of a die, that are not dice."""

import math

import cv2
import numpy as np

from simulators.render.paint import Array, Colour, Random, any_colour, ink, soften, spread, word

_SIDE_PX, _EDGE_PX = 200, 32  # each is drawn on a card of this side, with a die's edge this long
_SMOOTH = cv2.LINE_AA


def scatter_decoys(picture: Array, rng: Random, count: int, die_px: float) -> list[Array]:
    """Draw so many on the picture, and return the pixel at which each looks most like a die."""
    size = picture.shape[1], picture.shape[0]
    places = [rng.uniform(0.1, 0.9, 2) * size for _ in range(count)]
    for place in places:
        card = np.zeros((_SIDE_PX, _SIDE_PX, 4), np.uint8)
        _DECOYS[rng.integers(len(_DECOYS))](card, rng)
        zoom, middle = die_px * spread(rng, 0.75, 1.3) / _EDGE_PX, (_SIDE_PX / 2,) * 2
        to_picture: Array = cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), zoom)
        to_picture[:, 2] += place - middle
        layer = cv2.warpAffine(soften(card, 0.4 / zoom), to_picture, size)
        cover = layer[..., 3].astype(np.float32) / 255
        shadow = np.roll(cover, np.rint(rng.normal(0, 0.12, 2) * die_px).astype(int), (0, 1))
        kept = (1 - soften(shadow, die_px * 0.08) * rng.uniform(0, 0.7)) * (1 - cover)
        picture[:] = cv2.convertScaleAbs(picture * kept[..., None] + layer[..., :3])
    return places


def _at(x: float, y: float) -> tuple[int, int]:
    return round(_SIDE_PX / 2 + x * _EDGE_PX), round(_SIDE_PX / 2 + y * _EDGE_PX)


def _box(card: Array, x: float, y: float, width: float, height: float, colour: Colour) -> None:
    corners = _at(x - width / 2, y - height / 2), _at(x + width / 2, y + height / 2)
    cv2.rectangle(card, *corners, (*ink(colour), 255), -1)


def _disc(card: Array, x: float, y: float, radius: float, colour: Colour, width: int = -1) -> None:
    cv2.circle(card, _at(x, y), round(radius * _EDGE_PX), (*ink(colour), 255), width, _SMOOTH)


def _grey(rng: Random, low: float, high: float) -> Colour:
    blue, green, red = (rng.uniform(low, high) * rng.uniform(0.92, 1, 3)).tolist()
    return blue, green, red


def _plug(card: Array, rng: Random) -> None:
    """A metal shell with two square holes, on a longer body."""
    length, body = rng.uniform(0.85, 1.2), rng.uniform(1.5, 2.6)
    _box(card, 0, 0, 1, length, _grey(rng, 0.55, 1))
    colour = _grey(rng, 0.05, 0.45) if rng.random() < 0.6 else any_colour(rng)
    _box(card, 0, (length + body) / 2, rng.uniform(1.2, 1.7), body, colour)
    hole, y, apart = _grey(rng, 0, 0.3), rng.uniform(-0.18, 0.1), rng.uniform(0.2, 0.28)
    sides, tongue, dimples = rng.uniform(0.15, 0.24, 2), any_colour(rng), rng.random() < 0.6
    for x in (-apart, apart):
        _box(card, x, y, sides[0], sides[1], hole)
        if rng.random() < 0.5:
            _box(card, x, y + 0.06, sides[0] * 0.7, 0.05, tongue)
        if dimples:
            _disc(card, x, length / 2 - 0.12, 0.05, _grey(rng, 0.2, 0.6))


def _hinge(card: Array, rng: Random) -> None:
    """A long plate with screws in it."""
    width, length, metal = rng.uniform(0.8, 1.5), rng.uniform(1.8, 3), any_colour(rng)
    _box(card, 0, length / 2 - 0.4, width, length, metal)
    dark, radius = _grey(rng, 0, 0.4), rng.uniform(0.08, 0.16)
    _box(card, 0, length / 2 - 0.4, 0.04, length, dark)
    for x in (-width / 4, width / 4):
        for y in np.linspace(-0.1, length - 0.7, 2 + (length > 2.4)):
            _disc(card, x, y, radius, dark, rng.choice([-1, 1, 2]).item())


def _remote(card: Array, rng: Random) -> None:
    """Rows of round buttons, or the holes in a brick or a speaker, on something too large."""
    columns, rows, pitch = rng.integers(1, 5), rng.integers(4, 8), rng.uniform(0.35, 0.8)
    _box(card, 0, 0, (columns + 0.6) * pitch, (rows + 0.6) * pitch, any_colour(rng))
    colour, radius = any_colour(rng), pitch * rng.uniform(0.15, 0.35)
    for column, row in np.ndindex(columns, rows):
        x, y = (column - (columns - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch
        _disc(card, x, y, radius, colour)


def _checker(card: Array, rng: Random) -> None:
    """Turned, inlaid or stamped, and perhaps with the lamp shining in it."""
    radius, colour = rng.uniform(0.8, 1.6), any_colour(rng)
    _disc(card, 0, 0, radius, colour)
    for share in np.sort(rng.uniform(0.3, 0.95, rng.integers(0, 4)))[::-1]:
        _disc(card, 0, 0, radius * share, any_colour(rng), rng.choice([-1, 1, 2]).item())
    kind, trim = rng.random(), any_colour(rng)
    if kind < 0.5:
        reach, arms = radius * rng.uniform(0.3, 0.6), rng.choice([3, 4, 4, 5, 6, 8]).item()
        for angle in np.linspace(0, math.tau, arms, endpoint=False):
            turns = (angle, 1.0), (angle - 2 / arms, 0.45), (angle + 2 / arms, 0.45)
            arm = [_at(reach * out * math.cos(a), reach * out * math.sin(a)) for a, out in turns]
            cv2.fillConvexPoly(card, np.array(arm), (*ink(trim), 255), _SMOOTH)
    elif kind < 0.65:
        cv2.putText(card, word(rng, 1, 1), _at(-0.3, 0.3), 0, 1, (*ink(trim), 255), 2, _SMOOTH)
    for x, y in rng.normal(0, 0.25, (rng.integers(0, 3), 2)) * radius:
        _disc(card, x, y, rng.uniform(0.05, 0.16), (1, 1, 1))


def _keycap(card: Array, rng: Random) -> None:
    """One key among others, with a bold or lit letter."""
    key, letter = _grey(rng, 0.02, 0.3), any_colour(rng)
    if rng.random() < 0.3:
        key, letter = _grey(rng, 0.7, 1), _grey(rng, 0, 0.3)
    _box(card, 0, 0, 3.8, 3.8, any_colour(rng))
    for column, row in np.ndindex(3, 3):
        x, y = (column - 1) * 1.2, (row - 1) * 1.2
        _box(card, x, y, 1, 1, key)
        cv2.putText(card, word(rng, 1, 2), _at(x - 0.3, y + 0.1), 0, 0.45, (*ink(letter), 255), 2)


_DECOYS = (_plug, _plug, _hinge, _remote, _checker, _checker, _keycap)
