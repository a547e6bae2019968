"""Kinds of dice: their shape, colours, pips and markings."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from simulators.render.paint import Colour, Random, brightness, hsv, sometimes, spread

MIN_PIP_CONTRAST = 0.25


class Print(Enum):
    LINES = auto()  # a few words, anywhere
    CASINO = auto()
    CUBE = auto()  # numerals, and no pips
    CUBE_WITH_LOGO = auto()


@dataclass(frozen=True)
class Style:
    """Lengths are shares of the die's edge."""

    body: Colour = (0.09, 0.05, 0.8)
    pips: Colour = (0.97, 0.97, 0.97)
    one_pip: Colour = (0.97, 0.97, 0.97)
    four_pips: Colour = (0.97, 0.97, 0.97)
    edge_radius: float = 0.03
    corner_reach: float = 0.87  # from the centre: 0.87 is a sharp corner, 0.7 leaves round faces
    pip_radius: float = 0.1
    one_radius: float = 0.1
    pip_pitch: float = 0.27
    six_pitch: tuple[float, float] = (0.27, 0.27)
    two_in_a_row: bool = False  # side by side, as on many East Asian dice
    dent: float = 0.0  # how strongly drilled pips are shaded
    glint: float = 0.0  # the highlight inside each drilled pip
    ring: float = 0.0  # the depth of a ring cut in each pip
    rim: float = 0.0  # how much lighter or darker a pip's edge is
    wear: float = 0.0  # how unevenly the pips have kept their paint
    gloss: float = 0.3
    clarity: float = 0.5  # 0 is opaque
    ghosts: float = 1.0  # how much lighter the far pips show through; below 0, darker
    mottle: float = 0.02
    specks: int = 0
    lettering: float = 0.0  # the strength of logos and serial numbers
    letter_colour: Colour = (0.3, 0.75, 0.9)
    seed: int = 0
    print_kind: Print = Print.LINES
    bright_edges: float = 0.0  # the light that a clear die's edges catch
    lit_pips: float = 0.0  # how far light through the body evens out the pips on its sides

    @classmethod
    def random(cls, rng: Random) -> "Style":
        body, pips, clarity = _colours(rng)
        radius = rng.uniform(0.065, 0.134)
        pitch = rng.uniform(max(0.19, radius * 2.1), min(0.315, 0.42 - radius))
        sharp = rng.random() < 0.4
        style = cls(
            body=body,
            pips=pips,
            one_pip=pips,
            four_pips=pips,
            edge_radius=rng.uniform(0.015, 0.07) if sharp else rng.uniform(0.03, 0.16),
            corner_reach=0.87 if sharp else rng.uniform(0.68, 0.82),
            pip_radius=radius,
            one_radius=radius if rng.random() < 0.7 else rng.uniform(radius, 0.21),
            pip_pitch=pitch,
            six_pitch=(pitch * rng.uniform(0.8, 1.05), max(pitch, rng.uniform(0.2, 0.29))),
            dent=sometimes(rng, 0.7, 0, 0.35),
            glint=sometimes(rng, 0.45, 0.1, 0.9),
            ring=sometimes(rng, 0.06, 0.4, 1),
            rim=sometimes(rng, 0.35, -0.35, 0.3),
            wear=sometimes(rng, 0.3, 0, 0.4),
            gloss=rng.uniform(0, 0.8),
            clarity=clarity,
            mottle=rng.uniform(0.04, 0.14) if rng.random() < 0.2 else rng.uniform(0, 0.03),
            specks=int(sometimes(rng, 0.25, 4, 50)),
            lettering=sometimes(rng, 0.25, 0.4, 1),
            letter_colour=hsv(rng.uniform(-0.05, 0.18), rng.random(), rng.uniform(0.2, 1)),
            seed=int(rng.integers(2**31)),
        )
        return _with_red_pips(style, rng) if brightness(body) > 0.7 else style

    @classmethod
    def casino(cls, rng: Random) -> "Style":
        """Clear and sharp, with large flush pips, the house's marks and a serial number."""
        hue = rng.choice([0, 0, 0, 0.62, 0.62, 0.4, 0.1, 0.78]).item() + rng.normal(0, 0.015)
        white = hsv(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.85, 1))
        gold = hsv(rng.uniform(0.08, 0.16), rng.uniform(0.2, 0.7), rng.uniform(0.6, 1))
        radius = rng.uniform(0.1, 0.142)
        pitch = rng.uniform(0.27, 0.465 - radius)
        return cls(
            body=hsv(hue, rng.uniform(0.8, 1), spread(rng, 0.13, 0.9)),
            pips=white,
            one_pip=white,
            four_pips=white,
            edge_radius=rng.uniform(0.01, 0.04),
            pip_radius=radius,
            one_radius=radius,
            pip_pitch=pitch,
            six_pitch=(pitch, pitch),
            ring=sometimes(rng, 0.08, 0.4, 1),
            gloss=rng.uniform(0.1, 0.8),
            clarity=rng.uniform(0.5, 1),
            ghosts=rng.uniform(0.5, 2.2),
            mottle=spread(rng, 0.02, 0.25),
            lettering=rng.uniform(0.55, 1),
            letter_colour=white if rng.random() < 0.65 else gold,
            seed=int(rng.integers(2**31)),
            print_kind=Print.CASINO,
            bright_edges=sometimes(rng, 0.6, 0.1, 0.7),
        )

    @classmethod
    def doubling_cube(cls, rng: Random, logo: bool = False) -> "Style":
        """The faces from one to six show 2, 4, 8, 16, 32, and 64 or a logo."""
        die, kind = cls.random(rng), Print.CUBE_WITH_LOGO if logo else Print.CUBE
        return replace(die, lettering=1, letter_colour=die.pips, clarity=0, print_kind=kind)

    @property
    def has_pips(self) -> bool:
        return self.print_kind not in (Print.CUBE, Print.CUBE_WITH_LOGO)


