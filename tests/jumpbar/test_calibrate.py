import json
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner

from controller.devices.faults import Fault
from controller.refusal import Refused
from hardware.camera.calibrator import MAX_PRACTICE_S, Calibrator
from hardware.camera.files import load_rig, save_rig
from jumpbar.cli import main
from tests.hardware.camera_stand import CameraStand
from tests.vision.scenes import flight, rest, write_video
from vision.dice.calibration import Calibration
from vision.dice.rig import Tray, encode_rig
from vision.dice.tray import TrayReader

THROWS = [((3, 5), 1), ((2, 6), 2), ((1, 4), 3)]
TRAY = Tray(0.1, 0.1, 0.9, 0.9)


def calibration_of(alter=lambda scene: scene.frame):
    calibration = Calibration(Tray())
    for throw in THROWS:
        calibration.add(alter(rest(*throw)), rest(*throw).reading)
    return calibration


def jumpbar(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for throw in THROWS:
        cv2.imwrite(f"{throw[1]}.png", rest(*throw).frame)
    return ["1.png", "2.png", "3.png"]


def with_a_chip(colour, at=(320, 400)):
    return cv2.circle(rest((5, 3)).frame.copy(), at, 30, colour, cv2.FILLED)


def test_photographs_make_a_rig_that_reads_the_tray_alone(photos):
    result = jumpbar("calibrate", "--tray", "10,10,90,90", *photos)
    assert result.exit_code == 0
    assert result.stdout.count("good ") == 3
    assert load_rig("rig.json").die_px == pytest.approx(60, rel=0.12)
    cv2.imwrite("inside.png", with_a_chip((200, 60, 30)))
    cv2.imwrite("outside.png", with_a_chip((200, 60, 30), at=(25, 25)))
    lines = jumpbar("read", "--json", "--rig", "rig.json", "inside.png", "outside.png").stdout
    inside, outside = map(json.loads, lines.splitlines())
    assert (inside["cause"], outside["faces"]) == ("foreign", [3, 5])


@pytest.mark.parametrize("how", [["clip.avi"], ["--throws", "3", "--camera", "clip.avi"]])
def test_a_video_or_a_camera_makes_a_rig(photos, how):
    scenes = [scene for throw in THROWS for scene in flight(*throw) + [rest(*throw)] * 8]
    write_video(Path("clip.avi"), [scene.frame for scene in scenes + scenes])
    assert jumpbar("calibrate", *how).exit_code == 0
    assert load_rig("rig.json").tray_px == (640, 480)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["1.png", "2.png"], "needs 3 throws"),
        (["--tray", "90,0,10,100", "1.png"], "LEFT,TOP,RIGHT,BOTTOM"),
        (["--tray", "0,0,nan,100", "1.png"], "LEFT,TOP,RIGHT,BOTTOM"),
        (["--out", "nowhere/rig.json", "1.png"], "no folder nowhere"),
        (["--camera", "gone.mp4"], "gone.mp4"),
        (["1.png", "1.png", "1.png"], "needs 3 throws"),
        (["--out", "1.png", "2.png", "3.png"], "1.png"),
        ([], "either --camera"),
    ],
)
def test_a_calibration_that_fails_says_why_and_keeps_the_old_rig(photos, arguments, cause):
    Path("rig.json").write_text("old")
    result = jumpbar("calibrate", *arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert Path("rig.json").read_text() == "old"


@pytest.mark.parametrize(
    ("alter", "advice"),
    [
        (lambda scene: cv2.GaussianBlur(scene.frame, (0, 0), 3), "focus the lens"),
        (lambda scene: scene.lit(0.3).frame, "add a lamp"),
        (lambda scene: cv2.circle(scene.frame.copy(), (0, 0), 200, (255,) * 3, -1), "glare"),
    ],
)
def test_advice_names_what_is_wrong(alter, advice):
    [poor] = [it.sentence for it in calibration_of(alter).progress.advice if not it.good]
    assert advice in poor


@pytest.mark.parametrize("colour", [(15, 15, 15), (240, 240, 240), (30, 30, 190), (90, 200, 60)])
def test_a_chip_of_any_colour_is_refused(colour):
    assert TrayReader(calibration_of().rig()).read(with_a_chip(colour), 2).faces is None


def test_another_light_a_shadow_or_another_size_is_not_an_object():
    reader, scene = TrayReader(calibration_of().rig()), rest((5, 3))
    frames = [scene.lit(0.6).frame, scene.lit(1.3).frame, scene.shaded_left_of(70).frame]
    frames.append(cv2.resize(scene.frame, (1280, 960)))
    assert [reader.read(frame, 2).faces for frame in frames] == [(5, 3)] * 4


def test_a_picture_of_another_shape_is_refused():
    reading = TrayReader(calibration_of().rig()).read(rest((5, 3)).frame[40:], 2)
    assert "shape" in reading.refusal.sentence


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 2', '"format": 3, "lens": 1', "newer Jumpbar"),
        ('"left": 0.0', '"left": 7', r"tray\.left"),
        ('"bgr": "', '"bgr": "AAAA', "damaged"),
        ('"die_px"', '"die"', "`die`"),
        ("\n}\n", "", "truncated"),
    ],
)
def test_a_damaged_rig_file_is_refused_by_name(tmp_path, old, new, cause):
    path = tmp_path / "rig.json"
    save_rig(calibration_of().rig(), path)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(Refused, match=f"rig.json.*{cause}"):
        load_rig(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rig_file_saved_on_windows_is_the_same_rig(tmp_path, encoding):
    path, rig = tmp_path / "rig.json", calibration_of().rig()
    save_rig(rig, path)
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert load_rig(path) == rig


def test_a_rig_file_of_the_first_format_still_guards_the_tray(tmp_path):
    fields = json.loads(encode_rig(calibration_of().rig())) | {"format": 1}
    del fields["quiet"], fields["busy"], fields["lessons"]
    (tmp_path / "rig.json").write_text(json.dumps(fields))
    reader = TrayReader(load_rig(tmp_path / "rig.json"))
    assert reader.read(rest((5, 3)).frame, 2).faces == (5, 3)
    assert reader.read(with_a_chip((200, 60, 30)), 2).refusal.cause == "foreign"


LABELS = "File, Note, Faces\n1.png,,5 3\n2.png,x,2 6\n3.png,,1 4\ngone.png,,?\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LABELS, "utf-8-sig"),
        (LABELS.replace(",", "\t").replace("2 6", "26"), "utf-16"),
        ("Würfel\n\n" + LABELS.replace(",", ";").replace("2 6", "2,6") + ";;\n", "cp1252"),
    ],
)
def test_labelled_pictures_teach_a_rig_its_dice(photos, monkeypatch, tmp_path, text, encoding):
    Path("labels.csv").write_text(text, encoding, newline="\r\n")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert jumpbar("calibrate", "--labels", str(tmp_path / "labels.csv")).exit_code == 0
    assert sorted(lesson.face for lesson in load_rig("rig.json").lessons) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Faces", "Dice", "must name the columns"),
        ("2 6", "2 7", "line 3"),
        ("2 6", "06-Feb", "line 3: write the faces like `2 5`, not `06-Feb`"),
        ("2.png", "", "line 3: these faces have no file"),
        (",x,", ',"x,', "line 3: a quotation mark is never closed"),
        (LABELS, "file,faces\n", "no line gives a picture's faces"),
        ("2 6", "2,6", "line 3: too many commas"),
        ("2 6", "2", "line 3: `2` does not match --dice 2"),
        ("2 6", "2 5", "2.png: The dice plainly show other faces"),
        ("?", "1 1", "there is no picture gone.png"),
        ("3.png", "2.png", "line 4: an earlier line gives other faces"),
    ],
)
def test_a_bad_label_is_named(photos, old, new, cause):
    Path("labels.csv").write_text(LABELS.replace(old, new))
    result = jumpbar("calibrate", "--labels", "labels.csv", "--dice", "2")
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not Path("rig.json").exists()


def test_practice_throws_reach_no_table_and_the_rig_is_used_at_once(tmp_path):
    camera = CameraStand()
    calibrator = Calibrator(camera.driver, tmp_path / "rig.json")
    calibrator.start(TRAY)
    for _ in range(3):
        with pytest.raises(Refused, match="needs 3 throws"):
            calibrator.save()
        camera.throw()
        assert camera.wait(2) == []
    calibrator.save()
    assert calibrator.progress is None
    assert camera.driver.rig == load_rig(tmp_path / "rig.json")
    assert camera.roll(6, 2).faces == (6, 2)
    camera.world.choose_photo(with_a_chip((200, 60, 30)))
    assert camera.roll().fault is Fault.FOREIGN_OBJECT


def test_practice_that_is_left_open_ends_by_itself(tmp_path):
    camera = CameraStand()
    calibrator = Calibrator(camera.driver, tmp_path / "rig.json")
    calibrator.start(TRAY)
    camera.step()
    camera.clock.advance(MAX_PRACTICE_S)
    camera.step()
    assert calibrator.progress is None
