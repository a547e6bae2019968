"""Cheap comparisons of one look at a board with another: what has changed, and what still moves."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.board.geometry import POINTS, SQUARE, Array, Geometry
from vision.motion import TREMOR, SmallImage
from vision.reading import Frame

IMAGE_SIZE = (420, 310)  # a die is about ten pixels, so that a change of face shows
MARGIN = (0.2, 0.12)  # of the field: takes in the rails and trays, where the cube stands
STIR_PIXELS = 6  # fewer than this is noise; a die is a hundred
CHANGE_PIXELS = 3
CUBE_PIXELS = (40, 2000)  # the least and most that a cube changes, as it comes or goes
POINT_LENGTH, ARM_LENGTH = 0.45, 0.25  # of the field
SAME_SHIFT_PIXELS = 3
RAIL_PIXELS = 6  # beyond the field, which no checker reaches

_SCALE = np.array(IMAGE_SIZE) / (1 + 2 * np.array(MARGIN))
_START, _END = (_SCALE * MARGIN).astype(int), (_SCALE * np.add(MARGIN, 1)).astype(int)
_FIELD = np.s_[_START[1] : _END[1], _START[0] : _END[0]]
_SAMPLES = np.s_[::9, ::9]
_GAP = np.ones((7, 7), np.uint8)


class TopDownImage(SmallImage):
    """A small picture of the board from straight above; of the whole frame, until it is found."""

    change_levels = 22

    def __init__(self, frame: Frame, geometry: Geometry | None) -> None:
        pixels = _from_above(frame, geometry) if geometry else cv2.resize(frame, IMAGE_SIZE)
        super().__init__(pixels, _FIELD)

    def lit_like(self, other: SmallImage) -> Frame:
        """By what most of the field has done, since a dark sleeve lowers its mean."""
        mine, theirs = (it.pixels[_FIELD][_SAMPLES].sum(2) + 1.0 for it in (self, other))
        return cv2.convertScaleAbs(self.pixels, alpha=float(np.median(theirs / mine)))

    def drift_since(self, earlier: "TopDownImage") -> Array:
        """How far the whole board has slid, as shares of the field; nowhere, if it is covered."""
        greys = (cv2.cvtColor(it.pixels[_FIELD], cv2.COLOR_BGR2GRAY) for it in (earlier, self))
        before, now = (cv2.GaussianBlur(it, (0, 0), 1) for it in greys)
        corners = cv2.goodFeaturesToTrack(before, 60, 0.02, 12)
        if corners is None:
            return np.zeros(2)
        moved, _, _ = cv2.calcOpticalFlowPyrLK(before, now, corners, corners.copy(), maxLevel=2)
        shifts = (moved - corners)[:, 0]
        shift = np.median(shifts, axis=0)
        alike = np.median(np.hypot(*(shifts - shift).T)) < SAME_SHIFT_PIXELS
        drift: Array = shift * alike / _SCALE
        return drift


def is_widespread(mask: Array) -> bool:
    """Whether it is set all over the field, as when the camera shakes. An arm covers far less."""
    cells = cv2.resize(mask[_FIELD].view(np.uint8) * 255, (6, 5), interpolation=cv2.INTER_AREA)
    return bool(np.count_nonzero(cells) > 0.7 * cells.size)


def _from_above(frame: Frame, geometry: Geometry) -> Array:
    outline = geometry.to_pixels(SQUARE * (1 + 2 * np.array(MARGIN)) - MARGIN)
    size = np.array(frame.shape[1::-1])
    start = np.clip(outline.min(0), 0, size - 16).astype(int)
    end = np.clip(outline.max(0), start + 16, size).astype(int)
    part, outline = frame[start[1] : end[1], start[0] : end[0]], outline - start
    while np.linalg.norm(outline[1] - outline[0]) > 2.2 * IMAGE_SIZE[0] and min(part.shape[:2]) > 4:
        # Halving is several times faster than any other way to shrink.
        rows, columns = part.shape[0] // 2, part.shape[1] // 2
        even = part[: 2 * rows, : 2 * columns]
        part, outline = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA), outline / 2
    corners = (SQUARE * IMAGE_SIZE).astype(np.float32)
    to_image = cv2.getPerspectiveTransform(outline.astype(np.float32), corners)
    return cv2.warpPerspective(part, to_image, IMAGE_SIZE)


@dataclass(frozen=True)
class ChangeMask:
    """Two masks of an image: what has changed and come to rest, and what is moving on the field."""

    settled: Array
    moving: Array

    @classmethod
    def everywhere(cls, moving: Array | None = None) -> "ChangeMask":
        return cls(~_blank(), _blank()) if moving is None else cls(~moving, moving)

    @classmethod
    def between(cls, changed: Array, stirred: Array | None) -> "ChangeMask":
        """A patch of change is moving if any of it stirs, since the middle of an arm may not."""
        stirred = _blank() if stirred is None else stirred
        settled, moving = _blank(), _blank()
        if not changed.any():
            return cls(settled, moving)
        patches, _, stirring = _patches(changed[_FIELD], stirred[_FIELD])
        moving[_FIELD] = stirring[patches]
        settled[_FIELD] = changed[_FIELD] & ~moving[_FIELD]
        around = changed.copy()
        around[_FIELD] = False
        if np.count_nonzero(around) >= CUBE_PIXELS[0]:
            patches, sizes, stirring = _patches(around, stirred)
            cubes = ~stirring & (CUBE_PIXELS[0] <= sizes) & (sizes <= CUBE_PIXELS[1])
            settled |= around & cubes[patches]
        return cls(settled, moving)

    def including(self, earlier: "ChangeMask | None") -> "ChangeMask":
        if earlier is None:
            return self
        changed = self.settled | earlier.settled | earlier.moving
        return ChangeMask(changed & ~self.moving, self.moving)

    def __bool__(self) -> bool:
        return int(np.count_nonzero(self.settled)) >= CHANGE_PIXELS


def _patches(changed: Array, stirred: Array) -> tuple[Array, Array, Array]:
    """Each pixel's patch; and for each patch, its changed pixels and whether it stirs."""
    count, patches = cv2.connectedComponents(cv2.dilate((changed | stirred).view(np.uint8), _GAP))
    stirring = np.bincount(patches[stirred], minlength=count) >= STIR_PIXELS
    return patches, np.bincount(patches[changed], minlength=count), stirring


