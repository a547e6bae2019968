"""The source and the driver that a camera's settings describe."""

from functools import partial
from pathlib import Path

from controller.devices.ports import Clock
from hardware.camera.driver import CameraDriver
from hardware.camera.files import load_rig
from hardware.camera.ribbon import RibbonSource
from hardware.camera.settings import RIBBON, CameraSettings, SourceSettings, is_stream
from hardware.camera.sources import OpenSource, UsbSource, VideoSource
from hardware.camera.steady import SteadySource


def build_camera(settings: CameraSettings, clock: Clock, folder: Path) -> CameraDriver:
    """Not yet started. Relative paths are taken from `folder`. Refuses a damaged rig file."""
    rig_path = folder / settings.rig
    rig = load_rig(rig_path) if rig_path.exists() else None
    return CameraDriver(opener(settings, clock, folder), clock, rig, settings.throw_timeout_s)


def opener(settings: SourceSettings, clock: Clock, folder: Path) -> OpenSource:
    source, size_px = str(settings.source), (settings.width_px, settings.height_px)
    if settings.is_recording:
        return partial(VideoSource, folder / source, clock)
    if is_stream(source):
        from hardware.camera.stream import StreamSource  # FFmpeg is slow to load

        return partial(StreamSource, source)
    if ribbon := RIBBON.fullmatch(source):
        number = int(ribbon[1] or 0)
        return lambda: SteadySource(RibbonSource(number, size_px, settings.focus_mm, clock), clock)
    device = int(source) if source.isdecimal() else source
    return lambda: SteadySource(UsbSource(device, *size_px), clock)
