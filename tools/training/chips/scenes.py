"""Rendered photographs of a stack among others, on any surface and through any camera."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from simulators.render.chips.designs import ChipDesign, chip_set
from simulators.render.chips.stack import (
    ChipLight,
    Pile,
    Sight,
    Sprite,
    paste,
    shadow,
)
from simulators.render.film import Film
from simulators.render.hand import Hand
from simulators.render.lens import Lens, View
from simulators.render.light import Light
from simulators.render.paint import (
    Array,
    Colour,
    Random,
    any_colour,
    ink,
    noise,
    scaled,
    soften,
    sometimes,
    spread,
    word,
)
from simulators.render.surface import Surface
from vision.chips.planes import COLOURS, FINDER_PX, Outline

SCENES_A_SET = 3
_USUAL = np.array([4] * 5 + [1.3] * 4 + [0.6] * 2)  # how common each of COLOURS is


@dataclass(frozen=True)
class StackScene:
    picture: Array
    outline: Outline  # of the stack, or of where one would stand
    names: list[int]  # from the bottom up
    colours: Array  # each one's body and spots, as the camera gives them
    seams: Array  # the pixel at the front of the foot, and of each chip's upper seam
    widths: Array  # of each chip
    depths: Array  # of each face, over its width
    rim: Array  # the way that the rims run, from left to right
    crowded: bool
    blocked: bool


def scene(seed: int, whole: bool) -> StackScene:
    """A `whole` one is a small square photograph; the others are closer cuts, in full detail."""
    rng = np.random.default_rng([seed, whole])
    designs = designs_of(seed // SCENES_A_SET)
    count, thickness, untidy, sight, light, stretch = _subject(rng)
    elevation = sight.elevation
    tall = (count * thickness * math.cos(elevation) + math.sin(elevation)) * stretch
    if whole:
        size = FINDER_PX * 3 // 2, FINDER_PX * 3 // 2
        width_px = FINDER_PX / max(tall, 1) / spread(rng, 1.25, 3.4)
        foot = np.array(size) / 2 + (0, (tall - math.sin(elevation)) / 2 * width_px)
    else:
        width_px = spread(rng, 48, 104) / math.sqrt(stretch)
        size = int(width_px * 2.1), int(width_px * (tall + 1.3))
        foot = np.array([size[0] / 2, size[1] - width_px * (0.7 + math.sin(elevation) / 2)])
    roll = rng.normal(0, 0.12 if whole else 0.03)
    cos, sin = math.cos(roll), math.sin(roll)
    axes = np.array([[cos, -sin], [sin, cos]]) @ [[1, 0], [rng.normal(0, 0.06), stretch]]
    to_picture = np.vstack([np.column_stack([axes * width_px, foot]), [0, 0, 1]])

    pile = _pile(rng, designs, count, thickness, untidy)
    picture = _ground(rng, size, width_px, foot, elevation, pile.chips[0].body)
    if rng.random() < 0.6:
        light = _over(np.array(cv2.mean(picture)[:3]) / 255, light, rng)
    sprite = pile.sprite(sight, light, width_px * 1.45)
    empty, hand = rng.random() < 0.08, rng.choice(["", "behind", "before"], p=[0.87, 0.04, 0.09])
    stacks = [] if empty else [(0.0, pile, sprite, to_picture)]
    for right, away in _neighbours(rng, elevation, empty):
        other = _pile(rng, designs, int(rng.integers(1, 16)), thickness, untidy)
        x, y = sight.project(np.array(right), np.array(away), np.array(0.0))
        scale = float(sight.project(np.array(1.0), np.array(away), np.array(0.0))[0])
        placed = to_picture @ [[scale, 0, x], [0, scale, y], [0, 0, 1]]
        drawn = other.sprite(sight, light, width_px)
        if abs(right) > 0.8 or away > 0 or y + drawn.top * scale > sprite.seams[0] + 0.03:
            stacks.append((away, other, drawn, placed))
    gloss = sometimes(rng, 0.15, 0.05, 0.35)
    for _, each, drawn, placed in stacks:
        _ground_under(picture, each, drawn, placed, sight, light, gloss)
    if hand == "behind":
        _reach(picture, rng, width_px, foot - (0, width_px * 1.2), math.pi / 2)
    for _, _, drawn, placed in sorted(stacks, key=lambda stack: -stack[0]):
        paste(picture, drawn.pixels, placed @ drawn.to_view)
    blocked = False
    if hand == "before":
        cover = _reach(picture, rng, width_px, foot, rng.uniform(0, math.tau))
        high = width_px * (0.25 if empty else -sprite.top * stretch)
        rows = slice(max(int(foot[1] - high), 0), int(foot[1] + sprite.seams[0] * width_px))
        columns = slice(int(foot[0] - width_px * 0.4), int(foot[0] + width_px * 0.4))
        blocked = cover[rows, columns].sum() > 0.03 * width_px**2

    if rng.random() < 0.3:
        picture = _drained(picture, rng.uniform(0.15, 0.6))
    picture, curve = _photographed(picture, rng, width_px)
    chips = [] if empty else pile.chips
    colours = np.array([(chip.body, chip.spot) for chip in chips]).reshape(-1, 2, 3) * 255
    points = [np.append(sprite.middles, sprite.middles[-1]), sprite.seams, np.ones(count + 1)]
    seams = (to_picture @ points)[:2].T
    lean = math.atan2(sprite.middles[-1], count * thickness + 0.5)
    height_px = (sprite.seams[0] - sprite.top) * stretch * width_px
    width = sprite.widths.mean() * width_px
    return StackScene(
        picture,
        Outline(tuple(seams[0]), width, height_px, roll + lean),
        [COLOURS.index(chip.name) for chip in chips],
        curve[colours.astype(int), np.arange(3)] / 255,
        seams,
        sprite.widths * width_px,
        sprite.depths / sprite.widths * stretch,
        axes[:, 0],
        crowded=len(stacks) > 1,
        blocked=blocked,
    )


def _subject(rng: Random) -> tuple[int, float, tuple[float, float], Sight, ChipLight, float]:
    """The stack, and how it is seen."""
    count = int(rng.integers(1, rng.choice([6, 11, 23], p=[0.38, 0.26, 0.36])))
    thickness = rng.normal(0.084, 0.004) if rng.random() < 0.85 else rng.uniform(0.068, 0.115)
    degrees, untidy, nearest = rng.uniform(6, 47), (0.004, 0.035), 2.6
    stretch = spread(rng, 0.6, 1.45) if rng.random() < 0.3 else 1.0
    match rng.choice(["any", "table", "short", "steep"], p=[0.48, 0.24, 0.16, 0.12]):
        case "table":  # as a bet camera sees it
            degrees, untidy, nearest, stretch = rng.uniform(14, 32), (0.008, 0.035), 15, 1.0
        case "short":  # from high up, where overhangs hide most
            count, degrees, untidy = int(rng.integers(2, 8)), rng.uniform(28, 50), (0.006, 0.045)
        case "steep":  # whose edges are thinnest
            count, degrees = min(count, int(rng.integers(3, 16))), rng.uniform(42, 60)
            untidy, stretch = (0.004, 0.025), min(spread(rng, 0.65, 1.4), 1)
    elevation, light = math.radians(degrees), ChipLight.random(rng)
    nearest = max(nearest, (count * thickness + 0.1) / math.sin(elevation))
    light = replace(light, sheen=light.sheen * max(2.5 - degrees / 15, 1))  # a grazing face shines
    return count, thickness, untidy, Sight(elevation, spread(rng, nearest, 30)), light, stretch


def _over(felt: Array, light: ChipLight, rng: Random) -> ChipLight:
    """Under a lamp overhead, much of an edge's light has come off the felt."""
    hue = (felt + 0.05) / (felt.max() + 0.05) * (1 - sometimes(rng, 0.5, 0, 0.4), 1, 1)
    mirrored = (felt * rng.uniform(0.02, 0.45)).tolist()
    bounced = (hue ** rng.uniform(0, 0.6)).tolist()
    return replace(light, mirrored=tuple(mirrored), bounced=tuple(bounced))


