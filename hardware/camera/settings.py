"""The camera's settings, and the driver that they describe."""

from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from controller.devices.ports import Clock
from controller.settings import Setting
from hardware.camera.driver import THROW_TIMEOUT_S, CameraDriver
from hardware.camera.files import load_rig
from hardware.camera.ribbon import RibbonSource
from hardware.camera.sources import OpenSource, UsbSource, VideoSource

Width = Annotated[int, Meta(ge=160, le=3840), Setting("Width", "The picture's width")]
Height = Annotated[int, Meta(ge=120, le=2160), Setting("Height", "The picture's height")]
FileName = Annotated[str, Meta(min_length=1)]
RigFile = Annotated[FileName, Setting("Rig", "Written by calibration, and used if it exists")]


class SourceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    source: Annotated[
        Annotated[int, Meta(ge=0, le=255)] | FileName,
        Setting("Source", 'A USB camera\'s number or /dev/v4l/by-id path, or "ribbon"'),
    ] = 0
    width_px: Width = 1280
    height_px: Height = 720
    focus_mm: Annotated[
        Annotated[int, Meta(ge=50, le=5000)] | None,
        Setting("Focus", "From a ribbon camera's lens; left out, it focuses itself", example=400),
    ] = None

    @property
    def is_recording(self) -> bool:
        source = str(self.source)
        return not (source.lower() == "ribbon" or source.isdecimal() or source.startswith("/dev/"))


class CameraSettings(SourceSettings, frozen=True):
    """Of the camera over the dice tray."""

    throw_timeout_s: Annotated[
        float, Meta(ge=2, le=600), Setting("Time-out", "How long a throw by hand is waited for")
    ] = THROW_TIMEOUT_S
    rig: RigFile = "rig.json"


class BoardCameraSettings(SourceSettings, frozen=True):
    """Of the camera over a backgammon board."""

    width_px: Width = 1920
    height_px: Height = 1080
    rig: RigFile = "board.json"


def build_camera(settings: CameraSettings, clock: Clock, folder: Path) -> CameraDriver:
    """Not yet started. Relative paths are taken from `folder`. Refuses a damaged rig file."""
    rig_path = folder / settings.rig
    rig = load_rig(rig_path) if rig_path.exists() else None
    return CameraDriver(opener(settings, clock, folder), clock, rig, settings.throw_timeout_s)


def opener(settings: SourceSettings, clock: Clock, folder: Path) -> OpenSource:
    source, size = str(settings.source), (settings.width_px, settings.height_px)
    if settings.is_recording:
        return partial(VideoSource, folder / source, clock)
    if source.lower() == "ribbon":
        return partial(RibbonSource, *size, settings.focus_mm, clock)
    return partial(UsbSource, int(source) if source.isdecimal() else source, *size)
