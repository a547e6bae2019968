import csv
import math
from collections import Counter, defaultdict
from dataclasses import replace

import cv2
import numpy as np
import pytest

from simulators.render import CASINO, Hand, Look, Stage, cocked, flat
from simulators.render.style import Style
from tests.benchmarks.photographs import load, outcomes
from tests.benchmarks.reading import FIRST_SEED, score
from tests.needs import shared
from vision.dice.crops import Place
from vision.dice.faces import FaceReader, FaceSighting
from vision.dice.level import FlatDice, lie_flat
from vision.dice.pips import count_pips, painted_alike
from vision.dice.reader import DiceReader
from vision.dice.verdict import UNSURE, plain_face, pooled_face, verdict
from vision.network import WEIGHTS
from vision.reading import Cause

LEFT, RIGHT = flat(5, -2, 1, 0.4), flat(2, 2, -1, 1.1)


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


@pytest.fixture(scope="module")
def stage():
    return Stage(CASINO)


@pytest.mark.parametrize("count", range(1, 8))
def test_one_to_seven_dice_are_read_from_left_to_right(reader, stage, count):
    faces = tuple((count + at) % 6 + 1 for at in range(count))
    poses = [flat(face, at * 1.2 - 3.6, (-1) ** at * 1.2, at) for at, face in enumerate(faces)]
    frame = stage.draw(poses)
    assert reader.read(frame, count).faces == faces
    assert reader.read(frame, count, stage.die_px).faces == faces
    assert reader.read(frame, count % 7 + 1).refusal.cause is Cause.COUNT


@pytest.mark.parametrize("size", [(200, 150), (640, 360), (480, 480), (4000, 3000)])
def test_the_size_and_shape_of_the_picture_do_not_matter(reader, stage, size):
    assert reader.read(cv2.resize(stage.draw([LEFT, RIGHT]), size), 2).faces == (5, 2)


def test_touching_dice_are_two_dice(reader, stage):
    assert reader.read(stage.draw([flat(6, -0.5, 0), flat(3, 0.51, 0)]), 2).faces == (6, 3)


@pytest.mark.parametrize(
    ("scene", "causes"),
    [
        ({"poses": []}, {Cause.COUNT}),
        ({"poses": [LEFT, cocked(2, 2, -1, -math.pi / 2)]}, {Cause.COCKED}),
        ({"poses": [LEFT, replace(RIGHT, x=-1.7, y=1.2, height=1.5)]}, {Cause.COCKED, Cause.COUNT}),
        ({"poses": [LEFT, RIGHT], "before": [LEFT, replace(RIGHT, x=1.3)]}, {Cause.BLUR}),
        ({"poses": [LEFT, RIGHT], "hand": Hand(4, 4, -2.4)}, {Cause.HAND}),
    ],
    ids=["empty", "cocked", "stacked", "moving", "hand"],
)
def test_a_spoilt_throw_is_refused_with_its_reason(reader, stage, scene, causes):
    reading = reader.read(stage.draw(**scene), 2)
    assert (reading.faces, reading.dice) == (None, ())
    assert reading.refusal.cause in causes


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (128, 128), (480, 640)])
def test_noise_holds_no_dice(reader, shape):
    noise = np.random.default_rng(1).integers(256, size=(*shape, 3), dtype=np.uint8)
    assert reader.read(noise, 1).faces is None


def test_rigs_that_training_never_saw(reader):
    stages = (Stage(Look.random(FIRST_SEED + seed)) for seed in range(6))
    tally = sum((score(it, {"plain": reader}, "at rest", 6)["plain"] for it in stages), Counter())
    assert tally["WRONG"] == 0
    assert tally["right"] >= 34


