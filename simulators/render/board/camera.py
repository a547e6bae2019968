"""From places on and above the board to pixels, and drawing through that projection."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.board.look import Mount, Shape
from simulators.render.lens import Lens
from simulators.render.paint import Array, Colour, bearing, ink, unit
from vision.board.geometry import SQUARE

_SUBPIXEL_BITS = 4


@dataclass(frozen=True, eq=False)
class Camera:
    position: Array
    matrix: Array  # from a place, less the camera's position, to homogeneous pixels

    @classmethod
    def mounted(cls, mount: Mount, shape: Shape, size: tuple[int, int]) -> "Camera":
        forward = -bearing(mount.tilt, mount.azimuth)
        level = np.array([math.cos(mount.roll), math.sin(mount.roll), 0])
        right = unit(level - forward * (forward @ level))
        position = np.append(shape.size / 2, 0) - forward * mount.distance
        camera = cls(position, np.array([right, np.cross(right, forward), forward]))
        seen = camera.project(box(shape.outline, shape.wall))
        low, high = seen.min(0), seen.max(0)
        zoom = float((size / (high - low)).min()) * mount.fill
        x, y = (0.5 + np.array(mount.shift)) * size - (low + high) / 2 * zoom
        return camera.warped(np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]))

    def warped(self, homography: Array) -> "Camera":
        """The camera whose pictures are this one's, carried through a homography."""
        return Camera(self.position, homography @ self.matrix)

    def project(self, places: Array) -> Array:
        seen = (places - self.position) @ self.matrix.T
        pixels: Array = seen[..., :2] / seen[..., 2:]
        return pixels

    def plane(self, height: float) -> Array:
        """The homography from a level plane at this height to pixels."""
        return np.column_stack([self.matrix[:, :2], self.matrix @ ((0, 0, height) - self.position)])

    def scale_px(self, place: Array) -> float:
        """How long a point's width looks here, taking the longer direction."""
        here, *others = self.project(place + np.eye(3, k=-1) * (1, 1, 0))
        return max(math.dist(here, other) for other in others)


class DieLens(Lens):
    """The camera as the dice renderer wants it, with lengths in die edges."""

    def __init__(self, camera: Camera, edge: float, die_px: float) -> None:
        self._camera, self._edge = camera, edge
        self.die_px = die_px
        self.position = camera.position / edge
        self.to_rays = np.linalg.inv(camera.matrix)

    def project(self, points: Array) -> Array:
        return self._camera.project(points * self._edge)

    def scale_px(self, point: Array) -> float:
        return self._camera.scale_px(point * self._edge) * self._edge


def box(sides: tuple[float, float, float, float], height: float) -> Array:
    """The four corners of a level rectangle, clockwise from the top left."""
    left, top, right, foot = sides
    return np.column_stack([SQUARE * (right - left, foot - top) + (left, top), [height] * 4])


def fill(picture: Array, outline_px: Array, colour: Colour, gain: float = 1.0) -> None:
    """Paints the convex shape that holds these pixels."""
    hull = cv2.convexHull(np.rint(outline_px * 2**_SUBPIXEL_BITS).astype(np.int32))
    cv2.fillConvexPoly(picture, hull, ink(colour, gain), cv2.LINE_AA, _SUBPIXEL_BITS)


def window(picture: Array, pixels: Array, margin_px: float = 1) -> tuple[slice, slice] | None:
    """The rows and columns round these pixels, if any are in the picture."""
    xs, ys = pixels.T.tolist()
    left, right = (
        max(int(min(xs) - margin_px), 0),
        min(int(max(xs) + margin_px + 1), picture.shape[1]),
    )
    top, foot = max(int(min(ys) - margin_px), 0), min(int(max(ys) + margin_px + 1), len(picture))
    return (slice(top, foot), slice(left, right)) if right > left and foot > top else None


def stamp(picture: Array, quad_px: Array, cover: Array, colour: Array | None = None) -> None:
    """Lays a square sprite over four corners. With no colour, it is a shadow."""
    if not (part := window(picture, quad_px)):
        return
    (x, y), (x1, y1), _, (x3, y3) = quad_px.tolist()
    side, under = len(cover) - 1, picture[part]
    affine = np.array(
        [
            [(x1 - x) / side, (x3 - x) / side, x - part[1].start],
            [(y1 - y) / side, (y3 - y) / side, y - part[0].start],
        ]
    )
    size = under.shape[1::-1]
    laid = cv2.multiply(under, 255 - cv2.warpAffine(cover, affine, size), scale=1 / 255)
    picture[part] = laid if colour is None else cv2.add(laid, cv2.warpAffine(colour, affine, size))
