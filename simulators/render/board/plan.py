"""The flat artwork of a board: its field and points, and the top of its frame."""

import math

import cv2
import numpy as np

from simulators.render.board.look import BoardLook
from simulators.render.board.materials import dark, pale, vivid, wood
from simulators.render.paint import Array, Colour, Random, any_colour, ink, sometimes, word
from vision.board.geometry import POINTS, ROW, SQUARE

_ARC = np.linspace(0, math.pi, 9)
_CIRCLE = np.array([(math.cos(turn), math.sin(turn)) for turn in _ARC * 2])
_BITS = 4


class Plan:
    """A sheet that covers the board's outline, drawn on in widths of a point."""

    def __init__(self, look: BoardLook, unit_px: float) -> None:
        self.look, self.unit_px = look, unit_px
        left, top, right, foot = look.shape.outline
        self._origin = np.array([left, top])
        self.size = round((right - left) * unit_px), round((foot - top) * unit_px)
        self.to_board = np.array([[1 / unit_px, 0, left], [0, 1 / unit_px, top], [0, 0, 1]])

    def shape(self, sheet: Array, outline: Array, colour: Colour, line: float = 0) -> None:
        """Fills an outline, or draws it with a line of this width."""
        fixed = [np.rint((outline - self._origin) * self.unit_px * 2**_BITS).astype(np.int32)]
        if line:
            width = max(1, round(line * self.unit_px))
            cv2.polylines(sheet, fixed, True, ink(colour), width, cv2.LINE_AA, _BITS)
        else:
            cv2.fillPoly(sheet, fixed, ink(colour), cv2.LINE_AA, _BITS)

    def patch(
        self, sheet: Array, middle: Array, size: Array, colour: Colour, line: float = 0
    ) -> None:
        self.shape(sheet, (SQUARE - 0.5) * size + middle, colour, line)

    def write(self, sheet: Array, text: str, start: Array, height: float, colour: Colour) -> None:
        place = ((start - self._origin) * self.unit_px).astype(int).tolist()
        scale = height * self.unit_px / 22
        cv2.putText(
            sheet, text, place, 0, scale, ink(colour), max(1, int(scale * 2.5)), cv2.LINE_AA
        )

    def blank(self) -> Array:
        return np.zeros(self.size[::-1], np.uint8)

    def field(self, rng: Random) -> Array:
        look = self.look
        sheet = look.field.paint(rng, self.size, self.unit_px)
        wooden = look.kind == "wood"
        if wooden and rng.random() < 0.7:
            self._veneers(sheet, rng)
        length = look.shape.depth * rng.uniform(0.33, 0.48)
        self._points(sheet, rng, length)
        if wooden and rng.random() < 0.35:
            self._band(sheet, rng, look.shape.depth - 2 * length + sometimes(rng, 0.4, 0, 0.5))
        elif rng.random() < (0.65 if wooden else 0.25):
            ornament = rng.integers(2**31)
            for x in (3, 9 + look.shape.bar):
                middle = np.array([x, look.shape.depth / 2])
                self._ornament(sheet, np.random.default_rng(ornament), middle, middle[1] - length)
        for left, top, right, foot in look.shape.wells[2:]:
            if look.seed % 3:
                self.shape(
                    sheet, SQUARE * (right - left, foot - top) + (left, top), look.frame.colour
                )
        return sheet

    def _veneers(self, sheet: Array, rng: Random) -> None:
        """Strips of wood that do not match, with their joints under the points' tips."""
        shape, depths = self.look.shape, rng.uniform(0.05, 0.35) * (1 + rng.normal(0, 0.15, 3))
        joints = np.array([shape.axis(column) for column in range(ROW)]) + rng.choice([0, 0, 0.5])
        strips = np.searchsorted((joints - self._origin[0]) * self.unit_px, np.arange(self.size[0]))
        gains = np.exp(rng.normal(0, 1, (2, ROW + 1, 1)) * depths)[:, strips].astype(np.float32)
        spread = cv2.resize(gains, self.size, interpolation=cv2.INTER_NEAREST)
        sheet[:] = cv2.multiply(sheet, spread, dtype=cv2.CV_8U)

    def _band(self, sheet: Array, rng: Random, width: float) -> None:
        """A strip with its grain running across, between the rows of points."""
        middle, size = self.look.shape.size / 2, np.array([self.look.shape.width + 1, width])
        mask = self.blank()
        self.patch(mask, middle, size, (1, 1, 1))
        cv2.copyTo(cv2.transpose(wood(rng).paint(rng, self.size[::-1], self.unit_px)), mask, sheet)
        self.patch(
            sheet, middle, size, (pale, pale, dark)[rng.integers(3)](rng), rng.uniform(0.02, 0.14)
        )

    def _points(self, sheet: Array, rng: Random, length: float) -> None:
        look = self.look
        outline = _point_outline(rng, length, look.round_bases)
        masks = [self.blank(), self.blank()]
        flip = int(rng.integers(2))
        uneven = sometimes(rng, 0.5 * (look.kind == "wood"), 0.2, 0.8)
        finial = _CIRCLE * sometimes(rng, 0.08, 0.08, 0.25)
        placed = []
        for point in range(POINTS):
            row, column = divmod(point, ROW)
            here = outline * (1, 1 - 2 * row) + (look.shape.axis(column), row * look.shape.depth)
            kind = (column + row * flip) % 2
            self.shape(masks[kind], here, (1 - uneven * rng.random() * (0.2 + 0.8 * kind), 0, 0))
            self.shape(masks[kind], here[0] + finial, (float(finial.any()), 0, 0))
            placed.append(here)
        edged = rng.random() < (0.15 if look.kind == "club" else 0.5)
        materials = [look.points[0]] * 2 if rng.random() < 0.12 else list(look.points)
        for material, mask in zip(
            materials[: 1 if edged and rng.random() < 0.3 else 2], masks, strict=False
        ):
            cover = mask.astype(np.float32) / 255
            sheet[:] = cv2.blendLinear(
                material.paint(rng, self.size, self.unit_px), sheet, cover, 1 - cover
            )
        if edged:
            self._edges(sheet, rng, placed)

    def _edges(self, sheet: Array, rng: Random, outlines: list[Array]) -> None:
        """Printed or stitched outlines, or on wood an inlay of many small pieces."""
        colour, line = (pale, dark, any_colour)[rng.integers(3)](rng), rng.uniform(0.02, 0.08)
        inlaid = self.look.kind == "wood" and rng.random() < 0.55
        inner, share = (dark, vivid, pale)[rng.integers(3)](rng), sometimes(rng, 0.6, 0.3, 0.7)
        beads, mosaic = self.blank(), inlaid and rng.random() < 0.7
        bead = rng.uniform(0.06, 0.16)
        for outline in outlines:
            tip = outline[0]
            if inlaid and share:
                self.shape(sheet, tip + (outline - tip) * share, inner)
            self.shape(sheet, outline, colour, line)
            if mosaic:
                base = (outline[1] + outline[-1]) / 2
                self.shape(beads, base + (outline - base) * (0.8, 0.65), (1, 1, 1), bead)
        if mosaic:
            cv2.copyTo(self._mosaic(rng), beads // 128, sheet)

    def _mosaic(self, rng: Random) -> Array:
        colours = np.array([ink(make(rng)) for make in (pale, pale, dark, dark, vivid, vivid)])
        cell_px = max(1.5, self.unit_px * rng.uniform(0.06, 0.16))
        cells = rng.integers(6, size=(int(self.size[1] / cell_px), int(self.size[0] / cell_px / 2)))
        return cv2.resize(
            colours[cells].astype(np.uint8), self.size, interpolation=cv2.INTER_NEAREST
        )

    def _ornament(self, sheet: Array, rng: Random, middle: Array, room: float) -> None:
        """A band, a medallion or a maker's name, between the two rows of points."""

        def colour() -> Colour:
            return (pale(rng), dark(rng), wood(rng).colour, any_colour(rng))[rng.integers(4)]

        if rng.random() < 0.4:
            size = np.array([rng.choice([6, rng.uniform(3, 6)]), room * 2])
            self.patch(sheet, middle, size, wood(rng).colour)
            self.patch(sheet, middle, size, colour(), rng.uniform(0.03, 0.15))
        if rng.random() < 0.3:
            self.patch(
                sheet,
                np.add(middle, (rng.uniform(-2.5, 2.5), 0)),
                rng.uniform(0.5, 1.2, 2),
                colour(),
            )
            self.write(
                sheet, word(rng, 3, 9), middle - (2.5, -0.2), rng.uniform(0.25, 0.6), colour()
            )
            return
        reach = np.array([rng.uniform(0.6, 2.2), max(room, 0.6) * rng.uniform(0.6, 1.3)])
        if self.look.kind == "wood" and rng.random() < 0.3:
            inlay = self.blank()
            self.patch(inlay, middle, reach * 2, (1, 1, 1), rng.uniform(0.1, 0.4))
            cv2.copyTo(self._mosaic(rng), inlay // 128, sheet)
        for _ in range(rng.integers(5)):
            corners = int(rng.choice([4, 4, 8, 16]))
            angles = np.arange(corners) * math.tau / corners
            star = 1 - sometimes(rng, 0.5 * (corners > 4), 0.3, 0.6) * (np.arange(corners) % 2)
            outline = np.stack([np.cos(angles) * star, np.sin(angles) * star], 1) * reach + middle
            self.shape(sheet, outline, colour())
            self.shape(sheet, outline, colour(), 0.04)
            reach *= rng.uniform(0.45, 0.85)

    def frame(self, rng: Random) -> tuple[Array, Array]:
        """The top of the rails and the bar, and where there is any."""
        shape = self.look.shape
        sheet = self.look.frame.paint(rng, self.size, self.unit_px)
        cover = self.blank() + 255
        wells = shape.wells if shape.bar else [(0, 0, shape.width, shape.depth)]
        trim, line = (pale, dark)[rng.integers(2)](rng), sometimes(rng, 0.35, 0.03, 0.3)
        for left, top, right, foot in wells:
            outline = SQUARE * (right - left, foot - top) + (left, top)
            if line:
                self.shape(sheet, outline, trim, line)
            self.shape(cover, outline, (0, 0, 0))
        if self.look.kind == "wood" and rng.random() < 0.25:
            inlay, width = self.blank(), rng.uniform(0.15, 0.6)
            for left, top, right, foot in wells:
                outline = SQUARE * (right - left, foot - top) + (left, top)
                self.shape(inlay, outline, (1, 1, 1), width)
            cv2.copyTo(self._mosaic(rng), inlay // 128, sheet)
        self._fittings(sheet, rng)
        if rng.random() < 0.2:
            for column in range(ROW):
                for y in (-0.1, shape.depth + 0.4):
                    self.write(
                        sheet, str(column + 1), np.array([shape.axis(column) - 0.2, y]), 0.3, trim
                    )
        return sheet, cover

    def _fittings(self, sheet: Array, rng: Random) -> None:
        """The seam down the bar, and its hinges or pads."""
        shape = self.look.shape
        middle = shape.size / 2
        if rng.random() < 0.75:
            self.patch(
                sheet, middle, np.array([rng.uniform(0.01, 0.14), shape.depth + 2]), dark(rng)
            )
        if rng.random() < 0.8:
            colour = (pale, dark, vivid, any_colour)[rng.integers(4)](rng)
            size = np.array([shape.bar * rng.uniform(0.2, 1), rng.uniform(0.5, 2.3)])
            away, screw, screws = (
                rng.uniform(0.22, 0.4) * shape.depth,
                any_colour(rng),
                rng.random() < 0.6,
            )
            for side in (-1, 1):
                hinge = np.add(middle, (0, side * away))
                self.patch(sheet, hinge, size, colour)
                for corner in (SQUARE - 0.5) * size * 0.6 * screws:
                    self.patch(sheet, hinge + corner, np.array([0.08, 0.08]) * screws, screw)


def _point_outline(rng: Random, length: float, rounded: bool) -> Array:
    """A point that hangs from the origin: its tip first, then round its base."""
    half = 0.5 if rng.random() < 0.5 else rng.uniform(0.36, 0.5)
    kind = rng.random()
    if rounded or kind < 0.14:  # a round base, which looks much like a checker
        base = np.stack([np.cos(_ARC), 1 - np.sin(_ARC)], 1) * half
    elif kind < 0.22:  # scooped out, to cradle the first checker
        base = np.stack([np.cos(_ARC), np.sin(_ARC) * rng.uniform(0.5, 2)], 1) * half
    elif kind < 0.3:  # shouldered
        shoulder = rng.uniform(0.3, 1.2)
        foot = half * rng.uniform(0, 1)
        base = np.array([(half, shoulder), (foot, 0), (-foot, 0), (-half, shoulder)])
    else:
        base = np.array([(half, 0), (-half, 0)])
    return np.vstack([(0, length), base])
