"""Dice on a board are found by what has changed, as well as by the finder."""

import numpy as np

from simulators.board.lens import Lens
from simulators.board.tableau import Tableau
from simulators.render.board import BoardLook, Die
from vision.board.dice import BoardDice, BoardDiceReader
from vision.board.lying import Look, Lying
from vision.board.stillness import News, Plan


class NoFinder(BoardDiceReader):
    def read(self, *_, **__):
        return BoardDice()


def test_dice_that_the_finder_passes_over_are_found_where_the_felt_has_changed():
    lens, lying = Lens(BoardLook.random(3_000_001)), Lying(NoFinder())
    geometry, before, faces = lens.stage.geometry, None, []
    for dice in (), (Die(5, 0.7, 0.5), Die(2, 0.85, 0.47, 1)), ():
        frame = lens.draw(Tableau(dice=dice))
        plan = Plan(frame, geometry)
        news = News.between(plan.changes(before or plan), None)
        lying.see(Look(frame, geometry, plan, news, np.empty((0, 2))))
        before = plan
        faces.append([die.face for die in lying.dice])
    assert faces == [[], [5, 2], []]
