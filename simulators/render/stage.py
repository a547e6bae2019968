"""A look made ready to draw on: the table is painted once, and dice are drawn over it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from simulators.render.clutter import scatter
from simulators.render.cube import Window, trace
from simulators.render.decoys import scatter_decoys
from simulators.render.hand import Hand
from simulators.render.lens import Lens
from simulators.render.look import Look
from simulators.render.markings import MARKINGS
from simulators.render.paint import Array, bearing, scaled, smear, soften
from simulators.render.pose import CORNERS, Pose
from simulators.render.style import Style

TABLE, HAND = -1, -2  # in a map of what each pixel shows; dice count from 0
MAX_EXPOSURES = 5  # of one moving die; the gaps between them are smeared over

# Points on a cube's edges, near its corners, whose outline is close to a rounded die's.
_OUTLINE = np.concatenate([CORNERS * (1 - 0.3 * axis) for axis in np.eye(3)])


class Stage:
    def __init__(
        self, look: Look, size: tuple[int, int] = (640, 480), table: Array | None = None
    ) -> None:
        """A `table` is a picture to lay the dice on, in place of the look's own surface."""
        self.look, self.size = look, size
        self.lens = Lens(look.view, size)
        self.die_px = self.lens.scale_px(np.array([0, 0, 1.0]))
        rng = np.random.default_rng([look.seed, 1])
        table = look.surface.paint(rng, size, self.die_px) if table is None else table
        if look.surface.markings:
            MARKINGS[look.surface.markings](table, rng, self.die_px)
        self.clutter_px = scatter(table, rng, look.surface.clutter, self.die_px)
        self.decoys_px = scatter_decoys(table, rng, look.surface.decoys, self.die_px)
        self._lit = look.light.field(rng, size)
        self._table = scaled(table, self._lit)

    @property
    def reach(self) -> tuple[float, float]:
        """How far from the middle, across and down, a die can lie and be wholly in view."""
        corners = [self.lens.under(x, y, 1) for x in (0, self.size[0]) for y in (0, self.size[1])]
        across, down = np.abs(corners).min(0) - 0.9
        return max(float(across), 0), max(float(down), 0)

    def style(self, index: int) -> Style:
        return self.look.styles[index % len(self.look.styles)]

    def draw(
        self,
        poses: Sequence[Pose],
        hand: Hand | None = None,
        before: Sequence[Pose] | None = None,
        seed: int = 0,
    ) -> Array:
        """A frame. Dice that were elsewhere `before`, when the shutter opened, are blurred."""
        return self.draw_mapped(poses, hand, before, seed)[0]

    def draw_mapped(
        self, poses: Sequence[Pose], hand: Hand | None, before: Sequence[Pose] | None, seed: int
    ) -> tuple[Array, Array]:
        """A frame, and a map of what each of its pixels shows."""
        picture = self._table.copy()
        shows = np.full(picture.shape[:2], TABLE, np.int8)
        if hand and hand.palm_up:
            picture = self._draw_hand(picture, shows, hand)
        for index, pose in enumerate(poses):
            self._cast_shadows(picture, pose, self.style(index))
        distances = [-math.dist(pose.centre, self.lens.position) for pose in poses]
        for index in np.argsort(distances).tolist():
            self._draw_die(picture, shows, index, (before or poses)[index], poses[index])
        if hand and not hand.palm_up:
            picture = self._draw_hand(picture, shows, hand)
        return self.look.film.develop(picture, self.die_px, np.random.default_rng(seed)), shows

    def _draw_hand(self, picture: Array, shows: Array, hand: Hand) -> Array:
        colour, cover, shadow = hand.layer(self.lens, self.look.light, self.size)
        shows[cover > 0.5] = HAND
        return cv2.blendLinear(colour, scaled(picture, 1 - shadow), cover, 1 - cover)

    def _window(self, pixels: Array, margin_px: float) -> Window | None:
        """The part of the picture round these pixels, if there is any."""
        left, top = np.maximum(pixels.min(0) - margin_px, 0).astype(int).tolist()
        right, foot = np.minimum(pixels.max(0) + margin_px + 1, self.size).astype(int).tolist()
        return (slice(top, foot), slice(left, right)) if right > left and foot > top else None

    def _cast_shadows(self, picture: Array, pose: Pose, style: Style) -> None:
        light = self.look.light
        points = _OUTLINE @ pose.rotation.T * min(1, style.corner_reach + 0.22) + pose.centre
        contact = 0.45 * max(0.0, 1.5 - pose.height)
        lamps = [(light.direction, light.shadow, light.softness), (bearing(0, 0), contact, 0.07)]
        if light.second_shadow:
            lamps.append((bearing(0.7, light.azimuth + 2.3), light.second_shadow, light.softness))
        # A clear die lets its own colour through into its shadow.
        stopped = [1 - style.clarity * level * 0.6 for level in style.body]
        for direction, depth, softness in lamps:
            outline = self.lens.project(points - np.outer(points[:, 2] / direction[2], direction))
            sigma_px = softness * self.die_px
            if window := self._window(outline, 2.5 * sigma_px + 1):
                mask = np.zeros(picture[window].shape[:2], np.float32)
                corners = np.rint(outline - (window[1].start, window[0].start)).astype(np.int32)
                cv2.fillConvexPoly(mask, cv2.convexHull(corners), depth)
                mask = soften(mask, max(sigma_px, 0.6))
                gain = cv2.merge([1 - mask * share for share in stopped])
                picture[window] = cv2.multiply(picture[window], gain, dtype=cv2.CV_8U)

    def _draw_die(self, picture: Array, shows: Array, index: int, start: Pose, end: Pose) -> None:
        first, last = (self.lens.project(CORNERS @ p.rotation.T + p.centre) for p in (start, end))
        travel_px = float(np.abs(last - first).max())
        window = self._window(np.concatenate([first, last]), 1 + travel_px / 8)
        if window is None:
            return
        count = min(int(travel_px / 1.5) + 1, MAX_EXPOSURES)
        steps = [start.toward(end, (n + 0.5) / count) for n in range(count)] if count > 1 else [end]
        style, light = self.style(index), self.look.light
        layer = trace(steps[0], style, self.lens, light, window)
        if count > 1:
            for pose in steps[1:]:
                layer += trace(pose, style, self.lens, light, window)
            layer = smear(layer / count, (last - first).mean(0) / count)
        cover = layer[..., 3:]
        colour = layer[..., :3] * (self._lit[window] * 255)[..., None]
        picture[window] = cv2.convertScaleAbs(picture[window] * (1 - cover) + colour)
        shows[window][cover[..., 0] > 0.5] = index
