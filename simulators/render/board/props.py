"""What else is on the board: dice, the cube, cups and hands. Places are fractions of the field."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulators.render.board.camera import Camera, DieLens, fill, window
from simulators.render.board.checkers import CIRCLE
from simulators.render.board.look import BoardLook
from simulators.render.board.materials import dark
from simulators.render.cube import trace
from simulators.render.hand import Hand
from simulators.render.paint import Array, any_colour, scaled, soften
from simulators.render.pose import CORNERS, Pose, cocked
from simulators.render.style import Style

_FINGER = 0.45  # the unit that a hand is drawn in, in widths of a point


@dataclass(frozen=True)
class Die:
    face: int
    x: float
    y: float
    turn: float = 0.0
    owner: int = 0  # whose pair it belongs to
    tilt: float = 0.0  # radians, if it is cocked
    lift: float = 0.0  # what it stands on, in thicknesses of a checker


@dataclass(frozen=True)
class Cube:
    value: int  # 64 when it is centred
    x: float
    y: float
    turn: float = 0.0


@dataclass(frozen=True)
class Cup:
    x: float
    y: float
    seed: int = 0


@dataclass(frozen=True)
class Reach:
    """A hand over the board."""

    x: float  # of the palm
    y: float
    turn: float = 0.0  # 0 points the fingers to the right
    seed: int = 0


@dataclass(frozen=True)
class Props:
    look: BoardLook
    camera: Camera

    def die(self, picture: Array, die: Die) -> None:
        shape = self.look.shape
        pose = cocked(die.face, 0, 0, die.turn, die.tilt)
        place = np.add(self._resting(die.x, die.y), (0, 0, die.lift * shape.thickness))
        self._block(picture, pose, self.look.dice[die.owner], place, shape.die)

    def cube(self, picture: Array, cube: Cube) -> None:
        rng = np.random.default_rng([self.look.seed, 3])
        edge = self.look.shape.diameter * rng.uniform(0.6, 0.95)
        pose = cocked(round(math.log2(cube.value)) or 6, 0, 0, cube.turn, 0)
        style = Style.doubling_cube(rng, logo=rng.random() < 0.2)
        if self.look.kind == "wood" and not self.look.tame and rng.random() < 0.5:
            style = replace(style, body=self.look.checkers[cube.value % 3 - 1].colour)
        self._block(picture, pose, style, self._resting(cube.x, cube.y), edge)

    def _resting(self, across: float, down: float) -> Array:
        """The place on the board's surface: on the field, or up on the frame."""
        shape = self.look.shape
        x, y = shape.size * (across, down)
        sunk = any(left < x < right and top < y < foot for left, top, right, foot in shape.wells)
        return np.array([x, y, 0 if sunk else shape.wall])

    def _block(self, picture: Array, pose: Pose, style: Style, place: Array, edge: float) -> None:
        x, y, z = (place / edge).tolist()
        pose = replace(pose, x=x, y=y, height=pose.height + z)
        corners = (CORNERS @ pose.rotation.T + pose.centre) * edge
        self._shade(picture, (corners - pose.centre * edge) * 0.9 + pose.centre * edge, place[2])
        if part := window(picture, self.camera.project(corners)):
            lens = DieLens(self.camera, edge, self.camera.scale_px(place) * edge)
            layer = trace(pose, style, lens, self.look.light, part)
            picture[part] = cv2.convertScaleAbs(
                picture[part] * (1 - layer[..., 3:]) + layer[..., :3] * 255
            )

    def _shade(self, picture: Array, solid: Array, floor: float) -> None:
        light = self.look.light
        cast = solid - np.outer((solid[:, 2] - floor) / light.direction[2], light.direction)
        outline = self.camera.project(cast)
        sigma_px = max(light.softness * self.camera.scale_px(solid[0]) / 2, 0.6)
        if part := window(picture, outline, 2.5 * sigma_px):
            mask = np.zeros(picture[part].shape[:2], np.uint8)
            fill(mask, outline - (part[1].start, part[0].start), (1, 1, 1))
            picture[part] = scaled(
                picture[part], 1 - soften(mask.astype(np.float32), sigma_px) * (light.shadow / 255)
            )

    def cup(self, picture: Array, hidden: Array, cup: Cup) -> None:
        rng = np.random.default_rng([self.look.seed, 4, cup.seed])
        colour = self.look.frame.colour if rng.random() < 0.6 else any_colour(rng)
        ring = CIRCLE * (rng.uniform(0.8, 1.25), rng.uniform(0.6, 1), 0)
        foot = self._resting(cup.x, cup.y)
        mouth = np.add(foot, (0, 0, rng.uniform(1.6, 2.4)))
        body = np.vstack([ring + foot, ring + mouth])
        self._shade(picture, body, foot[2])
        fill(picture, self.camera.project(body), colour, rng.uniform(0.5, 0.9))
        fill(picture, self.camera.project(ring + mouth), colour, rng.uniform(0.9, 1.4))
        lining = (dark, any_colour)[rng.integers(2)](rng)
        fill(picture, self.camera.project(ring * 0.85 + mouth), lining, 0.6)
        fill(picture, self.camera.project(ring * 0.6 + mouth - (0, 0, 0.5)), lining, 0.35)
        fill(hidden, self.camera.project(body), (1, 1, 1))

    def hand(self, picture: Array, hidden: Array, reach: Reach) -> None:
        x, y = (self.look.shape.size * (reach.x, reach.y) / _FINGER).tolist()
        # Claiming larger dice has the hand drawn more coarsely, and much more quickly.
        die_px = max(self.camera.scale_px(np.zeros(3)) * _FINGER * 1.5, 24)
        lens, size = DieLens(self.camera, _FINGER, die_px), (picture.shape[1], picture.shape[0])
        colour, cover, shadow = Hand(x, y, reach.turn, reach.seed).layer(
            lens, self.look.light, size
        )
        picture[:] = cv2.blendLinear(colour, scaled(picture, 1 - shadow), cover, 1 - cover)
        hidden[cover > 0.5] = 255
