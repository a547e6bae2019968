"""Files as cameras save them.

The stored videos are FFmpeg's test card: cut with `-ss 4 -c copy`, or given 12 s of sound to 6 s.
"""

import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from controller.refusal import Refused
from hardware.camera.files import is_picture, load_picture
from hardware.camera.video import Video
from tests import needs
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


def filmed(path, options="", fps=30, source="testsrc=d=2:s=96x64:r={fps}"):
    card = ["-f", "lavfi", "-i", source.format(fps=fps), "-pix_fmt", "yuv420p"]
    subprocess.run(
        [needs.program("ffmpeg"), "-v", "error", *card, *options.split(), path], check=True
    )
    return path


def times_s(frames):
    return [at_s for _, at_s in frames]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("camcorder.MTS", "-c:v libx264 -f mpegts -mpegts_m2ts_mode 1 -output_ts_offset 900"),
        ("av1.mp4", "-c:v libaom-av1 -cpu-used 8"),
        ("iphone.MOV", "-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le"),
        ("pi.h264", ""),
        ("old.avi", "-c:v libx264"),
        ("old.wmv", ""),
        ("dvd.vob", ""),
        ("obs.flv", ""),
        ("no extension é", "-f webm -deadline realtime"),
    ],
)
def test_any_ordinary_video_is_read_from_its_first_frame_to_its_last(name, options, tmp_path):
    path = filmed(tmp_path / name, options)
    assert not is_picture(path)
    assert times_s(Video(path)) == pytest.approx(np.arange(60) / 30, abs=0.04)
    assert 1.8 < times_s(Video(path).glances(0.09))[-1] < 2


def test_a_varying_frame_rate_keeps_the_files_own_times(tmp_path):
    path = filmed(tmp_path / "phone.mp4", "-vf select=lt(t\\,0.5)+gte(t\\,1.8) -fps_mode vfr")
    assert times_s(Video(path)) == pytest.approx([n / 30 for n in range(60) if not 15 <= n < 54])


def test_recordings_joined_end_to_end_run_on_in_time(tmp_path):
    part = filmed(tmp_path / "part.ts", "-c:v libx264").read_bytes()
    (tmp_path / "both.ts").write_bytes(part + part)
    assert times_s(Video(tmp_path / "both.ts")) == pytest.approx(np.arange(120) / 30, abs=0.01)


def test_a_fast_video_is_thinned(tmp_path):
    assert len(list(Video(filmed(tmp_path / "fast.mp4", fps=60)))) == 60


def test_frames_are_skipped_but_never_for_long(tmp_path):
    path = filmed(tmp_path / "still.mp4", "-x264-params bframes=16:b-adapt=0:b-pyramid=0")
    gaps_s = [b - a for a, b in pairwise(times_s(Video(path).glances(0.09)))]
    assert 0.09 <= min(gaps_s) <= max(gaps_s) < 0.25


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_phone_held_any_way_up_is_shown_as_a_player_shows_it(degrees, tmp_path):
    flat, turned, shown = filmed(tmp_path / "flat.mp4"), tmp_path / "turned.mp4", tmp_path / "a.png"
    ffmpeg = [needs.program("ffmpeg"), "-v", "error", "-i"]
    subprocess.run([*ffmpeg, flat, "-c", "copy", "-metadata:s:v", f"rotate={degrees}", turned])
    subprocess.run([*ffmpeg, turned, "-frames:v", "1", shown], check=True)
    frame, _ = next(iter(Video(turned)))
    assert not np.array_equal(frame, next(iter(Video(flat)))[0])
    assert np.abs(frame.astype(int) - load_picture(shown)).mean() < 3


def test_a_camcorders_wide_pixels_are_made_square(tmp_path):
    frame, _ = next(iter(Video(filmed(tmp_path / "hdv.ts", "-c:v libx264 -vf setsar=4/3"))))
    assert frame.shape == (64, 128, 3)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n"),
        ("list.mp4", "ffconcat version 1.0\nfile part.ts\n"),
        ("notes.txt", "Ann and Bob, the final.\n" * 500),
    ],
)
def test_a_playlist_or_text_is_never_followed(name, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(text.format(filmed(tmp_path / "part.ts")))
    with pytest.raises(Refused, match="not a video"):
        Video(name)


def test_sound_alone_is_no_video(tmp_path):
    with pytest.raises(Refused, match="not a video"):
        Video(filmed(tmp_path / "song.m4a", source="sine=d=1"))


def test_a_glitch_is_passed_over_and_a_long_one_is_refused(tmp_path):
    whole = filmed(tmp_path / "a.mp4", "-c:v mjpeg", source="testsrc=d=4:s=96x64:r=30").read_bytes()
    for name, lost in ("glitch.mp4", len(whole) // 20), ("hole.mp4", len(whole) // 2):
        (tmp_path / name).write_bytes(whole[:9000] + bytes(lost) + whole[9000 + lost :])
    assert times_s(Video(tmp_path / "glitch.mp4"))[-1] == pytest.approx(119 / 30)
    with pytest.raises(Refused, match=r"damaged at 0\.\d s"):
        list(Video(tmp_path / "hole.mp4"))


def test_a_heic_picture_is_named_with_what_to_do(tmp_path):
    (photo := tmp_path / "IMG_0001.jpg").write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    assert is_picture(photo)
    with pytest.raises(Refused, match=r"HEIC.*Export it as a JPEG"):
        load_picture(photo)


def test_a_png_too_large_for_a_pi_is_refused_before_it_is_decoded(tmp_path):
    (tmp_path / "huge.png").write_bytes(png_claiming(8_900))
    with pytest.raises(Refused, match="36 megapixels"):
        load_picture(tmp_path / "huge.png")
