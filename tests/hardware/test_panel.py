"""The panel when its pins, its wiring or its settings are wrong."""

import msgspec
import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Button, Lamps
from controller.refusal import Refused
from hardware.panel import GpioPanel, PanelSettings
from hardware.panel.driver import Debounced
from simulators.bench import STEP_S, Bench, Setup
from simulators.clock import ScriptClock
from simulators.panel import SimulatedPanel


def wait(bench, seconds):
    presses = []
    for _ in range(round(seconds / STEP_S)):
        bench.step()
        presses += bench.panel.poll()
    return presses


def test_failed_pins_are_named_and_come_back_with_their_lamps():
    with Bench(Setup.MANUAL, ScriptClock()) as bench:
        bench.panel.show(Lamps(bets_open=True))
        wait(bench, 1)
        bench.strike("gpio-fail")
        assert wait(bench, 1) == []
        assert (bench.panel.trouble, bench.panel.tampered) == (Fault.PANEL_FAILED, False)
        wait(bench, 5)
        bench.pins.press(Button.ROLL)
        assert wait(bench, 1) == [Button.ROLL]
        assert (bench.panel.trouble, bench.pins.lamps) == (None, Lamps(bets_open=True))


def test_a_missing_gpio_library_is_trouble_not_a_crash():
    def load():
        raise ModuleNotFoundError("No module named 'RPi'")

    panel = GpioPanel(PanelSettings(), ScriptClock(), load)
    assert panel.poll() == []
    assert (panel.trouble, panel.gpio_error) == (Fault.PANEL_FAILED, "No module named 'RPi'")


def test_a_button_held_down_at_start_is_not_a_press():
    with Bench(Setup.MANUAL, ScriptClock()) as bench:
        bench.pins.press(Button.ROLL)
        assert wait(bench, 1) == []


def test_a_spike_of_motor_noise_is_not_a_press():
    contact = Debounced()
    levels = [False] * 10 + [True] * 2 + [False] * 10
    assert not any(contact.sample(closed, turn * 0.005) for turn, closed in enumerate(levels))


def test_a_table_with_no_tamper_switch_is_never_tampered():
    clock, settings = ScriptClock(), PanelSettings(tamper_switch=0, buzzer=0)
    pins = SimulatedPanel(settings, clock)
    panel = GpioPanel(settings, clock, lambda: pins)
    pins.strike("tamper")
    for _ in range(5):
        clock.advance(STEP_S)
        panel.poll()
    assert (panel.trouble, panel.tampered) == (None, False)


def test_two_things_on_one_pin_are_refused_by_name():
    with pytest.raises(Refused, match="roll_button and buzzer are both on pin 17"):
        msgspec.convert({"buzzer": 17}, PanelSettings)


def fitted(**settings):
    clock, wiring = ScriptClock(), PanelSettings(**settings)
    pins = SimulatedPanel(wiring, clock)
    return clock, pins, GpioPanel(wiring, clock, lambda: pins)


def test_an_active_low_buzzer_is_held_high_until_it_is_wanted():
    clock, pins, panel = fitted(buzzer_active_low=True, roll_button=1)
    levels = []
    pins.output = lambda pin, level: pin == 18 and levels.append(level)
    panel.poll()
    assert not pins.buzzing  # as it was claimed
    panel.buzz()
    panel.poll()
    clock.advance(1)
    panel.poll()
    panel.close()
    assert levels == [True, False, True, True]


@pytest.mark.parametrize(
    ("wiring", "heard"), [({}, []), ({"clock_1_button": 5, "clock_2_button": 6}, [Button.CLOCK_2])]
)
def test_a_clock_button_is_heard_only_where_it_is_fitted(wiring, heard):
    clock, pins, panel = fitted(**wiring)
    presses = []
    for turn in range(20):
        if turn == 5:
            pins.press(Button.CLOCK_2)
        clock.advance(STEP_S)
        presses += panel.poll()
    assert presses == heard