@lru_cache(1)
def designs_of(seed: int) -> list[ChipDesign]:
    rng = np.random.default_rng([seed, 2])
    return chip_set(rng, rng.choice(COLOURS, 5, replace=False, p=_USUAL / _USUAL.sum()).tolist())


def _pile(
    rng: Random,
    designs: list[ChipDesign],
    count: int,
    thickness: float,
    untidy: tuple[float, float],
) -> Pile:
    changes = rng.random(count) < rng.choice([0, 0.25, 0.9], p=[0.45, 0.35, 0.2])
    picks = rng.integers(len(designs), size=count + 1)[np.cumsum(changes)]
    return Pile.stacked(rng, [designs[pick] for pick in picks], thickness, spread(rng, *untidy))


def _neighbours(rng: Random, elevation: float, empty: bool) -> list[tuple[float, float]]:
    """Where other stacks stand: to the right, and away."""
    nearest = 1.15 if empty else 1.0
    places = [
        (side * spread(rng, nearest, 1.6), rng.normal(0.1, 0.45))
        for side in (-1, 1)
        if rng.random() < 0.3
    ]
    if not empty and rng.random() < 0.2:
        places.append((rng.uniform(-1, 1), rng.uniform(1.1, 2.5)))
    if not empty and elevation > 0.4 and rng.random() < 0.1:
        places.append((rng.uniform(-0.8, 0.8), -rng.uniform(1.3, 2)))
    return places


