"""Every set-up of the bench gives the chosen dice, and every fault is where it should be."""

import time

import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read, Shaken
from controller.refusal import Refused
from simulators.bench import Bench, Setup
from simulators.board.table import FAULTS
from simulators.clock import ScriptClock, SteppableClock
from simulators.page.words import in_plain_words


def outcome(reports):
    words = {Read: lambda r: r.faces, Failed: lambda r: r.fault, Shaken: lambda r: "shaken"}
    return {words[type(report)](report) for report in reports}


@pytest.mark.parametrize("setup", ["camera", "shaker", "both", "digits", "hand"])
def test_the_chosen_dice_are_read(stand, setup):
    table = stand(setup)
    assert outcome(table.roll(5, 2)) - {"shaken"} == {(5, 2)}
    assert table.troubles == set()


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("cocked", Fault.COCKED),
        ("hand", Fault.HAND),
        ("camera-hang", Fault.CAMERA_HUNG),
        ("camera-unplug", Fault.CAMERA_UNPLUGGED),
    ],
)
def test_a_camera_fault_strikes_once_and_heals(stand, fault, code):
    table = stand("camera")
    table.bench.strike(fault)
    assert outcome(table.roll(5, 2)) == {code, "shaken"}
    table.wait(3)
    assert outcome(table.roll(3, 4)) == {(3, 4), "shaken"}


def test_a_lying_shaker_differs_from_the_camera(stand):
    table = stand("both")
    table.bench.strike("disagree")
    assert outcome(table.roll(5, 2)) == {(5, 2), (6, 2)}


def test_the_same_seed_throws_the_same_dice(stand):
    first, second = stand("shaker"), stand("shaker")
    assert [first.roll() for _ in range(20)] == [second.roll() for _ in range(20)]
    assert first.clock.monotonic() == second.clock.monotonic()


def test_in_real_time_it_runs_by_itself():
    with Bench(Setup.DIGITS, SteppableClock()) as bench:
        bench.start()
        bench.world.choose((1, 6))
        bench.shaker.arm("00c0ffee0001")
        while not (reports := bench.shaker.poll()):  # the driver's time-out ends this
            time.sleep(0.02)
    assert outcome(reports) == {(1, 6)}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("unplugg", "no fault called 'unplugg'. Did you mean unplug"),
        ("earthquake", "Use one of: unplug, garble"),
        ("hand", "hand needs a camera"),
        ("disagree", "needs a shaker and a camera that both read"),
    ],
)
def test_a_fault_that_cannot_be_struck_is_refused(name, words):
    with Bench(Setup.SHAKER, ScriptClock()) as bench, pytest.raises(Refused, match=words):
        bench.strike(name)


def test_the_table_can_offer_faults_of_its_own():
    struck = []
    with Bench(Setup.MANUAL, ScriptClock()) as bench:
        bench.add_fault("disk-full", "The disk fills.", lambda: struck.append(True))
        bench.strike("disk-full")
        assert [fault.name for fault in bench.faults] == ["tamper", "gpio-fail", "disk-full"]
    assert struck == [True]


def test_each_fault_of_the_board_has_a_title_in_the_boards_group(tmp_path):
    with Bench(Setup.MANUAL, ScriptClock(), seed=1) as bench:
        bench.fit_board(tmp_path / "board.json")
        groups = {name: group for name, group, *_ in in_plain_words(bench.faults)}
    assert {groups[it] for it in FAULTS} == {"On the board"}
