"""Reads the stack at the middle of a photograph, knowing nothing of the camera or the chips."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision import network
from vision.chips.counting import ChipDoubt, Counted, agreed, views
from vision.chips.planes import (
    COLOURS,
    FINDER_CELL_PX,
    FINDER_PX,
    CellPlane,
    Outline,
    evening,
    planes_of,
)
from vision.chips.strips import StripReader, StripReading, Window, cut
from vision.motion import shrink
from vision.reading import Frame

LARGEST_PX = 1600
ZOOMS = 1, 0.55, 0.3, 1.5  # the side of the square searched, over the picture's shorter one
FITTINGS = 4
FOUND, ABSENT = 0.7, 0.3  # chances that the finder gives
LEAST_SUPPORT = 0.5
HEIGHT_SLACK = 0.45, 0.04  # in chips, and more for each chip
SAME_COLOUR = 0.6  # the chance that a chip was put down with the one under it
SURE_COLOUR = 0.93  # among those offered
LIKELY_COLOUR = 0.1  # among all, or the chip is of a colour that was not offered


class StackReader:
    def __init__(self, folder: Path = network.WEIGHTS) -> None:
        self._finder = network.load("chip-finder", folder)
        self._strips = StripReader(folder)

    def read(self, picture: Frame, colours: Sequence[str]) -> list[str] | ChipDoubt:
        """Each chip's colour from the bottom up, out of `colours`, which are among COLOURS."""
        glimpses = self.glimpses(shrink(picture, LARGEST_PX))
        if not glimpses:
            return []
        stack = agreed(glimpses)
        if isinstance(stack, ChipDoubt):
            return stack
        return _named(stack.names, colours) if _is_sure(stack) else ChipDoubt.COUNT

    def glimpses(self, picture: Frame) -> list[StripReading]:
        """Views of the stack; none if there is surely no stack."""
        middle, side = np.array(picture.shape[1::-1]) / 2, min(picture.shape[:2])
        found = [self._find(picture, middle, side * zoom) for zoom in ZOOMS]
        chance, outline = next(
            (each for each in found if each[0] > FOUND), max(found, key=lambda each: each[0])
        )
        if chance < ABSENT:
            return []
        middle = outline.upright @ (0, -outline.height / outline.width / 2, 1)
        _, outline = self._find(picture, middle[:2], 1.8 * max(outline.width, outline.height))
        window = Window(outline.upright, outline.height / outline.width + 0.35, 0.45)
        taller = 1.0
        for _ in range(FITTINGS):
            glimpse = self._strips.look(picture, window)
            more = evening(glimpse.edge / taller) / taller
            window, taller = glimpse.window.varied(1, more, 0), taller * more
        return list(views(self._strips, picture, window))

    def _find(self, picture: Frame, middle: Frame, side: float) -> tuple[float, Outline]:
        """The chance that this square has a stack at its middle, and the stack's outline."""
        scale, corner = side / FINDER_PX, middle - side / 2
        square = cut(picture, np.column_stack([np.eye(2) * scale, corner]), (FINDER_PX, FINDER_PX))
        self._finder.setInput(planes_of(square[None]))
        cells = self._finder.forward()[0].astype(float)
        chances = network.sigmoid(cells[CellPlane.STACK])
        unit = FINDER_PX / 4
        ys, xs = (np.indices(chances.shape) + 0.5) * FINDER_CELL_PX / unit
        cells[CellPlane.FOOT_X] += xs
        cells[CellPlane.FOOT_Y] += ys
        mean = np.average(cells, (1, 2), np.broadcast_to(chances**3 + 1e-12, cells.shape))
        x, y = corner + (mean[[CellPlane.FOOT_X, CellPlane.FOOT_Y]] * unit) * scale
        width, height = np.exp(mean[[CellPlane.WIDTH, CellPlane.HEIGHT]]) * unit * scale
        return float(chances.max()), Outline((x, y), width, height, mean[CellPlane.ROLL])


def _is_sure(stack: Counted) -> bool:
    slack = HEIGHT_SLACK[0] + HEIGHT_SLACK[1] * stack.count
    return stack.support > LEAST_SUPPORT and abs(stack.by_height - stack.count) < slack


def _named(names: Frame, colours: Sequence[str]) -> list[str] | ChipDoubt:
    """Its neighbours may make a chip's colour surer, but never change it."""
    chances = np.exp(names)[:, [COLOURS.index(colour) for colour in colours]]
    offered = chances.sum(1, keepdims=True)
    own = chances / offered
    both = own * _from_below(own) * _from_below(own[::-1])[::-1]
    picks = np.arange(len(own)), own.argmax(1)
    sureness = np.maximum(own[picks], both[picks] / both.sum(1))
    if offered.min() < LIKELY_COLOUR or sureness.min() < SURE_COLOUR:
        return ChipDoubt.COLOUR
    return [colours[pick] for pick in picks[1]]


def _from_below(chances: Frame) -> Frame:
    """What the chips under each one say of its colour."""
    said = np.ones_like(chances)
    for index in range(1, len(chances)):
        under = said[index - 1] * chances[index - 1]
        said[index] = SAME_COLOUR * under / under.sum() + (1 - SAME_COLOUR) / len(under)
    return said
