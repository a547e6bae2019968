"""Scenes on patches of whole backgammon boards, whose inlay and hinges are taken for dice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from simulators.render import Look
from simulators.render.board import BoardLook, BoardStage
from simulators.render.board.stacks import arrange
from simulators.render.paint import Array, spread
from simulators.render.style import Style
from simulators.render.surface import Surface
from tools.training.dice.real_tables import from_above
from tools.training.dice.scenes import SCENE_PX, LabelledTray, thrown
from vision.board.geometry import Geometry
from vision.board.reading import OPENING
from vision.dice.crops import Place, crop

SCENES_A_BOARD = 4
COCKED_SHARE = 0.08


def board_scenes(seed: int) -> Iterator[LabelledTray]:
    rng = np.random.default_rng([seed, 6])
    picture, geometry = _board(seed - seed % SCENES_A_BOARD)
    across = spread(rng, 9, 19)
    x, y = geometry.to_pixels(rng.uniform(0.17, 0.83, 2))
    die = Place(x, y, geometry.checker_px() * rng.uniform(0.3, 0.55))
    cubes = (Style.doubling_cube(rng, logo=rng.random() < 0.4) for _ in range(2))
    look = replace(
        Look.random(seed, harsh=rng.random() < 0.3),
        view=from_above(rng, across, 30),
        surface=Surface(),
        styles=(*cubes, *(Style.random(rng) for _ in range(7))),
    )
    yield thrown(look, rng, seed, COCKED_SHARE, crop(picture, die, across, SCENE_PX))


@lru_cache(maxsize=1)
def _board(seed: int) -> tuple[Array, Geometry]:
    stage = BoardStage(BoardLook.random(seed, tame=False), (800, 600))
    return stage.scene(arrange(stage.look, OPENING, {}), [])[0], stage.geometry
