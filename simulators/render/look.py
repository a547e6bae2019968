"""Everything about a rig that stays the same from throw to throw."""

import math
from dataclasses import dataclass, field

import numpy as np

from simulators.render.film import Film
from simulators.render.lens import View
from simulators.render.light import Light
from simulators.render.paint import Random, sometimes, spread
from simulators.render.style import Style
from simulators.render.surface import Surface


@dataclass(frozen=True)
class Look:
    view: View = field(default_factory=View)
    surface: Surface = field(default_factory=Surface)
    styles: tuple[Style, ...] = (Style(),)  # the dice take these in turn
    light: Light = field(default_factory=Light)
    film: Film = field(default_factory=Film)
    seed: int = 0

    @classmethod
    def random(cls, seed: int, harsh: bool = False) -> "Look":
        """A rig that someone might build; or, if harsh, any snapshot of dice, however poor."""
        rng = np.random.default_rng(seed)
        kinds = 7 if rng.random() < (0.6 if harsh else 0.1) else 1
        return cls(
            view=_any_view(rng) if harsh else _overhead_view(rng),
            surface=Surface.random(rng, harsh),
            styles=tuple(Style.random(rng) for _ in range(kinds)),
            light=Light.random(rng, harsh),
            film=Film.random(rng, harsh),
            seed=seed,
        )


CASINO = Look(
    view=View(tilt=math.radians(9)),
    styles=(Style(lettering=0.55, seed=1), Style(lettering=0.55, seed=2)),
)


def _overhead_view(rng: Random) -> View:
    across = spread(rng, 7, 18)
    return View(
        across=across,
        distance=across * rng.uniform(1.2, 2.5),
        tilt=math.radians(rng.uniform(0, 15)),
        azimuth=rng.uniform(0, math.tau),
    )


def _any_view(rng: Random) -> View:
    across = spread(rng, 3.6, 17)
    kind = rng.random()
    if kind < 0.33:
        tilt, azimuth = rng.uniform(0, 12), rng.uniform(0, math.tau)
    elif kind < 0.6:
        tilt, azimuth = rng.uniform(10, 30), rng.uniform(0, math.tau)
    elif kind < 0.96:  # a tilted camera is nearly always held upright
        tilt, azimuth = rng.uniform(20, 56), rng.normal(0, 0.15)
    else:
        tilt, azimuth = rng.uniform(56, 72), rng.normal(0, 0.08)
    return View(
        across=across,
        distance=max(across, 4) * spread(rng, 1.5, 5),
        tilt=math.radians(tilt),
        azimuth=azimuth,
        off_axis=kind < 0.6 and rng.random() < 0.6,
        stretch=math.exp(sometimes(rng, 0.3, -0.42, 0.48)),
    )
