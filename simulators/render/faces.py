"""What is on a die's six faces: pips, grain, dirt, logos and serial numbers."""

from functools import lru_cache

import cv2
import numpy as np

from simulators.render.paint import Array, noise, spread, word
from simulators.render.printing import casino_marks, cube_marks
from simulators.render.style import Print, Style

FACE_PX = 64
_SMOOTH = cv2.LINE_AA
_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_LAYOUTS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_RAMP = (np.arange(FACE_PX, dtype=np.float32) + 0.5) / FACE_PX - 0.5


def face_axes(face: int) -> Array:
    """The directions, in the die's frame, of a face's columns and rows."""
    axis = {3: 0, 4: 0, 2: 1, 5: 1, 1: 2, 6: 2}[face]
    axes: Array = np.eye(3)[[(axis + 1) % 3, (axis + 2) % 3]]
    return axes


def pip_places(style: Style, face: int) -> Array:
    """Pip centres along the face's own axes, from its middle, in die edges."""
    pitch = style.six_pitch if face == 6 else (style.pip_pitch, style.pip_pitch)
    places: Array = np.array(_LAYOUTS[face]) * pitch
    if face == 2 and style.two_in_a_row:
        return places * (0.85, 0)
    # Makers differ on which diagonal the two and the three take.
    return places * (1, -1) if style.seed >> face & 1 else places


@lru_cache(maxsize=16)
def atlas(style: Style) -> Array:
    """The faces from one to six, each below the last: colour, and how much of it is pip."""
    rng = np.random.default_rng(style.seed)
    size = FACE_PX, 6 * FACE_PX
    grain = noise(rng, size, spread(rng, 3, 20), stretch=spread(rng, 1, 8)) * style.mottle + 1
    sheet = cv2.merge([*(grain * level for level in style.body), np.zeros_like(grain)])
    if style.lettering or style.specks:
        marks = _marks(style, rng)[..., None]
        sheet += marks * (np.array([*style.letter_colour, 0], np.float32) - sheet)
    if style.bright_edges:
        out = np.tile(np.maximum(np.abs(_RAMP), np.abs(_RAMP)[:, None]), (6, 1))
        caught = noise(rng, size, 25).clip(0, 1) * (out > 0.465) * style.bright_edges
        sheet[..., :3] += caught[..., None]
    if not style.has_pips:
        return sheet
    small, large = _pip(style, style.pip_radius, rng), _pip(style, style.one_radius, rng)
    for face in _LAYOUTS:
        cover, shade, shine = large if face == 1 else small
        colour = {1: style.one_pip, 4: style.four_pips}.get(face, style.pips)
        paint = cv2.merge([*(level * shade + shine for level in colour), np.ones_like(cover)])
        for place in pip_places(style, face):
            x, y = np.rint((place + 0.5) * FACE_PX).astype(int) - len(cover) // 2
            y += (face - 1) * FACE_PX
            spot = sheet[y : y + len(cover), x : x + len(cover)]
            spot += (paint - spot) * (cover * (1 - style.wear * rng.random()))[..., None]
    return sheet


def _pip(style: Style, radius: float, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """One pip's cover, shading and highlight, on a small square."""
    reach = int(radius * FACE_PX) + 1
    xs = _RAMP[FACE_PX // 2 - reach : FACE_PX // 2 + reach] / radius
    ys = xs[:, None]
    out = np.sqrt(xs * xs + ys * ys)
    cover = np.clip((1 - out) * radius * FACE_PX + 0.5, 0, 1)
    cover *= 1 - style.ring * np.exp(-(((out - 0.55) / 0.15) ** 2))
    x, y = rng.uniform(-0.5, 0.5, 2).tolist()
    slope = (xs * x + ys * y) * 2 * style.dent
    rim = style.rim * np.exp(-(((out - 0.95) / 0.2) ** 2))
    glint = style.glint * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / rng.uniform(0.03, 0.13))
    return cover, 1 + slope + rim, glint + np.maximum(slope + rim, 0) * 0.4


def _marks(style: Style, rng: np.random.Generator) -> Array:
    """Where the die is printed on, or dirty."""
    if not style.has_pips:
        return cube_marks(rng, style.print_kind is Print.CUBE_WITH_LOGO, FACE_PX)
    if style.print_kind is Print.CASINO:
        return casino_marks(rng, style.one_radius, FACE_PX) * style.lettering
    marks = np.zeros((6 * FACE_PX, FACE_PX), np.uint8)
    for x, y in rng.integers((FACE_PX, 6 * FACE_PX), size=(style.specks, 2)).tolist():
        cv2.circle(marks, (x, y), int(rng.integers(0, 3)), rng.uniform(40, 200), -1, _SMOOTH)
    if style.lettering:
        for face, row in ((1, 0.17), (1, 0.83), (2, 0.5), (4, 0.5), (6, 0.5)):
            if rng.random() < (0.3 if face == 4 else 0.7):
                line = _line_of_print(word(rng, 3, 7), rng)
                tile = marks[(face - 1) * FACE_PX : face * FACE_PX]
                # A serial number runs between the six's rows.
                tile = tile.T if face == 6 else tile
                top, left = int(row * FACE_PX - len(line) / 2), (FACE_PX - line.shape[1]) // 2
                tile[top : top + len(line), left : left + line.shape[1]] = line * style.lettering
    return marks.astype(np.float32) / 255


def _line_of_print(text: str, rng: np.random.Generator) -> Array:
    (width, height), _ = cv2.getTextSize(text, 0, 0.8, 2)
    line = np.zeros((height + 4, width + 2), np.uint8)
    cv2.putText(line, text, (1, height + 1), 0, 0.8, 255, int(rng.integers(2, 4)), _SMOOTH)
    size = int(rng.integers(28, 56)), int(rng.integers(9, 18))
    return cv2.resize(line, size, interpolation=cv2.INTER_AREA)
