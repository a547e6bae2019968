from dataclasses import replace

import cv2
import numpy as np
import pytest

from simulators.render import flat
from tests.vision.scenes import SIZE, Scene, dice_of, flight, rest, showing, under_a_hand, wave
from vision.dice.recent import QUEUED_FRAMES
from vision.dice.throws import HAND_WAIT_S, REFUSAL_WAIT_S, ThrowWatcher
from vision.reading import Cause, DiceReading, ReadDie

FPS = 10
OLD, NEW = (3, 5), (2, 6)


class Tray:
    """Plays scenes to a watcher, and collects what it calls: faces, or a refusal's cause."""

    def __init__(self):
        self.watcher = ThrowWatcher(self._read, dice=2)
        self.readings = 0
        self._frames = 0
        self._truth = {}

    def _read(self, frame, dice):
        self.readings += 1
        reading = self._truth[id(frame)].reading
        if reading.refusal or len(reading.dice) == dice:
            return reading
        return DiceReading.refused(Cause.COUNT, "Another number of dice.")

    def sees(self, *scenes):
        calls = []
        for scene in scenes:
            self._truth[id(scene.frame)] = scene
            self._frames += 1
            if throw := self.watcher.see(scene.frame, self._frames / FPS):
                calls.append(throw.reading.faces or throw.reading.refusal.cause)
        return calls


def held(scene, seconds=1.0):
    return [scene] * round(seconds * FPS)


def throw(faces, number=2):
    return [*flight(faces, number), *held(rest(faces, number))]


@pytest.fixture
def tray():
    """Armed, with the last roll's dice still lying there."""
    tray = Tray()
    tray.sees(*held(rest(OLD), 2))
    tray.watcher.arm()
    assert tray.sees(*held(rest(OLD))) == []
    return tray


def test_a_throw_is_called_once(tray):
    assert tray.sees(*throw(NEW), *held(rest(NEW, 2), 5)) == [NEW]


def test_the_call_comes_on_the_sixth_frame_of_rest_after_three_readings(tray):
    assert tray.sees(*flight(NEW, 2)[:-1], *[rest(NEW, 2)] * 5) == []
    assert tray.sees(rest(NEW, 2)) == [NEW]
    assert tray.readings <= 4


def test_nothing_is_called_until_the_roll_is_armed():
    tray = Tray()
    assert tray.sees(*held(rest(OLD)), *throw(NEW)) == []
    tray.watcher.arm()
    assert tray.sees(*held(rest(NEW, 2), 5), *wave(NEW, 2), *held(rest(NEW, 2))) == []


def test_a_disarmed_roll_is_not_called(tray):
    tray.sees(*flight(NEW, 2))
    tray.watcher.disarm()
    assert tray.sees(*held(rest(NEW, 2), 3)) == []


def test_the_same_numbers_again_are_another_roll(tray):
    assert tray.sees(*throw(OLD)) == [OLD]


def test_the_same_numbers_on_the_same_spots_count_if_the_spots_were_seen_empty(tray):
    assert tray.sees(*held(showing([])), *throw(OLD, 1)) == [OLD]


