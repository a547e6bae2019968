"""Slips at the casino screen cost nothing, and both screens tell the truth about them."""

import pytest
from playwright.sync_api import expect

from controller.devices.faults import Fault
from controller.games.casino.commands import CorrectRound, RepeatBets, VoidRound
from controller.games.casino.round import Bet
from controller.throw import ArmRoll
from simulators.bench import Setup
from tests.browser.screen import TELEVISION
from tests.browser.test_dealing import bet, seat
from tests.dealer import SUPERVISOR
from tests.dealer_ui.station import PINS


def casino(station):
    return station.dealer.state.games.casino


def climb_to_point_4(dealer):
    dealer.bet(1, 10)
    dealer.bet(2, 10, doubles=2)
    dealer.bet(3, 10)
    for _ in range(2):
        dealer.round((5, 6), (5, 6))
        dealer.does(RepeatBets())
    dealer.round((5, 6), (5, 6))


def test_changes_between_rounds_keep_the_rest_of_the_table(screen, open_screen, station):
    climb_to_point_4(station.dealer)
    display = open_screen("/display", TELEVISION, signed_in=None)
    bet(screen.hurry(), 2, "Jump and Out $25", "Done")
    screen.expect_main("Repeat the rest")
    assert casino(station).bets == {2: Bet(25_00, {"doubles": 2_00})}
    for each in screen, display:
        each.sees("Point 4 · Seat 1 shoots")
    screen.check_layout()

    bet(screen, 1, "Player left")
    screen.sees("point 4 returns to point 1")
    screen.tap("Yes, left")
    places = display.page.get_by_role("list", name="Seats").get_by_role("listitem")
    expect(places.last.get_by_role("heading")).to_contain_text("2")
    screen.tap("Done", "Undo", "Pass dice")
    screen.sees("from point 4 to point 1")
    screen.tap("Pass the dice")
    screen.sees("Point 1 · Seat 2 shoots")
    screen.tap("Undo", "Rest sit out")
    screen.expect_main("No more bets")
    screen.tap("Undo")
    bet(screen, 3, "No bet")
    screen.main("Repeat the rest")
    screen.main("No more bets")
    screen.sees("Jump needs 5 and 5")
    assert casino(station).round.bets == {1: Bet(10_00), 2: Bet(25_00, {"doubles": 2_00})}

    def x_of(each, selector):
        return each.page.locator(selector).first.bounding_box()["x"]

    assert x_of(screen, ".piece") < x_of(screen, ".bar") < x_of(screen, ".home")
    assert x_of(display, ".piece") > x_of(display, ".bar") > x_of(display, ".home")


@pytest.mark.parametrize("setup", [Setup.MANUAL])
def test_the_dealer_says_which_roll_is_meant_and_may_call_off_an_unpaid_one(
    screen, open_screen, station
):
    climb_to_point_4(station.dealer)
    station.dealer.does(RepeatBets())
    station.dealer.round((4, 6), (6, 6))
    display = open_screen("/display", TELEVISION, signed_in=None)
    screen.hurry().tap("Key 6", "Key 5")
    screen.expect_main("Which roll?")
    expect(screen.page.locator("#main")).to_be_disabled()
    screen.check_layout()
    screen.tap("Clear", "No roll", "Roll 2, entered as 6–6", "Cocked die")
    screen.sees("No roll, bets stand")
    display.sees("Bets stand")
    assert casino(station).round.rolls == ((4, 6),)

    station.dealer.key(5, 5)
    screen.sees("Third roll")
    screen.tap("Key 6", "Key 5", "This is roll 3")
    screen.expect_main("Paid")
    screen.tap("No roll", "Cocked die")
    screen.expect_main("Roll")
    assert (casino(station).round.rolls, casino(station).payout) == (((4, 6), (5, 5)), ())


@pytest.mark.parametrize("setup", [Setup.BOTH])
def test_a_spoilt_throw_shows_what_was_read_and_the_tray_as_it_is(screen, station):
    station.dealer.bet(1, 10)
    station.dealer.does(ArmRoll())
    station.bench.strike("disagree")
    station.lands(3, 5)
    screen.expect_main("Key the dice")
    assert station.dealer.state.throw.fault is Fault.DISAGREEMENT
    expect(screen.page.locator(".dice-view figcaption p")).to_contain_text(["Camera", "Shaker4–5"])
    expect(screen.page.get_by_role("img", name="The dice tray")).to_be_visible()
    screen.check_layout()


def test_open_differences_are_netted_and_stay_in_sight(screen, station):
    dealer = station.dealer
    dealer.bet(3, 100)
    dealer.round((1, 2), (1, 2))
    dealer.does(RepeatBets())
    dealer.round((4, 5), (5, 6))
    dealer.with_supervisor(CorrectRound(1, ((4, 5), (1, 2)), "Misread"))
    card = screen.hurry().page.get_by_role("group", name="Seat 3")
    expect(card).to_contain_text("PAY$160")
    screen.tap("Later")
    screen.sees("to pay$160")
    screen.check_layout()

    screen.tap("Menu", "Void a round", "Late bet")
    screen.sees("Collect from seat 3 $160.")
    screen.tap(*PINS[SUPERVISOR])
    expect(card).to_contain_text("EVEN$0#1 +$160#2 −$160")
    screen.check_layout()
    screen.tap("Write off", "Round 2: −$160")
    screen.sees("The house loses the $160 due from round 2.")
    screen.tap("Close", "Later", "Menu", "Recall", "Restore")
    screen.sees("No chips move.")
    screen.main("Restore")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("Round 2 is restored.")
    dealer.with_supervisor(CorrectRound(1, ((1, 2), (1, 2)), "Misread"))
    expect(screen.page.locator(".open-differences")).to_be_hidden()
    expect(seat(screen, 3)).to_be_visible()
    assert (casino(station).differences, dealer.state.balances["seat:3"]) == ((), -40_00)

    dealer.with_supervisor(VoidRound(2, "Late bet"))
    screen.main("All settled")
    screen.tap("Menu", "Void a round")
    screen.sees("Round 2 is already void.")
    expect(screen.page.locator("dialog[open]")).to_have_count(0)
