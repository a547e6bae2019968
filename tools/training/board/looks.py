"""The boards that training sees: any board at all, and more than their share of hard ones."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from simulators.render.board import BoardLook
from simulators.render.board.materials import Material, apart, wood
from simulators.render.paint import Random, sometimes, spread
from simulators.render.style import Style

Sort = Literal["usual", "awkward", "alike", "deceptive", "misframed", "boardless"]


def random_look(seed: int, rng: Random, sort: Sort) -> BoardLook:
    look = _usual(seed, rng)
    match sort:
        case "awkward":
            return _awkward(look, rng)
        case "alike":
            return _alike(_awkward(look, rng), rng)
        case "deceptive":
            return _deceptive(look, rng)
    return look


def _usual(seed: int, rng: Random) -> BoardLook:
    """Dice are often larger than a club's, and of the same stuff as the checkers."""
    look = BoardLook.random(seed, tame=rng.random() < 0.12)
    if rng.random() < 0.4:
        look = replace(
            look, shape=replace(look.shape, die=look.shape.diameter * rng.uniform(0.5, 0.78))
        )
    if rng.random() < 0.4:
        first, second = (replace(Style.random(rng), body=each.colour) for each in look.checkers)
        look = replace(look, dice=(first, second))
    return look


def _awkward(look: BoardLook, rng: Random) -> BoardLook:
    """With more than its share of what makes a snapshot hard to read."""
    shape, wooden = look.shape, look.kind == "wood"
    if shape.wall and rng.random() < (0.5 if wooden else 0.15):  # high walls, aslant
        tilt, reach = rng.uniform(0.25, 0.7), rng.uniform(0.25, 0.65) * shape.diameter
        wall = min(shape.thickness + reach / math.tan(tilt + 0.15), 1.4)
        mount = replace(look.mount, tilt=tilt, azimuth=rng.normal(0, 0.25))
        look = replace(look, shape=replace(shape, wall=wall), mount=mount)
    if shape.wall and rng.random() < 0.4:  # the bar and the rails might be taken for more points
        bar, rail = rng.uniform(0.75, 1.25), rng.uniform(0.6, 1.2)
        frame = look.points[rng.integers(2)] if rng.random() < 0.7 else look.frame
        look = replace(look, frame=frame, shape=replace(look.shape, bar=bar, rail=rail))
    if rng.random() < 0.5:
        look = replace(look, glare=rng.uniform(0.3, 0.8))
    polish = sometimes(rng, 0.1 if wooden else 0.3, 0.3, 0.7)
    return replace(look, inlaid=wooden and rng.random() < 0.2, polish=polish)


def _deep(look: BoardLook, rng: Random) -> BoardLook:
    """Seen from where the near rail hides up to two thirds of the first checker on each point."""
    shape, tilt, distance = look.shape, rng.uniform(0.55, 0.85), rng.uniform(20, 40)
    slope = math.tan(tilt) - shape.depth / 2 / (distance * math.cos(tilt))
    wall = min(shape.thickness + rng.uniform(0.3, 0.7) * shape.diameter / slope, 1.4)
    mount = replace(look.mount, tilt=tilt, distance=distance, azimuth=rng.normal(0, 0.15))
    rail = max(shape.rail, wall * slope)  # the renderer would show the field beyond a thinner one
    return replace(look, shape=replace(shape, wall=wall, rail=rail), mount=mount)


def _deceptive(look: BoardLook, rng: Random) -> BoardLook:
    """Where a dark checker may look light, or a checker look like the base of a point."""
    if rng.random() < 0.3:
        points = [replace(look.points[n], colour=look.checkers[n].colour) for n in (0, 1)]
        if max(apart(look.field.colour, each.colour) for each in points) > 0.4:
            look = replace(look, points=(points[0], points[1]), round_bases=True)
    elif rng.random() < {"wood": 0.8, "club": 0.3, "sheet": 0}[look.kind]:
        look = _deep(look, rng)
    lacquer = sometimes(rng, 0.65, 0.25, 0.55 if look.kind == "wood" else 0.8)
    return replace(look, lacquer=lacquer, inlaid=look.kind == "wood" and rng.random() < 0.15)


def _alike(look: BoardLook, rng: Random) -> BoardLook:
    """With checkers that are like each other, or like the points that they lie on."""
    lighter, darker = look.checkers
    if rng.random() < 0.45:
        lighter = wood(rng, 0.7, 1) if look.kind == "wood" else lighter
        gain, grain = rng.uniform(0.5, 0.75), "wood" if look.kind == "wood" else "marble"
        blue, green, red = (np.array(lighter.colour) * gain * rng.uniform(0.9, 1.1, 3)).tolist()
        darker = Material((blue, green, red), grain, spread(rng, 0.03, 0.16))
    points = list(look.points)
    for index, checker in enumerate((lighter, darker)):
        if rng.random() < 0.45:
            points[index] = replace(points[index], colour=checker.colour)
    if max(apart(look.field.colour, each.colour) for each in points) < 0.4:
        points = list(look.points)
    return replace(
        look,
        checkers=(lighter, darker),
        points=(points[0], points[1]),
        round_bases=rng.random() < 0.2,
        polish=look.polish * rng.uniform(1, 1.5),
    )
