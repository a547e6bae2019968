"""The board with nothing on it, on its table, as the camera sees it."""

import cv2
import numpy as np

from simulators.render.board.camera import Camera, box, fill
from simulators.render.board.look import BoardLook
from simulators.render.board.plan import Plan
from simulators.render.clutter import scatter
from simulators.render.paint import Array, Random, noise, scaled, soften, spread

_GLARE_PX = 48


def paint_empty(
    look: BoardLook, camera: Camera, size: tuple[int, int], unit_px: float
) -> tuple[Array, Array]:
    """The picture, and how much of each pixel is the top of the frame."""
    rng = np.random.default_rng([look.seed, 1])
    shape, plan = look.shape, Plan(look, unit_px)
    field, (frame, cover) = plan.field(rng), plan.frame(rng)
    if shape.wall:
        field = scaled(field, _rail_shadows(look, cover, unit_px))
    picture = look.table.paint(rng, size, unit_px / 2)
    scatter(picture, rng, look.table.clutter, unit_px / 2)
    case = np.vstack([box(shape.outline, height) for height in (-0.1, shape.wall)])
    fill(picture, camera.project(case), look.frame.colour, 0.6)

    def seen(sheet: Array, height: float, border: int = cv2.BORDER_REPLICATE) -> Array:
        return cv2.warpPerspective(
            sheet, camera.plane(height) @ plan.to_board, size, borderMode=border
        )

    cv2.copyTo(seen(field, 0), seen(255 - cover // 255 * 255, 0, cv2.BORDER_CONSTANT), picture)
    for well in shape.wells if shape.wall else ():
        foot, top = camera.project(box(well, 0)), camera.project(box(well, shape.wall))
        for side, facing in enumerate(((0, 1), (-1, 0), (0, -1), (1, 0))):
            ends = [side, (side + 1) % 4]
            lit = 0.62 + 0.45 * float(look.light.direction[:2] @ facing)
            fill(picture, np.vstack([foot[ends], top[ends]]), look.frame.colour, lit)
    rails = seen(cover, shape.wall, cv2.BORDER_CONSTANT).astype(np.float32) / 255
    return cv2.blendLinear(seen(frame, shape.wall), picture, rails, 1 - rails), rails


def _rail_shadows(look: BoardLook, cover: Array, unit_px: float) -> Array:
    light = look.light
    x, y = -light.direction[:2] / light.direction[2] * look.shape.wall * unit_px
    rails = cover.astype(np.float32) / 255
    cast = cv2.warpAffine(rails, np.array([[1, 0, x], [0, 1, y]]), cover.shape[::-1])
    shade: Array = (
        1 - soften(np.maximum(cast, rails), light.softness * unit_px) * light.shadow * 0.8
    )
    return np.asarray(shade * (1 - 0.3 * soften(rails, 0.1 * unit_px)))


def glare(look: BoardLook, rng: Random, size: tuple[int, int]) -> Array:
    """The white that a lamp's reflection adds to each pixel, from 0 to 1."""
    ramp = np.linspace(0, 1, _GLARE_PX, dtype=np.float32)
    x, y = rng.random(2).tolist()
    wide, tall = spread(rng, 0.08, 0.5), spread(rng, 0.1, 0.6)
    patch = np.exp(-(((ramp - x) / wide) ** 2) - ((ramp[:, None] - y) / tall) ** 2)
    patch *= 1 + 0.12 * noise(rng, (_GLARE_PX, _GLARE_PX), 4)
    return np.asarray(cv2.resize(patch * look.glare, size))
