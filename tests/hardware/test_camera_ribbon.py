"""The ribbon source against a stand-in that leaks as Picamera2 does."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from controller.devices.faults import Fault
from hardware.camera import ribbon
from hardware.camera.opening import build_camera
from hardware.camera.settings import CameraSettings
from simulators.clock import ScriptClock
from tests.vision.scenes import rest

MODULE_3_MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
RIBBON = {"Id": "/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a", "Model": "imx708"}
WEBCAM = {"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:082d"}


@pytest.fixture
def module_3(monkeypatch):
    camera = MagicMock(sensor_modes=MODULE_3_MODES, camera_controls={"AfMode": ()}, busy=False)
    camera.capture_request.return_value.make_array.return_value = rest((3, 5)).frame
    camera.global_camera_info.return_value = [RIBBON, WEBCAM]

    class Picamera2:
        global_camera_info, _cm = camera.global_camera_info, camera._cm

        def __init__(self, number):
            camera.number = number
            if camera.busy or not self.global_camera_info():
                read, self.notifyme_w = os.pipe()
                self.notifymeread = os.fdopen(read, "rb")
                raise RuntimeError("Camera __init__ sequence did not complete.")

        def __getattr__(self, name):
            return getattr(camera, name)

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    return camera


def opened(uptime_s=ribbon.BOOT_S, **settings):
    clock = ScriptClock()
    clock.advance(uptime_s - clock.monotonic())
    driver = build_camera(CameraSettings("ribbon", **settings), clock, Path("/nowhere"))
    driver.frames.pump()
    return driver, clock


def test_every_buffer_is_returned_and_a_camera_that_times_out_is_closed(module_3):
    driver, _ = opened()
    assert driver.picture()
    captures = module_3.capture_request.call_count
    module_3.capture_request.side_effect = TimeoutError
    driver.frames.pump()
    assert driver.trouble is Fault.CAMERA_HUNG
    assert module_3.capture_request.return_value.release.call_count == captures
    module_3.close.assert_called_once()


@pytest.mark.parametrize("fault", ["loose", "busy"])
def test_an_hour_of_retries_is_few_and_leaks_no_descriptor(module_3, fault):
    module_3.busy = fault == "busy"
    module_3.global_camera_info.return_value = [] if fault == "loose" else [RIBBON]
    descriptors = len(list(Path("/dev/fd").iterdir()))
    driver, clock = opened()
    for _ in range(3600):
        clock.advance(1)
        driver.frames.pump()
    assert len(list(Path("/dev/fd").iterdir())) <= descriptors
    assert module_3.global_camera_info.call_count < 300
    module_3.busy, module_3.global_camera_info.return_value = False, [RIBBON]
    clock.advance(15)
    driver.frames.pump()
    assert driver.trouble is None


def test_a_webcam_is_not_opened_in_place_of_a_loose_ribbon(module_3):
    module_3.global_camera_info.return_value = [WEBCAM]
    driver, _ = opened()
    assert "check the ribbon" in driver.frames.cause


def test_picamera2_is_not_loaded_before_udev_has_made_the_devices(module_3, monkeypatch, tmp_path):
    monkeypatch.setattr(ribbon, "NODES", tmp_path / "sys")
    monkeypatch.setattr(ribbon, "DEVICES", tmp_path)
    (tmp_path / "sys/video20").mkdir(parents=True)
    (tmp_path / "sys/video20/name").write_text("pispbe-input\n")
    driver, clock = opened(uptime_s=5)
    assert "not ready" in driver.frames.cause
    module_3.global_camera_info.assert_not_called()
    (tmp_path / "video20").touch()
    clock.advance(1)
    driver.frames.pump()
    assert driver.picture()


@pytest.mark.parametrize(("width_px", "height_px"), [(1280, 720), (1920, 1080)])
def test_every_size_sees_the_whole_sensor(module_3, width_px, height_px):
    opened(width_px=width_px, height_px=height_px)
    sensor = module_3.create_video_configuration.call_args.kwargs["sensor"]
    assert sensor["output_size"] == (2304, 1296)


@pytest.mark.parametrize(
    ("focus_mm", "controls"), [(None, {"AfMode": 2}), (400, {"AfMode": 0, "LensPosition": 2.5})]
)
def test_a_lens_with_a_motor_is_focused(module_3, focus_mm, controls):
    opened(focus_mm=focus_mm)
    asked = module_3.create_video_configuration.call_args.kwargs["controls"]
    assert controls.items() <= asked.items()


def test_without_picamera2_the_technician_is_told_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    driver, _ = opened()
    assert driver.trouble is Fault.CAMERA_UNPLUGGED
    assert "python3-picamera2" in driver.frames.cause


def test_a_pi_5s_two_ribbons_are_told_apart(module_3):
    clock = ScriptClock()
    clock.advance(ribbon.BOOT_S)
    second = build_camera(CameraSettings("ribbon:1"), clock, Path("/nowhere"))
    second.frames.pump()
    assert "Ribbon camera 1 was not found" in second.frames.cause
    module_3._cm.reset.assert_not_called()  # the first may be in use
    module_3.global_camera_info.return_value = [RIBBON, RIBBON, WEBCAM]
    clock.advance(1)
    second.frames.pump()
    assert (second.trouble, module_3.number) == (None, 1)
    assert ribbon.ribbon_models(clock) == ["imx708", "imx708"]


def test_focus_and_exposure_are_locked_once_they_have_settled(module_3):
    driver, clock = opened()
    for _ in range(5):
        clock.advance(1)
        driver.frames.pump()
    module_3.set_controls.assert_called_with({"AeEnable": False, "AfMode": 0})
