"""Scenes for the last course: many cocked dice, steep views, and bolder or fainter pips."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from simulators.render import Look, Pose, Stage, cocked
from simulators.render.lens import View
from simulators.render.paint import Random, hsv, sometimes, spread
from simulators.render.style import Style
from tools.training.dice import mining, real_tables
from tools.training.dice.hard_cases import clearer
from tools.training.dice.scenes import SCENE_PX, LabelledTray, drawn, scene, throw, thrown

SCENES_A_SET = 3  # painting a set of dice takes a third as long as drawing it
KINDS = {"casino": 0.25, "rig": 0.3, "steep": 0.08, "faint": 0.03, "desk": 0.12, "any": 0.22}


def tilted_scenes(seed: int) -> Iterator[LabelledTray]:
    rng, set_seed = np.random.default_rng([seed, 7]), seed - seed % SCENES_A_SET
    kind, styles = _dice(set_seed)
    look = Look.random(seed, harsh=True)
    match kind:
        case "casino":
            yield _tumbled(replace(_craps(look, rng), styles=styles), rng, 0.1)
        case "rig":
            yield _tumbled(replace(mining.rig(seed, rng), styles=styles), rng, 0.45)
        case "steep":
            yield _tumbled(replace(look, view=_steep(rng), styles=styles), rng, 0)
        case "faint":
            view = real_tables.from_above(rng, spread(rng, 5, 8), 25)
            yield _tumbled(replace(Look.random(seed), view=view, styles=styles), rng, 0.05)
        case "desk":
            make = real_tables.desk if rng.random() < 0.6 else real_tables.board
            yield thrown(make(look, rng), rng, seed, mining.COCKED_SHARE)
        case _ if rng.random() < 0.06:
            yield real_tables.in_a_palm(seed, rng)
        case _:
            yield scene(seed, hard=rng.random() < 0.5)


@lru_cache(maxsize=1)
def _dice(seed: int) -> tuple[str, tuple[Style, ...]]:
    rng = np.random.default_rng([seed, 8])
    kind = str(rng.choice([*KINDS], p=[*KINDS.values()]))
    make = {"casino": _bold_casino_die, "faint": _unpainted_die}.get(kind, _any_die)
    return kind, tuple(make(rng) for _ in range(5))


def _any_die(rng: Random) -> Style:
    style = Style.random(rng)
    return clearer(style, rng) if rng.random() < 0.4 else style


def _bold_casino_die(rng: Random) -> Style:
    """Its pips reach nearly to the edges, and shine as brightly on its sides as on top."""
    style, radius = Style.casino(rng), rng.uniform(0.115, 0.155)
    pitch = rng.uniform(max(0.28, 2 * radius), 0.475 - radius)
    blue, green, red = (np.array(style.body) * spread(rng, 0.55, 1.1)).tolist()
    return replace(
        style,
        body=(blue, green, red),
        pip_radius=radius,
        one_radius=radius,
        pip_pitch=pitch,
        six_pitch=(pitch, pitch),
        ghosts=rng.uniform(0.5, 2.8),
        lettering=rng.uniform(0.3, 1) ** 0.5,
        lit_pips=sometimes(rng, 0.8, 0.4, 1),
    )


def _unpainted_die(rng: Random) -> Style:
    """Its pips are hollows, which show by their shade."""
    style = Style.random(rng)
    body = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.7, 1))
    blue, green, red = (np.array(body) * rng.uniform(0.5, 0.75)).tolist()
    pips = blue, green, red
    style = replace(style, body=body, pips=pips, one_pip=pips, four_pips=pips, clarity=0)
    return replace(style, dent=rng.uniform(0.1, 0.4), glint=0, wear=0, ring=0, lettering=0)


def _craps(look: Look, rng: Random) -> Look:
    look = real_tables.casino(look, rng)
    film = replace(look.film, haze=look.film.haze / 3, grey=False, gamma=spread(rng, 0.8, 1.5))
    light = replace(look.light, sheen=sometimes(rng, 0.15, 0.1, 0.75))
    view = real_tables.from_above(rng, spread(rng, 5, 8), 42)
    return replace(look, view=view, film=film, light=light)


def _steep(rng: Random) -> View:
    across, tilt = spread(rng, 4, 7), math.radians(rng.uniform(42, 66))
    return View(across, across * spread(rng, 1.5, 5), tilt, azimuth=rng.normal(0, 0.1))


def _tumbled(look: Look, rng: Random, cocked_share: float) -> LabelledTray:
    stage = Stage(look, (SCENE_PX, SCENE_PX))
    poses = [
        _on_an_edge(pose, rng) if rng.random() < 0.7 * cocked_share and pose.height < 1 else pose
        for pose in throw(stage, rng, 0.3 * cocked_share)
    ]
    return drawn(stage, poses, None, poses, look.seed)


def _on_an_edge(pose: Pose, rng: Random) -> Pose:
    """As a die lies against a wall."""
    tilt = math.radians(rng.triangular(18, 45, 45))
    return cocked(pose.face, pose.x, pose.y, rng.uniform(0, math.tau), tilt)
