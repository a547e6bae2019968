"""The videos are FFmpeg's test card: cut with `-ss 4 -c copy`, or given 12 s of sound to 6 s."""

from pathlib import Path

import pytest

from controller.refusal import Refused
from hardware.camera.files import Video, is_video, load_picture
from tests.jumpbar.test_read import png_claiming

VIDEOS = Path(__file__).with_name("videos")


@pytest.mark.parametrize(("name", "frames"), [("trimmed.mp4", 20), ("longer-audio.mkv", 60)])
def test_a_sound_video_with_fewer_frames_than_its_header_counts_is_read(name, frames):
    assert len(list(Video(VIDEOS / name))) == frames


@pytest.mark.parametrize("name", ["trimmed.mp4", "longer-audio.mkv", "silent.mkv"])
@pytest.mark.parametrize("filler", [b"", b"\0"])
def test_a_video_that_lost_its_end_is_refused(name, filler, tmp_path):
    whole = (VIDEOS / name).read_bytes()
    kept = whole[: len(whole) // 2]
    (tmp_path / name).write_bytes(kept + filler * len(kept))
    with pytest.raises(Refused, match="cut short"):
        list(Video(tmp_path / name))


def test_a_video_with_a_hole_in_it_is_refused(tmp_path):
    whole = (VIDEOS / "silent.mkv").read_bytes()
    (tmp_path / "hole.mkv").write_bytes(whole[:4400] + bytes(600) + whole[5000:])
    with pytest.raises(Refused, match="damaged"):
        list(Video(tmp_path / "hole.mkv"))


def test_a_heic_picture_is_named_with_what_to_do(tmp_path):
    (photo := tmp_path / "IMG_0001.jpg").write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    assert not is_video(photo)
    with pytest.raises(Refused, match=r"HEIC.*Export it as a JPEG"):
        load_picture(photo)


def test_a_png_too_large_for_a_pi_is_refused_before_it_is_decoded(tmp_path):
    (tmp_path / "huge.png").write_bytes(png_claiming(8_900))
    with pytest.raises(Refused, match="36 megapixels"):
        load_picture(tmp_path / "huge.png")
