"""The check of the camera over a backgammon board: its frames, and the board as it sees it."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from controller.refusal import Refused
from hardware.board_camera.driver import BoardCameraDriver, build_board_camera
from hardware.camera.frames import FrameLoop
from hardware.camera.settings import BoardCameraSettings, SourceSettings
from hardware.clock import SystemClock
from jumpbar.doctor.finding import CheckResult, Verdict

PART = "board"
SETTLE_S = 2.2  # for the exposure, and for a second look by a camera that is idle


def check_board_camera(settings: BoardCameraSettings, folder: Path) -> Iterator[CheckResult]:
    try:
        camera = build_board_camera(settings, SystemClock(), folder)
    except Refused as refusal:
        yield CheckResult(PART, Verdict.FAIL, "The board's corners cannot be used.", str(refusal))
        return
    with first_frames(camera.frames, settings):
        yield from check_view(camera)


@contextmanager
def first_frames(frames: FrameLoop, settings: SourceSettings) -> Iterator[None]:
    """Runs a camera until it has a settled picture, or has failed."""
    with closing(frames):
        frames.start()
        while frames.latest is None and not frames.trouble:
            time.sleep(0.05)  # the loop gives up by itself on a camera that hangs
        time.sleep(0 if frames.trouble or settings.is_recording else SETTLE_S)
        yield


def check_view(camera: BoardCameraDriver) -> Iterator[CheckResult]:
    frame = camera.frames.latest
    if frame is None:
        yield CheckResult(PART, Verdict.FAIL, "No picture from its camera.", camera.frames.cause)
        return
    yield CheckResult(PART, Verdict.OK, f"Its camera gives {frame.shape[1]}x{frame.shape[0]}.")
    survey = camera.survey(camera.corners)
    if survey.corners is None and camera.corners and (moved := camera.survey(None)).corners:
        survey, advice = moved, "Save them again: Menu, Set-up, Board camera."
        yield CheckResult(PART, Verdict.WARN, "The board is not at its saved corners.", advice)
    for it in survey.findings:
        poor = Verdict.WARN if survey.corners else Verdict.FAIL
        yield CheckResult(PART, Verdict.OK if it.good else poor, f"{it.topic}: {it.sentence}")