def _blank() -> Array:
    return np.zeros(IMAGE_SIZE[::-1], bool)


def window(place: ArrayLike, reach: ArrayLike) -> tuple[slice, slice]:
    """The rows and columns that are within this share of the field from a place on it."""
    middle, half = np.add(place, MARGIN) * _SCALE, np.multiply(reach, _SCALE)
    (left, top), (right, foot) = np.maximum(np.rint([middle - half, middle + half + 1]), 0)
    return slice(int(top), int(foot)), slice(int(left), int(right))


def share_near(mask: Array, place: ArrayLike, reach: ArrayLike) -> float:
    near = mask[window(place, reach)]
    return float(near.mean()) if near.size else 0.0


def without_discs(mask: Array, places: Iterable[Array], radius: float) -> Array:
    """The radius is a share of the field's width."""
    rest, (across, down) = mask.astype(np.uint8), _SCALE
    # A field is about a sixth less deep than it is wide.
    axes = round(radius * across), round(radius * down * 1.2)
    for place in places:
        x, y = np.rint(np.add(place, MARGIN) * _SCALE).astype(int).tolist()
        cv2.ellipse(rest, (x, y), axes, 0, 0, 360, (0,), cv2.FILLED)
    return rest.view(bool)


def reaching_in(mask: Array) -> Array:
    """The patches that come from off the field, and are as long as an arm."""
    if not mask.any():
        return mask
    _, patches, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    starts, sides = stats[:, :2], stats[:, 2:4]
    outside = ((starts < _START - RAIL_PIXELS) | (starts + sides > _END + RAIL_PIXELS)).any(1)
    arms: Array = mask & (outside & (sides / _SCALE > ARM_LENGTH).any(1))[patches]
    return arms


def shares_of_points(mask: Array, geometry: Geometry) -> Array:
    """How much it covers of each point, and last of the bar."""
    if not mask.any():
        return np.zeros(POINTS + 1)
    middles = np.abs(geometry.bases - (0, POINT_LENGTH / 2))
    shares = [share_near(mask, it, (geometry.pitch / 2, POINT_LENGTH / 2)) for it in middles]
    return np.array([*shares, share_near(mask, (0.5, 0.5), (0.02, 0.5))])


def bounds(mask: Array, least_pixels: int) -> Array | None:
    """The corners of the box round every patch on the field that is this large."""
    on_field = _blank()
    on_field[_FIELD] = mask[_FIELD]
    patches, sizes, _ = _patches(on_field, _blank())
    large = on_field & (sizes >= least_pixels)[patches]
    if not large.any():
        return None
    left, top, width, height = cv2.boundingRect(large.view(np.uint8))
    corners: Array = (SQUARE * (width, height) + (left, top)) / _SCALE - MARGIN
    return corners


def squares(mask: Array, least: float, most: float) -> list[tuple[float, float]]:
    """The middle of each solid patch whose sides are between these shares of the field."""
    solid = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _GAP)
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, TREMOR)
    _, _, stats, middles = cv2.connectedComponentsWithStats(solid)
    sides = stats[:, 2:4] / _SCALE
    fits = ((least < sides) & (sides < most)).all(1) & (stats[:, 4] > stats[:, 2:4].prod(1) * 0.3)
    return [(x, y) for x, y in (middles[fits] / _SCALE - MARGIN).tolist()]
