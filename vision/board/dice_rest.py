"""Whether a die has come to rest as the rules require: flat, and not on a checker."""

import math

import cv2
import numpy as np

from vision.board.geometry import Geometry
from vision.dice.crops import Place, crop
from vision.dice.level import SURELY_COCKED
from vision.dice.level_maps import odds_at
from vision.dice.study import Study
from vision.reading import Frame

# A board seen from straight above does not show how far off the camera is, so several are tried.
FOCAL_LENGTHS = (0.7, 0.9, 1.2, 1.8, 3.0)  # over the picture's longer side
TOLERANCE = math.radians(21)
TOLERANCE_IF_IT_LOOKS_COCKED, LOOKS_COCKED = math.radians(12), 0.5
LOOKS_FLAT = 0.1
FROM_ABOVE = math.radians(25)

WHOLE_RIM = 0.8  # of the directions that the die does not hide
LEAST_EDGE = 24  # as Sobel measures it: a step of 6 levels
_CHECKER_PX, _SIDE_PX = 24, 57
_ANGLES = np.linspace(0, math.tau, 24, endpoint=False)
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)
_CENTRES = np.array([at for at in np.ndindex(21, 21) if math.dist(at, (10, 10)) <= 10]) - 10
# For each radius, centre and direction: where the rim would be, in pixels from the die.
_RIMS = np.rint([_CENTRES[:, None] + _DIRECTIONS * radius for radius in (10.5, 12)]).astype(int)
_RIM_REACH = np.hypot(_RIMS[..., 0], _RIMS[..., 1])
_RIM_CELLS = (_RIMS + _SIDE_PX // 2) @ (24, 24 * _SIDE_PX) + np.arange(24)


def is_cocked(frame: Frame, geometry: Geometry, die: Study) -> bool:
    leans = [_flat_lean(frame, geometry, die.place, focal) for focal in FOCAL_LENGTHS]
    # A stream's picture is cropped and squared, so its camera may stand over any part of the board.
    if die.cocked < LOOKS_FLAT and min(math.hypot(*it) for it in leans) < FROM_ABOVE:
        leans.append((0.0, 0.0))
    if die.levels is not None and max(odds_at(die.levels, it) for it in leans) < SURELY_COCKED:
        return True
    tolerance = TOLERANCE_IF_IT_LOOKS_COCKED if die.cocked > LOOKS_COCKED else TOLERANCE
    return all(math.dist(lean, die.lean) > tolerance for lean in leans)


def _flat_lean(frame: Frame, geometry: Geometry, place: Place, focal: float) -> tuple[float, float]:
    """How a die that lay flat here would seem to lean, from the board's own perspective."""
    height, width = frame.shape[:2]
    focal_px = focal * max(width, height)
    to_rays = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, focal_px]])
    across, down, _ = (to_rays @ geometry.homography).T
    up, ray = _unit(np.cross(down, across)), _unit(to_rays @ (place.x, place.y, 1))
    right = _unit(np.array([1, 0, 0]) - ray * ray[0])
    sideways = np.array([up @ right, up @ np.cross(ray, right)])
    x, y = _unit(sideways) * math.asin(min(math.hypot(*sideways), 1))
    return x, y


def _unit(vector: Frame) -> Frame:
    unit: Frame = vector / max(math.hypot(*vector), 1e-9)
    return unit


def is_on_a_checker(frame: Frame, die: Place, checker_px: float) -> bool:
    """Whether a whole rim, of a checker's size, goes round the die."""
    around = crop(frame, die._replace(size=checker_px), _SIDE_PX / _CHECKER_PX, _SIDE_PX)
    across, down = (cv2.Sobel(around, cv2.CV_32F, dx, 1 - dx) for dx in (1, 0))
    steepest = (across * across + down * down).argmax(2)[..., None]
    slopes = np.dstack([np.take_along_axis(each, steepest, 2) for each in (across, down)])
    outward = np.abs(slopes @ _DIRECTIONS.T.astype(np.float32))
    edges = outward > np.maximum(0.93 * np.hypot(*cv2.split(slopes)), LEAST_EDGE)[..., None]
    in_view = 0.8 * die.size / checker_px * _CHECKER_PX < _RIM_REACH
    rim = edges.ravel()[_RIM_CELLS] & in_view
    return bool((rim.sum(2) / np.maximum(in_view.sum(2), 14)).max() > WHOLE_RIM)
