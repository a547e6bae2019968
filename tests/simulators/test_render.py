import numpy as np
import pytest

from simulators.render import Look, Stage, flat
from simulators.render.pose import NORMALS
from tools.training.dice.scenes import overlaps, scene


def test_a_seed_gives_the_same_scene_and_another_seed_another():
    assert np.array_equal(scene(7).picture, scene(7).picture)
    assert not np.array_equal(scene(7).picture, scene(8).picture)


@pytest.mark.parametrize("face", NORMALS)
def test_a_die_lies_with_its_face_up_and_seven_less_that_down(face):
    pose = flat(face, 0, 0, turn=1.0)
    assert (pose.face, pose.normal(7 - face)[2]) == (face, pytest.approx(-1))


def test_dice_may_touch_but_not_overlap():
    assert not overlaps(flat(1, 0, 0), flat(2, 1, 0))
    assert overlaps(flat(1, 0, 0), flat(2, 1.1, 0, turn=0.7))


def test_a_die_is_drawn_where_the_lens_says():
    stage, pose = Stage(Look.random(3)), flat(4, 1, -1)
    x, y = stage.lens.project(pose.centre).astype(int)
    assert stage.draw_mapped([pose], None, None, 0)[1][y, x] == 0
