"""The check of the panel, through its real driver."""

import time
from functools import partial

from controller.devices.ports import Lamps
from hardware.panel import GpioPanel
from jumpbar.doctor.finding import CheckResult, Verdict
from jumpbar.doctor.wire import TURN_S, Sleep

LAMP_S = 0.5

_GPIO_ADVICE = (
    "Install python3-rpi-lgpio from apt, and no RPi.GPIO from pip. "
    "Run as a user in the gpio group, from a folder that it can write to."
)


def check_panel(panel: GpioPanel, sleep: Sleep = time.sleep) -> CheckResult:
    finding = partial(CheckResult, "panel")
    panel.buzz()
    for lamps in Lamps(bets_open=True), Lamps(no_more_bets=True), Lamps(fault=True):
        panel.show(lamps)
        for _ in range(round(LAMP_S / TURN_S)):
            panel.poll()
            if panel.trouble:
                return finding(Verdict.FAIL, f"GPIO failed: {panel.gpio_error}", _GPIO_ADVICE)
            sleep(TURN_S)
    if panel.held:
        found = f"Held down: {' and '.join(panel.held)}."
        return finding(Verdict.FAIL, found, "Wire each button's normally-open contact.")
    if panel.tampered:
        advice = "Shut the cabinet, check the wires, or set tamper_switch = 0 if there is none."
        return finding(Verdict.FAIL, "The tamper switch is open, which holds play.", advice)
    asked = "Did it buzz once, and light each lamp? If it buzzed on, change buzzer_active_low."
    return finding(Verdict.OK, "The pins work.", asked)
