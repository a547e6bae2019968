"""Tries the camera for `jumpbar doctor`: its frames, its rig file, and the dice in view."""

import time
from dataclasses import dataclass
from pathlib import Path

from controller.refusal import Refused
from hardware.camera.driver import DICE, CameraDriver
from hardware.camera.opening import build_camera
from hardware.camera.settings import CameraSettings
from hardware.clock import SystemClock
from vision.dice.tray import TrayReader
from vision.reading import Frame

SAMPLE_FRAMES = 20  # enough for the exposure to settle
MAX_SAMPLE_S = 4.0
MIN_FPS = 10


@dataclass(frozen=True)
class CameraCheck:
    works: bool
    found: str
    advice: str = ""  # how to mend it, or, if it works, how to do better


def check(settings: CameraSettings, folder: Path) -> CameraCheck:
    """Takes a second or two, and gives up by itself on a camera that hangs."""
    try:
        camera = build_camera(settings, SystemClock(), folder)
    except Refused as refusal:
        return CameraCheck(False, "The rig file cannot be used.", str(refusal))
    return check_driver(camera)


def check_driver(camera: CameraDriver) -> CameraCheck:
    times_s, frame = _sample(camera)
    if frame is None or len(times_s) < 2:
        return CameraCheck(False, "No picture from the camera.", camera.frames.cause)
    fps = (len(times_s) - 1) / max(times_s[-1] - times_s[0], 1e-3)
    found = f"{frame.shape[1]}x{frame.shape[0]} at {fps:.0f} frames a second."
    if fps < MIN_FPS:
        return CameraCheck(False, found, "Too slow: add light, or lower width_px and height_px.")
    reader = TrayReader(camera.rig)
    reading = reader.read(reader.crop(frame), DICE)
    if reading.refusal:
        return CameraCheck(True, found, f"With two dice in the tray? {reading.refusal.sentence}")
    found += f" It reads {reading.dice[0].face} and {reading.dice[1].face}."
    return CameraCheck(
        True, found, "" if camera.rig else "Calibrate it: `jumpbar calibrate --config FILE`."
    )


def _sample(camera: CameraDriver) -> tuple[list[float], Frame | None]:
    times_s: list[float] = []
    camera.on_idle_frame = lambda _, at_s: times_s.append(at_s)
    camera.frames.start()
    try:
        while len(times_s) < SAMPLE_FRAMES and not camera.trouble:
            if times_s and times_s[-1] - times_s[0] > MAX_SAMPLE_S:
                break
            time.sleep(0.05)
        return times_s, camera.frame()
    finally:
        camera.frames.close()
