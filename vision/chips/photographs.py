"""Reads the stack at the middle of a photograph, knowing nothing of the camera or the chips."""

import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision import network
from vision.chips.counting import ChipDoubt, agreed, views
from vision.chips.planes import COLOURS, FINDER_CELL_PX, FINDER_PX, Cell, Outline, planes_of
from vision.chips.strips import Glimpse, StripReader, Window
from vision.motion import shrink
from vision.reading import Frame

LARGEST_PX = 1600
ZOOMS = 1, 0.55, 0.3, 1.5  # the side of the square searched, over the picture's shorter one
FOUND, ABSENT = 0.7, 0.3  # chances that the finder gives
SURE_COLOUR = 0.9  # among those offered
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
        counted = agreed(glimpses)
        return counted if isinstance(counted, ChipDoubt) else _named(counted.names, colours)

    def glimpses(self, picture: Frame) -> list[Glimpse]:
        """Views of the stack; none if there is surely no stack."""
        middle, side = np.array(picture.shape[1::-1]) / 2, min(picture.shape[:2])
        found = [self._find(picture, middle, side * zoom) for zoom in ZOOMS]
        chance, outline = next(
            (each for each in found if each[0] > FOUND), max(found, key=lambda each: each[0])
        )
        if chance < ABSENT:
            return []
        middle = _upright(outline) @ (0, -outline.height / outline.width / 2, 1)
        _, outline = self._find(picture, middle[:2], 1.8 * max(outline.width, outline.height))
        window = Window(_upright(outline), outline.height / outline.width + 0.35, 0.45)
        for _ in range(2):
            window = self._strips.look(picture, window).window
        return list(views(self._strips, picture, window))

    def _find(self, picture: Frame, middle: Frame, side: float) -> tuple[float, Outline]:
        """The chance that this square has a stack at its middle, and the stack's outline."""
        scale, corner = side / FINDER_PX, middle - side / 2
        fine = min(math.ceil(scale), 8)
        to_picture = np.column_stack([np.eye(2) * scale / fine, corner])
        size, flags = (FINDER_PX * fine,) * 2, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        square = cv2.warpAffine(picture, to_picture, size, None, flags, cv2.BORDER_REPLICATE)
        self._finder.setInput(planes_of(shrink(square, FINDER_PX)[None]))
        cells = self._finder.forward()[0].astype(float)
        chances = network.sigmoid(cells[Cell.STACK])
        unit = FINDER_PX / 4
        ys, xs = (np.indices(chances.shape) + 0.5) * FINDER_CELL_PX / unit
        cells[Cell.FOOT_X] += xs
        cells[Cell.FOOT_Y] += ys
        mean = np.average(cells, (1, 2), np.broadcast_to(chances**3 + 1e-12, cells.shape))
        x, y = corner + (mean[[Cell.FOOT_X, Cell.FOOT_Y]] * unit + 0.5) * scale
        width, height = np.exp(mean[[Cell.WIDTH, Cell.HEIGHT]]) * unit * scale
        return float(chances.max()), Outline((x, y), width, height, mean[Cell.ROLL])


def _upright(outline: Outline) -> Frame:
    cos, sin = (outline.width * each(outline.roll) for each in (math.cos, math.sin))
    return np.array([[cos, -sin, outline.foot[0]], [sin, cos, outline.foot[1]], [0, 0, 1]])


def _named(names: Frame, colours: Sequence[str]) -> list[str] | ChipDoubt:
    chances = np.exp(names)[:, [COLOURS.index(colour) for colour in colours]]
    best = chances.max(1)
    if (best < np.maximum(SURE_COLOUR * chances.sum(1), LIKELY_COLOUR)).any():
        return ChipDoubt.COLOUR
    return [colours[index] for index in chances.argmax(1)]
