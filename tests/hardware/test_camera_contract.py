"""What any camera must do. JUMPBAR_REAL_CAMERA=SOURCE, with `pytest -s`, runs it on a real one."""

import os
import secrets
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from controller.devices.ports import Read
from hardware.camera.opening import build_camera
from hardware.camera.settings import CameraSettings
from hardware.clock import SystemClock
from tests.hardware.camera_stand import CameraStand

REAL = os.environ.get("JUMPBAR_REAL_CAMERA")


class RealStand(CameraStand):
    """A person throws the dice, and says what they show."""

    def __init__(self):
        self.driver = build_camera(CameraSettings(REAL), SystemClock(), Path())
        self.driver.frames.start()
        self.wait(4)

    def step(self):
        time.sleep(0.05)

    def throw(self):
        input("\nThrow two dice into the tray, then press Enter. ")


@pytest.fixture
def camera():
    camera = RealStand() if REAL else CameraStand()
    with closing(camera.driver.frames):
        yield camera


def true_faces(camera):
    if REAL:
        return tuple(map(int, input("\nThe faces, left to right in the picture: ").split()))
    return camera.world.faces


def test_an_idle_camera_shows_a_picture_and_reports_nothing(camera):
    assert camera.wait(1) == []
    assert camera.driver.trouble is None
    assert cv2.imdecode(np.frombuffer(camera.driver.picture(), np.uint8), 1) is not None


def test_a_throw_is_read_once_with_its_photograph(camera):
    roll_id = camera.arm()
    camera.throw()
    read = camera.report()
    assert isinstance(read, Read)
    assert (read.roll_id, read.faces) == (roll_id, true_faces(camera))
    assert read.jpeg.startswith(b"\xff\xd8")
    left, right = read.marks
    assert (left.face, right.face) == read.faces
    assert 0 < left.x <= right.x < 1
    assert camera.wait(2) == []


def test_dice_left_lying_are_not_the_next_roll(camera):
    assert isinstance(camera.roll(), Read)
    camera.arm()
    assert camera.wait(3) == []


def test_a_throw_before_arming_does_not_count(camera):
    camera.throw()
    camera.wait(2)
    camera.arm()
    assert camera.wait(3) == []


def test_a_disarmed_roll_is_forgotten(camera):
    camera.driver.arm(secrets.token_hex(6))
    camera.driver.disarm()
    camera.throw()
    assert camera.wait(3) == []
