"""The watcher loses nothing to a look that fails, and is not led astray by a covered board."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from hardware.board_camera.watcher import Readers, SceneWatcher
from simulators.board.tableau import Tableau
from simulators.render.board import Die, Reach
from tests.jumpbar import flat_board
from vision.board.geometry import SQUARE, Geometry, as_corners
from vision.board.reading import NoBoard
from vision.board.stillness import TopDownImage, share_near

THROWN = Tableau(dice=(Die(5, 0.7, 0.5), Die(2, 0.85, 0.47)))


@pytest.fixture
def readers():
    return Readers()


@pytest.fixture
def watcher(readers):
    watcher = SceneWatcher(readers, as_corners(np.divide(flat_board.CORNERS, flat_board.SIZE)))
    assert watcher.see(flat_board.draw(Tableau()), 0, still=True)
    return watcher


def test_dice_that_came_during_a_failed_look_are_found_at_the_next(readers, watcher, monkeypatch):
    def find_nothing(*_):
        raise NoBoard("a head is in the way")

    with monkeypatch.context() as patch:
        patch.setattr(readers.checkers, "read", find_nothing)
        assert watcher.see(flat_board.draw(THROWN), 1, still=True) is None
    watcher.look_again()
    scene = watcher.see(flat_board.draw(THROWN), 2, still=True)
    assert [die.face for die in scene.dice] == [5, 2]


def test_points_fitted_one_place_along_are_not_believed_at_once(readers, watcher, monkeypatch):
    read = readers.checkers.read

    def slip(*arguments):
        reading = read(*arguments)
        corners = as_corners(np.add(reading.geometry.corners, (flat_board.POINT, 0)))
        return replace(reading, geometry=Geometry(corners, reading.geometry.bar))

    monkeypatch.setattr(readers.checkers, "read", slip)
    reaching = replace(THROWN, hands=(Reach(0.2, 0.7, -1.5),))
    frames = flat_board.draw(THROWN), flat_board.draw(reaching)
    assert [watcher.see(frame, at_s) for at_s, frame in enumerate(frames, 1)] == [None, None]
    assert watcher.see(frames[1], 3) is None
    assert watcher.see(frames[0], 9, still=True)


def test_a_board_that_slides_has_drifted_and_one_that_is_covered_has_not():
    geometry, frame = Geometry(as_corners(flat_board.CORNERS)), flat_board.draw(Tableau())
    before, slid = (TopDownImage(it, geometry) for it in (frame, np.roll(frame, 7, axis=1)))
    assert slid.drift_since(before) == pytest.approx((7 / flat_board.WIDTH, 0), abs=0.002)
    outline = geometry.to_pixels(SQUARE * 1.1 - 0.05).astype(int)
    covered = TopDownImage(cv2.fillConvexPoly(frame, outline, (35, 45, 60)), geometry)
    assert covered.drift_since(before).tolist() == [0, 0]


def test_a_reading_is_not_given_again_at_once_for_a_change_that_means_nothing(watcher):
    marked = flat_board.draw(Tableau())
    cv2.circle(marked, flat_board.at(0.3, 0.5), 4, (200, 200, 200), -1)
    assert [watcher.see(marked, at_s) for at_s in (0.1, 0.2, 0.3)] == [None] * 3
    scenes = [watcher.see(flat_board.draw(THROWN), at_s) for at_s in (0.35, 0.45)]
    assert [die.face for die in scenes[-1].dice] == [5, 2]


def test_corners_that_are_fitted_beside_a_resting_arm_are_not_kept(readers, watcher, monkeypatch):
    read, placed = readers.checkers.read, watcher.geometry.corners

    def misfit(*arguments):
        reading = read(*arguments)
        corners = as_corners(np.add(placed, [(0, 0), (20, 0), (0, 0), (0, 0)]))
        hidden = np.isin(np.arange(25), (8, 9)).astype(float)
        return replace(reading, geometry=Geometry(corners, reading.geometry.bar), hidden=hidden)

    monkeypatch.setattr(readers.checkers, "read", misfit)
    assert watcher.see(flat_board.draw(THROWN), 1, still=True)
    assert watcher.geometry.corners == placed


def test_a_dark_sleeve_changes_only_what_it_covers():
    geometry, pale = Geometry(as_corners(flat_board.CORNERS)), flat_board.COLOURS[1]
    bare = flat_board.draw(Tableau(), pale)
    sleeved = cv2.rectangle(bare.copy(), flat_board.at(0, 0), flat_board.at(0.3, 1), (9, 9, 9), -1)
    changed = TopDownImage(sleeved, geometry).changes(TopDownImage(bare, geometry))
    assert share_near(changed, (0.15, 0.5), 0.1) == 1
    assert share_near(changed, (0.7, 0.5), 0.3) == 0
