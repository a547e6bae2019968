"""What any shaker must do. JUMPBAR_REAL_SHAKER=KIND:PORT runs it on a real one."""

import os
import secrets
import time
from contextlib import closing

import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read, Shaken
from controller.dice import FACES
from hardware.clock import SystemClock
from hardware.shaker import SerialShaker, ShakerSettings
from simulators.bench import STEP_S, Bench, Setup
from simulators.clock import ScriptClock

REAL = os.environ.get("JUMPBAR_REAL_SHAKER")


class Device:
    def __init__(self, driver, step):
        self.driver, self.step = driver, step
        self.wait(4)

    def wait(self, seconds, until_report=False):
        reports = []
        for _ in range(round(seconds / STEP_S)):
            self.step()
            reports += self.driver.poll()
            if reports and until_report:
                break
        return reports

    def report(self):
        [report] = self.wait(30, until_report=True)
        return report

    def roll(self):
        roll_id = secrets.token_hex(6)
        self.driver.arm(roll_id)
        print("Armed: throw the dice now, if this is a reader")
        report = self.report()
        assert report.roll_id == roll_id
        return report


@pytest.fixture(params=[REAL] if REAL else [Setup.CAMERA, Setup.SHAKER, Setup.DIGITS])
def device(request):
    if REAL:
        settings = ShakerSettings(*REAL.split(":", 1))
        with closing(SerialShaker(settings, SystemClock())) as driver:
            yield Device(driver, lambda: time.sleep(STEP_S))
    else:
        with Bench(request.param, ScriptClock(), seed=1) as bench:
            yield Device(bench.shaker, bench.step)


def test_left_alone_it_stays_well_and_reports_nothing(device):
    assert device.wait(5) == []
    assert device.driver.trouble is None


def test_each_roll_gets_exactly_one_report(device):
    for _ in range(3):
        report = device.roll()
        assert isinstance(report, Read if device.driver.reads else Shaken)
        assert isinstance(report, Shaken) or set(report.faces) <= set(FACES)
        assert device.wait(1) == []
        device.driver.disarm()


def test_an_abandoned_roll_is_never_reported(device):
    device.driver.arm(secrets.token_hex(6))
    device.wait(0.3)
    device.driver.disarm()
    assert device.wait(4) == []


def test_a_roll_that_never_began_is_not_shaken_on_resuming(device):
    roll_id = secrets.token_hex(6)
    device.driver.resume(roll_id)
    assert device.report() == Failed(roll_id, Fault.INTERRUPTED)


def test_a_roll_id_is_good_for_one_shake(device):
    first = device.roll()
    device.driver.disarm()
    device.driver.arm(first.roll_id)
    # A reader has no ids to remember: for it, this is simply the next throw.
    assert isinstance(device.report(), Failed if device.driver.shakes else Read)