def _ground(
    rng: Random, size: tuple[int, int], width_px: float, foot: Array, elevation: float, chip: Colour
) -> Array:
    """A table with things printed on it, and perhaps the room behind."""
    surface = Surface.random(rng, rng.random() < 0.35)
    if rng.random() < 0.12:  # the bottom chip is hardest to see on a felt of its own colour
        like = np.array(chip) * rng.uniform(0.5, 1) * np.exp(rng.normal(0, 0.1, 3))
        surface = Surface(colour=tuple(like.clip(0, 1)), roughness=spread(rng, 0.015, 0.06))
    picture = surface.paint(rng, size, width_px * 0.3)
    squash = math.sin(elevation)
    colour = ink(any_colour(rng) if rng.random() < 0.5 else (rng.uniform(0.2, 1), 0.9, 0.95))

    def anywhere() -> Array:
        return (rng.random(2) * size).astype(int)

    if rng.random() < 0.5:  # a betting spot
        radius = width_px * rng.uniform(0.62, 1)
        x, y = (foot + rng.normal(0, 0.15 * width_px, 2) * (1, squash)).astype(int)
        line = max(1, int(width_px * rng.uniform(0.01, 0.06)))
        cv2.ellipse(picture, (x, y), (int(radius), int(radius * squash)), 0, 0, 360, colour, line)
        if rng.random() < 0.7:
            start = int(x - radius * 0.7), int(y + radius * squash * 0.25)
            cv2.putText(picture, word(rng, 3, 7), start, 0, radius * squash / 55, colour, line)
    for _ in range(rng.integers(4) * rng.integers(3)):
        (x, y), kind = anywhere(), rng.integers(4)
        line, reach = max(1, int(width_px * spread(rng, 0.015, 0.12))), int(width_px * 0.5)
        if kind == 0:
            cv2.line(picture, (0, y), (size[0], int(y + rng.normal(0, reach / 3))), colour, line)
        elif kind == 1:
            cv2.putText(picture, word(rng, 1, 5), (x - reach, y), 0, rng.random(), colour, line)
        else:  # cards, and marks in squares
            cells = rng.random(rng.integers(1, 7, 2)) < 0.7
            patch = picture[y : y + int(reach * 2.5 * squash), x : x + reach * 2]
            mark = cv2.resize(cells.astype(np.uint8), patch.shape[1::-1], None, 0, 0, 0)
            patch[mark > 0] = colour if kind == 2 else (240, 240, 240)
    horizon = int(foot[1] - width_px * rng.uniform(0.3, 2))
    if horizon > 2 and rng.random() < 0.35:
        room = Surface.random(rng, True).paint(rng, (size[0], horizon), width_px)
        blotches = np.exp(noise(rng, (size[0], horizon), width_px * spread(rng, 0.1, 0.8)) * 0.5)
        picture[:horizon] = soften(scaled(room, blotches), rng.uniform(0, 2.4))
    return picture


