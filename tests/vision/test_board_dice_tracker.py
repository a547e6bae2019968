"""Dice on a board are found by what has changed, as well as by the finder."""

import numpy as np

from simulators.board.lens import BoardLens
from simulators.board.tableau import Tableau
from simulators.render.board import BoardLook, Die
from vision.board.dice import BoardDice, BoardDiceReader
from vision.board.dice_tracker import BoardDiceTracker, BoardFrame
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
