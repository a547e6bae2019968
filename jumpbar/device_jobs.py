"""What is plugged in to a live table, a picture from each camera, and the job that each has."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from controller.devices.faults import Fault
from controller.refusal import Refused, Stale
from dealer_ui.floor.devices import DeviceJob, ListedDevice
from hardware import attached
from hardware.attached import Attached
from hardware.camera.frames import FrameLoop
from hardware.camera.opening import opener
from hardware.camera.settings import SourceSettings, check_source, is_stream, without_secrets
from hardware.clock import SystemClock
from hardware.shaker.kinds import KINDS
from jumpbar.live_devices import LiveDevices, check_live
from jumpbar.settings import Settings
from jumpbar.settings.file import SettingsFile
from jumpbar.settings.sections import camera_sections
from vision.reading import Frame

PREVIEW_PX = (640, 480)  # so that several fit on one USB bus
UNWATCHED_S = 5.0  # then a preview lets its camera go
MAX_PREVIEWS = 8

_CAMERA_JOBS = [DeviceJob(key, it.title, it.help) for key, it in camera_sections().items()]
_SHAKER_JOBS = [DeviceJob(key, it.title, it.help) for key, it in KINDS.items()]


class _Device(NamedTuple):
    found: Attached
    is_camera: bool
    job: str | None


class _Preview:
    """Holds a camera that has no job open while someone looks at it."""

    frame_interval_s = 0.2

    def __init__(self, address: str, settings: Settings) -> None:
        clock, self.viewed_s = SystemClock(), time.monotonic()
        source = opener(SourceSettings(address, *PREVIEW_PX), clock, settings.folder)
        self.frames = FrameLoop(source, clock, self)
        self.frames.start()

    def on_frame(self, frame: Frame, at_s: float) -> None:
        self._close_if_unwatched()

    def on_lost(self, fault: Fault) -> None:
        self._close_if_unwatched()

    def _close_if_unwatched(self) -> None:
        if time.monotonic() - self.viewed_s > UNWATCHED_S:
            self.frames.stop()


class DeviceJobs:
    """The screen knows a device by a random id, since a stream's address may hold a password."""

    camera_jobs = _CAMERA_JOBS

    def __init__(self, live: LiveDevices, file: SettingsFile) -> None:
        self._live, self._file = live, file
        self._lock = threading.RLock()
        self._ids: dict[str, str] = {}
        self._devices: dict[str, _Device] = {}
        self._previews: dict[str, _Preview] = {}

    def listed(self) -> list[ListedDevice]:
        with self._lock:
            self._devices = {
                self._ids.setdefault(it.found.address, secrets.token_hex(6)): it
                for it in self._find()
            }
            return [self._described(id_, it) for id_, it in self._devices.items()]

    def picture(self, id_: str) -> bytes | None:
        with self._lock:
            device = self._devices.get(id_)
            if not (device and device.is_camera):
                return None
            if device.job is None:
                self._watch(id_, device)
            frames = self._frames(id_, device)
        return frames.picture() if frames else None

    def give(self, id_: str, job: str | None, sign: Callable[[str], None]) -> None:
        with self._lock:
            self.listed()
            if (device := self._devices.get(id_)) is None:
                raise Stale("That device has been unplugged.")
            self._give(device, job, sign)

    def add_stream(self, url: str, job: str, sign: Callable[[str], None]) -> None:
        if not is_stream(check_source(url)):
            raise Refused("A stream's address starts with rtsp:// or http://.")
        with self._lock:
            had = next((it.job for it in self._find() if it.found.answers_to(url)), None)
            self._give(_Device(Attached(without_secrets(url), url), True, had), job, sign)

    def close(self) -> None:
        previews, self._previews = self._previews, {}
        for preview in previews.values():
            preview.frames.close()

    def _give(self, device: _Device, job: str | None, sign: Callable[[str], None]) -> None:
        titles = {it.key: it.title for it in _jobs_of(device)}
        if job is not None and job not in titles:
            raise Refused("That device cannot do that job.")
        values: dict[str, object] = {}
        if device.job and device.job != job:
            values[device.job if device.is_camera else "shaker"] = None
        if job and device.is_camera:
            values[f"{job}.source"] = device.found.address
        elif job:
            values = {"shaker.port": device.found.address, "shaker.kind": job}
        was, now = (titles.get(it or "", "not used") for it in (device.job, job))

        def agree(change: str) -> None:
            sign(change)
            self.close()

        def start(settings: Settings) -> None:
            check_live(settings, self._file.path)  # the file may have been edited
            self._live.change(settings, partial(agree, f"{device.found.name}: {was} → {now}."))

        self._file.save_values(values, start)
        self.listed()

    def _find(self) -> Iterator[_Device]:
        settings = self._live.settings
        cameras = {key: it.source for key, it in settings.cameras.items()}
        yield from _with_jobs(attached.cameras(SystemClock()), cameras, is_camera=True)
        ports = {settings.shaker.kind: settings.shaker.port} if settings.shaker else {}
        yield from _with_jobs(attached.serial_ports(), {**ports}, is_camera=False)

    def _described(self, id_: str, device: _Device) -> ListedDevice:
        frames, shaker = self._frames(id_, device), self._live.devices.shaker
        trouble = frames.cause if frames and frames.trouble else ""
        if not device.is_camera and device.job and shaker and shaker.trouble:
            trouble = shaker.trouble.advice
        name = device.found.name
        return ListedDevice(id_, name, device.is_camera, device.job, _jobs_of(device), trouble)

    def _frames(self, id_: str, device: _Device) -> FrameLoop | None:
        if device.job:
            return self._live.loops.get(device.job)
        return self._previews[id_].frames if id_ in self._previews else None

    def _watch(self, id_: str, device: _Device) -> None:
        self._previews = {key: it for key, it in self._previews.items() if not it.frames.stopped}
        if id_ in self._previews:
            self._previews[id_].viewed_s = time.monotonic()
        elif len(self._previews) < MAX_PREVIEWS:
            self._previews[id_] = _Preview(device.found.address, self._live.settings)


def _jobs_of(device: _Device) -> list[DeviceJob]:
    return _CAMERA_JOBS if device.is_camera else _SHAKER_JOBS


def _with_jobs(
    found: list[Attached], addresses: dict[str, int | str], *, is_camera: bool
) -> Iterator[_Device]:
    """Last come those that only the settings name: a stream, or one that is unplugged."""
    for it in found:
        job = next((job for job, address in addresses.items() if it.answers_to(address)), None)
        addresses.pop(job or "", None)
        yield _Device(it, is_camera, job)
    for job, address in addresses.items():
        name = f"Camera {address}" if isinstance(address, int) else without_secrets(address)
        yield _Device(Attached(name, str(address)), is_camera, job)
