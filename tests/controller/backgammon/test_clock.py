"""The game clock at a real table: its journal, its loop and its panel."""

import msgspec
import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Button, Lamps
from controller.floor.commands import Hold, Release
from controller.floor.state import TABLE
from controller.games.backgammon import commands as c
from controller.games.backgammon.clock import read
from controller.games.backgammon.terms import ClockTerms, Options
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Refused
from controller.runtime.buttons import Buttons
from controller.runtime.loop import give_what_is_due
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll, NoRoll, ReportThrow, Throw
from tests.cli import json_lines
from tests.dealer import dealing

WHITE, BLACK = 0, 1


class Panel:
    tampered = False

    def __init__(self):
        self.pressed, self.buzzes, self.lamps = [], 0, Lamps()

    def poll(self):
        pressed, self.pressed = self.pressed, []
        return pressed

    def show(self, lamps):
        self.lamps = lamps

    def buzz(self):
        self.buzzes += 1


@pytest.fixture
def dealer(tmp_path):
    with dealing(tmp_path / "table") as dealer:
        dealer.does(SwitchGame("backgammon"))
        yield dealer
        with JournalReader(dealer.folder) as journal:
            assert [state for _, state in verify(journal)][-1] == dealer.state


def sit(dealer, dollars=0, length=3, mode="moves", **clock):
    options = Options(match_length=length, jacoby=True)
    dealer.does(c.OpenSitting(dollars * 100, options=options, mode=mode, clock=ClockTerms(**clock)))


def sitting(dealer):
    return dealer.state.games.backgammon.sitting


def wait(dealer, seconds):
    for _ in range(round(4 * seconds)):
        dealer.clock.advance(0.25)
        give_what_is_due(dealer.table)


def reserves(dealer):
    clock = read(sitting(dealer).clock, round(1000 * dealer.clock.monotonic()))
    return tuple(ms / 1000 for ms in clock.reserve_ms)


def test_the_delay_is_never_banked_and_a_running_clock_costs_nobody_a_tap(dealer):
    sit(dealer)
    with pytest.raises(Refused, match="stops between games"):
        dealer.does(c.PressClock(WHITE))
    dealer.does(KeyRoll((3, 1)))
    version, rows = dealer.state.version, dealer.table.head.seq
    wait(dealer, 25)
    assert dealer.table.head.seq - rows == 13
    dealer.does(c.PressClock(WHITE))
    wait(dealer, 2)
    dealer.does(c.PressClock(BLACK))
    with pytest.raises(Refused, match="already running"):
        dealer.does(c.PressClock(BLACK))
    wait(dealer, 13)
    assert (reserves(dealer), dealer.state.version) == ((360 - 14, 360), version)
    for command in (c.Resign(WHITE, "single"), c.Accept(), c.ConfirmPaid()):
        dealer.does(command)
    wait(dealer, 30)
    assert reserves(dealer) == (360 - 14, 360)


def test_a_hold_a_spoilt_roll_and_a_power_cut_stop_it(dealer):
    sit(dealer, delay_s=0, reserve_s=60)
    dealer.does(KeyRoll((3, 1)))
    dealer.does(c.Play("8/5 6/5"))
    dealer.does(c.PressClock(WHITE))
    dealer.does(Hold())
    wait(dealer, 10)
    dealer.with_supervisor(Release())
    wait(dealer, 1)
    dealer.does(ArmRoll())
    spoilt = Throw(dealer.state.throw.roll_id, fault=Fault.INTERRUPTED)
    dealer.does(ReportThrow(spoilt), actor=TABLE)
    wait(dealer, 10)
    dealer.does(NoRoll("Cocked die"))
    wait(dealer, 10)
    dealer.does(KeyRoll((6, 5)))
    wait(dealer, 2.75)
    assert reserves(dealer) == (60, 56.25)
    dealer.clock.advance(500)
    dealer.restart()
    wait(dealer, 10)
    assert reserves(dealer) == (60, 57)
    dealer.does(c.PressClock(WHITE))
    wait(dealer, 1)
    dealer.does(c.PauseClock())
    wait(dealer, 10)
    assert reserves(dealer) == (60, 56)


