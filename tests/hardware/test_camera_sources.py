"""The sources against stand-ins for their libraries, and the doctor's check."""

from unittest.mock import MagicMock

import cv2
import pytest

from controller.devices.faults import Fault
from hardware.camera.opening import build_camera
from hardware.camera.settings import CameraSettings
from jumpbar.doctor.cameras import check_camera
from tests.hardware.camera_stand import CameraStand
from tests.vision.scenes import flight, rest, write_video


def stand_over(source, folder):
    stand = CameraStand()
    stand.driver = build_camera(CameraSettings(source), stand.clock, folder)
    stand.step()
    return stand


def test_a_video_file_plays_as_a_camera_and_then_is_unplugged(tmp_path):
    scenes = [rest((3, 5))] * 10 + flight((2, 6), 2) + [rest((2, 6), 2)] * 10
    write_video(tmp_path / "clip.avi", [scene.frame for scene in scenes])
    camera = stand_over("clip.avi", tmp_path)
    camera.arm()
    assert camera.report().faces == (2, 6)
    camera.wait(0.5)
    assert (camera.driver.trouble, camera.driver.frames.cause) == (
        Fault.CAMERA_UNPLUGGED,
        "The video has ended.",
    )


@pytest.fixture
def usb(monkeypatch):
    capture = MagicMock()
    capture.retrieve.side_effect = lambda: (True, rest((3, 5)).frame.copy())
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    return capture


def test_a_usb_camera_that_repeats_one_frame_has_hung(usb, tmp_path):
    camera = stand_over(0, tmp_path)
    assert camera.driver.picture()
    camera.wait(3.5)
    assert camera.driver.trouble is Fault.CAMERA_HUNG
    usb.release.assert_called_once()


def test_a_usb_camera_that_will_not_open_says_what_to_check(usb, tmp_path):
    usb.isOpened.return_value = False
    result = check_camera(CameraSettings(0), tmp_path)
    assert result.verdict == "fail"
    assert "`video` group" in result.advice


def test_a_usb_camera_that_gives_bgr3_in_one_row_is_read(usb, tmp_path):
    frame = rest((3, 5)).frame
    usb.retrieve.side_effect = lambda: (True, frame.reshape(1, -1).copy())
    usb.get = {cv2.CAP_PROP_FRAME_WIDTH: 640.0, cv2.CAP_PROP_FRAME_HEIGHT: 480.0}.get
    assert (stand_over(0, tmp_path).driver.frame() == frame).all()


def test_the_check_reads_the_dice_in_view(tmp_path, monkeypatch):
    monkeypatch.setattr("jumpbar.doctor.cameras.MIN_FPS", 0)  # a busy machine plays it slowly
    write_video(tmp_path / "clip.avi", [rest((3, 5)).frame] * 120)
    result = check_camera(CameraSettings("clip.avi"), tmp_path)
    assert result.found.startswith("640x480")
    assert result.found.endswith("It reads 3 and 5.")


def test_the_check_fails_a_camera_that_is_too_slow(tmp_path, monkeypatch):
    monkeypatch.setattr("jumpbar.doctor.cameras.MIN_FPS", 10_000)
    write_video(tmp_path / "clip.avi", [rest((3, 5)).frame] * 120)
    result = check_camera(CameraSettings("clip.avi"), tmp_path)
    assert result.verdict == "fail"
    assert "Too slow" in result.advice


def test_the_check_names_a_damaged_rig_file(tmp_path):
    (tmp_path / "rig.json").write_text("{")
    result = check_camera(CameraSettings("clip.avi"), tmp_path)
    assert result.verdict == "fail"
    assert "rig.json" in result.advice
