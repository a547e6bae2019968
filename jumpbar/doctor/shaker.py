"""The check of a shaker, or of a reader that prints digits."""

import os
import time
from itertools import count
from pathlib import Path

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read
from controller.dice import Roll
from hardware.attached import serial_ports
from hardware.shaker import ShakerSettings
from hardware.shaker.digits import Digits
from hardware.shaker.kinds import KINDS
from hardware.shaker.port import PORT_ERRORS, close_serial, open_serial
from jumpbar.doctor.contract import Breach, Contract, Faulty
from jumpbar.doctor.finding import CheckResult, Verdict
from jumpbar.doctor.wire import TURN_S, Sleep, Wire

_ADVICE = {
    Fault.SHAKER_SILENT: "Check `baud`. A Pico needs MicroPython 1.28, and its service jumper off.",
    Fault.SHAKER_UNSUPPORTED: 'It must speak version 1. If it cannot read, set kind = "shake".',
    Fault.SHAKER_RESTARTED: "The motor restarts it: check the motor's own supply and its diode.",
    Fault.NO_SHAKE: "Check the motor's supply, and that the vibration sensor is on the deck.",
    Fault.LID_OPEN: "Shut the lid. If it is shut, check the lid switch and its wires.",
    Fault.NO_THROW: "Throw the dice during the test, and check `baud`.",
    Fault.UNREADABLE: "It must print two digits a line, such as `3 5`. Check `baud`.",
}
_DROPPED = "Keep the motor's wires from the USB cable, and check the motor's supply and diode."


def check_shaker(
    settings: ShakerSettings, *, shake: bool, sleep: Sleep = time.sleep
) -> CheckResult:
    try:
        port = open_serial(settings)
    except PORT_ERRORS as error:
        return CheckResult("shaker", Verdict.FAIL, *_why_not_open(settings.port, str(error)))
    wire, verdict = Wire(port, sleep), Verdict.FAIL
    try:
        found, advice = _try(wire, settings, shake=shake)
        verdict = Verdict.OK
    except Faulty as faulty:
        fault = faulty.fault
        found, advice = (
            f"{settings.port} gives the fault {fault}.",
            _ADVICE.get(fault, fault.advice),
        )
        if fault is Fault.SHAKER_SILENT and wire.flaw:
            found, advice = f"{settings.port} talks, but cannot be understood.", wire.flaw
    except Breach as breach:
        found = str(breach)
        advice = wire.flaw or "Mend its firmware: see docs/reference/shaker-protocol.md."
    except PORT_ERRORS:
        found, advice = f"{settings.port} dropped out during the test.", _DROPPED
    finally:
        close_serial(port)
    shown = wire.shown if shake or verdict is Verdict.FAIL else ()
    return CheckResult("shaker", verdict, found, advice, shown)


def _try(wire: Wire, settings: ShakerSettings, *, shake: bool) -> tuple[str, str]:
    kind = KINDS[settings.kind]
    contract = Contract(wire, reads=kind.reads)
    if kind.shakes:
        contract.greet()
    if not shake:
        return (
            f"{settings.port} {'answers' if kind.shakes else 'opens'}.",
            "Try a roll with --shake.",
        )
    timeout_s = settings.roll_timeout_s
    faces = contract.roll(timeout_s).faces if kind.shakes else _await_digits(wire, timeout_s)
    if faces and kind.reads:
        return f"It read {faces[0]} and {faces[1]}.", "Do the dice agree?"
    return "It shook the dice, and keeps the protocol.", "Did the motor run just once?"


def _await_digits(wire: Wire, timeout_s: float) -> Roll:
    reader = Digits(roll_timeout_s=timeout_s)
    reader.arm("doctor", 0, may_shake=True)
    for now_s, (data, _) in zip(count(0, TURN_S), wire.turns(timeout_s)):
        for line in reader.split(data, now_s):
            match reader.hear(line, now_s):
                case [Read(faces=faces)]:
                    return faces
                case [Failed(fault=fault)]:
                    raise Faulty(fault)
    raise Faulty(Fault.NO_THROW)


def _why_not_open(port: str, error: str) -> tuple[str, str]:
    if not (Path(port).exists() or any(each.answers_to(port) for each in serial_ports())):
        plugged_in = ", ".join(each.address for each in serial_ports()) or "none"
        return f"There is no {port}.", f"Check its cable and `port`. Serial ports: {plugged_in}."
    if Path(port).exists() and not os.access(port, os.R_OK | os.W_OK):
        return f"The table's user may not open {port}.", "Add it to the dialout group."
    return f"{port} will not open: {error}", "Close whatever else has it open, and check `port`."
