"""Says whether a camera is set up well enough to referee, from one picture of the board."""

import numpy as np

from controller.devices.scenes import Finding, Survey
from hardware.board_camera.watcher import Readers
from vision.board.geometry import ROW, Corners, Geometry, as_corners
from vision.board.reading import OPENING, BoardReading, Layout, NoBoard
from vision.reading import Frame

GOOD_DIE_PX = 20
USUAL_DIE = 0.42  # of a checker's width

_NO_BOARD = "No board was found. Bring all of it into view, or drag the corners onto it."
# The opening position each way round, and where the lighter checkers then bear off.
_OPENINGS = {
    Layout.of(top[::step], bottom[::step]): f"{row} {side}"
    for row, top, bottom in (
        ("bottom", OPENING.top, OPENING.bottom),
        ("top", OPENING.bottom, OPENING.top),
    )
    for side, step in (("right", 1), ("left", -1))
}


def survey(readers: Readers, frame: Frame, corners: Corners | None) -> Survey:
    """Corners are fractions of the picture. Those given back are as they were measured."""
    size = frame.shape[1::-1]
    try:
        reading = readers.checkers.read(frame, corners and as_corners(np.array(corners) * size))
    except NoBoard:
        return Survey(None, (Finding("Board", False, _NO_BOARD),))
    if reading.hidden.min() > 0.5:
        return Survey(None, (Finding("Board", False, reading.reason),))
    measured = np.array(reading.geometry.corners) / size
    findings = _framing(measured), _checkers(reading), _dice(readers, frame, reading.geometry)
    return Survey(as_corners(measured.round(4)), findings)


def _framing(corners: Frame) -> Finding:
    if corners.min() < 0 or corners.max() > 1:
        return Finding("Board", False, "A corner is out of the picture. Raise or turn the camera.")
    return Finding("Board", True, f"All {2 * ROW} points are in view.")


def _checkers(reading: BoardReading) -> Finding:
    if reading.layout is None:
        return Finding("Checkers", False, reading.reason)
    if reading.layout not in _OPENINGS:
        return Finding("Checkers", False, "Lay out the opening position.")
    home = _OPENINGS[reading.layout]
    return Finding("Checkers", True, f"White, the lighter colour, bears off at the {home}.")


def _dice(readers: Readers, frame: Frame, geometry: Geometry) -> Finding:
    dice = readers.dice.read(frame, geometry)
    roll = dice.roll
    size_px = min(die.size for die in dice.dice) if roll else USUAL_DIE * geometry.checker_px()
    if size_px < GOOD_DIE_PX:
        return Finding(
            "Dice",
            False,
            f"Too small: about {size_px:.0f} pixels, where {GOOD_DIE_PX} are needed. "
            "Lower the camera, raise its resolution, or use larger dice.",
        )
    if roll:
        return Finding(
            "Dice", True, f"It reads {roll[0]} and {roll[1]}, {size_px:.0f} pixels wide."
        )
    return Finding("Dice", True, f"About {size_px:.0f} pixels wide. Lay two down to try them.")
