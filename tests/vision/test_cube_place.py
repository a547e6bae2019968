"""The cube is followed by its coming and going, on boards of both renderers."""

from dataclasses import replace

import numpy as np
import pytest

from simulators.board.lens import Lens
from simulators.board.tableau import CENTRED, Tableau
from simulators.render.board import BoardLook, Cube, Reach
from tests.jumpbar import flat_board
from vision.board.cube_place import CubePlace
from vision.board.geometry import Geometry, as_corners
from vision.board.stillness import TopDownImage

OFFERED, TAKEN, RETAKEN = Cube(2, 0.25, 0.5), Cube(2, -0.045, 0.88), Cube(4, -0.045, 0.12)


def places_seen(draw, geometry, tableaux):
    cube = CubePlace(None)
    for tableau in tableaux:
        cube.see(TopDownImage(draw(tableau), geometry), [], clear=not tableau.hands)
        yield cube.place


def painters():
    yield flat_board.draw, Geometry(as_corners(flat_board.CORNERS))
    lens = Lens(BoardLook.random(3_000_001), (960, 540))
    yield lens.draw, lens.stage.geometry


def test_it_is_followed_from_the_middle_to_the_field_and_to_each_side():
    cubes = [CENTRED, OFFERED, TAKEN, RETAKEN, CENTRED]
    for draw, geometry in painters():
        first, *places = places_seen(draw, geometry, [Tableau(cube=it) for it in cubes])
        assert first is None
        assert places == [pytest.approx((it.x, it.y), abs=0.05) for it in cubes[1:]]


def test_a_hand_over_it_or_a_turn_where_it_stands_is_no_move():
    hand = Reach(0.0, 0.5, -np.pi / 2)
    shown = [Tableau(), Tableau(hands=(hand,)), Tableau(), Tableau(cube=replace(CENTRED, value=2))]
    for draw, geometry in painters():
        assert set(places_seen(draw, geometry, shown)) == {None}
