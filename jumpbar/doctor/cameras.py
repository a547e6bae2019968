"""The checks of the three cameras: each one's rig file, its frames, and what it sees."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from controller.house import HouseBasics
from controller.refusal import Refused
from hardware.bet_camera.driver import BetCameraDriver, build_bet_camera
from hardware.board_camera.driver import BoardCameraDriver, build_board_camera
from hardware.camera.driver import DICE, CameraDriver
from hardware.camera.frames import FrameLoop
from hardware.camera.opening import build_camera
from hardware.camera.settings import (
    BetCameraSettings,
    BoardCameraSettings,
    CameraSettings,
    SourceSettings,
)
from hardware.clock import SystemClock
from jumpbar.doctor.finding import CheckResult, Verdict
from vision.chips.bets import BetReader
from vision.chips.counting import ChipDoubt
from vision.chips.setting_up import edge_px
from vision.dice.tray import TrayReader
from vision.reading import Frame

SAMPLE_FRAMES = 20  # enough for the exposure to settle
MAX_SAMPLE_S = 4.0
MIN_FPS = 10
SETTLE_S = 2.2  # for the exposure, and for a second look by a camera that is idle
_SET_UP_BETS = "Menu, Set-up, Bet camera."

_dice, _board, _bets = (partial(CheckResult, part) for part in ("camera", "board", "bets"))


def check_camera(settings: CameraSettings, folder: Path) -> CheckResult:
    """Takes a second or two, and gives up by itself on a camera that hangs."""
    try:
        camera = build_camera(settings, SystemClock(), folder)
    except Refused as refusal:
        return _dice(Verdict.FAIL, "The rig file cannot be used.", str(refusal))
    times_s, frame = _sample(camera)
    if frame is None or len(times_s) < 2:
        return _dice(Verdict.FAIL, "No picture from the camera.", camera.frames.cause)
    fps = (len(times_s) - 1) / max(times_s[-1] - times_s[0], 1e-3)
    found = f"{frame.shape[1]}x{frame.shape[0]} at {fps:.0f} frames a second."
    if fps < MIN_FPS:
        return _dice(Verdict.FAIL, found, "Too slow: add light, or lower width_px and height_px.")
    reader = TrayReader(camera.rig)
    reading = reader.read(reader.crop(frame), DICE)
    if reading.refusal:
        return _dice(Verdict.WARN, found, f"With two dice in the tray? {reading.refusal.sentence}")
    found += f" It reads {reading.dice[0].face} and {reading.dice[1].face}."
    if camera.rig is None:
        return _dice(Verdict.WARN, found, "Calibrate it: `jumpbar calibrate --config FILE`.")
    return _dice(Verdict.OK, found)


def _sample(camera: CameraDriver) -> tuple[list[float], Frame | None]:
    times_s: list[float] = []
    camera.on_idle_frame = lambda _, at_s: times_s.append(at_s)
    with closing(camera.frames):
        camera.frames.start()
        while len(times_s) < SAMPLE_FRAMES and not camera.trouble:
            if times_s and times_s[-1] - times_s[0] > MAX_SAMPLE_S:
                break
            time.sleep(0.05)
        return times_s, camera.frame()


def check_board_camera(settings: BoardCameraSettings, folder: Path) -> Iterator[CheckResult]:
    try:
        camera = build_board_camera(settings, SystemClock(), folder)
    except Refused as refusal:
        yield _board(Verdict.FAIL, "The board's corners cannot be used.", str(refusal))
        return
    with _first_frames(camera.frames, settings):
        yield from check_view(camera)


def check_view(camera: BoardCameraDriver) -> Iterator[CheckResult]:
    yield _check_picture("board", frame := camera.frames.latest, camera.frames.cause)
    if frame is None:
        return
    survey = camera.survey(camera.corners)
    if survey.corners is None and camera.corners and (moved := camera.survey(None)).corners:
        survey, advice = moved, "Save them again: Menu, Set-up, Board camera."
        yield _board(Verdict.WARN, "The board is not at its saved corners.", advice)
    for it in survey.findings:
        poor = Verdict.WARN if survey.corners else Verdict.FAIL
        yield _board(Verdict.OK if it.good else poor, f"{it.topic}: {it.sentence}")


def check_bet_camera(
    settings: BetCameraSettings, folder: Path, house: HouseBasics
) -> Iterator[CheckResult]:
    try:
        camera = build_bet_camera(settings, SystemClock(), folder)
    except Refused as refusal:
        yield _bets(Verdict.FAIL, "The bet camera's set-up cannot be used.", str(refusal))
        return
    with _first_frames(camera.frames, settings):
        yield from check_felt(camera, house)


def check_felt(camera: BetCameraDriver, house: HouseBasics) -> Iterator[CheckResult]:
    yield _check_picture("bets", frame := camera.frames.latest, camera.frames.cause)
    if frame is None:
        return
    if (rig := camera.rig) is None:
        yield _bets(Verdict.WARN, "It is not set up, so bets are keyed.", _SET_UP_BETS)
        return
    if all(each.doubt is ChipDoubt.LOST for each in BetReader(rig).read(frame).values()):
        yield _bets(Verdict.FAIL, "It cannot find the spots where they were.", _SET_UP_BETS)
    for sentence in (advice := camera.advice()):
        yield _bets(Verdict.WARN, sentence)
    if not advice:
        spot, px = edge_px(rig)
        thinnest = f"A chip's edge is {px:.1f} pixels thick at seat {spot.seat}, the least."
        yield _bets(Verdict.OK, thinnest)
    if untaught := [it for it in house.chips_cents if it not in camera.taught_cents()]:
        chips = ", ".join(map(house.money.write, untaught))
        yield _bets(Verdict.WARN, f"It has not been shown these chips: {chips}.", _SET_UP_BETS)


@contextmanager
def _first_frames(frames: FrameLoop, settings: SourceSettings) -> Iterator[None]:
    """Runs a camera until it has a settled picture, or has failed."""
    with closing(frames):
        frames.start()
        while frames.latest is None and not frames.trouble:
            time.sleep(0.05)  # the loop gives up by itself on a camera that hangs
        time.sleep(0 if frames.trouble or settings.is_recording else SETTLE_S)
        yield


def _check_picture(part: str, frame: Frame | None, cause: str) -> CheckResult:
    if frame is None:
        return CheckResult(part, Verdict.FAIL, "No picture from its camera.", cause)
    return CheckResult(part, Verdict.OK, f"Its camera gives {frame.shape[1]}x{frame.shape[0]}.")
