"""The camera's settings, and the driver that they describe."""

from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from controller.devices.ports import Clock
from hardware.camera.driver import THROW_TIMEOUT_S, CameraDriver
from hardware.camera.files import load_rig
from hardware.camera.ribbon import RibbonSource
from hardware.camera.sources import OpenSource, UsbSource, VideoSource

Width = Annotated[int, Meta(ge=160, le=3840)]
Height = Annotated[int, Meta(ge=120, le=2160)]
FileName = Annotated[str, Meta(min_length=1)]


class SourceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # A USB camera's number or /dev path, "ribbon", or a video file.
    source: Annotated[int, Meta(ge=0, le=255)] | FileName = 0
    width_px: Width = 1280
    height_px: Height = 720
    # From a ribbon camera's lens to the dice. Left out, a lens with a motor focuses itself.
    focus_mm: Annotated[int, Meta(ge=50, le=5000)] | None = None

    @property
    def is_recording(self) -> bool:
        source = str(self.source)
        return not (source.lower() == "ribbon" or source.isdecimal() or source.startswith("/dev/"))


class CameraSettings(SourceSettings, frozen=True):
    """Of the camera over the dice tray."""

    throw_timeout_s: Annotated[float, Meta(ge=2, le=600)] = THROW_TIMEOUT_S
    rig: FileName = "rig.json"  # used if it exists


class BoardCameraSettings(SourceSettings, frozen=True):
    """Of the camera over a backgammon board."""

    width_px: Width = 1920
    height_px: Height = 1080
    rig: FileName = "board.json"  # used if it exists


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
