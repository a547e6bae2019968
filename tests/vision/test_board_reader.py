from collections import Counter
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from simulators.render.board import BoardLook, BoardStage, Reach
from simulators.render.board.materials import Material
from simulators.render.board.stacks import arrange
from tests.needs import shared
from tests.vision.boards import mid_game, tapped, things_on
from tests.vision.photographs import judge_turns, photographs
from vision.board.geometry import as_corners
from vision.board.reader import BoardReader
from vision.board.reading import OPENING, Layout, NoBoard
from vision.network import WEIGHTS

UNSEEN = 2_000_000  # no training seed is this large
reader = cache(BoardReader)


@cache
def stage(number=0):
    return BoardStage(BoardLook.random(UNSEEN + number), (960, 540))


def read(frame, on=None, **options):
    return reader().read(frame, (on or stage()).geometry.corners, **options)


def corner_error(reading, on):
    return np.abs(on.geometry.to_field(reading.geometry.corners) - [(0, 0), (1, 0), (1, 1), (0, 1)])


@pytest.mark.parametrize("number", range(6))
def test_a_position_is_read_from_careless_corners_or_none(number):
    board, rng = stage(number), np.random.default_rng(number)
    layout = mid_game(rng)
    frame = board.draw(layout, *things_on(board, layout, rng))
    for corners in (tapped(board.geometry, rng, 0.04), None):
        reading = reader().read(frame, corners)
        assert reading.layout == layout
        assert corner_error(reading, board).max() < 0.025


def test_checkers_on_the_bar_are_counted_by_colour():
    layout = Layout.of((4, 0, 0, 0, -3, 0, -4, 0, 0, 0, 0, 1), OPENING.bottom, (2, 1))
    assert read(stage().draw(layout)).layout == layout


def test_a_small_board_is_found_off_centre_and_on_its_side():
    small = cv2.resize(stage().draw(OPENING), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    frame = cv2.copyMakeBorder(small, 40, 300, 500, 30, cv2.BORDER_CONSTANT, value=(60, 70, 80))
    assert reader().read(frame).layout == OPENING
    assert reader().read(cv2.rotate(frame, cv2.ROTATE_90_COUNTERCLOCKWISE)).layout == OPENING


def test_half_a_board_is_not_taken_for_a_whole_one():
    half = as_corners(stage().geometry.to_pixels([(0.5, 0), (1, 0), (1, 1), (0.5, 1)]))
    assert reader().read(stage().draw(OPENING), half).layout in (None, OPENING)


def test_points_that_are_out_of_the_picture_are_not_taken_for_empty():
    layout = Layout.of((0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 2), (0, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0, -2))
    geometry = stage().geometry
    edge = int(geometry.to_pixels(geometry.bases[[11, 23]])[:, 0].min() - geometry.checker_px() / 2)
    assert read(np.ascontiguousarray(stage().draw(layout)[:, :edge])).layout is None


def test_a_hand_is_a_doubt_about_the_points_under_it():
    reading = read(stage().draw(OPENING, hands=[Reach(0.8, 0.85, -1.5)]))
    assert reading.layout is None
    assert {21, 22} & set(reading.doubts)
    assert "bottom 1" in reading.reason
    assert reading.hidden[:6].max() < 0.05


def test_a_checker_squarely_on_another_is_missed_and_the_position_refused():
    checkers = arrange(stage().look, OPENING, {})
    checkers.remove(max((each for each in checkers if each.point == 4), key=lambda each: each.y))
    reading = read(stage().scene(checkers, [])[0])
    assert reading.layout is None
    assert "15 lighter and 14 darker" in reading.reason


def test_the_end_of_a_bear_off_is_read_with_the_colours_of_the_opening():
    palette = read(stage().draw(OPENING)).palette
    layout = Layout.of((0,) * 12, (0,) * 9 + (-1, 0, -2))
    frame = stage().draw(layout)
    assert "which checkers are the lighter" in read(frame).reason
    assert read(frame, palette=palette).layout == layout


def test_colours_that_are_equally_light_are_refused_until_a_palette_settles_them():
    red, blue = Material((0.15, 0.15, 0.8)), Material((0.9, 0.33, 0.16))
    board = BoardStage(replace(stage().look, checkers=(red, blue)), (960, 540))
    frame = board.draw(OPENING)
    first = read(frame, board)
    assert first.layout is None
    assert first.palette.guessed
    settled = read(frame, board, palette=first.palette).layout
    assert np.abs(settled.points).tolist() == np.abs(OPENING.points).tolist()


@pytest.mark.parametrize("corners", [None, ((20, 20), (600, 20), (600, 460), (20, 460))])
def test_a_picture_with_no_board(corners):
    stripes = np.uint8(np.indices((480, 640)) // 48 % 2 * 200)
    noise = np.random.default_rng(0).integers(256, size=(480, 640), dtype=np.uint8)
    for grey in (stripes[1], stripes[0] ^ stripes[1], noise, noise * 0)[: 4 if corners else 1]:
        with pytest.raises(NoBoard):
            reader().read(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), corners)


def test_the_weights_are_small():
    assert (WEIGHTS / "checkers.onnx").stat().st_size < 1_500_000


@cache
def real_readings():
    folder = shared("boards")
    return [(each, reader().read(each.frame, each.corners)) for each in photographs(folder)]


def test_real_boards_are_read_or_refused():
    assert [
        each.name for each, got in real_readings() if got.layout not in (None, each.layout)
    ] == []
    read = Counter(each.group for each, got in real_readings() if got.layout)
    # Three more sheets are clear, but with 11 or 14 a side look just like a set with two hidden.
    assert read >= Counter(club=10, home=6, paper=23)


def test_made_up_turns_that_end_in_real_pictures():
    tally = Counter()
    for picture, reading in real_readings():
        if picture.has_every_checker:
            tally += judge_turns(reading, picture.layout, 20, seed=0)
    assert tally["legal", "WRONG"] == tally["illegal", "WRONG"] == 0
    assert tally["legal", "found"] >= 0.95 * tally.total() / 2
