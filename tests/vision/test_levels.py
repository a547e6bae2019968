"""A die's map of levels, and the cocked dice that only it gives away."""

import math

import numpy as np
import pytest

from simulators.render import CASINO, Look, Stage, cocked
from tests.benchmarks.reading import learn, play, score
from vision.dice.crops import Place
from vision.dice.faces import TABLE_FACES, FaceReader
from vision.dice.level import ANY_ODDS, MOST_ODDS_NEEDED, SURELY_COCKED, FlatDice
from vision.dice.level_maps import LEANS, odds_at
from vision.dice.reader import DiceReader
from vision.dice.tray import TrayReader


@pytest.mark.parametrize(("mirrored", "turn"), [(False, 0), (True, 0), (True, 0.35)])
def test_a_map_is_by_the_pictures_axes_however_the_die_was_looked_at(mirrored, turn):
    stage, pose = Stage(CASINO), cocked(5, 0, 0, 0.8, math.radians(32))
    place = Place(*stage.lens.project(pose.centre + pose.normal(5) / 2), stage.die_px)
    frame, faces = stage.draw([pose]), FaceReader(name=TABLE_FACES)
    lean = faces.look(frame, place).lean
    levels = faces.look(frame, place, mirrored=mirrored, turn=turn).levels
    assert odds_at(levels, lean) > 0 > odds_at(levels, (0, 0))
    assert odds_at(levels, (-lean[0], lean[1])) < 0


@pytest.mark.long
def test_a_learnt_tray_refuses_dice_that_stand_on_an_edge():
    """By their leans alone, some of these would pass, and be misread."""
    stage, reader = Stage(Look.random(8 * 10**10 + 20)), TrayReader()
    reader.rig = learn(DiceReader(), play(stage, 12))
    assert not {"right", "WRONG"} & {*score(stage, {"it": reader}, "cocked", 40)["it"]}
    assert score(stage, {"it": reader}, "at rest", 10)["it"] == {"right": 10}


@pytest.mark.parametrize(
    ("dice", "own_odds", "needed"),
    [(20, 7, MOST_ODDS_NEEDED), (20, 0.5, -1.5), (20, -3, ANY_ODDS), (6, 7, SURELY_COCKED)],
)
def test_a_tray_asks_no_more_of_a_die_than_its_own_dice_gave(dice, own_odds, needed):
    flat = FlatDice([(at / 100, 0, 0, 0) for at in range(dice)])
    assert flat.least_odds([np.full(LEANS.shape[:2], own_odds, np.float32)] * dice) == needed
