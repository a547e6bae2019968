"""Joins what is known of the cube: where it has been followed to, and what one picture shows."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.board.cube_place import CubePlace, Place, is_on_the_field
from vision.board.dice import BoardDiceReader, Region
from vision.board.dice_tracker import BoardFrame
from vision.board.geometry import Array
from vision.dice import crops
from vision.reading import Frame

NEAR = 1.3  # in widths of a checker
EDGE_PX = 30  # faces are compared at this size
NUMBER_PX = 19  # the middle of its top, clear of its corners however it is turned
SEARCHED = 1.8  # in edges, round a place that may be that of the cube and its shadow
TURNS, SCALES = range(0, 360, 10), (0.9, 1.0, 1.1)
SAME_NUMBER = 0.89  # the least likeness


class CubeTracker:
    """`turned` says that it shows another number than it did on the field, as after a beaver."""

    def __init__(self, reader: BoardDiceReader, first: BoardFrame) -> None:
        self.turned = False
        self._reader = reader
        self._places = CubePlace(self.find(first))
        self._offer: tuple[Frame, Array] | None = None  # a picture of it there, and its pixel

    @property
    def place(self) -> Place | None:
        return self._places.place

    def find(self, look: BoardFrame) -> Place | None:
        """From this picture alone."""
        found = self._reader.cube(look.frame, look.geometry, avoid=look.checkers_px)
        return found and tuple(look.geometry.to_field(found[:2]).tolist())

    def see(self, look: BoardFrame, dice: Sequence[Array], *, clear: bool, thrown: bool) -> None:
        """A cube that is lost is searched for once a turn, when dice are `thrown`."""
        pieces = [*look.geometry.to_field(look.checkers_px), *dice]
        self._places.see(look.image, pieces, clear=clear)
        if self.place is None and thrown:
            self._places.consider(self.find(look), look.image, pieces)
        if self.place is None:
            return
        at_px = look.geometry.to_pixels(self.place)
        if is_on_the_field(self.place):
            self.turned = False
            # On felt of its own colour it can go unnoticed, and bare felt is like no number.
            if clear and (self._offer is None or self._find_near(look, at_px)):
                self._offer = look.frame, at_px
        elif self._offer:
            found = self._find_near(look, at_px)
            self.turned = bool(found and likeness(look.frame, found, *self._offer) < SAME_NUMBER)
            self._offer = None

    def _find_near(self, look: BoardFrame, at_px: Array) -> crops.Place | None:
        reach = NEAR * look.geometry.checker_px()
        near: Region = tuple(np.concatenate([at_px - reach, at_px + reach]).tolist())
        return self._reader.cube(look.frame, look.geometry, near)


def likeness(frame: Frame, cube: crops.Place, earlier: Frame, near_px: Array) -> float:
    """Up to 1: of this cube's number to the one that lay near that pixel, however it is turned."""
    top = _grey(crops.crop(frame, cube, 1.0, EDGE_PX))
    place = crops.Place(near_px[0], near_px[1], cube.size)
    around = _grey(crops.crop(earlier, place, SEARCHED, round(SEARCHED * EDGE_PX)))
    middle, inset = (EDGE_PX - 1) / 2, (EDGE_PX - NUMBER_PX) / 2
    turnings = (cv2.getRotationMatrix2D((middle, middle), a, b) for a in TURNS for b in SCALES)
    numbers = (
        cv2.warpAffine(top, np.subtract(it, (0, 0, inset)), (NUMBER_PX, NUMBER_PX))
        for it in turnings
    )
    return max(float(cv2.matchTemplate(around, it, cv2.TM_CCOEFF_NORMED).max()) for it in numbers)


def _grey(pixels: Frame) -> Frame:
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
