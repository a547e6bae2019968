"""The casino screen and the player display fit, at their fullest, and are accessible."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from controller.devices.faults import Fault
from controller.floor.commands import EnrolStaff, Hold, TakeTable
from controller.floor.state import Role
from controller.games.casino.commands import NameSeat, Paid, RepeatBets
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.stakes import Limits
from controller.journal.row import Damaged
from controller.table.house import House
from controller.throw import ArmRoll
from tests.browser.screen import TELEVISION

LONG_NAME = "<b>WWWWWWWWWWWWWWWWW</b>"
HIGH_LIMITS = replace(
    DEFAULT_TERMS,
    points=tuple(replace(p, limits=Limits(500, 500_000, 500)) for p in DEFAULT_TERMS.points),
    side_bets={
        "doubles": replace(DEFAULT_TERMS.side_bets["doubles"], limits=Limits(100, 50_000, 100))
    },
)
# Stakes whose winnings need many kinds of chip, and the table's maximum.
AWKWARD = [(95, 23), (85, 19), (55, 17), (65, 24), (35, 13), (5, 1)]


@pytest.fixture
def house():
    return House(table_name=LONG_NAME)


def fill_the_seats(dealer):
    terms = dealer.state.house.casino
    most = (terms.limits(1).max_cents // 100, terms.side_bets["doubles"].limits.max_cents // 100)
    for seat, (dollars, doubles) in enumerate([most, *AWKWARD], start=1):
        dealer.bet(seat, dollars, doubles)


def check(screen, text):
    screen.sees(text)
    screen.check_layout()


@pytest.mark.parametrize("house", [House(LONG_NAME), House(casino=HIGH_LIMITS)], ids=["", "high"])
def test_the_largest_payouts_at_seven_seats(screen, open_screen, station):
    dealer, display = station.dealer, open_screen("/display", TELEVISION, signed_in=None)

    def check_both(text):
        check(screen, text)
        check(display, text)

    fill_the_seats(dealer)
    screen.touch(screen.page.locator('[data-seat="1"]'))
    check(screen, "Other stake")
    dealer.round((6, 6), (6, 6), (6, 6))
    dealer.does(RepeatBets())
    dealer.round((6, 6), (6, 6), (6, 6))
    check_both("Round 3")
    dealer.does(RepeatBets())
    dealer.round((4, 4), (4, 4))
    dealer.key(4, 4)
    check_both("Out wins, pay five to two")
    dealer.with_supervisor(Paid())
    dealer.does(RepeatBets())
    dealer.round((6, 6), (6, 6), (6, 6))
    dealer.does(RepeatBets())
    dealer.roll(6, 6)
    check_both("Second roll")
    dealer.roll(1, 1)
    dealer.key(1, 1)
    check_both("Doubles wins, pay twenty to one")
    screen.check_accessibility()
    display.check_accessibility()


def test_an_unconfirmed_payout_that_both_takes_and_pays(open_screen, station):
    fill_the_seats(station.dealer)
    station.dealer.round((1, 1), (1, 1))
    station.dealer.key(1, 2)
    station.restart()
    screen = open_screen()
    check(screen, "UNCONFIRMED")
    screen.check_accessibility()


def test_faults_holds_and_long_names(screen, station):
    dealer = station.dealer
    fill_the_seats(dealer)
    dealer.with_supervisor(EnrolStaff(LONG_NAME, Role.DEALER))
    dealer.does(TakeTable(), actor=LONG_NAME)
    longest = sorted(Fault, key=lambda fault: len(fault.advice), reverse=True)[:3]
    for fault in longest:
        dealer.table.note(fault, present=True)
    check(screen, longest[0].advice)
    expect(screen.page.locator("#dealer")).to_have_text(LONG_NAME)
    screen.check_accessibility()

    screen.touch(screen.page.locator("#faults"))
    check(screen, longest[2].value)
    screen.tap("Close", "Menu")
    check(screen, "Menu")
    screen.check_accessibility()
    dealer.does(ArmRoll())
    screen.tap("Close", "No roll")
    check(screen, "Cocked die")
    screen.tap("Close")

    dealer.does(Hold("W" * 200))
    check(screen, "Play is held")
    dealer.table.stop_for(Damaged("Row 3 is not as it was written."))
    check(screen, "Play has stopped")
    screen.check_accessibility()


def test_the_layout_check_notices_what_it_should(screen):
    screen.expect_main("Tap a seat")
    screen.page.evaluate("""() => {
      document.getElementById("hold").style.cssText = "min-height: 0; translate: -4rem";
      document.querySelector(".spoken").style.fontSize = "20rem";
    }""")
    problems = " ".join(screen.layout_problems())
    for expected in ('"Hold" is only', "overlaps", "is off the screen"):
        assert expected in problems


def test_help_explains_the_step_in_view(screen, station):
    station.dealer.bet(1, 10)
    screen.sees("$20 down")
    screen.tap("Menu", "Help")
    check(screen, "Any roll without a 1 wins Jump")
    station.dealer.key(3, 5)
    screen.expect_main("Paid")
    screen.tap("Close", "Menu", "Help")
    check(screen, "The stake stays on the felt")


def test_help_is_in_reach_before_signing_in(open_screen):
    screen = open_screen(signed_in=None)
    check(screen, "Sign in")
    screen.tap("Help")
    check(screen, "A forgotten PIN")


def test_the_keys_say_whose_the_next_stake_is_and_like_names_stay_apart(screen, station):
    for seat, name in enumerate(["Alexander Petrov", "Alexander Popov", "Alexandra"], start=1):
        station.dealer.does(NameSeat(seat, name))
    screen.sees("Pet")
    screen.touch(screen.page.locator('[data-seat="2"]'))
    screen.tap("Jump and Out $25", "Doubles $5")
    screen.wait_until_settled()
    check(screen, "Now seat 3")
    for telling in "Pet", "Pop":
        expect(screen.page.get_by_text(telling, exact=True)).to_be_in_viewport(ratio=0.99)
