"""The cube's steps. No play depends on it, so each history has one account of it, at no cost."""

from controller.games.backgammon.camera import cube
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.history import CubeMove, Hypothesis


def with_cube(glimpse: Glimpse, so_far: Hypothesis, *, throwing: bool = False) -> Hypothesis:
    place = glimpse.cube
    if place is None or so_far.seating is None:
        return so_far
    if so_far.turn is None:  # wherever it stands as the game begins, it is nobody's
        return so_far._replace(cube=place)
    moved, taker = cube.has_moved(place, so_far.cube), cube.holder(place, so_far.seating)
    # Until he throws, a cube on his own side may be one that he is about to offer.
    if moved and taker is not None and (throwing or taker != so_far.turn):
        taken = so_far.then(0.0, CubeMove(glimpse.when, place, taker, glimpse.scene.cube_turned))
        return taken._replace(cube=place, cube_astray=None)
    offered = moved and cube.is_on_offer(place)
    if not offered and glimpse.scene.cube:
        return so_far._replace(
            cube=place if cube.is_centred(place) else so_far.cube, cube_astray=None
        )
    if throwing and so_far.cube_astray != "noted" and (offered or glimpse.clear):
        lost = so_far.then(0.0, CubeMove(glimpse.when, so_far.cube, None))
        return lost._replace(cube_astray="noted")
    return so_far._replace(cube_astray=so_far.cube_astray or ("offered" if offered else None))
