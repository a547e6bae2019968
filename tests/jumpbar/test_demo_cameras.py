"""The demo on a camera of the user's own, here a video."""

import shutil
from pathlib import Path

import cv2
import pytest

from controller.table.house import House
from hardware.camera.files import load_rig
from jumpbar.cli._demo_devices import fit_cameras, wishes
from jumpbar.settings import load_settings
from simulators.bench import Bench
from simulators.clock import ScriptClock
from simulators.render import CASINO, Stage
from simulators.tumble import poses
from simulators.world import Toss
from tests.cli import refusal
from tests.needs import ROOT

THROWS = [(2, 5), (6, 3)]
FPS = 15


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path, stage = tmp_path_factory.mktemp("demo") / "throws.mp4", Stage(CASINO, (640, 480))
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (640, 480))
    for number, faces in enumerate(THROWS):
        for progress in 0.1, 0.25, 0.4, 0.6, 1:
            frame = stage.draw(poses(Toss(number, faces, number), progress, stage.reach))
            for _ in range(FPS if progress == 1 else 1):
                writer.write(frame)
    writer.release()
    return path


def bench_for(folder, config=None, dice=None, source=None):
    wished, clock = wishes(load_settings(config), dice, source, referee=False), ScriptClock()
    bench = Bench(wished.setup, clock)
    fit_cameras(bench, wished, House(), folder, clock)
    return bench


def roll(bench, roll_id):
    for _ in range(40):  # the video waits for the dealer
        bench.step()
    bench.camera.arm(roll_id)
    while not (reports := bench.camera.poll()):
        bench.step()
    bench.camera.disarm()
    return sorted(reports[0].faces)


def test_each_roll_gets_the_next_throw_of_the_video(video, tmp_path):
    with bench_for(tmp_path, source=str(video)) as bench:
        assert [roll(bench, name) for name in "abc"] == [[2, 5], [3, 6], [2, 5]]


def test_a_camera_in_the_settings_is_used_or_else_that_is_said(video, tmp_path, capsys):
    config = video.with_name("jumpbar.toml")
    config.write_text('[camera]\nsource = "throws.mp4"\n')
    with bench_for(tmp_path, config) as bench:
        assert (bench.shaker, "from the video throws.mp4" in capsys.readouterr().out) == (
            None,
            True,
        )
    with bench_for(tmp_path, config, dice="shaker") as bench:
        assert bench.camera is None
        assert "The settings name the video throws.mp4, but" in capsys.readouterr().out


def test_the_demo_keeps_its_calibration_over_a_restart(tmp_path):
    rig = Path(shutil.copy(next(ROOT.glob("tests/fixtures/*/rig.json")), tmp_path))
    with bench_for(tmp_path) as bench:
        assert bench.camera.rig == load_rig(rig)


def test_a_source_that_is_no_video_is_refused_before_the_demo_starts():
    assert "throws.mp5: No such file" in refusal("demo", "--camera", "throws.mp5")
    assert "leave out --dice" in refusal("demo", "--camera", "0", "--dice", "shaker")
