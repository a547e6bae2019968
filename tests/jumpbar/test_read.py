import json
import os
import shutil
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from hardware.camera.files import MAX_PICTURE_BYTES, load_picture
from jumpbar.cli import main
from tests import needs
from tests.vision.scenes import flight, rest, wave, write_video


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_throw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture().save("throw.jpg", quality=92)


def picture():
    return Image.fromarray(cv2.cvtColor(rest((5, 3)).frame, cv2.COLOR_BGR2RGB))


def read(*arguments):
    result = CliRunner().invoke(main, ["read", *map(str, arguments)], catch_exceptions=False)
    if "--json" in arguments:
        result.lines = [json.loads(line) for line in result.stdout.splitlines()]
    return result


def test_faces_ascend_and_the_file_is_named_as_typed():
    assert read("--json", ".//throw.jpg").lines == [{"file": ".//throw.jpg", "faces": [3, 5]}]
    assert read("throw.jpg").stdout == "throw.jpg: 3 5\n"


def test_a_refusal_has_a_reason_and_exits_0():
    result = read("--json", "--dice", 3, "throw.jpg")
    [line] = result.lines
    assert (result.exit_code, line["faces"], line["cause"]) == (0, None, "count")
    assert line["reason"]


def test_a_picture_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture().rotate(90, expand=True).save("phone.png", exif=exif)
    assert np.array_equal(load_picture("phone.png"), rest((5, 3)).frame)


def deep(bits):
    return Image.fromarray(np.asarray(picture().convert("L")).astype(np.uint16) << bits - 8)


KINDS = {
    "grey.png": lambda: picture().convert("L"),
    "alpha.png": lambda: picture().convert("RGBA"),
    "16-bit.png": lambda: deep(16),
    "10-bit.tif": lambda: deep(10),
    "cmyk.jpg": lambda: picture().convert("CMYK"),
    "colour.webp": picture,
    "large.jpg": lambda: picture().resize((4480, 3360), Image.Resampling.BILINEAR),
}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_picture_is_read(name):
    KINDS[name]().save(name)
    assert read(name).stdout == f"{name}: 3 5\n"


def png_claiming(side_px):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side_px, side_px, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(99)))


def half_a_video(bad):
    whole = write_video(Path("whole.avi"), [rest((5, 3)).frame] * 30).read_bytes()
    bad.write_bytes(whole[: len(whole) // 2])


BAD_FILES = {
    "missing": (lambda bad: None, "No such file"),
    "folder": (Path.mkdir, "not a file"),
    "pipe": (os.mkfifo, "not a file"),
    "empty": (Path.touch, "empty"),
    "text": (lambda bad: bad.write_text("bet 1 10\n" * 99), "not a picture"),
    "half a jpeg": (
        lambda bad: bad.write_bytes(Path("throw.jpg").read_bytes()[:9000]),
        "cut short",
    ),
    "half a png": (lambda bad: bad.write_bytes(png_claiming(500)), "cut short"),
    "a dot": (lambda bad: bad.write_bytes(png_claiming(1)), "under 32 pixels"),
    "100 megapixels": (lambda bad: bad.write_bytes(png_claiming(10_000)), "80 megapixels"),
    "10 gigapixels": (lambda bad: bad.write_bytes(png_claiming(100_000)), "80 megapixels"),
    "huge": (
        lambda bad: os.truncate(shutil.copy("throw.jpg", bad), MAX_PICTURE_BYTES + 1),
        "400 MB",
    ),
    "mp4 header": (lambda bad: bad.write_bytes(b"\0\0\0\x18ftypmp42" + bytes(99)), "cut short"),
    "half a video": (half_a_video, "cut short"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named_and_the_others_are_still_read(kind):
    make, cause = BAD_FILES[kind]
    make(Path("bad.jpg"))
    result = read("bad.jpg", "throw.jpg")
    assert (result.exit_code, result.stdout) == (1, "throw.jpg: 3 5\n")
    assert result.stderr.startswith("Error: bad.jpg: ")
    assert cause in result.stderr


def faces_in(scenes):
    result = read("--json", write_video(Path("clip.avi"), [scene.frame for scene in scenes]))
    assert result.exit_code == 0
    return [line["faces"] for line in result.lines]


def test_a_video_gives_a_line_for_each_throw():
    first, second = (flight((6, 2), n) + [rest((6, 2), n)] * 10 for n in (2, 3))
    assert faces_in([rest((5, 3))] * 10 + first + second) == [[2, 6], [2, 6]]


def test_a_video_of_dice_that_never_move_gives_no_line():
    lying = [rest((5, 3))] * 10
    assert faces_in(lying + wave((5, 3)) + lying) == []


def test_a_real_throw_of_five_dice_is_read_once():
    lines = read("--json", "--dice", 5, needs.shared("dice/videos/unr_tirada_1.mp4")).lines
    assert [line["faces"] for line in lines] == [[1, 1, 2, 3, 4]]


def test_real_bouncing_dice_are_never_misread():
    lines = read("--json", needs.shared("dice/videos/wetzler_two_dice.mp4")).lines
    rests = [(36, 58, [3, 5]), (70, 88, [1, 5]), (104, 124, [1, 2]), (146, 164, [2, 4])]
    rests.append((180, 197, [1, 1]))
    assert lines
    for line in lines:
        frame = line["at_s"] * 30
        assert [line["faces"]] == [faces for first, last, faces in rests if first <= frame <= last]