def test_an_empty_reserve_loses_the_match_unless_a_supervisor_gives_time_back(dealer):
    sit(dealer, 10, 7, delay_s=2, reserve_s=3)
    dealer.does(KeyRoll((3, 1)))
    dealer.clock.advance(5)
    with pytest.raises(Refused, match="White's time has run out"):
        dealer.does(c.PressClock(WHITE))
    wait(dealer, 0.25)
    assert sitting(dealer).game.result.ending == "time"
    dealer.with_supervisor(c.AdjustClock((1, 3), "The button stuck"))
    dealer.does(c.Play("8/5 6/5"))
    dealer.does(c.PressClock(WHITE))
    dealer.does(ArmRoll())
    wait(dealer, 5)
    assert dealer.state.throw is None
    dealer.does(c.ConfirmPaid())
    assert (sitting(dealer).score, sitting(dealer).net_cents) == ((7, 0), (10_00, -10_00))


def test_for_money_a_time_out_pays_what_was_agreed_and_each_game_has_a_full_reserve(dealer):
    sit(dealer, 10, 0, "cube_and_result", delay_s=1, reserve_s=2, time_out="gammon")
    dealer.does(c.PressClock(BLACK))
    wait(dealer, 3)
    dealer.does(c.ConfirmPaid())
    assert (sitting(dealer).net_cents, reserves(dealer)) == ((-20_00, 20_00), (2, 2))


def test_a_clock_brought_in_later_has_a_minute_less_for_each_point_scored(dealer):
    dealer.does(c.OpenSitting(0, options=Options(match_length=7), mode="cube_and_result"))
    dealer.does(c.DeclareResult(WHITE, "backgammon"))
    with pytest.raises(Refused, match="only between games"):
        dealer.does(c.SetClock(ClockTerms()))
    dealer.does(c.ConfirmPaid())
    dealer.does(c.SetClock(ClockTerms()))
    assert reserves(dealer) == (11 * 60, 11 * 60)


@pytest.mark.parametrize(
    "bad", [{"delay_s": -1}, {"delay_s": 121}, {"reserve_s": 0}, {"reserve_s": 10**9}]
)
def test_a_bad_setting_is_refused(dealer, bad):
    with pytest.raises(Refused, match="A clock's"):
        sit(dealer, **bad)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(bad, ClockTerms)
    assert sitting(dealer) is None


def test_the_panel_presses_the_clock_at_once_and_its_confirm_marks_a_game_paid(dealer):
    sit(dealer, 10, 0, "cube_and_result")
    panel = Panel()
    buttons = Buttons(dealer.table, panel)

    def press(button):
        panel.pressed.append(button)
        buttons.turn()

    press(Button.CLOCK_2)
    press(Button.CLOCK_1)
    assert (sitting(dealer).clock.turn, panel.buzzes) == (BLACK, 0)
    dealer.does(c.DeclareResult(WHITE, "gammon"))
    press(Button.CONFIRM)  # nobody can have seen the result yet
    assert sitting(dealer).payment_due
    dealer.clock.advance(1)
    press(Button.CONFIRM)
    assert dealer.state.balances["player:0"] == 10_00


def test_only_a_supervisor_changes_the_clock_in_mid_match_and_the_report_says_so(dealer):
    sit(dealer, mode="cube_and_result")
    dealer.does(c.SetClock(ClockTerms(reserve_s=60)))  # no game has been played
    dealer.does(c.DeclareResult(WHITE, "single"))
    dealer.does(c.ConfirmPaid())
    for clock in ClockTerms(), None:
        with pytest.raises(Refused, match="a supervisor changes the clock"):
            dealer.does(c.SetClock(clock))
        with pytest.raises(Refused, match="supervisor must approve"):
            dealer.does(c.SetClock(clock, "Wrong times"))
    dealer.with_supervisor(c.SetClock(ClockTerms(), "Wrong times"))
    [report] = json_lines("report", "--data", dealer.folder)
    assert report["entries"][-1]["detail"] == "Clocks set to 5:00 and 5:00. Wrong times."
