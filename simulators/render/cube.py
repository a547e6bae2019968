"""One die, ray-traced: a cube with rounded edges, its corners turned down by a sphere.

Vectors are planes of components, shaped (3, rows, columns), in the die's own frame.
"""

import cv2
import numpy as np

from simulators.render.faces import FACE_PX, atlas
from simulators.render.lens import Lens
from simulators.render.light import Light
from simulators.render.paint import Array, soften, unit
from simulators.render.pose import Pose
from simulators.render.style import Style

Window = tuple[slice, slice]  # rows, then columns, of the picture


def trace(pose: Pose, style: Style, lens: Lens, light: Light, window: Window) -> Array:
    """The die within the window: its colour times its cover, and then its cover."""
    scale_px = lens.scale_px(pose.centre)
    starts, rays = _rays(pose, lens, window)
    near, far = _chord(starts, rays, style.corner_reach)
    # The middle of a chord is about its deepest point, so its depth gives a smooth outline.
    depth = _depth(starts + rays * ((near + far) / 2), style)
    cover = np.clip(0.5 + depth * (1.3 * scale_px), 0, 1)
    points = starts + rays * near
    normals = _normals(points, style)
    sheet = soften(atlas(style), 0.4 * FACE_PX / scale_px)
    *colour, pip = cv2.split(_look_up(sheet, points))
    lit, shine = _lighting(points, normals, pose, style, lens, light)
    if style.clarity:
        glow, ghosts = _inside(sheet, points, rays, normals, style.ghosts)
        clear = (1 - pip) * style.clarity
        lit = lit + clear * (glow - lit) * 0.8
        lit = lit + pip * style.lit_pips * (1.1 - lit)
        shine = shine + clear * np.maximum(ghosts, 0) * 0.07
    return cv2.merge([*((plane * lit + shine) * cover for plane in colour), cover])


def _dot(first: Array, second: Array) -> Array:
    product: Array = first[0] * second[0] + first[1] * second[1] + first[2] * second[2]
    return product


def _planes(vector: Array) -> Array:
    return vector.astype(np.float32)[:, None, None]


def _rays(pose: Pose, lens: Lens, window: Window) -> tuple[Array, Array]:
    """Each pixel's ray, as its nearest point to the die's centre and its direction."""
    ys, xs = (np.arange(side.start, side.stop, dtype=np.float32) for side in window)
    per_x, per_y, base = (pose.rotation.T @ lens.to_rays).T
    rays = _planes(per_x) * xs + (_planes(per_y) * ys[:, None] + _planes(base))
    rays /= np.sqrt(_dot(rays, rays))
    eye = _planes(pose.rotation.T @ (lens.position - pose.centre))
    return eye - rays * _dot(eye, rays), rays


def _slabs(starts: Array, rays: Array) -> tuple[Array, Array]:
    """How far along each ray it enters and leaves the sharp cube."""
    steps = 1 / np.copysign(np.abs(rays) + 1e-6, rays)
    middles, halves = -starts * steps, np.abs(steps) * 0.5
    return (middles - halves).max(0), (middles + halves).min(0)


def _chord(starts: Array, rays: Array, reach: float) -> tuple[Array, Array]:
    near, far = _slabs(starts, rays)
    half = np.sqrt(np.maximum(reach * reach - _dot(starts, starts), 0))
    return np.clip(near, -half, 1), np.clip(far, -1, half)


def _depth(points: Array, style: Style) -> Array:
    """How far inside the die each point is."""
    beyond = np.abs(points) - (0.5 - style.edge_radius)
    outer = np.maximum(beyond, 0)
    in_cube = style.edge_radius - np.sqrt(_dot(outer, outer)) - np.minimum(beyond.max(0), 0)
    return np.asarray(np.minimum(in_cube, style.corner_reach - np.sqrt(_dot(points, points))))


def _normals(points: Array, style: Style) -> Array:
    radius = style.edge_radius + 0.01
    normals = np.copysign(np.maximum(np.abs(points) - (0.5 - radius), 0), points) / radius
    out = np.sqrt(_dot(points, points))
    on_sphere = np.clip((out - style.corner_reach) / (radius * 0.4) + 1, 0, 1)
    normals += (points - normals) * on_sphere
    return np.asarray(normals / np.sqrt(_dot(normals, normals) + 1e-9))


def _look_up(sheet: Array, points: Array) -> Array:
    """The atlas's colour at these points on the cube."""
    x, y, z = points
    wide, deep, tall = np.abs(points)
    on_x, on_y = (wide > deep) & (wide > tall), deep > tall
    column = np.where(on_x, y, np.where(on_y, z, x))
    row = np.where(on_x, z, np.where(on_y, x, y))
    # Counted from the sheet's middle, opposite faces lie equally far up and down.
    tile = np.where(on_x, np.sign(x) * 0.5, np.where(on_y, np.sign(y) * 1.5, np.sign(z) * 2.5))
    xs = column * FACE_PX + (FACE_PX - 1) / 2
    ys = (np.clip(row, -0.49, 0.49) - tile + 3) * FACE_PX - 0.5
    return cv2.remap(sheet, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _lighting(
    points: Array, normals: Array, pose: Pose, style: Style, lens: Lens, light: Light
) -> tuple[Array, Array]:
    """How strongly each point is lit, and the white that it reflects on top of that."""
    direction = light.direction
    halfway = unit(direction + unit(lens.position - pose.centre))
    up = _planes(pose.rotation[2])
    facing_up = _dot(normals, up)
    direct = np.maximum(_dot(normals, _planes(direction @ pose.rotation)), 0)
    lit = light.ambient * (0.8 + 0.2 * facing_up)
    lit += direct * ((1 - light.ambient) / max(float(direction[2]), 0.65))
    lit *= np.minimum(0.72 + 0.45 * (_dot(points, up) + float(pose.height)), 1)
    highlight = np.exp((_dot(normals, _planes(halfway @ pose.rotation)) - 1) * 60)
    curved = np.minimum((1 - np.abs(normals).max(0)) * 30 + 0.2, 1)
    shine = highlight * curved * style.gloss
    if light.sheen:
        across = _dot(points, _planes(direction @ pose.rotation)) - 0.5 * float(direction[2])
        shine += np.maximum(facing_up, 0) ** 4 * np.clip(0.6 + across * 2, 0, 1) * light.sheen
    return lit, shine


def _inside(
    sheet: Array, points: Array, rays: Array, normals: Array, strength: float
) -> tuple[Array, Array]:
    """The glow of a clear die's body, and the far pips that show through it."""
    bent = rays - normals * 0.55
    path = np.clip(_slabs(points, bent)[1], 0, 1.2)
    ghosts = _look_up(sheet, points + bent * path)[..., 3] * strength
    return 1.05 - 0.6 * path + 0.4 * ghosts, ghosts
