"""A turn that no scene shows may be borne out by a later one."""

import pytest

from controller.devices.scenes import SeenDie
from controller.games.backgammon.board import START
from controller.games.backgammon.camera.glimpses import GlimpseMaker, SceneTime, TrackedDie
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import BoardThrow, FollowedTurn
from controller.games.backgammon.camera.proof import Footage
from controller.games.backgammon.camera.seating import SEATINGS
from controller.games.backgammon.camera.turns import endings
from simulators.board.tableau import Tableau
from tests.controller.backgammon.camera.scenes import scene_of


@pytest.mark.parametrize(("unseen", "borne_out"), [(None, True), (1, True), (2, False)])
def test_a_later_turn_bears_it_out_unless_his_own_unseen_throw_lies_between(unseen, borne_out):
    board, turns, when = START, [], SceneTime(0, 0.0)
    for number, roll in enumerate([(1, 3), (2, 4), (1, 6), (3, 5)]):
        dice = tuple(TrackedDie(SeenDie(0.3, 0.5, face), alone=False) for face in roll)
        throw, player = BoardThrow(when, dice), number % 2
        board, _, ways = endings(board, player, throw).turns[0]
        throw = throw._replace(dice=()) if number == unseen else throw
        turns.append(FollowedTurn(when, player, board, throw, ways, SEATINGS[0]))
    last = GlimpseMaker().see(scene_of(Tableau(board)))
    footage = Footage([last], Habits.usual(SEATINGS[0]))
    assert footage.bears_out(turns[0], turns[1:], turns[1].throw) == borne_out
