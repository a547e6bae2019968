"""A whole felt with its chips and hands, from the bet camera at the dealer's place."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from msgspec import structs

from simulators.render.chips.designs import SPOTTED, chip_set
from simulators.render.chips.stack import ChipLight, Pile, Sight, paste, shadow
from simulators.render.film import Film
from simulators.render.hand import Hand
from simulators.render.lens import Lens, View
from simulators.render.light import Light
from simulators.render.paint import Array, Random, hsv, ink, scaled, spread
from simulators.render.surface import Surface
from vision.chips import layout
from vision.chips.layout import CHIP_MM, MARK_CELLS, Point, Spot
from vision.chips.viewpoint import Viewpoint

WAGERS = "doubles", "out", "jump"
CHIPS = {100: "white", 500: "red", 1_000: "blue", 2_500: "green", 10_000: "black"}
SIZE = 3840, 2160

_PX_A_MM = 1.5
_CLOTH_MM = 2200, 1200
_DIE_MM = 16  # a hand is measured in dice
_Box = tuple[slice, slice]


@dataclass(frozen=True)
class ChipStack:
    chips: tuple[int, ...]  # each one's cents, from the bottom up
    seed: int = 0  # chooses where it stands on its spot, and how its chips lie
    untidy: float = 0.012  # the usual offset of one chip from the next, in diameters
    shift_mm: Point = (0, 0)  # to the dealer's right and away from him, as he faces the spot


@dataclass(frozen=True)
class ReachingHand:
    spot: Spot
    reach: float = 1.0  # 1 covers the spot, and 0 is well clear of it
    dealers: bool = False  # it comes from the camera's side
    seed: int = 0


class FeltStage:
    """Seed 0 is a plain table. Each other has its own cloth, chips, light and camera."""

    def __init__(
        self,
        seed: int = 0,
        seats: int = layout.MOST_SEATS,
        wagers: Sequence[str] = WAGERS,
        chips: Mapping[int, str] = CHIPS,
        size: tuple[int, int] = SIZE,
        marked: bool = True,
    ) -> None:
        rng = self._rng = np.random.default_rng([seed, 24])
        varied = float(seed != 0)
        self.places = layout.printed_spots(seats, wagers)
        self._designs = dict(zip(chips, chip_set(rng, [*chips.values()], SPOTTED), strict=True))
        self._chip_mm = CHIP_MM + varied * rng.uniform(0, 1)
        self._thickness = layout.CHIP_THICKNESS + varied * rng.uniform(-0.004, 0.004)
        # As docs/guides/builder.md asks, a lamp on the dealer's side lights the chips' edges.
        light = ChipLight.random(rng)
        self._light = replace(
            light, ambient=rng.uniform(0.65, 0.9), foot=light.foot * 0.6, wear=light.wear / 2
        )
        film = replace(Film.random(rng, False), grey=False) if seed else Film()
        self._film = replace(film, defocus=spread(rng, 0.6, 1.2) if seed else 0.7)
        self._cloth = _cloth(rng, seed, seats, wagers, marked)
        lamp = replace(Light.random(rng, False), shade=0) if seed else Light()
        self._lamp = lamp.field(rng, (size[0] // 8, size[1] // 8))
        x, y, z, view, down, left, roll = varied * rng.uniform(-1, 1, 7)
        position = 60 * x, -180 + 30 * y, 240 + 30 * z
        turns = 0.33 + 0.06 * down, 0.02 * left + x * 0.085, 0.03 * roll
        viewpoint = Viewpoint.aimed(size, 96 + 2 * view + 2 * y, position, turns)
        self.move_camera(structs.replace(viewpoint, bend=varied * rng.uniform(-0.05, 0.01)))

    def move_camera(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        width, height = viewpoint.size
        coarse = np.indices((height // 8, width // 8))[::-1].transpose(1, 2, 0) * 8 + 3.5
        cells = _on_cloth(viewpoint.on_felt(coarse)[..., :2]).astype(np.float32)
        samples = cv2.resize(cells.clip(-9000, 9000), viewpoint.size)
        room = (40, 44, 52)
        self._ground = cv2.remap(self._cloth, samples, None, cv2.INTER_LINEAR, borderValue=room)
        self._bare = self._developed(self._ground, np.s_[:height, :width])

    def touches(self) -> dict[Spot, Point]:
        """Each spot's middle, as fractions of the picture."""
        pixels = self.viewpoint.project([(*place, 0) for place in self.places.values()])
        fractions = (pixels / self.viewpoint.size).tolist()
        return {spot: (x, y) for spot, (x, y) in zip(self.places, fractions, strict=True)}

    def frame(
        self,
        stacks: Mapping[Spot, ChipStack | Sequence[ChipStack]],
        hands: Sequence[ReachingHand] = (),
    ) -> Array:
        """A spot may have several stacks, shifted apart, as it does when the dealer pays."""
        scene = self._ground.copy()
        placed = [
            self._placed(spot, stack)
            for spot, some in stacks.items()
            for stack in ([some] if isinstance(some, ChipStack) else some)
            if stack.chips
        ]
        placed.sort(key=lambda each: -each[1].distance)
        for pile, sight, light, to_picture in placed:
            pixels, to_view = shadow(pile, sight, light)
            paste(scene, pixels, to_picture @ to_view)
        for pile, sight, light, to_picture in placed:
            sprite = pile.sprite(sight, light, 1.4 * math.hypot(*to_picture[:2, 1]))
            paste(scene, sprite.pixels, to_picture @ sprite.to_view)
        # Only where something may have changed is the picture developed again.
        boxes = [self._box(to_picture, 1.7, -2.3, 0.7) for *_, to_picture in placed]
        boxes += [self._reach(scene, hand) for hand in hands]
        frame = self._bare.copy()
        for box in boxes:
            if scene[box].size:
                frame[box] = self._developed(scene[box], box)
        return frame

    def _placed(self, spot: Spot, stack: ChipStack) -> tuple[Pile, Sight, ChipLight, Array]:
        rng = np.random.default_rng([stack.seed, spot.seat, *spot.wager.encode()])
        x, y = self.places[spot]
        bearing = math.atan2(x, y)
        right, away = rng.normal(0, 4, 2).clip(-9, 9) + stack.shift_mm
        shift = layout.turned(right, away, math.degrees(bearing))
        place = x + shift[0], y + shift[1]
        # Drawn for the tallest, so that a chip put on or taken off leaves the rest as they lay.
        designs, count = [self._designs[cents] for cents in stack.chips], len(stack.chips)
        tallest = Pile.stacked(rng, designs[:1] * max(count, 40), self._thickness, stack.untidy)
        pile = Pile(designs, tallest.places[:count], self._thickness)
        distance = math.dist(self.viewpoint.position, (*place, 0)) / self._chip_mm
        sight = Sight(self.viewpoint.elevation(place), distance)
        light = replace(self._light, azimuth=self._light.azimuth + bearing)
        return pile, sight, light, self.viewpoint.facing(place, self._chip_mm)

    def _box(self, to_picture: Array, aside: float, top: float, bottom: float) -> _Box:
        corners = to_picture[:2] @ [[-aside, aside] * 2, [top, top, bottom, bottom], [1] * 4]
        # On whole blocks of a JPEG, so that no seam shows.
        left, upper = np.maximum(corners.min(1), 0).astype(int) // 16 * 16
        right, lower = np.maximum(corners.max(1), 0).astype(int) // 16 * 16 + 16
        return np.s_[upper:lower, left:right]

    def _reach(self, scene: Array, hand: ReachingHand) -> _Box:
        to_picture = self.viewpoint.facing(self.places[hand.spot], _DIE_MM)
        box = self._box(to_picture, 11, *((-8, 36) if hand.dealers else (-40, 8)))
        patch, (x, y) = scene[box], to_picture[:2, 2] - (box[1].start, box[0].start)
        if not patch.size:
            return box
        size = patch.shape[1] // 4 + 1, patch.shape[0] // 4 + 1
        lens = Lens(View(max(size) * 4 / math.hypot(*to_picture[:2, 1]), distance=200), size)
        x, y = lens.under(x / 4, y / 4)
        side = -1 if hand.dealers else 1
        drawn = Hand(x, y - side * (2 + 13 * (1 - hand.reach)), side * math.pi / 2, hand.seed)
        layer = drawn.layer(lens, Light(), size)
        colour, cover = (cv2.resize(each, patch.shape[1::-1]) for each in layer[:2])
        patch[:] = cv2.blendLinear(colour, patch, cover, 1 - cover)
        return box

    def _developed(self, patch: Array, box: _Box) -> Array:
        to_lamp = np.array([[1, 0, box[1].start or 0], [0, 1, box[0].start or 0]]) / 8
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        size = patch.shape[1::-1]
        lamp = cv2.warpAffine(self._lamp, to_lamp, size, None, flags, cv2.BORDER_REPLICATE)
        return self._film.develop(scaled(patch, lamp), 1, self._rng)


