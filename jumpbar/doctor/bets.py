"""The check of the camera over the betting spots: its frames, its place, and its chips."""

from collections.abc import Iterator
from pathlib import Path

from controller.house import HouseBasics
from controller.refusal import Refused
from hardware.bet_camera.driver import BetCameraDriver, build_bet_camera
from hardware.camera.settings import BetCameraSettings
from hardware.clock import SystemClock
from jumpbar.doctor.board import first_frames
from jumpbar.doctor.finding import CheckResult, Verdict
from vision.chips.bets import BetReader
from vision.chips.counting import ChipDoubt
from vision.chips.setting_up import edge_px

PART = "bets"
_SET_UP = "Menu, Set-up, Bet camera."


def check_bet_camera(
    settings: BetCameraSettings, folder: Path, house: HouseBasics
) -> Iterator[CheckResult]:
    try:
        camera = build_bet_camera(settings, SystemClock(), folder)
    except Refused as refusal:
        yield CheckResult(
            PART, Verdict.FAIL, "The bet camera's set-up cannot be used.", str(refusal)
        )
        return
    with first_frames(camera.frames, settings):
        yield from check_felt(camera, house)


def check_felt(camera: BetCameraDriver, house: HouseBasics) -> Iterator[CheckResult]:
    frame, rig = camera.frames.latest, camera.rig
    if frame is None:
        yield CheckResult(PART, Verdict.FAIL, "No picture from its camera.", camera.frames.cause)
        return
    yield CheckResult(PART, Verdict.OK, f"Its camera gives {frame.shape[1]}x{frame.shape[0]}.")
    if rig is None:
        yield CheckResult(PART, Verdict.WARN, "It is not set up, so bets are keyed.", _SET_UP)
        return
    if all(each.doubt is ChipDoubt.LOST for each in BetReader(rig).read(frame).values()):
        yield CheckResult(PART, Verdict.FAIL, "It cannot find the spots where they were.", _SET_UP)
    for sentence in (advice := camera.advice()):
        yield CheckResult(PART, Verdict.WARN, sentence)
    if not advice:
        spot, px = edge_px(rig)
        thinnest = f"A chip's edge is {px:.1f} pixels thick at seat {spot.seat}, the least."
        yield CheckResult(PART, Verdict.OK, thinnest)
    if untaught := [it for it in house.chips_cents if it not in camera.taught_cents()]:
        chips = ", ".join(map(house.money.write, untaught))
        yield CheckResult(
            PART, Verdict.WARN, f"It has not been shown these chips: {chips}.", _SET_UP
        )
