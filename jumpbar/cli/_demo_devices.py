"""Chooses the demo's devices: simulators, but for a camera or a shaker that the user names."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

from controller.devices.ports import Clock
from controller.table.house import House
from hardware.bet_camera.driver import build_bet_camera
from hardware.board_camera.driver import BoardCameraDriver
from hardware.camera.driver import CameraDriver
from hardware.camera.files import load_rig
from hardware.camera.opening import opener
from hardware.camera.settings import (
    BetCameraSettings,
    BoardCameraSettings,
    CameraSettings,
    SourceSettings,
    check_source,
    without_secrets,
)
from hardware.camera.video import Video
from hardware.shaker import ShakerSettings
from hardware.shaker.kinds import KINDS
from jumpbar.settings import Settings
from simulators.bench import Bench, Setup
from simulators.replay import ReplayedCamera, VideoReplay

RIG_FILE, BOARD_FILE, BETS_FILE = "rig.json", "board.json", "bets.json"

_SHAKER_KINDS = {"camera": "shake", "shaker": "faces", "digits": "digits"}  # by --dice


class Wishes(NamedTuple):
    """A camera is None unless it is a real one, or a video."""

    setup: Setup
    camera: CameraSettings | None
    board_camera: BoardCameraSettings | None
    bet_camera: BetCameraSettings | None
    referee: bool
    bets: bool
    folder: Path  # of the settings, where their relative paths start
    shaker: ShakerSettings | None = None


def wishes(
    settings: Settings, dice: str | None, source: str | None, *, referee: bool, bets: bool = False
) -> Wishes:
    """`dice` is None unless the user gave it. `source` is over any board or bets they asked for."""
    camera, board, felt = settings.camera, settings.board_camera, settings.bet_camera
    if source is not None:
        if SourceSettings(check_source(source)).is_recording:
            Video(source).close()  # refuses what is no video, by the name that was typed
            source = str(Path(source).resolve())
        if referee:
            board = replace(board or BoardCameraSettings(), source=source)
        elif bets:
            felt = replace(felt or BetCameraSettings(), source=source)
        elif dice not in (None, Setup.CAMERA, Setup.HAND):
            raise click.UsageError(
                f"--camera reads dice thrown by hand, so leave out --dice {dice}."
            )
        else:
            camera, dice = replace(camera or CameraSettings(), source=source), None
    if camera and dice:
        click.echo(f"The settings name {_named(camera)}, but --dice {dice} is simulated.")
        camera = None
    unasked = Setup.MANUAL if camera or referee else Setup.CAMERA
    return Wishes(Setup(dice or unasked), camera, board, felt, referee, bets, settings.folder)


def with_shaker(wished: Wishes, settings: Settings, port: str | None, dice: str | None) -> Wishes:
    """A motor runs only if --shaker asks for it, whatever the settings name."""
    if settings.panel or (settings.shaker and port is None):
        click.echo("The demo does not use the shaker or the panel that the settings name.")
    if port is None:
        return wished
    if dice not in (None, *_SHAKER_KINDS):
        raise click.UsageError(f"With --shaker, --dice is one of {', '.join(_SHAKER_KINDS)}.")
    named = settings.shaker or ShakerSettings()
    shaker = replace(named, port=port, kind=_SHAKER_KINDS[dice] if dice else named.kind)
    # Where it only shakes, simulated dice are thrown for a simulated camera to read.
    setup = Setup.MANUAL if wished.camera or KINDS[shaker.kind].reads else Setup.HAND
    click.echo(f"Using the real shaker on {port}.")
    return wished._replace(setup=setup, shaker=shaker)


def fit_cameras(bench: Bench, wished: Wishes, house: House, data: Path, clock: Clock) -> None:
    """The demo saves its calibration with its own data, and never over a real table's."""
    if settings := wished.camera:
        rigs = data / RIG_FILE, wished.folder / settings.rig
        rig = next((load_rig(path) for path in rigs if path.exists()), None)
        if settings.is_recording:
            bench.fit_camera(ReplayedCamera(_video(settings, wished.folder), clock, rig))
        else:
            source = opener(settings, clock, wished.folder)
            bench.fit_camera(CameraDriver(source, clock, rig, settings.throw_timeout_s))
        click.echo(f"Reading the dice from {_named(settings)}.")
    elif bench.camera and (data / RIG_FILE).exists():
        bench.camera.rig = load_rig(data / RIG_FILE)
    if wished.board_camera:
        bench.fit_board_camera(_board_camera(wished.board_camera, wished.folder, data, clock))
        click.echo(f"Refereeing backgammon from {_named(wished.board_camera)}.")
    elif wished.referee:
        bench.fit_board(data / BOARD_FILE)
    if felt := wished.bet_camera:
        own_rig = replace(felt, rig=str(data.resolve() / BETS_FILE))
        bench.fit_bet_camera(build_bet_camera(own_rig, clock, wished.folder))
        click.echo(f"Reading the bets from {_named(felt)}.")
    elif wished.bets:
        bench.fit_felt(house)


def _board_camera(
    settings: BoardCameraSettings, folder: Path, data: Path, clock: Clock
) -> BoardCameraDriver:
    source = opener(settings, clock, folder)
    if settings.is_recording:
        path = _video(settings, folder)
        source = partial(VideoReplay, path, clock, lambda: camera.watching, loops=False)
    camera: BoardCameraDriver = BoardCameraDriver(source, clock, data / BOARD_FILE, settings)
    return camera


def _video(settings: SourceSettings, folder: Path) -> Path:
    path = folder / str(settings.source)
    Video(path).close()
    return path


def _named(settings: SourceSettings) -> str:
    source = without_secrets(str(settings.source))
    return f"the video {source}" if settings.is_recording else f"camera {source}"
