"""A look made ready to draw on: the empty board is painted once, and the game is drawn over it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from simulators.render.board.camera import Camera, box
from simulators.render.board.checkers import CheckerSet
from simulators.render.board.empty import glare, paint_empty
from simulators.render.board.look import BoardLook
from simulators.render.board.props import Cube, Cup, Die, Props, Reach
from simulators.render.board.stacks import Checker, arrange
from simulators.render.paint import Array, scaled
from vision.board.geometry import Geometry, as_corners
from vision.board.reading import Layout


class BoardStage:
    def __init__(
        self, look: BoardLook, size: tuple[int, int] = (1280, 720), camera: Camera | None = None
    ) -> None:
        self.look, self.size = look, size
        shape = look.shape
        self.camera = camera or Camera.mounted(look.mount, shape, size)
        corners = self.camera.project(box((0, 0, shape.width, shape.depth), 0))
        self.geometry = Geometry(as_corners(corners), shape.bar / shape.width)
        unit_px = self.camera.scale_px(np.append(shape.size / 2, 0))
        self.die_px = unit_px * shape.die
        self._empty, self._rails = paint_empty(look, self.camera, size, unit_px)
        self._props = Props(look, self.camera)
        rng = np.random.default_rng([look.seed, 5])
        # The board and its checkers are seldom equally glossy.
        patch, shared = glare(look, rng, size), rng.uniform(0.3, 1)
        white, (on_board, on_checkers) = patch * shared, (rng.random(2) * (1 - shared)).tolist()
        self._empty = cv2.add(scaled(self._empty, 1 - patch * on_board), _grey(patch * on_board))
        sheen = patch * on_checkers
        if look.lacquer:
            sheen = np.minimum(glare(replace(look, glare=1.4), rng, size), 1) * look.lacquer
        self._checkers = CheckerSet(look, unit_px, sheen)
        self._lit = cv2.merge([look.light.field(rng, size) * (1 - white * 0.7)] * 3)
        daylight = 1 + rng.uniform(-0.15, 0.25) * np.array([1, 0, -1])
        self._glare = cv2.transform(_grey(white), np.diag(daylight))
        self._last: tuple[list[Checker], Array] | None = None

    def knocked(self, across: float, down: float, turn: float = 0.0) -> "BoardStage":
        """The stage once the board has slid by these fractions of its field, and turned."""
        before = self.geometry.to_pixels((0.5, 0.5))
        move = cv2.getRotationMatrix2D(before.tolist(), -float(np.degrees(turn)), 1)
        move[:, 2] += self.geometry.to_pixels((0.5 + across, 0.5 + down)) - before
        return BoardStage(self.look, self.size, self.camera.warped(np.vstack([move, (0, 0, 1)])))

    def draw(
        self,
        layout: Layout,
        dice: Sequence[Die] = (),
        cube: Cube | None = None,
        hands: Sequence[Reach] = (),
        nudges: Mapping[int, int] | None = None,
        gain: float = 1.0,
        seed: int = 0,
    ) -> Array:
        """A frame. A nudge is a seed that rearranges one point; `gain` dims or raises the light."""
        checkers = arrange(self.look, layout, nudges or {})
        picture, _ = self.scene(checkers, [*dice, *([cube] if cube else []), *hands], gain)
        return self.look.film.develop(picture, self.die_px, np.random.default_rng(seed))

    def scene(
        self, checkers: list[Checker], things: Sequence[Die | Cube | Cup | Reach], gain: float = 1.0
    ) -> tuple[Array, Array]:
        """The picture as it reaches the lens, and a mask of what cups and hands hide."""
        if self._last is None or self._last[0] != checkers:
            self._last = checkers, self._with_checkers(checkers)
        picture = self._last[1].copy()
        hidden = np.zeros(picture.shape[:2], np.uint8)
        for thing in things:
            match thing:
                case Die():
                    self._props.die(picture, thing)
                case Cube():
                    self._props.cube(picture, thing)
                case Cup():
                    self._props.cup(picture, hidden, thing)
                case Reach():
                    self._props.hand(picture, hidden, thing)
        lit = cv2.multiply(picture, self._lit, scale=gain, dtype=cv2.CV_8U)
        return cv2.addWeighted(lit, 1, self._glare, gain, 0), hidden

    def _with_checkers(self, checkers: list[Checker]) -> Array:
        """The frame hides what is lower than itself, and is hidden by the rest."""
        shape = self.look.shape
        left, _, right, _ = shape.outline
        low = [c for c in checkers if c.z + shape.thickness < shape.wall and left < c.x < right]
        picture = self._empty.copy()
        self._checkers.draw(picture, self.camera, low)
        picture = cv2.blendLinear(self._empty, picture, self._rails, 1 - self._rails)
        self._checkers.draw(picture, self.camera, [each for each in checkers if each not in low])
        return picture


def _grey(white: Array) -> Array:
    return cv2.cvtColor(cv2.convertScaleAbs(white, alpha=255), cv2.COLOR_GRAY2BGR)
