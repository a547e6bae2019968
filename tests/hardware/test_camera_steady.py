"""Focus and exposure are locked, against a camera that acts as webcams are reported to."""

import cv2
import pytest

from hardware.camera.steady import SETTLE_S, SteadySource
from simulators.clock import ScriptClock
from tests.vision.scenes import rest


class Webcam:
    def __init__(self, jumps=""):
        self.scene, self.jumps, self.clock = rest((3, 5)).frame, jumps, ScriptClock()
        self.source = SteadySource(self, self.clock)

    def set_automatic(self, *, focus, exposure):
        self.automatic = {it for it, on in (("focus", focus), ("exposure", exposure)) if on}

    def retrieve(self):
        if self.jumps and self.jumps not in self.automatic:
            return self.scene // 2 if self.jumps == "exposure" else cv2.blur(self.scene, (9, 9))
        return self.scene

    def close(self):
        pass

    def after(self, seconds):
        for _ in range(round(2 * seconds)):
            self.clock.advance(0.5)
            self.source.retrieve()
        return self.automatic


def test_both_are_locked_once_settled_and_given_back_at_the_end():
    webcam = Webcam()
    assert webcam.after(SETTLE_S - 1) == {"focus", "exposure"}
    assert webcam.after(60) == set()
    webcam.source.close()
    assert webcam.automatic == {"focus", "exposure"}


@pytest.mark.parametrize("control", ["focus", "exposure"])
def test_a_control_that_spoils_the_picture_when_locked_stays_automatic(control):
    assert Webcam(jumps=control).after(60) == {control}


def test_a_passing_shadow_changes_nothing_but_dimmed_lights_are_followed():
    webcam = Webcam()
    webcam.after(10)
    lit, webcam.scene = webcam.scene, webcam.scene // 2
    assert webcam.after(3) == set()
    webcam.scene = lit
    assert webcam.after(10) == set()
    webcam.scene = lit // 2
    assert webcam.after(7) == {"focus", "exposure"}
    assert webcam.after(20) == set()
