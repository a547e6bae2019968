"""The real driver, over a real pty, against the real firmware logic with things going wrong."""

import os
import random
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read
from hardware.clock import SystemClock
from hardware.shaker import SerialShaker, ShakerSettings, port
from simulators.cable import PtyCable
from simulators.clock import ScriptClock
from simulators.shaker import SimulatedShaker
from simulators.world import DiceWorld


@pytest.mark.parametrize(
    ("fault", "troubles"),
    [
        ("unplug", {Fault.SHAKER_UNPLUGGED}),
        ("silent", {Fault.SHAKER_SILENT}),
        ("reset-on-open", {Fault.SHAKER_UNPLUGGED}),
        ("garble", set()),
        ("duplicate", set()),
        ("late-result", set()),
    ],
)
def test_a_bad_line_costs_time_but_not_the_roll(stand, fault, troubles):
    table = stand("shaker")
    table.bench.strike(fault)
    assert table.roll(3, 4) == [Read(table.roll_id, (3, 4))]
    assert table.wait(5) == []
    assert table.bench.dome.motor_runs == 1
    assert table.troubles == troubles
    assert table.bench.shaker.trouble is None


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("reboot", Fault.SHAKER_RESTARTED),
        ("no-shake", Fault.NO_SHAKE),
        ("jam", Fault.JAM),
        ("lid-open", Fault.LID_OPEN),
        ("cocked", Fault.COCKED),
    ],
)
def test_a_spoilt_roll_is_named_and_never_shaken_again_unasked(stand, fault, code):
    table = stand("shaker")
    table.bench.strike(fault)
    assert table.roll(3, 4) == [Failed(table.roll_id, code)]
    assert table.wait(30) == []
    assert table.bench.dome.motor_runs == (0 if fault == "lid-open" else 1)
    assert table.roll(1, 2) == [Read(table.roll_id, (1, 2))]


def test_no_mix_of_faults_gives_wrong_faces_or_a_second_shake(stand):
    table, chance = stand("shaker"), random.Random(4)
    names = [fault.name for fault in table.bench.faults if fault.device != "panel"]
    read = 0
    for _ in range(300):
        for name in chance.sample(names, chance.randrange(3)):
            table.bench.strike(name)
        faces, runs = (chance.randint(1, 6), chance.randint(1, 6)), table.bench.dome.motor_runs
        [report] = table.roll(*faces)
        assert isinstance(report, Failed) or report == Read(table.roll_id, faces)
        assert table.bench.dome.motor_runs - runs <= 1
        read += isinstance(report, Read)
    assert read > 150


def test_replugs_leak_no_descriptor(stand):
    table = stand("shaker")
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    for _ in range(20):
        table.bench.strike("unplug")
        table.roll()
    assert len(os.listdir("/dev/fd")) == before  # noqa: PTH208


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("unplug", Fault.SHAKER_UNPLUGGED),
        ("garble", Fault.UNREADABLE),
        ("cocked", Fault.UNREADABLE),
    ],
)
def test_a_digits_reader_cannot_be_asked_again_so_the_dealer_is_told(stand, fault, code):
    table = stand("digits")
    table.bench.strike(fault)
    assert table.roll(3, 4) == [Failed(table.roll_id, code)]
    table.wait(4)
    assert table.roll(1, 2) == [Read(table.roll_id, (1, 2))]


def test_a_digits_readers_repeated_line_is_not_the_next_roll(stand):
    table = stand("digits")
    table.bench.strike("duplicate")
    assert table.roll(3, 4) == [Read(table.roll_id, (3, 4))]
    assert table.roll(1, 2) == [Read(table.roll_id, (1, 2))]


class Rig:
    """One simulated shaker, and as many drivers as a test cares to point at it."""

    def __init__(self, link, reads=True):
        self.clock = ScriptClock()
        self.cable = PtyCable(link, self.clock)
        self.world = DiceWorld(self.clock, 1)
        self.dome = SimulatedShaker(self.world, self.clock, self.cable, reads=reads)
        self.drivers = []

    def driver(self, kind="faces"):
        self.drivers.append(SerialShaker(ShakerSettings(kind, str(self.cable.link)), self.clock))
        return self.drivers[-1]

    def wait(self, driver, seconds):
        reports = []
        for _ in range(round(seconds * 20)):
            self.clock.advance(0.05)
            self.dome.tick()
            reports += driver.poll()
        return reports


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path / "shaker")
    yield rig
    for driver in rig.drivers:
        driver.close()
    rig.cable.close()


ROLL_ID = "00c0ffee0001"


def test_a_restarted_table_collects_the_roll_that_it_missed(rig):
    rig.world.choose((2, 6))
    before = rig.driver()
    before.arm(ROLL_ID)
    assert rig.wait(before, 1) == []
    before.close()
    after = rig.driver()
    assert rig.wait(after, 3) == []
    after.resume(ROLL_ID)
    assert rig.wait(after, 1) == [Read(ROLL_ID, (2, 6))]
    assert rig.dome.motor_runs == 1


