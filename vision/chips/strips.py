"""One look at a stack: a strip cut along it, and the chips that the network sees there."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision import network
from vision.chips.planes import (
    COLUMNS_A_DIAMETER,
    DENSITY_SCALE,
    ROW_PLANES,
    ROWS_A_BLOCK,
    ROWS_A_DIAMETER,
    STRIP_COLUMNS,
    RowPlane,
    planes_of,
)
from vision.reading import Frame

MOST_ROWS = 256


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a picture where a stack is looked for. Lengths are in chips' diameters."""

    to_picture: Frame  # 3x3, from right of and below the front of the stack's foot
    above: float
    below: float = 0.35

    @property
    def rows(self) -> int:
        blocks = math.ceil((self.above + self.below) * ROWS_A_DIAMETER / ROWS_A_BLOCK)
        return min(max(blocks, 5) * ROWS_A_BLOCK, MOST_ROWS)

    @property
    def from_strip(self) -> Frame:
        """3x3, from a strip's pixels to the window's lengths."""
        left = -(STRIP_COLUMNS - 1) / 2 / COLUMNS_A_DIAMETER
        top = self.below - self.rows / ROWS_A_DIAMETER
        return np.array(
            [[1 / COLUMNS_A_DIAMETER, 0, left], [0, 1 / ROWS_A_DIAMETER, top], [0, 0, 1]]
        )

    def cut(self, picture: Frame) -> Frame:
        return cut(picture, (self.to_picture @ self.from_strip)[:2], (STRIP_COLUMNS, self.rows))

    def varied(self, wider: float, taller: float, lower: float) -> "Window":
        """Another view of the same stack. A negative `wider` mirrors it."""
        scaled = self.to_picture @ np.diag([1 / wider, 1 / taller, 1])
        return Window(scaled, self.above * taller, self.below + lower)


