"""What any panel must do. JUMPBAR_REAL_PANEL=1 with `pytest -s` runs it on the Pi's own pins."""

import os
import time
from contextlib import closing

import pytest

from controller.devices.ports import Lamps
from hardware.clock import SystemClock
from hardware.panel import GpioPanel, PanelSettings
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock

TURN_S = 0.004


class Simulated:
    def __init__(self, bench):
        self.bench, self.panel = bench, bench.panel

    def step(self):
        self.bench.step(TURN_S)

    def press(self, button):
        self.bench.pins.press(button)

    def open_cabinet(self):
        self.bench.strike("tamper")

    def shows(self, lamps):
        return self.bench.pins.lamps == lamps

    def sounds(self):
        return self.bench.pins.buzzing


class Real:
    """A person at the table is the other half of each test."""

    def __init__(self, panel):
        self.panel = panel

    def step(self):
        time.sleep(TURN_S)

    def press(self, button):
        print(f"\nPress {button} once, within 5 s")

    def open_cabinet(self):
        input("\nOpen the cabinet and press Enter; shut it 2 s later ")

    def shows(self, lamps):
        return input(f"\nDo the lamps show {lamps}? [y/n] ") == "y"

    def sounds(self):
        return input("\nIs the buzzer sounding? [y/n] ") == "y"


def wait(rig, seconds):
    presses = []
    for _ in range(round(seconds / TURN_S)):
        rig.step()
        presses += rig.panel.poll()
    return presses


@pytest.fixture
def rig():
    if os.environ.get("JUMPBAR_REAL_PANEL"):
        with closing(GpioPanel(PanelSettings(), SystemClock())) as panel:
            yield Real(panel)
    else:
        with Bench(Setup.MANUAL, ScriptClock()) as bench:
            yield Simulated(bench)


def test_left_alone_it_is_well_shut_and_unpressed(rig):
    assert wait(rig, 1) == []
    assert (rig.panel.trouble, rig.panel.tampered) == (None, False)


@pytest.mark.parametrize("button", PanelSettings().buttons)
def test_a_bouncing_press_counts_once(rig, button):
    wait(rig, 0.1)
    rig.press(button)
    assert wait(rig, 5) == [button]


@pytest.mark.parametrize("lamp", ["bets_open", "no_more_bets", "fault"])
def test_each_lamp_lights_alone_and_goes_out_on_exit(rig, lamp):
    rig.panel.show(Lamps(**{lamp: True}))
    wait(rig, 0.1)
    assert rig.shows(Lamps(**{lamp: True}))
    rig.panel.close()
    assert rig.shows(Lamps())


def test_the_buzzer_stops_by_itself(rig):
    rig.panel.buzz()
    wait(rig, 0.1)
    assert rig.sounds()
    wait(rig, 0.5)
    assert not rig.sounds()


def test_an_open_cabinet_shows_until_it_is_shut(rig):
    rig.open_cabinet()
    wait(rig, 0.5)
    assert rig.panel.tampered
    wait(rig, 6)
    assert not rig.panel.tampered
