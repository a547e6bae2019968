"""Devices are given their jobs while a live table runs."""

import json
import re
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from controller.refusal import Refused
from hardware import attached
from jumpbar import device_jobs
from jumpbar.settings import load_settings
from jumpbar.settings.file import SettingsFile
from simulators.clock import ScriptClock
from tests.cli import jumpbar
from tests.hardware.streams import SIGNATURE, phone
from tests.hardware.test_camera_faults import until
from tests.installed import Client
from tests.jumpbar.live_table import LEFT, PORT, RIGHT, live_table
from tests.vision.scenes import rest


class Supervisor(Client):
    def __init__(self, table, pin, config):
        super().__init__(SimpleNamespace(stdout=SimpleNamespace(readline=lambda: table.url)))
        self.table, self.config = table, config
        self.approval = {"name": "Supervisor", "pin": pin}

    def devices(self):
        return {it["name"]: it for it in self.json("/floor/devices")["devices"]}

    def give(self, name, job, **more):
        body = {"id": self.devices()[name]["id"], "job": job, "approval": self.approval} | more
        return {it["name"]: it["job"] for it in self.json("/floor/devices/job", body)["devices"]}

    def sees(self, path):
        with self.open(path) as picture:
            return picture.read()

    def state(self):
        return self.json("/api/v1/state")


@pytest.fixture
def supervisor(tmp_path, monkeypatch):
    pin = re.search(r"PIN is (\d{4})", jumpbar("init", tmp_path).stdout)[1]
    with live_table(config := tmp_path / "jumpbar.toml", monkeypatch) as table:
        supervisor = Supervisor(table, pin, config)
        with pytest.raises(HTTPError, match="401"):
            supervisor.devices()
        supervisor.sign_in("Supervisor", pin)
        yield supervisor


def test_a_camera_starts_its_job_at_once_and_gives_it_up_for_another(supervisor):
    until(lambda: supervisor.sees(f"/floor/devices/{supervisor.devices()[LEFT]['id']}.jpg"))
    assert supervisor.give(LEFT, "camera") == {LEFT: "camera", RIGHT: None, PORT: None}
    until(lambda: supervisor.sees("/pictures/live.jpg"))
    assert supervisor.state()["dice"]["camera"]
    assert supervisor.json("/calibration/state")["progress"] is None

    assert supervisor.give(LEFT, "board_camera")[LEFT] == "board_camera"
    until(lambda: supervisor.sees("/referee/picture.jpg"))
    assert not supervisor.state()["dice"]["camera"]
    with pytest.raises(HTTPError, match="404"):
        supervisor.json("/calibration/state")
    assert supervisor.give(RIGHT, "board_camera") == {LEFT: None, RIGHT: "board_camera", PORT: None}
    saved = load_settings(supervisor.config)
    assert (saved.camera, saved.board_camera.source) == (None, "webcam:b")


def test_the_overlay_gets_the_board_cameras_picture_only_if_the_house_says_so(supervisor):
    supervisor.give(LEFT, "board_camera")
    with pytest.raises(HTTPError, match="404"):
        supervisor.sees("/overlay/camera.jpg")
    SettingsFile(supervisor.config).save_values({"board_camera.stream": True})
    supervisor.give(RIGHT, "board_camera")
    assert until(lambda: urlopen(f"{supervisor.url}/overlay/camera.jpg").read())


def test_the_bet_camera_is_one_of_the_jobs(supervisor):
    assert supervisor.give(RIGHT, "bet_camera")[RIGHT] == "bet_camera"
    until(lambda: supervisor.sees(f"/floor/devices/{supervisor.devices()[RIGHT]['id']}.jpg"))
    supervisor.give(RIGHT, None)
    assert not supervisor.table.webcams.open


def test_a_fault_goes_with_the_camera_that_had_it(supervisor):
    supervisor.give(LEFT, "camera")
    del supervisor.table.webcams.plugged_in["webcam:a"]
    until(lambda: "camera-unplugged" in str(supervisor.state()["faults"]))
    [gone] = (name for name, it in supervisor.devices().items() if "cable" in it["trouble"])
    supervisor.give(gone, None)
    until(lambda: not supervisor.state()["faults"])


