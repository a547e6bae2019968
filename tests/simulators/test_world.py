import subprocess
import sys
from collections import Counter

import pytest

from controller.refusal import Refused
from simulators.clock import ScriptClock
from simulators.world import THROW_S, DiceWorld


def throws(world, count):
    for _ in range(count):
        world.throw()
        yield world.faces


def test_dice_rest_a_second_after_the_throw():
    clock = ScriptClock()
    world = DiceWorld(clock, seed=1)
    assert world.resting
    world.throw()
    for _ in range(10):
        assert not world.resting
        clock.advance(THROW_S / 10)
    assert world.resting


def test_a_choice_holds_for_one_throw():
    chosen, free = DiceWorld(ScriptClock(), seed=1), DiceWorld(ScriptClock(), seed=1)
    chosen.choose((6, 1))
    assert list(throws(chosen, 9)) == [(6, 1), *list(throws(free, 9))[1:]]


def test_a_chosen_roll_waits_out_a_cocked_throw():
    world = DiceWorld(ScriptClock(), seed=1)
    world.choose((6, 1))
    world.cock_next()
    world.throw()
    assert world.cocked
    world.throw()
    assert (world.cocked, world.faces) == (False, (6, 1))


def test_unchosen_throws_are_fair():
    counts = Counter(throws(DiceWorld(ScriptClock(), seed=1), 36_000))
    assert len(counts) == 36
    chi_square = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert chi_square < 66.6  # the 99.9% point for 35 degrees of freedom


def test_a_seven_cannot_be_chosen():
    with pytest.raises(Refused, match="not 7"):
        DiceWorld(ScriptClock()).choose((7, 1))


def test_a_world_that_nobody_draws_needs_no_opencv():
    check = "import sys, simulators.world; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
