"""Finds the camera and the spots: by the printed felt's marks, or from touches on its picture."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

import cv2
import numpy as np

from vision.chips import layout
from vision.chips.layout import MARK_CELLS, MOST_SEATS, Point, Spot
from vision.chips.mount import BetMount
from vision.chips.plan import FeltPlan
from vision.chips.rig import FORMAT, MOST_SPOTS, BetRig, PlacedSpot
from vision.chips.room import in_picture
from vision.chips.viewpoint import Viewpoint
from vision.reading import Frame

LEAST_EDGE_PX = 4.0  # to a chip's thickness; with fewer, many stacks are refused
ELEVATIONS = 10, 45  # degrees above the felt, from which a stack can be read
MISFIT = 0.002  # of the picture's width: how far the marks' corners may be from their places


class SetUpError(Exception):
    """Its text says what to do."""


def by_marks(frame: Frame, wagers: Sequence[str]) -> BetRig:
    """From a picture of the bare felt. `wagers` are as layout.printed_spots takes them."""
    viewpoint, seats = find_marks(frame)
    return _rig(frame, viewpoint, layout.printed_spots(seats, wagers), marked=True)


def by_touch(frame: Frame, touches: Mapping[Spot, Point], mount: BetMount) -> BetRig:
    """From a picture of the bare felt, and each spot's middle as fractions of the picture."""
    if not 0 < len(touches) <= MOST_SPOTS:
        raise SetUpError(f"Touch each betting spot, up to {MOST_SPOTS} of them.")
    size = frame.shape[1], frame.shape[0]
    pixels = np.array([*touches.values()]) * size
    position = 0, layout.SPOTS_REACH - mount.reach_mm, mount.height_mm
    focal_px = Viewpoint.aimed(size, mount.view_degrees, position, (0, 0, 0)).focal_px
    middle_row = pixels[abs(pixels[:, 0] - size[0] / 2).argmin(), 1]
    down = math.atan2(mount.height_mm, mount.reach_mm)
    down -= math.atan2(middle_row - size[1] / 2, focal_px)
    viewpoint = Viewpoint.aimed(size, mount.view_degrees, position, (down, 0, 0))
    places = {
        spot: (x, y)
        for spot, (x, y, _) in zip(touches, viewpoint.on_felt(pixels).tolist(), strict=True)
    }
    return _rig(frame, viewpoint, places, marked=False)


