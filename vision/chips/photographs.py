"""Reads the stack at the middle of a photograph, knowing nothing of the camera or the chips."""

import math
from collections.abc import Sequence
from dataclasses import replace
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
    planes_of,
)
from vision.chips.strips import StripReader
from vision.chips.windows import Window, cut
from vision.motion import shrink
from vision.reading import Frame

LARGEST_PX = 1600
ZOOMS = 1, 0.55, 0.3, 1.5  # the side of the square searched, over the picture's shorter one
CLOSER = 1.55, 1.7, 1.85, 2, 2.2  # and then over the size of the stack found
FITTINGS = 4
USUAL_DEPTH = 0.45
# Real chips are counted best in a strip that is a little wide, with about so many rows to each.
WIDER, EDGE_ROWS, STRETCHES = 1.05, 5, (0.85, 1.5)
FOUND, ABSENT = 0.7, 0.3  # chances that the finder gives
# The support that a count needs: this much, and more for each chip that its height is out by.
LEAST_SUPPORT, SUPPORT_A_CHIP = 0.55, 0.4
# The top face's depth over its width is the sine of the camera's angle. From 40 degrees up, an
# overhang can hide a whole chip, so the support needed climbs, to all there is at 44.
STEEP, SUPPORT_WHEN_STEEP = 0.64, 9
LEAST_EVENNESS = 0.65
MOST_UNDER = 0.02
SAME_COLOUR = 0.6  # the chance that a chip was put down with the one under it
SURE_COLOUR, SURE_WITH_NEIGHBOURS = 0.93, 0.97  # among those offered
LIKELY_COLOUR = 0.1  # among all, or the chip is of a colour that was not offered


class StackReader:
    def __init__(self, folder: Path = network.WEIGHTS) -> None:
        self._finder = network.load("chip-finder", folder)
        self._strips = StripReader(folder)

    def read(self, picture: Frame, colours: Sequence[str]) -> list[str] | ChipDoubt:
        """Each chip's colour from the bottom up, out of `colours`, which are among COLOURS."""
        picture = shrink(picture, LARGEST_PX)
        if not (outline := self._outline(picture)):
            return []
        stack = agreed([*views(self._strips, picture, self._fitted(picture, outline))])
        if isinstance(stack, ChipDoubt):
            return stack
        return _doubt(stack, outline) or _named(stack.names, colours)

    def _outline(self, picture: Frame) -> Outline | None:
        """None if there is surely no stack."""
        middle, side = np.array(picture.shape[1::-1]) / 2, min(picture.shape[:2])
        found = [self._find(picture, middle, side * zoom) for zoom in ZOOMS]
        chance, rough = next(
            (each for each in found if each[0] > FOUND), max(found, key=lambda each: each[0])
        )
        if chance < ABSENT:
            return None
        middle = rough.upright[:2] @ (0, -rough.height / rough.width / 2, 1)
        closer = (self._find(picture, middle, it * max(rough.width, rough.height)) for it in CLOSER)
        rows = [(*it.foot, it.width, it.height, it.roll) for _, it in closer]
        x, y, width, height, roll = np.median(rows, 0).tolist()
        return Outline((x, y), width, height, roll)

    def _fitted(self, picture: Frame, outline: Outline) -> Window:
        tall = outline.height / outline.width
        window = Window(outline.upright, USUAL_DEPTH, tall + 0.25, 0.45)
        for _ in range(FITTINGS):
            look = self._strips.look(picture, window)
            # A look may see only the lower part of a stack.
            window = replace(look.window, above=max(look.window.above, tall + 0.05))
        # A chip that the look imagined would make the rest seem thin, and stretching would bear it
        # out. So they are measured as if there were nearly one fewer.
        edge_rows = look.edge_rows / (1 - 0.75 / max(look.count, 1))
        return window.varied(WIDER, float(np.clip(EDGE_ROWS / edge_rows, *STRETCHES)), 0)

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


def _doubt(stack: Counted, outline: Outline) -> ChipDoubt | None:
    out_by = abs(stack.by_height - stack.count) / (1 + 0.1 * stack.count)
    spare = stack.support - LEAST_SUPPORT - SUPPORT_A_CHIP * max(out_by - 0.1, 0)
    if spare < 0 or stack.evenness < LEAST_EVENNESS or stack.under > MOST_UNDER:
        return ChipDoubt.COUNT
    top_face = (outline.height - math.dist(*stack.seams)) / stack.width
    return ChipDoubt.STEEP if spare < SUPPORT_WHEN_STEEP * (top_face - STEEP) else None


def _named(names: Frame, colours: Sequence[str]) -> list[str] | ChipDoubt:
    """Its neighbours may make a chip's colour surer, but never change it."""
    chances = np.exp(names)[:, [COLOURS.index(colour) for colour in colours]]
    offered = chances.sum(1, keepdims=True)
    own = chances / offered
    both = own * _from_below(own) * _from_below(own[::-1])[::-1]
    picks = np.arange(len(own)), own.argmax(1)
    sure = (own[picks] > SURE_COLOUR) | (both[picks] / both.sum(1) > SURE_WITH_NEIGHBOURS)
    if offered.min() < LIKELY_COLOUR or not sure.all():
        return ChipDoubt.COLOUR
    return [colours[pick] for pick in picks[1]]


def _from_below(chances: Frame) -> Frame:
    """What the chips under each one say of its colour."""
    said = np.ones_like(chances)
    for index in range(1, len(chances)):
        under = said[index - 1] * chances[index - 1]
        said[index] = SAME_COLOUR * under / under.sum() + (1 - SAME_COLOUR) / len(under)
    return said
