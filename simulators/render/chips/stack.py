"""One stack, drawn as a camera that is aimed at its foot sees it. Lengths are in diameters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.chips.designs import EDGE_SIZE, FACE_PX, ChipDesign
from simulators.render.paint import Array, Colour, Random, soften, sometimes, spread


@dataclass(frozen=True)
class ChipLight:
    azimuth: float  # 0 is from behind the camera
    ambient: float  # on the edges
    direct: float
    face: float
    seam: float  # how dark the line between two chips is
    bevel: float  # the share of an edge that is rounded
    glint: float  # on the upper bevel
    rounding: float  # the share of an edge over which a face's light fades to the edge's
    crown: float  # how much of the face's light the top chip's edge catches
    overhang: float  # how dark it is under the chip above
    foot: float  # and near the felt
    sheen: float
    shadow: float
    wear: float  # how much one chip's brightness differs from the next
    mirrored: Colour = (0, 0, 0)  # the light of the felt, which glossy edges give back
    bounced: Colour = (1, 1, 1)  # and the tint that it gives them

    @classmethod
    def random(cls, rng: Random) -> "ChipLight":
        return cls(
            azimuth=rng.normal(0, 1.3),
            ambient=rng.uniform(0.3, 0.9),
            direct=rng.uniform(0, 0.45),
            face=rng.uniform(0.8, 1.3),
            seam=rng.uniform(0, 0.25) if rng.random() < 0.4 else rng.uniform(0.2, 0.95),
            bevel=rng.uniform(0.06, 0.24),
            glint=sometimes(rng, 0.5, 0, 0.35),
            rounding=spread(rng, 0.08, 1.1),
            crown=sometimes(rng, 0.45, 0, 0.9),
            overhang=rng.uniform(0.05, 0.75),
            foot=sometimes(rng, 0.75, 0, 0.55),
            sheen=sometimes(rng, 0.5, 0, 0.22),
            shadow=rng.uniform(0.1, 0.8),
            wear=spread(rng, 0.02, 0.2),
        )


@dataclass(frozen=True)
class Sight:
    elevation: float  # of the camera, from the felt
    distance: float

    def project(self, right: Array, away: Array, up: Array) -> tuple[Array, Array]:
        """How far right of the foot's centre these points appear, and how far below it."""
        cos, sin = math.cos(self.elevation), math.sin(self.elevation)
        scale = self.distance / (self.distance + away * cos - up * sin)
        return right * scale, -(up * cos + away * sin) * scale


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Array  # blue, green, red and cover; the colours are already multiplied by the cover
    to_view: Array  # 3x3, from its pixels to diameters right of and below the foot's centre
    seams: Array  # how far down the front of the foot is, and each chip's upper seam
    middles: Array  # how far right each chip's middle is
    widths: Array
    depths: Array  # of each face, from front to back
    top: float


