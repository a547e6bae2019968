"""Scenes chosen by the face reader's own failings: dice that trouble it are thrown again."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simulators.render import Look
from simulators.render.lens import View
from simulators.render.paint import Random, spread
from simulators.render.style import Style
from tools.training.dice.hard_cases import clearer, harder
from tools.training.dice.scenes import LabelledTray, Truth, thrown
from vision.dice.faces import FaceReader, FaceSighting
from vision.dice.pips import count_pips

COCKED_SHARE = 0.1
MASTERED = 0.97
STEEPEST_LEAN = math.radians(50)  # beyond this, doubt is often the right answer


def mined_scenes(seed: int, faces: FaceReader) -> Iterator[LabelledTray]:
    rng = np.random.default_rng([seed, 4])
    look = _snapshot(seed, rng) if rng.random() < 0.45 else rig(seed, rng)
    first = thrown(look, rng, seed, COCKED_SHARE)
    yield first
    troubling = tuple(
        look.styles[index % len(look.styles)]
        for index, die in enumerate(first.dice)
        if _troubles(faces, first, die)
    )
    if troubling:
        yield thrown(replace(look, styles=troubling), rng, seed, COCKED_SHARE)


def _snapshot(seed: int, rng: Random) -> Look:
    look = Look.random(seed, harsh=True)
    return harder(look, rng) if rng.random() < 0.5 else look


def rig(seed: int, rng: Random) -> Look:
    """A patch of a well-built rig's picture, as sharp as its camera would see it."""
    view = View(
        across=spread(rng, 5, 8),
        distance=spread(rng, 10, 45),
        tilt=math.radians(rng.triangular(0, 12, 36)),
        azimuth=rng.uniform(0, math.tau),
        off_axis=rng.random() < 0.6,
    )
    styles = tuple(clearer(Style.random(rng), rng) for _ in range(7))
    return replace(Look.random(seed), view=view, styles=styles)


def _troubles(faces: FaceReader, scene: LabelledTray, die: Truth) -> bool:
    if die.sight is None or die.sight > FaceSighting.SIX:
        return False
    if die.cocked or die.place.size < 20 or math.hypot(*die.lean) > STEEPEST_LEAN:
        return False
    look = faces.look(scene.picture, die.place)
    return bool(look.chances[die.sight] < MASTERED) or count_pips(look.pip_heat) != die.sight