def test_a_serial_port_becomes_the_shaker(supervisor):
    assert supervisor.give(PORT, "faces")[PORT] == "faces"
    until(lambda: supervisor.table.cable.host_is_listening)
    assert supervisor.state()["dice"]["machine_reads"]


def test_a_preview_lets_its_camera_go_when_nobody_looks(supervisor, monkeypatch):
    until(lambda: supervisor.sees(f"/floor/devices/{supervisor.devices()[LEFT]['id']}.jpg"))
    monkeypatch.setattr(device_jobs, "UNWATCHED_S", 0)
    until(lambda: not supervisor.table.webcams.open)


def test_a_change_that_is_refused_changes_nothing(supervisor):
    before = supervisor.config.read_bytes()
    with pytest.raises(HTTPError, match="403"):
        supervisor.give(LEFT, "camera", approval=None)
    with pytest.raises(HTTPError, match="422"):
        supervisor.give(PORT, "camera")
    with pytest.raises(HTTPError, match="422"):
        supervisor.json("/floor/devices/stream", {"url": "clip.mp4", "job": "camera"})
    supervisor.config.with_name("rig.json").write_text("{")
    with pytest.raises(HTTPError, match="422"):
        supervisor.give(LEFT, "camera")
    assert supervisor.config.read_bytes() == before
    assert not supervisor.state()["dice"]["camera"]


def test_a_streams_password_is_kept_in_the_settings_file_alone(supervisor, caplog):
    with phone(rest((3, 5)).frame) as it:
        body = {"url": f"http://{SIGNATURE}@{it.host}/", "job": "camera"}
        listed = supervisor.json("/floor/devices/stream", body | {"approval": supervisor.approval})
        until(lambda: supervisor.sees("/pictures/live.jpg"))
        assert supervisor.give(f"http://{it.host}", "board_camera")[f"http://{it.host}"]
    data = b"".join(map(Path.read_bytes, supervisor.config.parent.glob("data/journal*")))
    assert f"http://{it.host}: Dice camera → Board camera".encode() in data
    assert "s3cr" not in f"{data}{json.dumps(listed)}{caplog.text}"
    assert SIGNATURE in supervisor.config.read_text()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('"ribbon"', '"Ribbon:0"'),
        ("2", '"/dev/video2"'),
        ('"rtsp://ann:secret@phone.example/a"', '"rtsp://phone.example/a"'),
    ],
)
def test_one_camera_cannot_have_two_jobs(first, second, tmp_path):
    config = tmp_path / "jumpbar.toml"
    config.write_text(f"[camera]\nsource = {first}\n[board_camera]\nsource = {second}\n")
    with pytest.raises(Refused, match=r"line 4.*two jobs") as refusal:
        load_settings(config)
    assert "secret" not in str(refusal.value)
    assert ("ribbon:1" in str(refusal.value)) == ("ribbon" in first)


def test_a_mistyped_stream_is_refused_without_its_password(tmp_path):
    (config := tmp_path / "jumpbar.toml").write_text('[camera]\nsource = "rstp://a:secret@phone"')
    with pytest.raises(Refused, match=r"line 2.*rtsp://") as refusal:
        load_settings(config)
    assert "secret" not in str(refusal.value)


def test_on_linux_like_webcams_are_known_by_their_sockets(tmp_path, monkeypatch):
    (links := tmp_path / "v4l/by-path").mkdir(parents=True)
    (tmp_path / "video20").symlink_to(tmp_path / "devices/platform/pispbe")
    found = {"isp": SimpleNamespace(name="pispbe", path=f"{tmp_path}/video20", vid=None)}
    for index, socket in (0, "usb-1.3"), (2, "usb-1.1"):
        (links / socket).symlink_to(node := tmp_path / f"video{index}")
        found[str(node)] = SimpleNamespace(name="C270", path=str(node), index=index, vid=0x46D)
    monkeypatch.setattr(attached, "DEV", tmp_path)
    monkeypatch.setattr(attached, "VIDEO_NODES", tmp_path)
    monkeypatch.setattr(attached, "webcams", lambda: found)
    first, second = attached.cameras(ScriptClock())
    assert (first[:2], second[:2]) == (
        ("C270 #1", f"{links}/usb-1.3"),
        ("C270 #2", f"{links}/usb-1.1"),
    )
    assert [second.answers_to(it) for it in (2, f"{tmp_path}/video2", 0)] == [True, True, False]
