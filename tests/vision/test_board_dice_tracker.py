"""Dice on a board are found by what has changed, as well as by the finder."""

import cv2
import numpy as np

from simulators.board.lens import BoardLens
from simulators.board.tableau import Tableau
from simulators.render.board import BoardLook, Die
from tests.jumpbar import flat_board
from vision.board.dice import BoardDice, BoardDiceReader
from vision.board.dice_tracker import BoardDiceTracker, BoardFrame
from vision.board.geometry import Geometry, as_corners
from vision.board.stillness import ChangeMask, TopDownImage


class NoFinder(BoardDiceReader):
    def read(self, *_, **__):
        return BoardDice()


def test_dice_that_the_finder_passes_over_are_found_where_the_felt_has_changed():
    lens, tracker = BoardLens(BoardLook.random(3_000_001)), BoardDiceTracker(NoFinder())
    geometry, before, faces = lens.stage.geometry, None, []
    for dice in (), (Die(5, 0.7, 0.5), Die(2, 0.85, 0.47, 1)), ():
        frame = lens.draw(Tableau(dice=dice))
        image = TopDownImage(frame, geometry)
        mask = ChangeMask.between(image.changes(before or image), None)
        tracker.see(BoardFrame(frame, geometry, image, mask, np.empty((0, 2))))
        before = image
        faces.append([die.face for die in tracker.dice])
    assert faces == [[], [5, 2], []]


def test_a_die_that_was_last_seen_beside_a_hand_is_not_covered_once_the_hand_has_gone():
    geometry, tracker = (
        Geometry(as_corners(flat_board.CORNERS)),
        BoardDiceTracker(BoardDiceReader()),
    )
    dice, before, covered = (Die(5, 0.7, 0.5), Die(2, 0.9, 0.5)), None, []
    beside = flat_board.draw(Tableau(dice=dice))
    cv2.circle(beside, flat_board.at(0.7, 0.5), 45, (130, 165, 215), 36)
    bare = flat_board.draw(Tableau())
    for frame in bare, flat_board.draw(Tableau(dice=dice)), beside, bare:
        image = TopDownImage(frame, geometry)
        mask = ChangeMask.between(image.changes(before or image), None)
        tracker.see(BoardFrame(frame, geometry, image, mask, np.empty((0, 2))))
        before = image
        covered.append((len(tracker.dice), len(tracker.covered)))
    assert covered == [(0, 0), (2, 0), (2, 0), (0, 0)]


def test_dice_leave_no_ghosts_when_the_corners_are_put_right():
    tracker = BoardDiceTracker(BoardDiceReader())
    frame = flat_board.draw(Tableau(dice=(Die(5, 0.7, 0.5), Die(2, 0.9, 0.5))))
    for error_px in 30, 0:
        geometry = Geometry(as_corners(np.add(flat_board.CORNERS, (error_px, 0))))
        image = TopDownImage(frame, geometry)
        tracker.see(BoardFrame(frame, geometry, image, ChangeMask.everywhere(), np.empty((0, 2))))
    assert [die.face for die in tracker.dice] == [5, 2]
