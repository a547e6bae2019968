"""Draws checkers: a turned profile under the lamp, with a side and a shadow."""

import math
from collections.abc import Sequence
from itertools import groupby

import cv2
import numpy as np

from simulators.render.board.camera import Camera, box, fill, stamp
from simulators.render.board.look import BoardLook
from simulators.render.board.materials import Material, dark, pale, vivid
from simulators.render.board.stacks import Checker
from simulators.render.paint import Array, Random, bearing, ink, noise, sometimes, spread, unit
from vision.board.geometry import SQUARE

_VARIANTS = 5  # of each colour, since no two marbled or wooden checkers are alike
_REACH = 1.12  # of a sprite, in radii
_ANGLES = np.linspace(0, math.tau, 20, endpoint=False)
CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES), _ANGLES * 0], 1)
_QUAD = np.column_stack([SQUARE * 2 - 1, np.zeros(4)])


class CheckerSet:
    def __init__(self, look: BoardLook, unit_px: float, sheen: Array) -> None:
        """The sheen is the white that glare adds to a checker's face, at each pixel."""
        self._look, self._sheen = look, sheen
        rng = np.random.default_rng([look.seed, 2])
        self._radius_px = look.shape.diameter * unit_px / 2
        ramp = np.linspace(-_REACH, _REACH, int(self._radius_px * 2.6) + 1, dtype=np.float32)
        self._xs, self._ys = np.meshgrid(ramp, ramp)
        self._out = np.hypot(self._xs, self._ys)
        self._cover = _as_cover(np.clip((1 - self._out) * self._radius_px + 0.5, 0, 1))
        self._lit, self._shine = self._lighting(rng)
        plain = rng.random() < {"club": 0.1, "wood": 0.3, "sheet": 0.6}[look.kind]
        if plain:  # sawn from a rod, or cut from card
            self._lit, self._shine = np.ones_like(self._out), np.zeros_like(self._out)
        # Of metal, or of the other colour.
        self._rim = sometimes(rng, 0.25 if look.kind == "club" else 0.06, 0.04, 0.18)
        self._rim_colour = pale(rng) if rng.random() < 0.8 else dark(rng)
        self._side = rng.uniform(0.4, 1 if look.kind == "sheet" else 0.85)
        self._uneven = rng.uniform(0, 0.04 if look.tame else 0.09)
        decoration = int(rng.integers(2**31))
        self._sprites = [self._variants(each, rng, decoration) for each in look.checkers]
        self._shadow = self._blot(look.light.shadow * 0.85, 0.06 + look.light.softness * 1.5)
        self._contact = self._blot(rng.uniform(0.12, 0.6), 0.12)
        if not look.tame and rng.random() < (0.6 if look.kind == "sheet" else 0.12):
            # Under an even light, nothing but its colour marks a checker out.
            self._side = rng.uniform(0.85, 1)
            self._shadow = self._contact = self._blot(rng.uniform(0, 0.08), 0.12)
        self._tops = [self._top(rng) for _ in range(_VARIANTS if look.lacquer else 0)]

    def _top(self, rng: Random) -> Array:
        """The part of a face that is flat enough to mirror a lamp."""
        reach = 0.7 + self._look.seed % 5 * 0.05
        flat = np.clip((reach - self._out) * self._radius_px + 0.5, 0, 1)
        ripples = noise(rng, self._out.shape, self._radius_px * 0.8) * (self._look.seed % 3 * 0.2)
        return _as_cover(flat * np.clip(1 + ripples, 0, 1))

    def _lighting(self, rng: Random) -> tuple[Array, Array]:
        """Rounded edges, then perhaps a dish for the finger, a dome, or turned rings."""
        out, light = self._out, self._look.light
        edge = spread(rng, 0.04, 0.35)
        slope = np.clip((out - 1 + edge) / edge, 0, 1) ** 2 * rng.uniform(0.6, 2)
        slope += out * sometimes(rng, 0.2, 0, 0.35)
        dish = rng.uniform(0.45, 0.8)
        slope -= (out < dish) * out / dish * max(sometimes(rng, 0.35, 0.15, 0.8), self._look.polish)
        for _ in range(int(sometimes(rng, 0.35, 1, 4))):
            ring = (out - rng.uniform(0.25, 0.85)) / rng.uniform(0.04, 0.09)
            slope += ring * np.exp(-(ring**2)) * rng.uniform(-2, 2)
        normals = np.dstack([self._xs * slope, self._ys * slope, out + 1e-4])
        normals /= np.linalg.norm(normals, axis=2, keepdims=True)
        direct = np.maximum(normals @ light.direction, 0) / max(float(light.direction[2]), 0.6)
        lit = light.ambient * (0.6 + 0.4 * normals[..., 2]) + (1 - light.ambient) * direct
        shine = np.zeros_like(lit)
        for lamp in (light.direction, bearing(rng.uniform(0.5, 1.4), rng.uniform(0, math.tau))):
            facing = normals @ unit(lamp + np.array([0, 0, 1]))
            glint = np.exp((facing - 1) * spread(rng, 15, 120)) * sometimes(rng, 0.7, 0, 0.7)
            shine += glint * np.clip(np.abs(slope) * 5, 0.12, 1)
        if self._look.polish or (not self._look.tame and rng.random() < 0.2):  # mirrors a window
            facing = normals @ bearing(rng.uniform(0.15, 0.5), rng.uniform(0, math.tau))
            pane = np.clip((facing - rng.uniform(0.94, 0.99)) * 60, 0, 1)
            pane *= np.clip(np.abs(slope) * 8, 0.3, 1)
            shine += pane * max(rng.uniform(0.15, 0.5), self._look.polish)
        return lit, shine

    def _variants(self, material: Material, rng: Random, decoration: int) -> list[Array]:
        side = len(self._out)
        sheet = material.paint(rng, (side * _VARIANTS, side), self._radius_px * 2.3)
        rim = np.clip((self._out - 1 + self._rim) * self._radius_px + 0.5, 0, 1) * (self._rim > 0)
        sprites = []
        for piece in np.hsplit(sheet, _VARIANTS):
            turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
            face = cv2.warpAffine(piece, turn, (side, side), borderMode=cv2.BORDER_REFLECT)
            face = face * np.exp(rng.normal(0, self._uneven + material.strength * 0.4))
            self._decorate(face, np.random.default_rng(decoration), rng.uniform(0, math.tau))
            face += (np.array(ink(self._rim_colour)) - face) * rim[..., None]
            shine = self._shine[..., None] * rng.uniform(0.4, 1.3)
            face = face * self._lit[..., None] + (255 - face / 2) * shine
            sprites.append((np.clip(face, 0, 255) * self._cover / 255).astype(np.uint8))
        return sprites

    def _decorate(self, face: Array, rng: Random, turn: float) -> None:
        """An inlaid centre or a printed ring, the same on both colours."""
        if rng.random() > (0.2 if self._look.kind == "wood" else 0.08) and not self._look.inlaid:
            return
        reach = rng.uniform(0.3, 0.75)
        petals = np.sin(np.arctan2(self._ys, self._xs) * rng.integers(3, 7) + turn) > 0
        inside = self._out < reach
        parts = [inside & (self._out > reach - 0.12), inside, inside & petals, self._out < 0.18]
        for part in parts:
            colour = ink((pale, dark, vivid)[rng.integers(3)](rng))
            if rng.random() < 0.6:
                face[part] = colour

    def _blot(self, depth: float, softness: float) -> Array:
        """A shadow, on a sprite half as wide again as a checker's."""
        edge = np.clip((1 - self._out * 1.5) / (2 * softness) + 0.5, 0, 1)
        return _as_cover(edge * edge * (3 - 2 * edge) * depth)

    def draw(self, picture: Array, camera: Camera, checkers: Sequence[Checker]) -> None:
        shape, lamp = self._look.shape, self._look.light.direction
        radius, up = shape.diameter / 2, np.array([0, 0, shape.thickness])
        cast = -np.append(lamp[:2], 0) / lamp[2] * shape.thickness
        quad = _QUAD * radius * _REACH
        ordered = sorted(checkers, key=lambda c: (c.z, -math.dist((c.x, c.y), camera.position[:2])))
        for _, group in groupby(ordered, key=lambda checker: checker.z):
            level = [(each, np.array([each.x, each.y, each.z])) for each in group]
            for checker, foot in level:
                if not checker.on_edge:
                    stamp(picture, camera.project(foot + cast + quad * 1.5), self._shadow)
                    stamp(picture, camera.project(foot + quad * 1.55), self._contact)
            for checker, foot in level:
                colour = self._look.checkers[checker.colour].colour
                if checker.on_edge:
                    x, y, half = checker.x, checker.y, shape.thickness * 0.4
                    edge = box((x - radius, y - half, x + radius, y + half), shape.wall * 0.8)
                    fill(picture, camera.project(edge), colour, 0.85)
                    continue
                rim = CIRCLE * (radius - 0.6 * radius / self._radius_px) + foot
                side = self._rim_colour if self._rim and self._look.seed % 2 else colour
                fill(picture, camera.project(np.vstack([rim, rim + up * 0.8])), side, self._side)
                variant = int(checker.x * 977 + checker.y * 613) % _VARIANTS
                sprite = self._sprites[checker.colour][variant]
                face = camera.project(foot + up + quad)
                stamp(picture, face, self._cover, self._glazed(sprite, variant, face.mean(0)))

    def _glazed(self, sprite: Array, variant: int, place_px: Array) -> Array:
        x, y = np.clip(place_px, 0, np.subtract(self._sheen.shape[::-1], 1)).astype(int)
        white = float(self._sheen[y, x])
        if self._tops:
            return cv2.add(
                sprite, cv2.multiply(255 - sprite, self._tops[variant], scale=white / 255)
            )
        return cv2.addWeighted(sprite, 1 - white * 0.7, self._cover, white, 0)


def _as_cover(share: Array) -> Array:
    return cv2.cvtColor(cv2.convertScaleAbs(share, alpha=255), cv2.COLOR_GRAY2BGR)
