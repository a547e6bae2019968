"""The cube is followed by its coming and going, on boards of both renderers."""

from dataclasses import replace

import numpy as np
import pytest

from simulators.board.lens import BoardLens
from simulators.board.tableau import CENTRED, Tableau
from simulators.render.board import BoardLook, Cube, Reach
from tests.jumpbar import flat_board
from vision.board.cube_place import CubePlace
from vision.board.cube_tracker import CubeTracker
from vision.board.dice import BoardDiceReader
from vision.board.dice_tracker import BoardFrame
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
    lens = BoardLens(BoardLook.random(3_000_001), (960, 540))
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


def test_one_that_goes_as_the_whole_picture_changes_is_known_to_be_lost_and_a_beaver_is_seen():
    lens, reader = BoardLens(BoardLook.random(3_100_002)), BoardDiceReader()

    def look(**changes):
        frame, geometry = lens.draw(Tableau(**changes)), lens.stage.geometry
        return BoardFrame(frame, geometry, TopDownImage(frame, geometry), None, np.empty((0, 2)))

    cube = CubeTracker(reader, look())
    for each in look(), look(cube=TAKEN, gain=0.0), look(cube=TAKEN), look(cube=TAKEN):
        cube.see(each, [], clear=True, thrown=False)
    assert cube.place is None
    cube.see(look(cube=TAKEN), [], clear=True, thrown=True)
    assert cube.place == pytest.approx((TAKEN.x, TAKEN.y), abs=0.05)

    for value in 2, 4:
        cube = CubeTracker(reader, look())
        for each in CENTRED, OFFERED, replace(TAKEN, value=value, turn=2):
            cube.see(look(cube=each), [], clear=True, thrown=False)
        assert cube.turned == (value == 4)


def test_a_shadow_that_falls_on_it_and_on_a_checker_is_no_move():
    geometry, cube = Geometry(as_corners(flat_board.CORNERS)), CubePlace((CENTRED.x, CENTRED.y))
    lit = flat_board.draw(Tableau())
    shaded = lit.copy()
    for x, y in flat_board.at(CENTRED.x, CENTRED.y), flat_board.at(0.04, 0.13):
        part = np.s_[y - 30 : y + 30, x - 30 : x + 30]
        shaded[part] = lit[part] * 0.86
    for frame in lit, shaded:
        cube.see(TopDownImage(frame, geometry), [], clear=True)
    assert cube.place == (CENTRED.x, CENTRED.y)


def test_one_whose_going_from_the_field_is_noticed_late_is_no_beaver(monkeypatch):
    lens = BoardLens(BoardLook.random(3_100_002))

    def look(cube):
        frame, geometry = lens.draw(Tableau(cube=cube)), lens.stage.geometry
        return BoardFrame(frame, geometry, TopDownImage(frame, geometry), None, np.empty((0, 2)))

    cube = CubeTracker(BoardDiceReader(), look(CENTRED))
    believed = iter((it.x, it.y) for it in (OFFERED, OFFERED, TAKEN))
    monkeypatch.setattr(CubePlace, "see", lambda it, *_, **__: setattr(it, "place", next(believed)))
    for each in OFFERED, TAKEN, TAKEN:
        cube.see(look(each), [], clear=True, thrown=False)
    assert (cube.place, cube.turned) == ((TAKEN.x, TAKEN.y), False)


def test_one_that_is_moved_while_a_head_covers_the_board_is_followed():
    geometry, cube = Geometry(as_corners(flat_board.CORNERS)), CubePlace(None)
    before, after = (flat_board.draw(Tableau(cube=it)) for it in (CENTRED, TAKEN))
    for frame, clear in (before, True), (np.full_like(before, 60), False), (after, True):
        cube.see(TopDownImage(frame, geometry), [], clear=clear)
    assert cube.place == pytest.approx((TAKEN.x, TAKEN.y), abs=0.05)


@pytest.mark.parametrize(("by", "place"), [(0.004, (CENTRED.x, CENTRED.y)), (0.016, None)])
def test_a_checker_that_comes_to_the_tray_as_the_cube_is_jostled_is_not_the_cube(by, place):
    geometry, cube = Geometry(as_corners(flat_board.CORNERS)), CubePlace((CENTRED.x, CENTRED.y))
    later = flat_board.draw(Tableau(cube=replace(CENTRED, y=CENTRED.y + by)))
    flat_board.checker(later, flat_board.at(TAKEN.x, TAKEN.y), (240, 245, 245))
    for frame in flat_board.draw(Tableau()), later:
        cube.see(TopDownImage(frame, geometry), [], clear=True)
    assert cube.place == place
