"""Disputes, rulings, the dice alarm and the reports, by touch."""

import pytest
from playwright.sync_api import expect

from controller.devices.faults import Fault
from controller.floor import commands as floor
from controller.floor.commands import Hold
from controller.floor.state import Alarm, Role
from controller.games.casino.commands import NameSeat, Paid, VoidRound
from controller.journal.row import Damaged
from controller.table.house import House
from controller.throw import ArmRoll, ConfirmRoll, NoRoll
from simulators.bench import Setup
from tests.dealer import FLOAT, SUPERVISOR
from tests.dealer_ui.station import PINS

LONG_REASON = "The shooter's sleeve moved a die before it had come to rest. " * 3


def seven_seats_bet(dealer):
    for seat in range(1, 8):
        dealer.bet(seat, 100, doubles=25)


@pytest.mark.parametrize("setup", [Setup.CAMERA])
def test_a_dispute_is_held_in_one_tap_and_recalled_with_its_photograph_in_two(screen, station):
    dealer = station.dealer
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    station.lands(4, 5)
    dealer.does(NoRoll("Short throw"))
    dealer.does(ArmRoll())
    station.lands(2, 6)
    dealer.does(ConfirmRoll())
    screen.expect_main("Paid")

    screen.tap("Hold")
    screen.sees("Play is held")
    screen.tap("Menu", "Recall")
    screen.sees("Roll 1: 2-6")
    assert screen.taps == 3
    expect(screen.page.locator(".floor-photo image")).to_be_visible()
    screen.sees("Read as 6")
    screen.check_layout()
    screen.check_accessibility()
    screen.tap("Previous step")
    screen.sees("Short throw. Camera read")

    screen.main("Back to the table")
    screen.main("Release")
    screen.tap(*PINS[SUPERVISOR])
    screen.expect_main("Paid")

    # A full table's round is found by its time, and its dice can be counted.
    dealer.does(Paid())
    dealer.roll(1, 2)
    seven_seats_bet(dealer)
    dealer.roll(4, 5)
    station.lands(2, 6)
    for command in ConfirmRoll(), Paid():
        dealer.does(command)
    played = dealer.clock.now().astimezone()
    dealer.clock.advance(600)
    dealer.bet(1, 10)
    dealer.round((1, 2), (1, 2))
    screen.tap("Menu", "Recall", "By time", *f"{played:%H%M}")
    screen.check_layout()
    screen.tap("Go")
    screen.sees("Round 2 ·")
    screen.sees("Read as 6")
    assert screen.page.locator(".close-ups canvas").first.bounding_box()["height"] > 100
    screen.check_layout()
    screen.tap("Correct", "Roll 2, die 1")
    screen.sees("Read as 6")
    screen.check_layout()


def test_a_misread_is_corrected_after_paying_and_settled_in_ten_taps(screen, station):
    dealer = station.dealer
    seven_seats_bet(dealer)
    dealer.round((4, 5), (5, 6))
    screen.expect_main("Repeat bets")
    screen.tap("Menu", "Correct a round", "Roll 2, die 1", "Key 1")
    screen.sees("Seat 7: collect $200")
    screen.check_layout()
    screen.main("Correct")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("Round 1: differences")
    screen.check_layout()
    screen.check_accessibility()
    screen.main("All settled")
    screen.expect_main("Repeat bets")
    assert screen.taps == 10
    assert dealer.state.games.casino.round.rolls == ((4, 5), (1, 6))
    assert not dealer.state.games.casino.differences


def test_a_void_leaves_differences_that_only_a_supervisor_writes_off(screen, station):
    station.dealer.bet(3, 10)
    station.dealer.round((4, 5), (5, 6))
    screen.expect_main("Repeat bets")
    screen.tap("Menu", "Void a round", "Late bet", *PINS[SUPERVISOR], "Write off")
    screen.sees("at seat 3")
    screen.tap(*PINS[SUPERVISOR])
    screen.expect_main("Repeat bets")
    assert station.dealer.state.balances["written_off"] > 0


def test_recall_of_the_largest_round_fits_and_works_while_halted(open_screen, station):
    dealer = station.dealer
    for _ in range(4):
        dealer.bet(1, 10)
        dealer.round((6, 5), (6, 5))
    seven_seats_bet(dealer)
    dealer.round((6, 6), (6, 6), (6, 6))
    dealer.with_supervisor(VoidRound(5, LONG_REASON))
    dealer.table.stop_for(Damaged("Row 3 of the journal has been altered."))

    screen = open_screen()
    screen.tap("Menu", "Recall")
    screen.sees("Round 5 · VOID")
    screen.check_layout()
    screen.tap("Previous step")
    screen.sees("+$12,400")
    screen.check_layout()
    screen.check_accessibility()


