"""Everything that stays the same through a game: the board, its checkers, the lamp, the camera.

Lengths are in widths of a point: x to the right and y down from the field's corner, then height.
"""

import math
from dataclasses import dataclass

import numpy as np

from simulators.render.board.materials import Material, as_bright, checker_pair, cloths, dark, wood
from simulators.render.film import Film
from simulators.render.light import Light
from simulators.render.paint import Array, Random, any_colour, brightness, sometimes, spread
from simulators.render.style import Style
from simulators.render.surface import Surface
from vision.board.geometry import ROW


@dataclass(frozen=True)
class Shape:
    depth: float  # of the field, from rail to rail
    bar: float  # between the two halves' points
    inset: float  # from the outer points to the walls beside them
    rail: float  # its width
    wall: float  # the height of rails and bar; 0 on a printed sheet
    trays: tuple[float, float]  # their widths, left and right; 0 for none
    diameter: float  # of a checker
    thickness: float
    die: float  # its edge

    @classmethod
    def random(cls, rng: Random, kind: str) -> "Shape":
        sheet = kind == "sheet"
        diameter = rng.uniform(0.88, 1) if kind == "club" else rng.uniform(0.66, 1)
        rows = rng.uniform(8.4, 12.5) if sheet else rng.uniform(10.3, 14 if kind == "wood" else 13)
        thickness = diameter * rng.uniform(0.05 if sheet else 0.15, 0.42 if kind == "wood" else 0.3)
        tray = sometimes(rng, {"club": 0.85, "wood": 0.35, "sheet": 0}[kind], 1, 1.2)
        bar = (
            sometimes(rng, 0.45, 0.1, 1.2)
            if sheet
            else rng.uniform(0.45, 1.8 if kind == "wood" else 1.3)
        )
        return cls(
            depth=max(rows * diameter, 7.8),
            bar=bar,
            inset=min(sometimes(rng, 0.4, 0, 0.25), bar / 4),
            rail=rng.uniform(0.15, 0.8),
            wall=0 if sheet else rng.uniform(0.2, 0.95 if kind == "wood" else 0.65),
            trays=(tray * (rng.random() < 0.75), tray * (rng.random() < 0.75)),
            diameter=diameter,
            thickness=thickness,
            die=diameter * rng.uniform(0.36, 0.55),
        )

    @property
    def width(self) -> float:
        return ROW + self.bar

    @property
    def size(self) -> Array:
        return np.array([self.width, self.depth])

    def axis(self, column: int) -> float:
        return column + 0.5 + self.bar * (column >= ROW // 2)

    @property
    def wells(self) -> list[tuple[float, float, float, float]]:
        """The left, top, right and foot of each half, then of each tray."""
        left, right = -self.inset, self.width + self.inset
        spans = [(left, 6 + self.inset), (6 + self.bar - self.inset, right)]
        wells = [(start, 0.0, end, self.depth) for start, end in spans]
        gap = self.rail * 0.6
        for start, width in zip((left - gap - self.trays[0], right + gap), self.trays, strict=True):
            if width:
                wells.append((start, 0, start + width, self.depth * 0.4))
                wells.append((start, self.depth * 0.6, start + width, self.depth))
        return wells

    @property
    def outline(self) -> tuple[float, float, float, float]:
        lefts, _, rights, _ = zip(*self.wells, strict=True)
        return min(lefts) - self.rail, -self.rail, max(rights) + self.rail, self.depth + self.rail


@dataclass(frozen=True)
class Mount:
    """Where the camera is."""

    distance: float = 25.0
    tilt: float = 0.0  # from straight overhead
    azimuth: float = 0.0
    roll: float = 0.0
    fill: float = 0.9  # the share of the picture that the board spans
    shift: tuple[float, float] = (0.0, 0.0)  # of the board, as shares of the picture

    @classmethod
    def random(cls, rng: Random, tame: bool) -> "Mount":
        slanting = not tame and rng.random() < 0.35
        fill = rng.uniform(0.86, 0.96)
        x, y = rng.uniform(-0.25, 0.25, 2) * (1 - fill)
        return cls(
            distance=spread(rng, 20 if tame else 12, 45),
            tilt=rng.uniform(0.3, 0.9) if slanting else rng.uniform(0, 0.3),
            azimuth=rng.integers(4) * math.pi / 2 * (rng.random() < 0.6) + rng.normal(0, 0.25),
            roll=rng.normal(0, 0.03),
            fill=fill,
            shift=(x, y),
        )


@dataclass(frozen=True)
class BoardLook:
    seed: int
    tame: bool
    kind: str  # "club", "wood" or "sheet"
    shape: Shape
    field: Material
    points: tuple[Material, Material]
    frame: Material
    checkers: tuple[Material, Material]  # lighter, then darker
    dice: tuple[Style, Style]  # each player's
    ragged: float  # how carelessly checkers are put down, from 0 to 1
    glare: float
    table: Surface
    mount: Mount
    light: Light
    film: Film
    inlaid: bool = False  # the checkers are sure to have a pattern in their middles
    round_bases: bool = False  # the points are sure to have them
    lacquer: float = 0.0  # glare on their flat tops alone, which leaves their rims dark
    polish: float = 0.0  # how brightly they are sure to mirror a window

    @classmethod
    def random(cls, seed: int, tame: bool = True) -> "BoardLook":
        """A tame look is a table that was set up for its camera; the rest are any snapshot."""
        rng = np.random.default_rng([seed, 13])
        shares = [0.65, 0.3, 0.05] if tame else [0.38, 0.49, 0.13]
        kind = str(rng.choice(["club", "wood", "sheet"], p=shares))
        wooden = kind == "wood"
        checkers = checker_pair(rng, wooden, 0.9 if tame else 0.45)
        while tame and brightness(checkers[0].colour) < 1.4 * brightness(checkers[1].colour):
            checkers = checker_pair(rng, wooden, 0.9)
        field, *points = cloths(rng, wooden, checkers)
        if not tame and not wooden and rng.random() < 0.3:
            field, points[0] = as_bright(rng, field, checkers), as_bright(rng, points[0], checkers)
        leather = Material(
            (dark, any_colour)[rng.integers(2)](rng), "felt", spread(rng, 0.01, 0.08)
        )
        harsh = not tame and rng.random() < 0.5
        return cls(
            seed=seed,
            tame=tame,
            kind=kind,
            shape=Shape.random(rng, kind),
            field=field,
            points=(points[0], points[1]),
            frame=wood(rng) if rng.random() < (0.9 if wooden else 0.2) else leather,
            checkers=checkers,
            dice=(Style.random(rng), Style.random(rng)),
            ragged=rng.uniform(0, 0.5 if tame else 1) ** 1.5,
            glare=sometimes(rng, 0.55 if wooden else 0.3, 0.05, 0.15 if tame else 0.7),
            table=Surface.random(rng, not tame),
            mount=Mount.random(rng, tame),
            light=Light.random(rng, harsh),
            film=Film(
                noise=rng.uniform(0.7, 3),
                gamma=spread(rng, 0.9, 1.15),
                defocus=spread(rng, 0.008, 0.025),
            ),
        )
