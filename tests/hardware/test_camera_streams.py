"""A phone as a camera, against a server of our own."""

import logging
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest

from controller.devices.faults import Fault
from hardware.camera import frames, stream
from hardware.camera.opening import build_camera
from hardware.camera.settings import CameraSettings, without_secrets
from hardware.clock import SystemClock
from tests.hardware.streams import SIGNATURE, phone
from tests.hardware.test_camera_faults import until
from tests.vision.scenes import rest

both_kinds = pytest.mark.parametrize("scheme", ["http", "rtsp"])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(frames, "REOPEN_S", 0.05)
    with phone(rest((3, 5)).frame[::2, ::2].copy()) as server:
        yield server


@contextmanager
def watching(url):
    camera = build_camera(CameraSettings(url), SystemClock(), Path("/nowhere"))
    with closing(camera.frames):
        camera.frames.start()
        yield camera


def shows(camera, frame):
    seen = camera.frame()
    return seen is not None and np.abs(seen.astype(int) - frame).mean() < 8


@both_kinds
def test_a_stream_gives_its_newest_picture_and_is_reopened_when_it_ends(server, scheme):
    first = server.frame
    with watching(f"{scheme}://{SIGNATURE}@{server.host}/video") as camera:
        until(lambda: shows(camera, first))
        server.frame = None
        until(lambda: camera.trouble is Fault.CAMERA_UNPLUGGED)
        server.frame = 255 - first
        until(lambda: shows(camera, 255 - first))


@both_kinds
def test_a_stream_that_stalls_is_timed_out(server, scheme, monkeypatch):
    monkeypatch.setattr(stream, "TIMEOUTS_S", (8.0, 0.4))
    with watching(f"{scheme}://{SIGNATURE}@{server.host}/video") as camera:
        until(camera.picture)
        server.silent = True
        until(lambda: camera.trouble)
        assert camera.picture() is None
        server.silent = False
        until(camera.picture)


def test_a_stream_that_falls_behind_is_dropped(server, monkeypatch):
    monkeypatch.setattr(stream, "MAX_LAG_S", 0.2)
    server.pace = 0.7
    with watching(f"rtsp://{SIGNATURE}@{server.host}/video") as camera:
        until(lambda: "falls behind" in camera.frames.cause)


@both_kinds
def test_a_wrong_password_is_named_but_never_shown(server, scheme, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    url = f"{scheme}://ann:hunter2@{server.host}/video?token=hunter2"
    with watching(url) as camera:
        until(lambda: caplog.text)
    assert f"{scheme}://{server.host} cannot be read" in camera.frames.cause
    assert "401" in camera.frames.cause
    assert "hunter2" not in caplog.text + "".join(capfd.readouterr()) + repr(CameraSettings(url))


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://ann:p@ssword@phone.example:554/live", "rtsp://phone.example:554"),
        ("rtsp://ann:p@ss/w#rd@phone.example:554/live", "rtsp://…"),
        ("http://phone.example/video?user=ann&pwd=p@ssword", "http://…"),
        ("rtsp://phone.example/user=ann&password=secret", "rtsp://phone.example"),
        ("http://[::1]:8080?pwd=secret", "http://[::1]:8080"),
        ("rtsp://ann:123secret", "rtsp://ann"),
        ("/dev/video0", "/dev/video0"),
    ],
)
def test_only_a_streams_host_is_shown(address, shown):
    assert without_secrets(address) == shown
