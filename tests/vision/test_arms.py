"""An arm is known by its reaching in over the rail, and is neither a bare point nor a cube."""

from dataclasses import replace

import cv2
import numpy as np

from simulators.board.tableau import Tableau
from simulators.render.board import Die, Reach
from tests.jumpbar import flat_board
from vision.board.arms import FURNITURE_S, ArmFinder
from vision.board.cube_place import CubePlace
from vision.board.geometry import Geometry, as_corners
from vision.board.stillness import TopDownImage, shares_of_points

GEOMETRY = Geometry(as_corners(flat_board.CORNERS))
BARE = Tableau(cube=None)
REACHING = replace(BARE, hands=(Reach(0.2, 0.55, -np.pi / 2),))


def image(tableau):
    return TopDownImage(flat_board.draw(tableau), GEOMETRY)


def covered(finder, tableau, at_s):
    arms = finder.find(image(tableau), at_s, seems_bare=True)
    return np.flatnonzero(shares_of_points(arms, GEOMETRY) > 0.25).tolist()


def test_a_still_arm_is_found_until_it_might_be_furniture_and_leaves_no_ghost():
    finder = ArmFinder()
    assert [covered(finder, BARE, at_s) for at_s in (0, 3, 6)] == [[], [], []]
    assert covered(finder, REACHING, 9) == [14, 15]
    assert (finder.has_waited(10), finder.has_waited(10 + FURNITURE_S)) == (False, True)
    assert covered(finder, REACHING, 10 + FURNITURE_S) == []
    assert covered(finder, BARE, 20) == []


def test_a_cup_that_comes_as_a_die_crosses_the_bar_is_no_cube():
    cube, picture = CubePlace(None), flat_board.draw(replace(BARE, dice=(Die(3, 0.5, 0.45),)))
    cv2.circle(picture, flat_board.at(0.65, 0.3), 35, (25, 40, 65), -1)
    for each in image(BARE), TopDownImage(picture, GEOMETRY):
        cube.see(each, [], clear=True)
    assert cube.place is None