def find_marks(frame: Frame) -> tuple[Viewpoint, int]:
    """Where the camera is, and how many seats the felt was printed with."""
    options = cv2.aruco.DetectorParameters()
    options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    options.adaptiveThreshWinSizeMin, options.adaptiveThreshWinSizeMax = 15, 55
    options.adaptiveThreshWinSizeStep = 20
    options.perspectiveRemovePixelPerCell, options.perspectiveRemoveIgnoredMarginPerCell = 8, 0.25
    corners, numbers, _ = cv2.aruco.ArucoDetector(layout.MARKS, options).detectMarkers(frame)
    seen = dict(zip(np.ravel(numbers).tolist(), corners, strict=False))
    felts = {
        seats: [mark for mark in layout.printed_marks(seats) if mark.number in seen]
        for seats in range(1, MOST_SEATS + 1)
    }
    seats = max(felts, key=lambda each: len(felts[each]))
    marks = felts[seats]
    if len(marks) < max(2, seats // 2 + 1):
        raise SetUpError(
            "The camera sees too few of the felt's marks. Clear the felt and aim it at the spots."
        )
    places = np.vstack([mark.box(0, 0, MARK_CELLS, MARK_CELLS) for mark in marks])
    pixels = np.vstack([seen[mark.number].reshape(4, 2) for mark in marks])
    return _fitted(places, pixels, (frame.shape[1], frame.shape[0])), seats


def edge_px(rig: BetRig) -> tuple[Spot, float]:
    """The spot where a chip looks thinnest, and how many pixels thick it looks there."""
    thick_mm = rig.chip_mm * rig.thickness
    edges = {
        spot: math.dist(*rig.viewpoint.project([(*place, 0), (*place, thick_mm)]))
        for spot, place in rig.places.items()
    }
    return min(edges.items(), key=lambda each: each[1])


def faults(rig: BetRig) -> list[str]:
    """What is wrong with the camera's place, each as a sentence that says what to do."""
    found = []
    spot, px = edge_px(rig)
    if px < LEAST_EDGE_PX:
        found.append(
            f"At seat {spot.seat} a chip's edge is {px:.1f} pixels thick, and it needs"
            f" {LEAST_EDGE_PX:.0f}. Use a larger picture or a narrower lens."
        )
    angles = [math.degrees(rig.viewpoint.elevation(place)) for place in rig.places.values()]
    if min(angles) < ELEVATIONS[0]:
        found.append(f"The camera is only {min(angles):.0f}° above the felt. Raise it.")
    if max(angles) > ELEVATIONS[1]:
        found.append(f"The camera looks down at {max(angles):.0f}°. Lower it.")
    for spot, place in rig.places.items():
        if not in_picture(rig, place):
            found.append(f"Seat {spot.seat} is not all in the picture. Move the camera back.")
    rays = {
        spot: np.subtract(place, rig.viewpoint.position[:2]) for spot, place in rig.places.items()
    }
    bearings = sorted((math.atan2(*ray), math.hypot(*ray), spot) for spot, ray in rays.items())
    for (left, reach, first), (right, _, second) in pairwise(bearings):
        if (right - left) * reach < 0.8 * rig.chip_mm:
            found.append(f"Chips at {first.named} and {second.named} would hide each other.")
    return list(dict.fromkeys(found))


def _rig(frame: Frame, viewpoint: Viewpoint, places: dict[Spot, Point], marked: bool) -> BetRig:
    if np.abs([*places.values()]).max() > 2500:
        raise SetUpError("A spot is too far off. Check the touches, and the camera's measures.")
    for (first, here), (second, there) in combinations(places.items(), 2):
        if math.dist(here, there) < 0.7 * layout.CHIP_MM:
            raise SetUpError(
                f"{first.named} and {second.named} are in one place. Touch them again."
            )
    felt = FeltPlan(viewpoint, places.values())
    plan = felt.of(frame)
    detail = felt.detail(plan)
    for spot, place in places.items():
        if not felt.is_printed(place, detail):
            raise SetUpError(
                f"Nothing is printed at {spot.named}, so a sleeve would pass for bare felt."
                " Give it a ring or a name."
            )
    spots = tuple(PlacedSpot(*spot, place) for spot, place in places.items())
    return BetRig(FORMAT, viewpoint, spots, marked, cv2.imencode(".png", plan)[1].tobytes())


def _fitted(places: Frame, pixels: Frame, size: tuple[int, int]) -> Viewpoint:
    points = np.column_stack([places, np.zeros(len(places))]).astype(np.float32)
    width, height = size
    guess = np.array([[width / 2, 0, (width - 1) / 2], [0, width / 2, (height - 1) / 2], [0, 0, 1]])
    flags = cv2.CALIB_USE_INTRINSIC_GUESS | cv2.CALIB_FIX_PRINCIPAL_POINT
    flags |= cv2.CALIB_FIX_ASPECT_RATIO | cv2.CALIB_ZERO_TANGENT_DIST
    flags |= cv2.CALIB_FIX_K2 | cv2.CALIB_FIX_K3
    if len(points) < 20:  # too few marks to show how the lens bends
        flags |= cv2.CALIB_FIX_K1
    misfit, lens, bends, rotations, shifts = cv2.calibrateCamera(
        [points], [pixels], size, guess, np.zeros(5), flags=flags
    )
    x, y, z = (-cv2.Rodrigues(rotations[0])[0].T @ shifts[0].ravel()).tolist()
    if not (misfit < MISFIT * width and z > 0):
        raise SetUpError("The felt's marks are not where they were printed. Lay it flat.")
    a, b, c = rotations[0].ravel().tolist()
    return Viewpoint(size, float(lens[0, 0]), (x, y, z), (a, b, c), float(bends.ravel()[0]))