DISTURBANCES = {
    "a waved hand": lambda: wave(OLD),
    "a flicker": lambda: [rest(OLD).lit(gain) for gain in (0.3, 1, 1.9, 0.5, 1.6, 0.2, 1)],
    "a blackout": lambda: held(rest(OLD).lit(0).refused(Cause.UNSURE)),
    "a shake of the camera": lambda: [rest(OLD).shifted(px) for px in (9, -20, 30, -25, 12, -6)],
    "queued frames of another roll": lambda: [rest(NEW, 2)] * QUEUED_FRAMES,
    "queued frames of an empty tray": lambda: [showing([])] * QUEUED_FRAMES,
    "queued frames of the last throw": lambda: flight(OLD)[2 : 2 + QUEUED_FRAMES],
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_dice_that_never_moved_are_not_a_throw(tray, disturbance):
    assert tray.sees(*DISTURBANCES[disturbance](), *held(rest(OLD), 5)) == []
    assert tray.sees(*throw(NEW)) == [NEW]


@pytest.mark.parametrize("gain", [0.4, 1.8])
def test_a_lasting_change_of_light_is_not_a_throw(tray, gain):
    assert tray.sees(*wave(OLD), *held(rest(OLD).lit(gain), 3)) == []


@pytest.mark.parametrize(("table", "gain"), [(120, 0.5), (8, 0), (245, 4)])
def test_white_dice_that_the_light_turns_to_the_table_s_grey_have_not_left_it(table, gain):
    frame = np.full((480, 640, 3), table, np.uint8)
    dice = ReadDie(1, 200, 200, 60), ReadDie(1, 400, 280, 60)
    for die in dice:
        frame[die.y - 40 : die.y + 40, die.x - 40 : die.x + 40] = 240
        frame[die.y - 12 : die.y + 12, die.x - 12 : die.x + 12] = 200
    tray, ones = Tray(), Scene(frame, DiceReading(dice))
    tray.watcher.arm()
    odd_light = held(ones.lit(gain).refused(Cause.UNSURE))
    assert tray.sees(*held(ones), *odd_light, *wave(OLD), *held(ones, 3)) == []


def test_a_shadow_that_falls_across_a_die_is_not_a_throw(tray):
    assert tray.sees(*held(rest(OLD).shaded_left_of(rest(OLD).reading.dice[1].x), 3)) == []


@pytest.mark.parametrize("across_px", [8, 30, 90])
def test_a_knocked_camera_is_not_a_throw(tray, across_px):
    assert tray.sees(*held(rest(OLD).shifted(across_px), 3)) == []


def test_dice_nudged_apart_are_not_a_throw(tray):
    left, right = dice_of(OLD)
    nudged = [replace(left, x=left.x - 0.6), replace(right, y=right.y + 0.5)]
    assert tray.sees(*wave(OLD), *held(showing(nudged), 3)) == []


def test_dice_that_land_together_on_a_tray_first_seen_empty_are_a_throw():
    together = showing([flat(2, -0.55, 0), flat(6, 0.55, 0)])
    tray = Tray()
    tray.watcher.arm()
    assert tray.sees(*[showing([])] * (QUEUED_FRAMES + 1), *held(together)) == [NEW]


def test_both_dice_must_be_thrown(tray):
    stays, thrown = dice_of(OLD)[0], [dice_of(NEW, 2, step / 8)[1] for step in range(9)]
    scenes = [showing([stays, die]) for die in thrown]
    assert tray.sees(*scenes, *held(scenes[-1], 3)) == []


def test_dice_hidden_by_a_hand_at_arming_are_not_thrown_by_lifting_it():
    tray = Tray()
    tray.watcher.arm()
    assert tray.sees(*held(under_a_hand(OLD)), *wave(OLD), *held(rest(OLD), 3)) == []


def test_queued_frames_at_arming_are_not_motion():
    tray = Tray()
    tray.watcher.arm()
    assert tray.sees(*flight(OLD)[:QUEUED_FRAMES], *held(rest(OLD), 3)) == []


def test_queued_frames_in_mid_throw_settle_nothing(tray):
    flying = flight(NEW, 2)
    stale = [rest(OLD)] * QUEUED_FRAMES
    assert tray.sees(*flying[:8], *stale, *flying[8:], *held(rest(NEW, 2))) == [NEW]


def test_sliding_dice_are_not_at_rest(tray):
    sliding = [rest(NEW, 2).shifted(px) for px in range(-90, 0, 3)]
    assert tray.sees(*sliding) == []
    assert tray.sees(*held(rest(NEW, 2))) == [NEW]


@pytest.mark.parametrize(("faces", "number", "calls"), [(NEW, 2, [NEW]), (OLD, 1, [])])
def test_a_drifting_picture_neither_hides_a_throw_nor_makes_one(faces, number, calls):
    def drifted(scene, px):
        move = np.array([[0.3, 0, 200 + px], [0, 0.3, 150 + px / 3]])
        frame = cv2.warpAffine(cv2.blur(scene.frame, (3, 3)), move, SIZE, borderMode=1)
        dice = (
            ReadDie(it.face, *move @ (it.x, it.y, 1), it.size * 0.3) for it in scene.reading.dice
        )
        return Scene(frame, DiceReading(tuple(dice), scene.reading.refusal))

    stir = flight(faces, number) if calls else wave(OLD)
    scenes = [*held(rest(OLD)), *stir, *held(rest(faces, number), 2)]
    tray = Tray()
    tray.watcher.arm()
    assert tray.sees(*(drifted(scene, 0.9 * at) for at, scene in enumerate(scenes))) == calls


def test_dice_are_read_while_something_else_keeps_moving(tray):
    scenes = []
    for step in range(30):
        frame = rest(NEW, 2).frame.copy()
        frame[:30, step * 20 : step * 20 + 30] = 255
        scenes.append(Scene(frame, rest(NEW, 2).reading))
    assert tray.sees(*flight(NEW, 2), *scenes) == [NEW]


def test_a_passing_hand_is_waited_out(tray):
    hand = held(under_a_hand(NEW, 2), HAND_WAIT_S - 1)
    assert tray.sees(*flight(NEW, 2), *hand, *held(rest(NEW, 2))) == [NEW]


def test_a_hand_that_stays_is_reported(tray):
    hand = held(under_a_hand(NEW, 2), HAND_WAIT_S + 1)
    assert tray.sees(*flight(NEW, 2), *hand) == [Cause.HAND]


def test_a_cocked_die_is_reported_once_it_has_had_time_to_fall(tray):
    cocked = rest(NEW, 2).refused(Cause.COCKED)
    assert tray.sees(*flight(NEW, 2), *held(cocked, REFUSAL_WAIT_S - 0.3)) == []
    assert tray.sees(*held(cocked, 3)) == [Cause.COCKED]


def test_an_empty_tray_is_waited_out_without_reading_every_frame(tray):
    assert tray.sees(*wave(OLD), *held(showing([]), 20)) == []
    assert tray.readings < 25
    assert tray.sees(*throw(NEW)) == [NEW]


def test_a_die_off_the_table_is_reported(tray):
    assert tray.sees(*flight(NEW, 2), *held(showing(dice_of(NEW, 2)[:1]), 3)) == [Cause.COUNT]


def test_still_dice_that_read_two_ways_are_refused(tray):
    settling = [*flight(NEW, 2)[:-1], *[rest(NEW, 2)] * 5]
    assert tray.sees(*settling, *held(rest(NEW, 2).misread(3))) == [Cause.UNSURE]