def test_a_roll_armed_through_a_long_unplug_fails_and_does_not_shake_on_return(rig):
    driver = rig.driver()
    rig.wait(driver, 1)
    rig.cable.unplug(for_s=6)
    driver.arm(ROLL_ID)
    assert rig.wait(driver, 30) == [Failed(ROLL_ID, Fault.SHAKER_UNPLUGGED)]
    assert (driver.trouble, rig.dome.motor_runs) == (None, 0)


def test_a_shaker_that_cannot_read_is_not_used_as_one_that_can(rig):
    rig.dome.reads = False
    driver = rig.driver("faces")
    driver.arm(ROLL_ID)
    assert rig.wait(driver, 25) == [Failed(ROLL_ID, Fault.SHAKER_UNSUPPORTED)]
    assert rig.dome.motor_runs == 0


def test_a_second_table_cannot_take_the_port(rig):
    first, second = rig.driver(), rig.driver()
    rig.wait(first, 1)
    rig.wait(second, 1)
    assert second.trouble is Fault.SHAKER_UNPLUGGED
    assert "exclusively lock" in second.port_error


def test_a_device_that_never_reads_cannot_block_the_table(rig):
    driver = rig.driver()
    driver.poll()
    stuffing = os.open(rig.cable.link, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
    with pytest.raises(BlockingIOError):
        list(iter(lambda: os.write(stuffing, b"x"), 0))
    for _ in range(8):
        rig.clock.advance(0.5)
        driver.poll()
    os.close(stuffing)
    assert driver.trouble is Fault.SHAKER_SILENT


def test_a_port_that_is_no_serial_device_is_trouble_not_a_crash():
    driver = SerialShaker(ShakerSettings(port=str(Path(__file__).parent)), ScriptClock())
    assert driver.poll() == []
    assert driver.trouble is Fault.SHAKER_UNPLUGGED


def test_a_port_that_hangs_as_it_opens_leaves_the_table_free(rig, monkeypatch):
    mended, opens, open_serial = threading.Event(), [], port.open_serial

    def hang(settings):
        opens.append(settings)
        mended.wait(60)
        return open_serial(settings)

    monkeypatch.setattr(port, "open_serial", hang)
    monkeypatch.setattr(port, "HUNG_AFTER_S", 0.05)
    rig.drivers.append(
        driver := SerialShaker(ShakerSettings(port=str(rig.cable.link)), SystemClock())
    )
    while not driver.trouble:
        driver.poll()
    assert "hung" in driver.port_error
    mended.set()
    while driver.port_error:
        driver.poll()
        time.sleep(0.01)
    assert len(opens) == 1


def test_a_missing_port_is_tried_less_and_less_often(monkeypatch):
    opens, clock = [], ScriptClock()
    monkeypatch.setattr(port, "open_serial", lambda _: opens.append(1) or Path("/gone").stat())
    driver = SerialShaker(ShakerSettings(), clock)
    for _ in range(1200):
        clock.advance(0.5)
        driver.poll()
    assert 100 < len(opens) < 140


@pytest.mark.parametrize(
    ("before", "after", "faces"),
    [
        (b"", [b"3 5\r"], (3, 5)),
        (b"", [b"3", b" 5\r", b"\n"], (3, 5)),
        (b"6", [b"3 5\n"], (3, 5)),
        (b"6", [b"3\n"], None),
        (b"", [b"# " + b"x" * 200 + b"\n", b"3 5\n"], (3, 5)),
        (b"", [b"x" * 200 + b"\n", b"3 5\n"], None),
        (b"", [b"3 5" + b" " * 200 + b"1\n"], None),
    ],
)
def test_a_digits_reader_gives_the_first_whole_line_after_arming(rig, before, after, faces):
    driver = rig.driver("digits")
    driver.poll()
    rig.cable.receive()
    rig.cable.send(before)
    driver.poll()
    rig.clock.advance(1)
    driver.arm(ROLL_ID)
    reports = []
    for data in after:
        rig.clock.advance(1)
        rig.cable.send(data)
        reports += driver.poll()
    assert reports == [Read(ROLL_ID, faces) if faces else Failed(ROLL_ID, Fault.UNREADABLE)]


def test_where_there_is_no_pty_the_shaker_is_heard_through_a_socket(stand, monkeypatch):
    monkeypatch.setattr("simulators.cable.sys", SimpleNamespace(platform="win32"))
    table = stand("shaker")
    assert table.bench.dome.cable.port.startswith("socket://127.0.0.1:")
    table.bench.strike("garble")
    assert table.roll(3, 4) == [Read(table.roll_id, (3, 4))]
    table.bench.strike("unplug")
    assert table.roll(1, 2) == [Read(table.roll_id, (1, 2))]
    assert (table.troubles, table.bench.dome.motor_runs) == ({Fault.SHAKER_UNPLUGGED}, 2)