def cut(picture: Frame, to_picture: Frame, size: tuple[int, int]) -> Frame:
    """Cut at about the picture's own detail and then shrunk, so that thin spots are not lost."""
    across, down = (min(int(each + 0.7), 8) or 1 for each in np.hypot(*to_picture[:, :2]))
    finer = [[1 / across, 0, (1 / across - 1) / 2], [0, 1 / down, (1 / down - 1) / 2], [0, 0, 1]]
    fine, flags = (size[0] * across, size[1] * down), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(picture, to_picture @ finer, fine, None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class StripReading:
    """The nearest stack in one strip. Chips go from the bottom up."""

    window: Window  # fitted to the stack, if there is one
    blocked: float  # the chance that something is in the way
    clarity: float  # up to 1: how plainly the least plain chip, or the lack of any, is seen
    bodies: Frame  # each chip's blue, green and red, up to 1
    names: Frame  # and the log of its chance of being each of COLOURS
    seams: Frame  # the pixels at the front of the foot, and of the top chip's upper edge
    middles: Frame  # and at the front of each chip
    by_height: float = 0.0  # its height over a chip's thickness: a second count
    edge: float = 1.0  # a chip's thickness, in the window's lengths
    evenness: float = 1.0  # the thinnest chip's rows, over the thickest's
    under: float = 0.0  # the chance of an edge, on the rows just under the foot

    @property
    def count(self) -> int:
        return len(self.bodies)


class StripReader:
    def __init__(self, folder: Path = network.WEIGHTS) -> None:
        self._folder = folder
        # cv2.dnn plans its work again whenever the size changes, so each height has its own.
        self._networks: dict[int, cv2.dnn.Net] = {}

    def look(self, picture: Frame, window: Window) -> StripReading:
        if window.rows not in self._networks:
            self._networks[window.rows] = network.load("chips", self._folder)
        net = self._networks[window.rows]
        net.setInput(planes_of(window.cut(picture)[None]))
        pairs = net.forward().reshape(ROW_PLANES, 2, -1)
        return _glimpse(pairs.transpose(0, 2, 1).reshape(ROW_PLANES, -1), window)


def _glimpse(planes: Frame, window: Window) -> StripReading:
    edge = network.sigmoid(planes[RowPlane.EDGE])
    blocked = float(network.sigmoid(planes[RowPlane.BLOCKED].max()))
    nothing = np.empty((0, 3))
    found = np.flatnonzero(edge > 0.5)
    if not len(found):
        return StripReading(
            window, blocked, 1 - 2 * float(edge.max()), nothing, nothing, nothing, nothing
        )
    rows = np.split(found, np.flatnonzero(np.diff(found) > 3) + 1)[-1]
    rows = np.arange(rows[-1], rows[0] - 1, -1)
    arrows = planes[RowPlane.COS, rows] + 1j * planes[RowPlane.SIN, rows]
    # The phase only ever rises up a stack, by less than half a turn a row.
    steps = (np.diff(np.angle(arrows)) / math.tau + 0.2) % 1 - 0.2
    turns = np.angle(arrows[0]) / math.tau + np.append(0, np.cumsum(steps))
    middles = np.arange(math.ceil(turns[0]), math.floor(turns[-1]) + 1)
    if not len(middles):
        return StripReading(window, blocked, 0, nothing, nothing, nothing, nothing)

    shares = np.maximum(1 - abs(turns - middles[:, None]) * 2, 1e-6) ** 2
    chips = shares / shares.sum(1, keepdims=True) @ planes[:, rows].T
    strengths = shares @ abs(arrows) / shares.sum(1)
    # An edge that is half seen, just past either end, may be one more chip.
    near = np.arange(max(rows[-1] - 8, 0), min(rows[0] + 9, len(edge)))
    beyond = near[(near < rows[-1] - 2) | (near > rows[0] + 2)]
    clarity = min(strengths.min(), 1 - 2 * edge[beyond].max(initial=0))
    if rows[-1] < 6 or rows[0] > len(edge) - 3:
        clarity = 0  # it runs out of the strip

    foot_row = rows[0] - 0.5 + edge[rows[0] : rows[0] + 3].sum()
    top_row = rows[-1] + 0.5 - edge[max(rows[-1] - 2, 0) : rows[-1] + 1].sum()
    foot, top = window.from_strip[1, 1:] @ [[foot_row, top_row], [1, 1]]
    heights = (np.arange(len(middles)) + 0.5) / len(middles) * (foot - top)
    asides, centred = chips[:, RowPlane.ASIDE], heights - heights.mean()
    lean = centred @ asides / (centred @ centred + 0.3)  # a short stack shows little of its lean
    aside, width = asides.mean() - lean * heights.mean(), math.exp(chips[:, RowPlane.WIDTH].mean())
    fit = [[width, -lean * width, aside], [0, width, foot], [0, 0, 1]]
    seams = np.interp(middles[1:] - 0.5, np.maximum.accumulate(turns), rows)
    thicknesses = -np.diff([foot_row, *seams, top_row])
    downs = window.from_strip[1, 1] * (shares @ rows) / shares.sum(1) + window.from_strip[1, 2]
    logits = chips[:, RowPlane.NAME :]
    return StripReading(
        Window(window.to_picture @ fit, (foot - top) / width + 0.75),
        blocked,
        float(clarity),
        chips[:, RowPlane.BODY : RowPlane.NAME].clip(0, 1),
        logits - np.logaddexp.reduce(logits, 1, keepdims=True),
        (window.to_picture @ [[aside, aside + lean * (foot - top)], [foot, top], [1, 1]])[:2].T,
        (window.to_picture @ [asides, downs, np.ones_like(downs)])[:2].T,
        float(planes[RowPlane.DENSITY, near].sum()) / DENSITY_SCALE,
        (foot - top) / width / len(middles),
        float(thicknesses.min() / thicknesses.max()),
        float(edge[rows[0] + 2 : rows[0] + 6].sum()) / 4,
    )