@pytest.mark.long
def test_real_photographs_are_read_and_none_wrongly(reader):
    folder, read = shared("dice"), defaultdict(list)
    with (folder / "labels.csv").open() as labels:
        rows = list(csv.DictReader(labels))
    for row in rows[::3]:  # the benchmark reads them all
        frame = cv2.imread(str(folder / row["file"]))
        faces = reader.read(frame, int(row["dice"])).faces
        assert faces is None or " ".join(map(str, sorted(faces))) == row["faces"], row["file"]
        if row["faces"] not in ("", "?") and row["source"] != "byler_lowres":  # tiny dice
            read[row["view"]].append(faces is not None)
        if row["dice"] != "2" and row["faces"] != "?":
            assert reader.read(frame, 2).faces is None, row["file"]
    assert np.mean(read["oblique"]) >= 0.85
    assert np.mean(read["top"]) >= 0.95


def test_real_casino_dice_are_read_and_a_palm_a_plug_and_a_cube_are_not(reader):
    hard = load(shared("dice-hard") / "labels.csv")
    casino = outcomes(reader, [it for it in hard if it.source == "casino"][::2])
    assert set(casino.values()) <= {"read", "refused"}
    assert list(casino.values()).count("read") >= 0.92 * len(casino)
    assert [*outcomes(reader, [it for it in hard if not it.faces]).values()] == ["refused"] * 3


def test_a_side_that_the_quick_search_finds_is_not_read_as_the_top(reader):
    frame = cv2.imread(str(shared("dice-hard") / "casino/071.jpg"))
    assert reader.read(frame, 1).faces == (1,)


def test_a_doubling_cube_is_no_die_whatever_face_it_shows(reader):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        styles = Style(), Style.doubling_cube(rng, logo=True)
        stage = Stage(replace(CASINO, styles=styles), (320, 240))
        frame = stage.draw([flat(5, -2, 1, 0.3), flat(6 - seed % 3, 2, -1, seed)])
        assert reader.read(frame, 2).faces is None


def heat_of(*pips, heat=1.0):
    drawn = np.zeros((48, 48), np.float32)
    for x, y in pips:
        drawn[24 + y, 24 + x] = heat
    return drawn


def test_pips_count_only_in_a_dies_layout():
    corners = [(-6, -6), (6, 6), (-6, 6), (6, -6)]
    assert count_pips(heat_of(*corners, (0, 0))) == 5
    assert count_pips(heat_of(*corners, (-6, 0), (6, 0))) == 6
    assert count_pips(heat_of(*corners, (-6, 0))) is None  # a six that has lost a pip is no five
    assert count_pips(heat_of(*corners[:3])) is None
    assert count_pips(heat_of(corners[0])) is None
    assert count_pips(heat_of(*corners) + heat_of((0, 0), heat=0.35)) is None


def test_one_faint_stray_is_passed_over_only_where_it_could_be_no_pip():
    three, stray = heat_of((-6, -6), (0, 0), (6, 6)), heat_of((9, -4), heat=0.35)
    assert count_pips(three + stray, past_a_stray=True) == 3
    assert count_pips(three + heat_of((-6, 6), (6, -6), heat=0.35), past_a_stray=True) is None
    assert count_pips(heat_of((0, 0)) + stray, past_a_stray=True) is None


def test_a_clear_dies_far_pips_are_not_counted_with_its_own():
    def painted(**pips):
        face = np.full((48, 48, 3), 130, np.uint8)
        for level, places in (20, pips["dark"]), (200, pips["light"]):
            for x, y in places:
                cv2.circle(face, (24 + x, 24 + y), 2, (level,) * 3, cv2.FILLED)
        return face

    four, middle = [(-6, -6), (6, 6), (-6, 6), (6, -6)], [(0, 0)]
    assert painted_alike(heat_of(*four), painted(dark=four, light=middle))
    assert not painted_alike(heat_of(*four, *middle), painted(dark=four, light=middle))
    assert not painted_alike(heat_of(*four), painted(dark=middle, light=four))


