"""A Raspberry Pi ribbon camera, through Picamera2."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from controller.devices.ports import Clock
from hardware.camera.sources import WATCHED_FPS, CameraLost
from vision.reading import Frame

CAPTURE_TIMEOUT_S = 2.0
BOOT_S = 90.0  # of uptime, by when udev has surely finished
WHOLE_FIELD = 0.95  # of the sensor's width
NODES, DEVICES = Path("/sys/class/video4linux"), Path("/dev")

_IMAGE_PROCESSORS = ("pispbe", "bcm2835-isp")  # of a Pi 5, and of earlier ones
_AF_MANUAL, _AF_CONTINUOUS, _AF_FULL_RANGE = 0, 2, 2  # libcamera's numbers


class RibbonSource:
    def __init__(
        self, number: int, size_px: tuple[int, int], focus_mm: int | None, clock: Clock
    ) -> None:
        self._camera = camera = _open(_picamera2(clock), number)
        self._focus_mm = focus_mm
        self._request = None
        try:
            camera.configure(
                camera.create_video_configuration(
                    {"size": size_px, "format": "RGB888"},  # BGR in memory
                    sensor=_widest_mode(camera.sensor_modes, size_px[0]),
                    controls={"FrameRate": WATCHED_FPS, **_focus(camera, focus_mm)},
                )
            )
            camera.start()
        except BaseException:
            camera.close()  # or it could never be opened again
            raise

    def grab(self) -> bool:
        self._release()
        self._request = self._camera.capture_request(wait=CAPTURE_TIMEOUT_S)
        return True

    def retrieve(self) -> Frame | None:
        return self._request.make_array("main") if self._request else None

    def set_automatic(self, *, focus: bool, exposure: bool) -> None:
        controls = _focus(self._camera, self._focus_mm)
        if controls and not focus and self._focus_mm is None:
            controls = {"AfMode": _AF_MANUAL}  # the lens stays where it is
        self._camera.set_controls({"AeEnable": exposure, **controls})

    def close(self) -> None:
        try:
            self._release()
            # After a time-out the abandoned capture would block `close`.
            self._camera.cancel_all_and_flush()
        finally:
            self._camera.close()

    def _release(self) -> None:
        if self._request:
            self._request.release()
            self._request = None


def ribbon_models(clock: Clock) -> list[str]:
    try:
        return [it["Model"] for it in _ribbons(_picamera2(clock))]
    except CameraLost:
        return []


def _ribbons(picamera2: Any) -> list[dict[str, Any]]:
    """Webcams are listed too, after any ribbon camera."""
    return [it for it in picamera2.global_camera_info() if "/usb" not in it["Id"]]


def _are_devices_ready() -> bool:
    nodes = list(NODES.glob("video*"))
    return any((node / "name").read_text().startswith(_IMAGE_PROCESSORS) for node in nodes) and all(
        os.access(DEVICES / node.name, os.R_OK | os.W_OK) for node in nodes
    )


def _picamera2(clock: Clock) -> Any:
    # Picamera2 decides once, at import, which Pi this is, and guesses wrong if udev is late.
    if clock.monotonic() < BOOT_S and not _are_devices_ready():
        raise CameraLost("The Pi's video devices are not ready yet: wait a minute.")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: built for another numpy
        raise CameraLost(
            f"Picamera2 cannot be loaded ({error}): install python3-picamera2 with apt, and "
            "make the venv with --system-site-packages."
        ) from error
    return Picamera2


def _open(picamera2: Any, number: int) -> Any:
    """A `Picamera2()` that fails leaks its pipe, so ask first, and close the pipe if it does."""
    if number >= (fitted := len(_ribbons(picamera2))):
        if not fitted:
            picamera2._cm.reset()  # or libcamera would keep its list
        raise CameraLost(
            f"Ribbon camera {number} was not found: check the ribbon with the power off."
        )
    camera = picamera2.__new__(picamera2)
    try:
        camera.__init__(number)
    except Exception as error:
        with suppress(Exception):
            camera.close()
        with suppress(AttributeError):
            if not camera.notifymeread.closed:
                camera.notifymeread.close()
                os.close(camera.notifyme_w)
        raise CameraLost("The ribbon camera is busy: stop the program that is using it.") from error
    return camera


def _widest_mode(modes: list[dict[str, Any]], width_px: int) -> dict[str, Any]:
    """Left to choose, libcamera crops the sensor for small pictures, and a rig would not fit."""
    raw = sorted((mode for mode in modes if "crop_limits" in mode), key=lambda mode: mode["size"])
    if not raw:
        return {}
    field_px = max(mode["crop_limits"][2] for mode in raw)
    whole = [mode for mode in raw if mode["crop_limits"][2] >= WHOLE_FIELD * field_px]
    best = next((mode for mode in whole if mode["size"][0] >= width_px), whole[-1])
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}


def _focus(camera: Any, focus_mm: int | None) -> dict[str, float]:
    """A lens with a motor stays focused at 1 m unless it is told otherwise."""
    if "AfMode" not in camera.camera_controls:
        return {}
    if focus_mm is None:
        return {"AfMode": _AF_CONTINUOUS, "AfRange": _AF_FULL_RANGE}
    return {"AfMode": _AF_MANUAL, "LensPosition": 1000 / focus_mm}  # in dioptres
