"""Kinds of dice and table that are rare among random looks, and hard to read."""

from dataclasses import replace

import numpy as np

from simulators.render import Look
from simulators.render.paint import Random, brightness, spread
from simulators.render.style import Style


def harder(look: Look, rng: Random) -> Look:
    styles = tuple(_unusual(style, rng) for style in look.styles)
    look = replace(look, styles=styles)
    return _camouflaged(look, rng) if rng.random() < 0.4 else look


def clearer(style: Style, rng: Random) -> Style:
    """A clear die, whose far pips show through and must not be counted."""
    if brightness(style.body) > 0.7 or rng.random() < 0.5:
        return style
    dark_pips = brightness(style.pips) < brightness(style.body)
    ghosts = -rng.uniform(0.3, 0.9) if dark_pips and rng.random() < 0.3 else 1
    return replace(style, clarity=rng.uniform(0.4, 1), ghosts=ghosts)


def _camouflaged(look: Look, rng: Random) -> Look:
    """Dice nearly the colour of the table, in flat light, so that little but the pips shows."""
    style = look.styles[0]
    shade = np.exp(rng.normal(0, 0.3) + rng.normal(0, 0.05, 3))
    blue, green, red = np.clip((np.array(style.body) + 0.04) * shade, 0, 1).tolist()
    light = replace(look.light, ambient=rng.uniform(0.6, 0.97), shadow=spread(rng, 0.04, 0.6))
    surface = replace(look.surface, colour=(blue, green, red), roughness=spread(rng, 0.01, 0.08))
    return replace(look, styles=(style,), surface=surface, light=light)


def _unusual(style: Style, rng: Random) -> Style:
    if rng.random() < 0.35:
        style = _with_bold_pips(style, rng)
    if rng.random() < 0.3:
        style = replace(style, one_radius=rng.uniform(0.15, 0.24))
    if rng.random() < 0.12:  # a serial number as bright as the pips
        style = replace(style, lettering=1, letter_colour=style.pips)
    return replace(style, two_in_a_row=rng.random() < 0.2)


def _with_bold_pips(style: Style, rng: Random) -> Style:
    """Cheap dice often have pips so large that a six's nearly touch, and fill the face."""
    radius = rng.uniform(0.105, 0.145)
    pitch = rng.uniform(radius * 1.65, min(0.31, 0.45 - radius))
    along = min(radius * rng.uniform(2, 2.5), 0.455 - radius)
    six_pitch = rng.uniform(radius * 1.35, pitch), along
    one_radius = max(radius, style.one_radius)
    return replace(
        style, pip_radius=radius, one_radius=one_radius, pip_pitch=pitch, six_pitch=six_pitch
    )