def _ground_under(
    picture: Array,
    pile: Pile,
    sprite: Sprite,
    placed: Array,
    sight: Sight,
    light: ChipLight,
    gloss: float,
) -> None:
    """Its shadow and, on a polished table, its reflection, which is easily taken for a chip."""
    pixels, to_view = shadow(pile, sight, light)
    paste(picture, pixels, placed @ to_view)
    if gloss:
        lower = np.array([[1, 0, 0], [0, 1, min(len(pile.chips), 3) * pile.thickness], [0, 0, 1]])
        faint = soften(cv2.convertScaleAbs(sprite.pixels, alpha=gloss), 2.4)
        paste(picture, faint, placed @ lower @ sprite.to_view)


def _reach(picture: Array, rng: Random, width_px: float, near: Array, turn: float) -> Array:
    """Draws a hand, and returns how much of each pixel it covers."""
    size = picture.shape[1], picture.shape[0]
    lens = Lens(View(across=max(size) / width_px * 2.4), size)
    x, y = np.array(lens.under(*near)) + rng.normal(0, 1.5, 2)
    back = rng.uniform(-8, 6)  # less than 0 puts the arm there, and more the fingers
    seed = int(rng.integers(2**31))
    hand = Hand(x - back * math.cos(turn), y - back * math.sin(turn), turn, seed)
    colour, cover, _ = hand.layer(lens, Light.random(rng, False), size)
    picture[:] = cv2.blendLinear(colour, picture, cover, 1 - cover)
    return cover


def _drained(picture: Array, most: float) -> Array:
    """A camera hides its noise by taking the colour out of shadows."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    lost = most * np.clip(1.3 - grey.astype(np.float32) / 140, 0, 1)
    return cv2.blendLinear(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), picture, lost, 1 - lost)


def _photographed(picture: Array, rng: Random, width_px: float) -> tuple[Array, Array]:
    """The picture as a camera gives it, and the levels that it gives to each level."""
    size = picture.shape[1], picture.shape[0]
    film = Film.random(rng, rng.random() < 0.5)
    warmth = sometimes(rng, 0.25, -0.08, 0.2)
    gain = np.array(film.gain) * (1 - warmth * 1.4, 1, 1 + warmth * 0.6)
    blur = spread(rng, 0.003, 0.017)
    film = replace(film, gain=tuple(gain), grey=False, defocus=blur, noise=film.noise * 0.8)
    if rng.random() < 0.5:
        picture = scaled(picture, np.exp(noise(rng, size, width_px) * rng.uniform(0, 0.2)))
    if rng.random() < 0.3:  # a cheap lens veils the chips with the felt's colour
        veil, glow = rng.uniform(0.05, 0.3), soften(picture, width_px * rng.uniform(0.3, 1))
        picture = cv2.addWeighted(picture, 1 - veil * rng.random(), glow, veil, 0)
    if rng.random() < 0.45:  # light adds up before the camera's curve, so white spots swell
        power = rng.uniform(2, 4)
        light = cv2.LUT(picture, np.arange(256, dtype=np.float32) ** np.float32(power))
        light = soften(light, width_px * rng.uniform(0.005, 0.016))
        picture = cv2.convertScaleAbs(cv2.pow(light + 1e-3, 1 / power))
    if rng.random() < 0.3:  # cheap cameras smear colour more than brightness
        planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
        smeared = soften(planes, width_px * rng.uniform(0.01, 0.028)).copy()
        smeared[..., 0] = planes[..., 0]
        picture = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2BGR)
    picture = film.develop(picture, width_px, rng)
    if rng.random() < 0.2:  # an editor has raised the contrast
        planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
        planes[..., 0] = cv2.createCLAHE(rng.uniform(1, 5), (4, 4)).apply(planes[..., 0].copy())
        picture = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    return picture, film.curve()[:, 0]