def _on_cloth(places: Array) -> Array:
    """The cloth's pixels, which lie as the dealer sees them."""
    pixels: Array = (places * (1, -1) + (_CLOTH_MM[0] / 2, _CLOTH_MM[1] - 100)) * _PX_A_MM
    return pixels


def _cloth(rng: Random, seed: int, seats: int, wagers: Sequence[str], marked: bool) -> Array:
    hue = rng.choice([0.42, 0.42, 0.36, 0.6, 0.98]) + rng.normal(0, 0.02)
    colour = hsv(hue, rng.uniform(0.5, 0.95), rng.uniform(0.25, 0.6)) if seed else Surface().colour
    size = int(_CLOTH_MM[0] * _PX_A_MM), int(_CLOTH_MM[1] * _PX_A_MM)
    cloth = Surface(colour=colour, roughness=spread(rng, 0.015, 0.06)).paint(rng, size, 24)
    pale, brass, line = (224, 240, 246), (108, 192, 226), 2

    def at(places: Array) -> Array:
        return np.asarray(np.rint(_on_cloth(places) * 16), np.int32)

    def ring(place: Point, radius: float, ring_colour: Sequence[float], width: int) -> None:
        middle = at(np.array(place)).tolist()
        cv2.circle(cloth, middle, int(radius * _PX_A_MM * 16), ring_colour, width, cv2.LINE_AA, 4)

    ring((0, 0), 870, brass, line)
    ring((0, 0), 1050, ink(hsv(0.06, 0.6, rng.uniform(0.1, 0.4))), int(160 * _PX_A_MM))  # the rail
    radius = layout.spot_radius(wagers)
    for spot, place in layout.printed_spots(seats, wagers).items():
        ring(place, radius, brass, line)
        degrees = layout.spot_degrees(spot, seats, wagers)
        _write(cloth, spot.wager.upper(), place, degrees, min(1.6 * radius, 12 * len(spot.wager)))
    for seat in range(1, seats + 1):
        degrees = layout.seat_degrees(seat, seats)
        _write(cloth, str(seat), layout.turned(0.0, 815.0, degrees), degrees, 25)
    _write(cloth, "CASINO BACKGAMMON", (0, 365), 0, 700)
    for mark in layout.printed_marks(seats) if marked else ():
        ground = mark.box(-1, -1, MARK_CELLS + 1, MARK_CELLS + 1)
        cv2.fillConvexPoly(cloth, at(ground), pale, shift=4)
        for row, column in np.argwhere(mark.cells):
            cell = mark.box(column, row, column + 1, row + 1)
            cv2.fillConvexPoly(cloth, at(cell), ink(colour), shift=4)
    return cv2.GaussianBlur(cloth, (3, 3), 0.6)


def _write(cloth: Array, text: str, place: Point, degrees: float, width_mm: float) -> None:
    """The right way up for a player."""
    (width, height), _ = cv2.getTextSize(text, 0, 2, 5)
    cover = cv2.putText(
        np.zeros((height + 16, width), np.uint8), text, (0, height + 8), 0, 2, 255, 5
    )
    letters = cv2.merge([cv2.convertScaleAbs(cover, alpha=each) for each in (0.88, 0.94, 0.96, 1)])
    middle = width / 2, height / 2 + 8
    to_cloth: Array = cv2.getRotationMatrix2D(middle, 180 - degrees, width_mm * _PX_A_MM / width)
    to_cloth[:, 2] += _on_cloth(np.array(place)) - middle
    paste(cloth, letters, np.vstack([to_cloth, (0, 0, 1)]))
