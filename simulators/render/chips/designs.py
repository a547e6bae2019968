"""What chips look like: the mould that a set shares, and each value's colours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.paint import Array, Colour, Random, any_colour, hsv, ink, word

FACE_PX = 64
EDGE_SIZE = 256, 12  # the edge, unrolled

# The ranges of hue, saturation and value that people call by each name.
_SHADES = {
    "white": ((0.05, 0.2), (0, 0.16), (0.8, 1)),
    "red": ((-0.035, 0.028), (0.62, 0.97), (0.42, 0.98)),
    "green": ((0.28, 0.47), (0.5, 1), (0.27, 0.75)),
    "blue": ((0.55, 0.675), (0.5, 1), (0.32, 0.92)),
    "black": ((0, 1), (0, 0.22), (0.05, 0.24)),
    "purple": ((0.73, 0.83), (0.35, 0.85), (0.38, 0.82)),
    "orange": ((0.055, 0.1), (0.75, 1), (0.85, 1)),
    "pink": ((0.89, 1.0), (0.25, 0.55), (0.85, 1)),
    "yellow": ((0.125, 0.17), (0.6, 1), (0.8, 1)),
    "grey": ((0, 1), (0, 0.08), (0.42, 0.58)),
    "brown": ((0.04, 0.09), (0.45, 0.75), (0.3, 0.52)),
}
SPOTTED = "plain", "split", "bars", "slant", "pips"  # kinds of edge
ANY_EDGE = *SPOTTED, "none"
_BODY, _SPOT, _STRIPE, _INLAY, _PRINT = range(5)

_ACROSS = (np.arange(FACE_PX) + 0.5) / FACE_PX * 2 - 1
_RADIUS = np.hypot(_ACROSS, _ACROSS[:, None])
_TURN = np.arctan2(_ACROSS, _ACROSS[:, None]) / math.tau % 1


@dataclass(frozen=True, eq=False)
class ChipDesign:
    name: str
    body: Colour
    spot: Colour  # the mean of all else on its edge
    skin: Array  # its face, with its edge underneath


def chip_set(rng: Random, names: list[str], edges: Sequence[str] = ANY_EDGE) -> list[ChipDesign]:
    """Chips of these colours. Most sets have one mould; a casino's has one for each value."""
    mould, varied = _mould(rng, edges), rng.random() < 0.2
    white = _shade(rng, "white")
    coloured_spots = rng.random() < 0.3
    designs = []
    for name in names:
        body, spot = _shade(rng, name), white
        if coloured_spots:
            spot = _shade(rng, str(rng.choice([each for each in _SHADES if each != name])))
        elif name == "white":
            spot = _shade(rng, str(rng.choice(["blue", "blue", "blue", "black", "red"])))
        inlay = white if rng.random() < 0.7 else any_colour(rng)
        palette = np.array([body, spot, any_colour(rng), inlay, any_colour(rng)]) * 255
        pattern = _mould(rng, edges) if varied else mould
        marks = pattern[FACE_PX:][pattern[FACE_PX:] != _BODY]
        spot = tuple(palette[marks].mean(0) / 255) if len(marks) else body
        skin = palette.astype(np.uint8)[pattern]
        if rng.random() < 0.4:  # a moulded ring
            radius = int(FACE_PX * rng.uniform(0.2, 0.33))
            cv2.circle(skin, (FACE_PX // 2,) * 2, radius, ink(body, rng.uniform(0.5, 0.9)))
        designs.append(ChipDesign(name, body, spot, skin))
    return designs


def _shade(rng: Random, name: str) -> Colour:
    return hsv(*(rng.uniform(*span) for span in _SHADES[name]))


def _mould(rng: Random, edges: Sequence[str]) -> Array:
    """Which of the palette's colours each pixel of a skin has."""
    common = rng.random() < 0.45  # six plain spots, as most home sets have
    spots = 6 if common else int(rng.choice([3, 4, 4, 6, 8, 8, 12]))
    edge = _edge(rng, spots, common, edges)
    skin = np.zeros((FACE_PX + EDGE_SIZE[1], EDGE_SIZE[0]), np.uint8)
    skin[:FACE_PX, :FACE_PX], skin[FACE_PX:] = _face(rng, edge[0], spots, common), edge
    skin[:FACE_PX, FACE_PX] = skin[:FACE_PX, FACE_PX - 1]
    return skin


def _edge(rng: Random, spots: int, common: bool, edges: Sequence[str]) -> Array:
    width, height = EDGE_SIZE
    down = np.linspace(-1, 1, height)[:, None]
    kind = "plain" if common else rng.choice(edges)
    bend = rng.uniform(-0.3, 0.3) * rng.choice([down, abs(down) - 0.5]) * (kind == "slant")
    within = abs((np.arange(width) * spots / width + bend) % 1 - 0.5) * 2  # 0 in a spot's middle
    share = rng.uniform(0.22, 0.38) if common else rng.uniform(0.12, 0.46)
    edge = np.where((within < share) & (kind != "none"), _SPOT, _BODY)
    if kind == "split" or (kind == "slant" and rng.random() < 0.5):
        edge[within < share * rng.uniform(0.3, 0.6)] = rng.choice([_STRIPE, _BODY])
    elif kind == "bars":
        edge[abs(within - share * 0.4) < share * 0.2] = _BODY
    elif kind == "pips":
        edge[(1 - within) * 30 / spots + abs(down) < 0.7] = _SPOT
        edge[within * 30 / spots + abs(down) < rng.uniform(0, 0.8)] = _BODY
    return edge


def _face(rng: Random, rim: Array, spots: int, common: bool) -> Array:
    reach = rng.uniform(0.72, 0.84 if common else 0.92)
    face = np.where(reach < _RADIUS, rim[(_TURN * len(rim)).astype(int)], _BODY).astype(np.uint8)
    if common or rng.random() < 0.5:  # dice or suits between the spots, and a dashed ring
        between = (abs((_TURN * spots + 0.5) % 1 - 0.5) < 0.16) & (abs(_RADIUS - 0.82) < 0.09)
        grain = cv2.resize(rng.random([rng.integers(24, FACE_PX)] * 2), face.shape)
        face[between & (grain < rng.uniform(0.25, 0.55))] = _SPOT
        ring = abs(_RADIUS - rng.uniform(0.56, 0.66)) < rng.uniform(0.01, 0.035)
        face[ring & (_TURN * spots * 2 % 1 < 0.6)] = _SPOT
    if rng.random() < (0.3 if common else 0.75):
        radius = rng.uniform(0.4, 0.7)
        face[radius > _RADIUS] = rng.choice([_INLAY, _INLAY, _PRINT, _BODY])
        face[abs(_RADIUS - radius * 0.85) < rng.uniform(-0.05, 0.1)] = _STRIPE
        cv2.putText(face, word(rng, 1, 3), (19, 37), 0, 0.45, _PRINT, int(rng.integers(1, 3)))
        np.minimum(face, _PRINT, out=face)
    return face