def _colours(rng: Random) -> tuple[Colour, Colour, float]:
    """A body, pips that can be told from it, and how clear the body is."""
    dark = hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.2))
    light = hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.15), rng.uniform(0.75, 1))
    kind = rng.random()
    if kind < 0.36:  # white and ivory
        return hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.3), rng.uniform(0.75, 1)), dark, 0
    if kind < 0.56:  # red, often clear
        red = hsv(rng.uniform(-0.04, 0.03), rng.uniform(0.75, 1), rng.uniform(0.35, 0.95))
        return red, light, sometimes(rng, 0.65, 0.3, 1)
    if kind < 0.66:
        return dark, light, 0
    if kind < 0.72:  # wooden
        return hsv(rng.uniform(0.06, 0.12), rng.uniform(0.3, 0.6), rng.uniform(0.6, 0.95)), dark, 0
    body = hsv(rng.random(), rng.uniform(0.2, 1), rng.uniform(0.3, 1))
    painted = hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.3, 1))
    choices = [
        pips
        for pips in (dark, light, painted)
        if abs(brightness(pips) - brightness(body)) > MIN_PIP_CONTRAST
    ] or [(1.0, 1.0, 1.0)]
    return body, choices[rng.integers(len(choices))], sometimes(rng, 0.25, 0.3, 1)


def _with_red_pips(style: Style, rng: Random) -> Style:
    """Many pale dice have a large red one, and in East Asia a red four among blue pips."""
    if rng.random() > 0.25:
        return style
    red = hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.65, 1), rng.uniform(0.5, 0.9))
    style = replace(style, one_pip=red, one_radius=rng.uniform(0.11, 0.24))
    if rng.random() < 0.5:
        blue = hsv(rng.uniform(0.58, 0.68), rng.uniform(0.5, 1), rng.uniform(0.15, 0.7))
        pitch = rng.uniform(max(0.16, style.pip_radius * 1.6), style.pip_pitch)
        style = replace(style, four_pips=red, pips=blue, pip_pitch=pitch)
    return style