@dataclass(frozen=True, eq=False)
class Pile:
    chips: Sequence[ChipDesign]
    places: Array  # each chip's offset to the right and away, and its turn
    thickness: float

    @classmethod
    def stacked(
        cls, rng: Random, chips: Sequence[ChipDesign], thickness: float, untidy: float
    ) -> "Pile":
        """`untidy` is the usual offset of one chip from the next."""
        count = len(chips)
        steps = rng.normal(0, untidy, (count, 2))
        slips = rng.normal(0, untidy * 2, (count, 2)) * (rng.random((count, 1)) < 0.12)
        offsets = steps * 0.6 + np.cumsum(steps * 0.3 + slips, 0)
        turns = rng.random(count)
        if rng.random() < 0.25:  # edge spots that line up
            for index in np.flatnonzero(rng.random(count - 1) < rng.uniform(0.3, 1)):
                turns[index + 1] = turns[index] + rng.normal(0, 0.006)
        return cls(chips, np.column_stack([offsets - offsets[0], turns]), thickness)

    def sprite(self, sight: Sight, light: ChipLight, width_px: float) -> Sprite:
        count = len(self.chips)
        right, away, turns = self.places.T
        tops = (np.arange(count) + 1) * self.thickness
        middles, _ = sight.project(right, away, tops)
        radii = sight.project(right + 0.5, away, tops)[0] - middles
        front, back = (sight.project(right, away + side, tops)[1] for side in (-0.5, 0.5))
        base = sight.project(right, away - 0.5, tops - self.thickness)[1]
        left, top = (middles - radii).min() - 0.02, back.min() - 0.02
        xs = np.arange(left, (middles + radii).max() + 0.03, 1 / width_px, dtype=np.float32)
        ys = np.arange(top, base.max() + 0.03, 1 / width_px, dtype=np.float32)[:, None]

        # For each chip and column: where its face starts, where its edge does, and where that ends.
        across = (xs - middles[:, None]) / radii[:, None]
        bulge = np.sqrt(np.maximum(1 - across**2, 0))
        centres, depths = (front + back)[:, None] / 2, np.maximum(front - back, 0.01)[:, None] / 2
        starts = np.where(bulge > 0, centres - depths * bulge, 99).astype(np.float32)
        rims, pitches = centres + depths * bulge, (base - front)[:, None]
        ends = (rims + pitches).astype(np.float32)
        covers = (ys >= starts[:, None]) & (ys < ends[:, None])
        numbers = (covers * np.arange(1, count + 1, dtype=np.uint8)[:, None, None]).max(0)
        seen = np.maximum(numbers, 1).astype(np.intp) - 1  # the highest chip hides the rest
        cells = seen * len(xs) + np.arange(len(xs))

        def each(values: Array) -> Array:
            taken: Array = np.broadcast_to(values, across.shape).astype(np.float32).take(cells)
            return taken

        down = (ys - each(rims)) / each(pitches)  # 0 to 1 over an edge; less on a face
        on_edge = down >= 0
        angles = np.arcsin(np.clip(across, -1, 1))
        x, y = each(across), (ys - each(centres)) / each(depths)
        cos, sin = each(np.cos(turns * math.tau)[:, None]), each(np.sin(turns * math.tau)[:, None])
        half = (FACE_PX - 1) / 2
        round_edge = each((angles / math.tau + turns[:, None]) % 1 * (EDGE_SIZE[0] - 1))
        skin_x = np.where(on_edge, round_edge, (x * cos + y * sin + 1) * half)
        down_face = (y * cos - x * sin + 1) * half
        skin_y = np.where(on_edge, FACE_PX + down * (EDGE_SIZE[1] - 1), down_face)
        designs = list(dict.fromkeys(self.chips))
        firsts = np.array([designs.index(chip) * len(chip.skin) for chip in self.chips])
        skins = np.vstack([design.skin for design in designs])
        colour = cv2.remap(skins, skin_x, skin_y + each(firsts[:, None]), cv2.INTER_LINEAR)

        lit = light.ambient + light.direct * np.maximum(np.cos(angles - light.azimuth), 0)
        lit *= 1 - light.foot * np.exp(-(tops[:, None] - self.thickness) / 0.15)
        lit *= 1 + light.wear * np.sin(turns * 977)[:, None]
        lit += (light.face - lit) * light.crown * np.exp((tops[:, None] - tops[-1]) / 0.08)
        upper = np.clip(1.3 - down / light.bevel, 0, 1)
        lower = np.clip(1.3 - (1 - down) / light.bevel, 0, 1)
        gaps = each(light.seam * (0.75 + 0.25 * np.sin(turns * 613))[:, None])
        on_face = np.clip(0.5 - down / light.rounding, 0, 1)
        gain = each(lit) * (1 - gaps * lower) * (1 - on_face) + light.face * on_face
        gain += on_edge * upper * (light.face - gain) * (light.glint * 2)
        above = np.vstack([np.where(bulge > 0, ends, -99)[1:], np.full(len(xs), -99)])
        jutting = np.clip((above - rims) / depths * 14, 0, 1)  # over this chip's rim
        under = np.maximum(ys - each(above), 0) / each(pitches)
        gain *= 1 - each(jutting * light.overhang) * np.exp(-under * 1.2)
        gain *= 1 - gaps * np.exp(-under * (0.8 / light.bevel))
        shine = np.where(on_edge, upper * light.glint * 0.25, light.sheen * (0.8 + 0.3 * x))
        cover = (numbers > 0).astype(np.float32)
        shine *= np.minimum(under, 1) * cover * 255
        lit_colour = cv2.multiply(colour, cv2.merge([gain * cover] * 3), dtype=cv2.CV_32F)
        near_felt = (1 - on_face) * each(0.55 + 0.45 * np.exp((tops[0] - tops[:, None]) / 0.12))
        gloss = near_felt * cover * (1 - gaps * lower) * 255
        planes = [
            plane * (1 + near_felt * (tint - 1)) + gloss * level + shine
            for plane, tint, level in zip(
                cv2.split(lit_colour), light.bounced, light.mirrored, strict=True
            )
        ]
        pixels = cv2.convertScaleAbs(cv2.merge([*planes, cover * 255]))
        to_view = np.array([[1 / width_px, 0, left], [0, 1 / width_px, top], [0, 0, 1]])
        seams = np.append(base, front[-1])
        return Sprite(pixels, to_view, seams, middles, radii * 2, front - back, back.min())


def paste(picture: Array, pixels: Array, to_picture: Array) -> None:
    """Lays a sprite's pixels over the picture, through a 3x3 map."""
    rows, columns = pixels.shape[:2]
    corners = np.array([[[0, 0], [columns, 0], [columns, rows], [0, rows]]], np.float32)
    landed = cv2.perspectiveTransform(corners, to_picture)[0]
    left, top = np.maximum(landed.min(0).astype(int) - 1, 0)
    right, bottom = np.maximum(landed.max(0).astype(int) + 2, 0)
    patch = picture[top:bottom, left:right]
    if not patch.size:
        return
    shrunk = math.sqrt(rows * columns / max(cv2.contourArea(landed), 1))
    to_patch = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ to_picture
    layer = cv2.warpPerspective(soften(pixels, 0.36 * shrunk), to_patch, patch.shape[1::-1])
    clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
    behind = cv2.multiply(patch, clear, scale=1 / 255)
    patch[:] = cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))


def shadow(pile: Pile, sight: Sight, light: ChipLight) -> tuple[Array, Array]:
    """A stack's shadow on the felt, as a sprite's pixels and their map to the view."""
    unit_px, middle = 24, np.array([48, 48])
    reach = min(len(pile.chips) * pile.thickness * (0.4 + light.direct * 2), 1.1) * unit_px
    tip = middle - reach * np.array([math.sin(light.azimuth), math.cos(light.azimuth)])
    cast, contact = np.zeros((2, 97, 97), np.uint8)
    cv2.line(cast, (48, 48), (int(tip[0]), int(tip[1])), int(200 * light.shadow), unit_px)
    cv2.circle(contact, (48, 48), unit_px // 2, int(255 * min(light.shadow + light.foot, 1)), -1)
    cover = cv2.max(soften(cast, 0.6 + light.ambient * 3), soften(contact, 0.5 + light.foot * 2))
    to_view = np.diag([1 / unit_px, math.sin(sight.elevation) / unit_px, 1])
    to_view[:2, 2] = -to_view[:2, :2] @ middle
    return cv2.merge([np.zeros_like(cover)] * 3 + [cover]), to_view