@pytest.mark.parametrize(("pip", "believed"), [(90, True), (112, False)])
def test_a_pip_that_barely_shows_may_have_fellows_that_do_not(pip, believed):
    face = cv2.circle(np.full((48, 48, 3), 130, np.uint8), (24, 24), 3, (pip,) * 3, cv2.FILLED)
    assert painted_alike(heat_of((0, 0)), face) is believed


def test_a_slanting_camera_is_told_from_a_cocked_die():
    places, sizes = np.array([[-0.2, 0], [0.2, 0]]), np.array([50, 50])
    assert lie_flat(np.radians([[-8, -45], [8, -45]]), places, sizes)
    assert lie_flat(np.radians([[-12, 0], [12, 0]]), places, sizes)
    assert not lie_flat(np.radians([[-5, 0], [5, -38]]), places, sizes)
    assert not lie_flat(np.radians([[-5, 0], [43, 0]]), places, sizes)


def test_a_calibrated_tray_knows_how_its_dice_lean():
    """From a camera this far aslant, a die that faces the lens is the cocked one."""
    known = [(x, y, *np.radians([x * 20, y * 20 - 30])) for x in (-0.3, 0.2) for y in (-0.2, 0.2)]
    flat_dice, no_sign = FlatDice(known * 3), np.zeros(1)
    assert flat_dice.judge(np.array([[0.45, -0.3]]), np.radians([[11, -38]]), no_sign) is True
    assert flat_dice.judge(np.zeros((1, 2)), np.zeros((1, 2)), no_sign) is False


def look_at(stage, face):
    pose = flat(face, -2, 1, 0.4)
    x, y = stage.lens.project(pose.centre + np.array([0, 0, 0.5]))
    return FaceReader().look(stage.draw([pose]), Place(x, y, stage.die_px))


@pytest.mark.parametrize(("face", "believed"), [(2, True), (3, False), (4, True), (5, False)])
def test_a_middle_pip_must_be_surer_than_the_others(stage, face, believed):
    chances = np.zeros(len(FaceSighting))
    chances[[face, face - 1]] = 0.95, 0.05
    look = look_at(stage, face)._replace(chances=chances)
    assert verdict([look, look]) == (face if believed else UNSURE)


def test_many_looks_settle_a_face_unless_some_count_another(stage):
    chances = np.zeros(len(FaceSighting))
    chances[[4, 2]] = 0.9, 0.1
    look = look_at(stage, 4)._replace(chances=chances)
    blank, two = (look._replace(pip_heat=it) for it in (heat_of(), heat_of((-6, -6), (6, 6))))
    assert pooled_face([look] * 5 + [blank] * 7) == 4
    assert pooled_face([look] * 3 + [blank] * 9) is None
    assert pooled_face([look] * 9 + [two] * 3) is None


def test_one_look_is_believed_only_when_it_leaves_no_doubt(stage):
    look = look_at(stage, 4)
    assert plain_face(look) == 4
    doubts = {
        "chances": look.chances * 0.95,
        "off_centre": 0.15,
        "cocked": 0.3,
        "pip_heat": heat_of((-6, -6), (6, 6), (0, 0)),
    }
    for name, doubt in doubts.items():
        assert plain_face(look._replace(**{name: doubt})) is None, name


@pytest.mark.parametrize("other", range(2, 7))
def test_a_small_one_may_be_the_corner_of_a_covered_die(reader, stage, other):
    def beside_a_small(face):
        small = cv2.resize(stage.draw([flat(face, 0, 0)]), None, fx=0.55, fy=0.55)
        frame = stage.draw([flat(other, -2, 1, 0.8)])
        row, column = np.array(small.shape[:2]) // 2
        frame[200:300, 400:500] = small[row - 50 : row + 50, column - 50 : column + 50]
        return reader.read(frame, 2).faces

    assert beside_a_small(4) == (other, 4)
    assert beside_a_small(1) is None


def test_the_weights_are_under_two_megabytes():
    assert sum((WEIGHTS / f"{name}.onnx").stat().st_size for name in ("finder", "faces")) < 2e6