def test_the_dice_alarm_shows_its_chart_and_the_supervisor_decides(open_screen, station):
    dealer = station.dealer
    while dealer.state.floor.dice.alarm is Alarm.QUIET:
        dealer.bet(1, 10)
        dealer.round((1, 6), (2, 6))
    screen = open_screen()
    screen.sees("These dice may be loaded")
    screen.sees("Fewer than 1 fair set in 1,000")
    screen.check_layout()
    screen.main("Change dice")
    screen.tap("B", "Done", *PINS[SUPERVISOR])
    screen.expect_main("Repeat bets")
    assert dealer.state.floor.dice.name == "B"


def test_a_visiting_supervisor_reads_the_report_without_signing_the_dealer_out(screen, station):
    dealer = station.dealer
    for _ in range(3):
        seven_seats_bet(dealer)
        dealer.does(ArmRoll())
        dealer.does(NoRoll(LONG_REASON))
        dealer.round((4, 5), (5, 6))
    screen.tap("Menu", "Reports", *PINS[SUPERVISOR])
    screen.sees("3 no-rolls")
    screen.check_layout()
    screen.check_accessibility()
    screen.tap("Period…", "By gaming day")
    screen.sees("Gaming day")
    for words in "Theoretical win", "Manual rolls":
        screen.tap("Next page")
        screen.sees(words)
        screen.check_layout()
    screen.tap("Log…", "No roll")
    screen.sees("The shooter's sleeve")
    screen.check_layout()
    assert screen.page.request.get(f"{station.url}/floor/report.csv").status == 403


@pytest.mark.parametrize("house", [House(currency="EUR", locale="de_DE")])
def test_a_solo_report_fits_with_the_longest_names_whole(open_screen, station):
    dealer, approver = station.dealer, "Wilhelmina Worthington W"
    dealer.does(floor.EnrolStaff(approver, Role.SUPERVISOR), SUPERVISOR)
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.SetSolo())
    dealer.does(floor.OpenShift(), SUPERVISOR)
    dealer.does(NameSeat(1, approver))
    seven_seats_bet(dealer)
    dealer.round((6, 6), (6, 6), (6, 6))
    dealer.does(VoidRound(1, "Late bet"), witness=approver)
    screen = open_screen(signed_in=SUPERVISOR)
    screen.tap("Menu", "Reports")
    screen.sees("1 void")
    screen.tap("Next page")
    screen.sees("Solo table")
    screen.sees("Not counted")
    screen.check_layout()
    screen.tap("Next page")
    screen.sees("Voids")
    screen.check_layout()
    screen.tap("Log…", "Void")
    screen.sees(f"signed by Dealer 1 and {approver}")
    screen.sees("Change: seat 1 ")
    screen.check_layout()


def test_a_report_opens_on_the_win_and_on_all_that_went_wrong(open_screen, station):
    dealer = station.dealer
    for off_by in 5, -400, -3:
        dealer.does(floor.BuyIn(100_00))
        dealer.with_supervisor(floor.CloseShift(FLOAT | {100: FLOAT[100] + off_by, 10_000: 399}))
        dealer.with_supervisor(floor.OpenShift(FLOAT, "Set A"))
    dealer.bet(1, 10)
    dealer.round((4, 5), (5, 6))
    dealer.with_supervisor(VoidRound(1, "Late bet"))
    for fault in Fault.TAMPER, Fault.CLOCK_STEPPED:
        dealer.table.note(fault, present=True)
    station.restart()
    screen = open_screen(signed_in=SUPERVISOR).hurry()
    screen.tap("Menu", "Reports", "Previous shift")
    screen.sees("The tray was short by $3")
    screen.sees("1 of 4")
    screen.tap("Period…", "By gaming day")
    for words in (
        "−$398",
        "short by $403, in shift 2",
        "over by $5",
        "1 other alert",
        "1 void",
    ):
        screen.sees(words)
    screen.check_layout()
    screen.tap("Next page", "Next page")
    screen.check_layout()


def test_the_printable_report_shows_typed_text_as_text(open_screen, station):
    station.dealer.does(Hold("<b>Seat 3</b> disputes"))
    paper = open_screen("/floor/report.html", signed_in=SUPERVISOR)
    paper.sees("<b>Seat 3</b> disputes")
    paper.sees(station.dealer.table.head.hash)
    paper.sees("1 hold")
    paper.keep_picture()
    paper.check_accessibility()
