"""What a rig makes of its own dice: doubts are settled, and wrong labels do no harm."""

from functools import cache

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from simulators.render import Look, Stage
from tests.benchmarks import reading
from tests.benchmarks.reading import learn, play, score
from tests.vision.scenes import rest
from vision.dice.faces import FEATURES, FaceSighting, FaceView
from vision.dice.learning import MAX_THROWS
from vision.dice.lessons import Lesson, settle, share_out
from vision.dice.misreads import Misreads
from vision.dice.reader import DiceReader, DiceSurvey, reading_of
from vision.dice.tray import TrayReader
from vision.reading import Cause


def look_like(face, rng, pips=2, **chances):
    """Features near this face's own, and a row of so many pips."""
    features = np.random.default_rng(face).random(FEATURES) ** 4 + rng.random(FEATURES) / 20
    given = np.array([chances.get(sight.name, 0.0) for sight in FaceSighting])
    heat = np.zeros((48, 48), np.float32)
    heat[24, [18, 30, 24][:pips]] = 1
    return FaceView(given, None, 0, (0, 0), 0, None, heat, 0, features)


def lessons_of(shown, labels, rng):
    return [Lesson.of(label, [look_like(it, rng)]) for it, label in zip(shown, labels, strict=True)]


def test_a_doubt_is_settled_by_three_like_dice_and_not_by_two():
    rng = np.random.default_rng(1)
    doubt, lessons = [look_like(2, rng, TWO=0.7, THREE=0.3)] * 2, lessons_of([2] * 3, [2] * 3, rng)
    assert (settle(doubt, lessons), settle(doubt, lessons[:2])) == (2, None)


def test_lessons_do_not_read_a_die_that_is_covered_or_uncounted_or_unlike_theirs():
    rng = np.random.default_rng(1)
    lessons = lessons_of([2] * 9, [2] * 9, rng)
    assert settle([look_like(2, rng, TWO=0.6, COVERED=0.4)] * 2, lessons) is None
    assert settle([look_like(2, rng, pips=0, TWO=0.99)] * 2, lessons) is None
    assert settle([look_like(3, rng, TWO=0.7, THREE=0.3)] * 2, lessons) is None


@pytest.mark.parametrize("seed", range(20))
def test_one_wrong_roll_in_twenty_teaches_no_wrong_face(seed):
    """At worst every wrong label calls a two a three, and the network leans that way too."""
    rng = np.random.default_rng(seed)
    shown = rng.integers(1, 7, 240).tolist()
    slips = [at for at, face in enumerate(shown) if face == 2][:6]
    lessons = lessons_of(shown, [3 if at in slips else it for at, it in enumerate(shown)], rng)
    assert settle([look_like(2, rng, pips=3, THREE=0.8, TWO=0.2)] * 2, lessons) is None


def test_a_roll_is_shared_among_its_dice_only_where_that_is_plain():
    two, five, either = np.eye(6)[1] + 0.001, np.eye(6)[4] + 0.001, np.full(6, 1 / 6)
    assert share_out((2, 5), [five, either]) == (5, 2)
    assert share_out((2, 5), [either, either]) is None
    assert share_out((3, 5), [two, five]) is None


@cache
def rig():
    throws = [((3, 5), 1), ((3, 5), 2), ((3, 5), 3), ((2, 6), 2)]
    return learn(DiceReader(), ((rest(*throw).frame, throw[0]) for throw in throws))


@pytest.mark.parametrize(("sigma", "faces"), [(0, None), (40, (3, 5))])
def test_a_quiet_tray_tells_a_dark_thing_at_its_edge_from_a_shadow(sigma, faces):
    frame = rest((3, 5)).frame
    light = cv2.circle(np.ones(frame.shape), (0, 480), 70, (0.5, 0.5, 0.5), cv2.FILLED)
    light = cv2.GaussianBlur(light, (0, 0), sigma) if sigma else light
    reader = TrayReader(replace(rig(), quiet=True))
    assert reader.read((frame * light).astype(np.uint8), 2).faces == faces


def test_no_lesson_overrules_a_sure_reading():
    lies = tuple(replace(lesson, face=7 - lesson.face) for lesson in rig().lessons)
    assert TrayReader(replace(rig(), lessons=lies)).read(rest((3, 5)).frame, 2).faces == (3, 5)


@pytest.mark.parametrize("seed", [5 * 10**10 + 21, 5 * 10**10 + 24])
def test_no_doubt_is_settled_for_a_die_with_an_edge_uppermost(seed):
    """Two faces of each pass for a level two: one to the third network, and one to the lessons."""
    stage, reader = Stage(Look.random(seed)), DiceReader()
    rng = np.random.default_rng([seed, 2, 2, 0])
    frame = reading.picture("cocked", stage, reading.rest(stage, rng), rng)
    flat, edge_up = sorted(reader.survey(frame, 2).dice, key=lambda die: die.place.size)
    settled = DiceSurvey([flat, edge_up.settled_as(2)], hand=False)
    assert reading_of(frame, settled, 2).refusal.cause is Cause.COCKED
    assert reader.read(frame, 2).faces is None
    sure = DiceSurvey([flat, edge_up._replace(face=2, doubted=False)], hand=False)
    assert reading_of(frame, sure, 2).faces


def test_the_corner_of_a_die_under_another_is_no_second_die():
    seed = 7 * 10**10 + 11
    stage, rng = Stage(Look.random(seed)), np.random.default_rng([seed, 2, 3, 4])
    frame = reading.picture("stacked", stage, reading.rest(stage, rng), rng)
    survey = DiceReader().survey(frame, 2)
    settled = DiceSurvey([die._replace(face=2) for die in survey.dice], hand=False)
    assert reading_of(frame, settled, 2).refusal.cause is Cause.COCKED


def test_dark_felt_is_learnt_without_the_last_throws_shadows():
    stage = Stage(Look.random(7 * 10**10 + 2))
    learnt = reading.learn(DiceReader(), reading.play(stage, 8))
    grey = learnt.felt.pixels.mean(2)
    assert grey.min() > 0.7 * np.median(grey)


@pytest.mark.long
def test_dice_whose_far_pips_outshine_their_own_are_no_longer_believed():
    stage, reader = Stage(Look.random(9 * 10**10 + 72)), TrayReader()
    reader.rig = learn(DiceReader(), play(stage))
    tally = score(stage, {"it": reader}, "at rest", 20)["it"]
    assert (6 in reader.rig.misread, tally["WRONG"]) == (True, 0)


@pytest.mark.parametrize(
    ("slips", "faces"), [([1, 1, 1], (6,)), ([1, 1], ()), ([1, 2, 3, 4, 5], ())]
)
def test_only_the_same_misreading_time_and_again_counts_against_a_face(slips, faces):
    misreads = Misreads(MAX_THROWS)
    for name, face in enumerate([*slips, 6, 6, 6]):
        misreads.add(name, (6, 2), (2, face))
    assert misreads.faces == faces
    misreads.forget(0)
    assert misreads.faces == ()
