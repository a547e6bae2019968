"""One look at a stack: the chips that the network sees in a strip."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from vision import network
from vision.chips.planes import DENSITY_SCALE, ROW_PLANES, ROWS_A_DIAMETER, RowPlane, planes_of
from vision.chips.windows import Window
from vision.reading import Frame


def _none() -> Frame:
    return np.empty(0)


@dataclass(frozen=True, eq=False)
class StripReading:
    """The nearest stack in one strip. Chips go from the bottom up."""

    window: Window  # fitted to the stack, if there is one
    blocked: float  # the chance that something is in the way
    clarity: float = 0.0  # up to 1: how plainly the least plain chip is seen
    cut_off: bool = False  # it runs out of the strip
    colours: Frame = field(default_factory=_none)  # of each chip's body and spots, up to 1
    spreads: Frame = field(default_factory=_none)  # how far out those are likely to be
    names: Frame = field(default_factory=_none)  # the log of its chance of being each of COLOURS
    seams: Frame = field(default_factory=_none)  # pixels at the front: the foot, and the top rim
    middles: Frame = field(default_factory=_none)  # and the middle of each edge
    by_height: float = 0.0  # its height over a chip's thickness: a second count
    edge_rows: float = math.inf  # to a chip, in the fitted window
    evenness: float = 1.0  # the thinnest chip's rows, over the thickest's
    under: float = 0.0  # the chance of an edge, where one more chip would be under the foot

    @property
    def count(self) -> int:
        return len(self.names)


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
        return _reading(pairs.transpose(0, 2, 1).reshape(ROW_PLANES, -1), window)


def _reading(planes: Frame, window: Window) -> StripReading:
    edge = network.sigmoid(planes[RowPlane.EDGE])
    blocked = float(network.sigmoid(planes[RowPlane.BLOCKED].max()))
    if not len(rows := _rows_of_nearest(edge)):
        return StripReading(window, blocked)
    arrows = planes[RowPlane.COS, rows] + 1j * planes[RowPlane.SIN, rows]
    # The phase only ever rises up a stack, by less than half a turn a row.
    steps = (np.diff(np.angle(arrows)) / math.tau + 0.2) % 1 - 0.2
    turns = np.angle(arrows[0]) / math.tau + np.append(0, np.cumsum(steps))
    middles = np.arange(math.ceil(turns[0]), math.floor(turns[-1]) + 1)
    if not len(middles):
        return StripReading(window, blocked)

    shares = np.maximum(1 - abs(turns - middles[:, None]) * 2, 1e-6) ** 2
    shares /= shares.sum(1, keepdims=True)
    chips = shares @ planes[:, rows].T
    # An edge that is half seen, just past either end, may be one more chip.
    near = np.arange(max(rows[-1] - 8, 0), min(rows[0] + 9, len(edge)))
    beyond = near[(near < rows[-1] - 2) | (near > rows[0] + 2)]
    clarity = min((shares @ abs(arrows)).min(), 1 - 2 * edge[beyond].max(initial=0))
    cut_off = bool(rows[-1] < 10 or rows[0] > len(edge) - 3)

    foot_row = rows[0] - 0.5 + edge[rows[0] : rows[0] + 3].sum()
    top_row = rows[-1] + 0.5 - edge[max(rows[-1] - 2, 0) : rows[-1] + 1].sum()
    seam_rows = np.interp(middles[1:] - 0.5, np.maximum.accumulate(turns), rows)
    thicknesses = -np.diff([foot_row, *seam_rows, top_row])
    asides = chips[:, RowPlane.ASIDE]
    foot, top = window.down(np.array([foot_row, top_row]), asides[[0, -1]]).tolist()
    downs = window.down(shares @ rows, asides)
    fitted, height = _fitted(window, chips, foot - downs, foot, foot - top)
    logits = chips[:, RowPlane.NAME :]
    return StripReading(
        fitted,
        blocked,
        0 if cut_off else float(clarity),
        cut_off,
        chips[:, RowPlane.BODY : RowPlane.SPREAD].reshape(-1, 2, 3).clip(0, 1),
        np.exp(chips[:, RowPlane.SPREAD] - 3),
        logits - np.logaddexp.reduce(logits, 1, keepdims=True),
        (fitted.to_picture @ [[0, 0], [0, -height], [1, 1]])[:2].T,
        (window.to_picture @ [asides, downs, np.ones_like(downs)])[:2].T,
        float(planes[RowPlane.DENSITY, near].sum()) / DENSITY_SCALE,
        height / len(middles) * ROWS_A_DIAMETER,
        float(thicknesses.min() / thicknesses.max()),
        float(edge[rows[0] + 4 : rows[0] + 5].sum()),
    )


def _rows_of_nearest(edge: Frame) -> Frame:
    """From the foot up. The lowest run of edges is the nearest, unless it is only a row or two."""
    found = np.flatnonzero(edge > 0.5)
    runs = np.split(found, np.flatnonzero(np.diff(found) > 3) + 1)
    run = max(reversed(runs), key=lambda each: min(edge[each].sum(), 2.5))
    return np.arange(run[-1], run[0] - 1, -1) if len(run) else run


def _fitted(
    window: Window, chips: Frame, ups: Frame, foot: float, height: float
) -> tuple[Window, float]:
    """The window that sits squarely on these chips, and the stack's height in it."""
    centred = ups - ups.mean()
    # A short stack shows little of its lean.
    lean = centred @ chips[:, RowPlane.ASIDE] / (centred @ centred + 0.3)
    aside, wider, tilt, deeper = chips[:, RowPlane.ASIDE : RowPlane.BLOCKED].mean(0).tolist()
    width, depth = math.exp(wider), min(max(window.depth + deeper, 0.05), 1)
    fit = [
        [width, -lean * width, aside - lean * ups.mean()],
        [tilt * width, width, foot],
        [0, 0, 1],
    ]
    return Window(window.to_picture @ fit, depth, height / width + depth + 0.05), height / width
