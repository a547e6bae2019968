"""Checks of the shaker, the camera and the panel, through their real drivers."""

import os
import secrets
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from serial.tools.list_ports import comports

from controller.faults import Fault
from controller.ports import Failed, Lamps, Read, Report
from hardware.camera.check import check
from hardware.camera.settings import CameraSettings
from hardware.panel import GpioPanel
from hardware.shaker import SerialShaker, ShakerSettings
from hardware.shaker.dialogue import SILENT_AFTER_S
from jumpbar.doctor.finding import Finding, Verdict

TURN_S = 0.05
LAMP_S = 0.5

Sleep = Callable[[float], None]

_SHAKER_ADVICE = {
    Fault.SHAKER_SILENT: "Check its firmware and `baud`, and take off the Pico's service jumper.",
    Fault.SHAKER_UNSUPPORTED: 'It must speak version 1. If it cannot read, set kind = "shake".',
    Fault.SHAKER_RESTARTED: "The motor restarts it: check the motor's own supply and its diode.",
    Fault.NO_SHAKE: "Check the motor's supply, and that the vibration sensor is on the dome.",
    Fault.LID_OPEN: "Shut the lid. If it is shut, check the lid switch and its wires.",
    Fault.NO_THROW: "Throw the dice during the test, and check `baud`.",
    Fault.UNREADABLE: "It must print two digits a line, such as `3 5`. Check `baud`.",
}
_GPIO_ADVICE = (
    "Install python3-rpi-lgpio from apt, and no RPi.GPIO from pip. "
    "Run as a user in the gpio group, from a folder that it can write to."
)


def check_shaker(
    shaker: SerialShaker, settings: ShakerSettings, *, shake: bool, sleep: Sleep = time.sleep
) -> Finding:
    finding = partial(Finding, "shaker")
    for _ in range(round((SILENT_AFTER_S + 1) / TURN_S)):  # long enough for silence to show
        shaker.poll()
        if shaker.port_error:
            return finding(Verdict.FAIL, *_why_not_open(settings.port, shaker.port_error))
        sleep(TURN_S)
    match shaker.trouble or (_try_a_roll(shaker, sleep) if shake else None):
        case Failed(fault=fault) | (Fault() as fault):
            advice = _SHAKER_ADVICE.get(fault, fault.advice)
            return finding(Verdict.FAIL, f"{settings.port} gives the fault {fault}.", advice)
        case Read(faces=(first, second)):
            return finding(Verdict.OK, f"It read {first} and {second}.", "Do the dice agree?")
        case None:
            state = "answers" if shaker.shakes else "opens"
            return finding(Verdict.OK, f"{settings.port} {state}.", "Try a roll with --shake.")
    return finding(Verdict.OK, "It shook the dice.")


def check_camera(settings: CameraSettings, folder: Path) -> Finding:
    result = check(settings, folder)
    verdict = Verdict.WARN if result.advice else Verdict.OK
    return Finding("camera", verdict if result.works else Verdict.FAIL, result.found, result.advice)


def check_panel(panel: GpioPanel, sleep: Sleep = time.sleep) -> Finding:
    finding = partial(Finding, "panel")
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
    return finding(Verdict.OK, "The pins work.", "Did it buzz, and light each lamp in turn?")


def _try_a_roll(shaker: SerialShaker, sleep: Sleep) -> Report:
    shaker.arm(secrets.token_hex(6))
    while not (reports := shaker.poll()):  # the driver's time-out ends this
        sleep(TURN_S)
    shaker.disarm()
    shaker.poll()
    return reports[0]


def _why_not_open(port: str, error: str) -> tuple[str, str]:
    if not Path(port).exists():
        plugged_in = ", ".join(each.device for each in comports() if each.vid) or "none"
        return f"There is no {port}.", f"Check its cable and `port`. USB serial: {plugged_in}."
    if not os.access(port, os.R_OK | os.W_OK):
        return f"This user may not open {port}.", "Add the user to the dialout group."
    return f"{port} will not open: {error}", "Close whatever else has it open, and check `port`."
