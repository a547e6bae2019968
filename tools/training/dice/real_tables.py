"""Scenes of what real tables hold: casino dice, backgammon boards, decoys, and dice in a palm."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simulators.render import Hand, Look, Stage, flat
from simulators.render.lens import View
from simulators.render.paint import Random, hsv, sometimes, spread
from simulators.render.style import Style
from tools.training.dice.mining import COCKED_SHARE, mined_scenes
from tools.training.dice.scenes import SCENE_PX, LabelledTray, drawn, thrown
from vision.dice.faces import FaceReader


def real_scenes(seed: int, faces: FaceReader) -> Iterator[LabelledTray]:
    """Nearly half are scenes of the earlier kinds, so that those are not forgotten."""
    rng = np.random.default_rng([seed, 5])
    kind = rng.random()
    if kind < 0.42:
        yield from mined_scenes(seed, faces)
    elif kind < 0.96:
        make = casino if kind < 0.64 else board if kind < 0.83 else desk
        yield thrown(make(Look.random(seed, harsh=True), rng), rng, seed, COCKED_SHARE / 2)
    else:
        yield in_a_palm(seed, rng)


def from_above(rng: Random, across: float, most_degrees: float) -> View:
    return View(
        across=across,
        distance=across * spread(rng, 2, 6),
        tilt=math.radians(rng.uniform(0, most_degrees)),
        azimuth=rng.uniform(0, math.tau),
        off_axis=rng.random() < 0.7,
    )


def casino(look: Look, rng: Random) -> Look:
    surface = replace(look.surface, markings="layout" if rng.random() < 0.6 else "", clutter=0)
    if rng.random() < 0.6:
        felt = hsv(rng.uniform(0.35, 0.62), rng.uniform(0.5, 1), rng.uniform(0.15, 0.6))
        surface = replace(surface, weave="felt", colour=felt, roughness=spread(rng, 0.02, 0.15))
    return replace(
        look,
        view=from_above(rng, spread(rng, 6, 11), 38),
        surface=surface,
        styles=tuple(Style.casino(rng) for _ in range(5)),
        light=replace(
            look.light, ambient=rng.uniform(0.5, 1), sheen=sometimes(rng, 0.25, 0.1, 0.6)
        ),
        film=replace(
            look.film, defocus=spread(rng, 0.006, 0.035), sharpening=sometimes(rng, 0.6, 0.3, 1.5)
        ),
    )


def board(look: Look, rng: Random) -> Look:
    dice = (Style.random(rng) for _ in range(5))
    cubes = (Style.doubling_cube(rng, logo=rng.random() < 0.5) for _ in range(2))
    surface = replace(
        Look.random(look.seed).surface, markings="points", decoys=int(rng.integers(0, 3))
    )
    view = from_above(rng, spread(rng, 9, 20), 35)
    return replace(look, view=view, surface=surface, styles=(*cubes, *dice))


def desk(look: Look, rng: Random) -> Look:
    styles = Style.doubling_cube(rng, logo=True), *(Style.random(rng) for _ in range(3))
    return replace(look, surface=replace(look.surface, decoys=3), styles=styles)


def in_a_palm(seed: int, rng: Random) -> LabelledTray:
    look = replace(Look.random(seed, harsh=True), view=from_above(rng, spread(rng, 5, 14), 20))
    stage = Stage(look, (SCENE_PX, SCENE_PX))
    x, y = rng.normal(0, 0.8, 2)
    hand = Hand(x, y, rng.uniform(0, math.tau), seed, palm_up=True)
    turns = rng.uniform(0, math.tau, 2)
    poses = [flat(int(rng.integers(1, 7)), x + n * 1.4 - 0.7, y, turns[n]) for n in range(2)]
    return drawn(stage, poses, hand, poses, seed)
