"""The review's picture is of the time that the reader saw, in any kind of file."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from controller.devices.scenes import BoardScene
from hardware.board_camera.stills import SceneStills, VideoStills
from tests.hardware.test_camera_files import filmed

# It brightens steadily, so a picture tells its own time.
FADE = "color=s=64x48:d=10:r={fps},geq=lum='16+20*T':cb=128:cr=128"
ASKED_S = 7.3, 1.0, 1.1, 2.5, 9.0, 0.0, 4.2


def time_in(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), 0).mean() * 219 / 255 / 20


def fade(path, options=""):
    return filmed(path, options, 10, FADE)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("phone.mp4", "-g 20"),
        ("camcorder.MTS", "-f mpegts -c:v libx264 -g 25"),
        ("screen.mkv", ""),
        ("old.avi", "-q:v 2"),
    ],
)
def test_a_still_is_of_the_time_that_is_asked_for(tmp_path, name, options):
    with closing(VideoStills([fade(tmp_path / name, options)], 9.9)) as stills:
        assert [time_in(stills.jpeg_at(it)) for it in ASKED_S] == pytest.approx(ASKED_S, abs=0.12)
        assert time_in(stills.jpeg_at(500)) == pytest.approx(9.9, abs=0.12)


@pytest.mark.parametrize("joined", [False, True])
def test_several_files_are_one_film_even_if_they_were_joined(tmp_path, joined):
    paths = [fade(tmp_path / "one.ts", "-c:v libx264 -g 25")] * 2
    if joined:
        paths = [tmp_path / "both.ts"]
        paths[0].write_bytes((tmp_path / "one.ts").read_bytes() * 2)
    with closing(VideoStills(paths, 19.9)) as stills:
        seen = [time_in(stills.jpeg_at(it)) for it in (17.0, 3.0, 12.0)]
    assert seen == pytest.approx([7, 3, 2], abs=0.12)


def test_a_tables_recording_shows_its_latest_photograph():
    kept = (1, None), (2, b"two"), (3, None), (4, b"four")
    stills = SceneStills(
        BoardScene(at_s=at_s, points=(), bar=(), hidden=(), jpeg=jpeg) for at_s, jpeg in kept
    )
    assert [stills.jpeg_at(it) for it in (1, 2, 3.9, 4)] == [None, b"two", b"two", b"four"]
