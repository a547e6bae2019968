"""The firmware: its logic line by line, and its main.py under real MicroPython."""

import os
import subprocess
import time
import tty
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Shaken
from hardware.clock import SystemClock
from hardware.firmware.lines import seal
from hardware.firmware.shaker import SHAKE_MS, Firmware
from hardware.shaker import SerialShaker, ShakerSettings
from tests.hardware.fuzz_shaker import BOOT_ID, ROLL_ID, CountingBoard
from tests.needs import ROOT, program

NEXT_ID = "00c0ffee0002"


class Desk:
    def __init__(self):
        self.board = CountingBoard()
        self.firmware = Firmware(self.board, BOOT_ID)

    def say(self, text):
        self.board.said.clear()
        self.firmware.receive(seal(text))
        return self.board.said

    def wait(self, ms):
        for _ in range(ms // 10):
            self.firmware.tick(10)


@pytest.fixture
def desk():
    return Desk()


def test_a_result_is_kept_until_acknowledged_and_its_id_never_shakes_again(desk):
    order = f"ROLL {ROLL_ID} {BOOT_ID}"
    assert desk.say(order) == [f"BUSY {ROLL_ID}"]
    assert desk.say(order) == [f"BUSY {ROLL_ID}"]
    desk.wait(60_000)
    assert desk.say(order) == [f"DONE {ROLL_ID}"]
    desk.say(f"ACK {ROLL_ID}")
    assert desk.say(order) == [f"UNKNOWN {ROLL_ID}"]
    assert desk.board.runs == 1


def test_an_order_meant_for_an_earlier_boot_does_not_shake(desk):
    assert desk.say(f"ROLL {ROLL_ID} 00000000") == [f"UNKNOWN {ROLL_ID}"]
    assert desk.board.runs == 0


def test_an_order_that_arrives_after_its_roll_was_abandoned_does_not_shake(desk):
    desk.say(f"ACK {ROLL_ID}")
    desk.say(f"ROLL {ROLL_ID} {BOOT_ID}")
    assert desk.board.runs == 0


def test_a_new_order_waits_for_the_shake_in_hand(desk):
    desk.say(f"ROLL {ROLL_ID} {BOOT_ID}")
    assert desk.say(f"ROLL {NEXT_ID} {BOOT_ID}") == [f"BUSY {ROLL_ID}"]
    desk.wait(3000)
    assert desk.say(f"ROLL {NEXT_ID} {BOOT_ID}") == [f"BUSY {NEXT_ID}"]


def test_the_motor_stops_with_no_word_from_the_host(desk):
    desk.say(f"ROLL {ROLL_ID} {BOOT_ID}")
    desk.wait(SHAKE_MS - 10)
    assert desk.board.running
    desk.wait(10)
    assert not desk.board.running


def test_lifting_the_lid_stops_the_motor_and_spoils_the_roll(desk):
    desk.say(f"ROLL {ROLL_ID} {BOOT_ID}")
    desk.board.lid_open = True
    desk.wait(10)
    assert not desk.board.running
    assert desk.say(f"ASK {ROLL_ID}") == [f"FAIL {ROLL_ID} lid-open"]


@contextmanager
def pico(**switches):
    """main.py itself under MicroPython, with its USB line on a pty and only `machine` faked."""
    command = [program("micropython"), ROOT / "hardware" / "firmware" / "main.py"]
    path = f"{Path(__file__).parent / 'pico'}:{ROOT}"
    usb, port = os.openpty()
    tty.setraw(port)
    driver = SerialShaker(ShakerSettings("shake", os.ttyname(port)), SystemClock())
    pipes = {"stdin": usb, "stdout": usb, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env={"MICROPYPATH": path, **switches}, **pipes) as process:
        try:
            with closing(driver):
                yield driver, process
        finally:
            process.kill()
            os.close(usb)
            os.close(port)


def roll(driver, until=lambda: False):
    driver.arm(ROLL_ID)
    while not (reports := driver.poll()) and not until():  # the driver's time-out ends this
        time.sleep(0.01)
    return reports


def story(process):
    process.kill()
    return process.stderr.read().splitlines()


def test_micropython_shakes_once_for_the_real_driver():
    with pico() as (driver, process):
        assert roll(driver) == [Shaken(ROLL_ID)]
        driver.disarm()
        assert roll(driver) == [Failed(ROLL_ID, Fault.SHAKER_RESTARTED)]
        assert story(process) == ["watchdog 4000", "motor on", "motor off"]


def test_micropython_will_not_shake_with_the_lid_open():
    with pico(LID_OPEN="1") as (driver, process):
        assert roll(driver) == [Failed(ROLL_ID, Fault.LID_OPEN)]
        assert story(process) == ["watchdog 4000"]


def test_the_timer_cuts_the_motor_when_the_loop_hangs():
    with pico(HANG="1") as (driver, process):
        assert roll(driver, until=lambda: process.poll() is not None) == []
        assert story(process) == ["watchdog 4000", "motor on", "motor off"]


def test_the_service_jumper_leaves_the_prompt_free_with_no_watchdog():
    with pico(SERVICE="1") as (_, process):
        assert process.wait(timeout=20) == 0
        assert story(process) == []
