"""Wrong stakes, players who leave and large wins, as a dealer meets them."""

from playwright.sync_api import expect

from controller.games.casino.commands import CorrectRound, LeaveSeat, NameSeat, VoidRound
from controller.throw import ArmRoll
from tests.browser.screen import TELEVISION
from tests.dealer import SUPERVISOR

LOSE = (1, 2), (1, 2)
PIN = "9999"


def seat(screen, number):
    return screen.page.locator(f"[data-seat='{number}']")


def test_a_stake_is_corrected_from_the_card_that_shows_it(station, screen):
    dealer = station.dealer
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    screen.expect_main("Rolling…")
    screen.touch(seat(screen, 1))
    screen.tap("Jump and Out $15", "Correct it")
    expect(seat(screen, 1)).to_contain_text("Jump$15")
    assert screen.taps == 3

    dealer.key(4, 5)
    expect(seat(screen, 1)).to_contain_text("On $15Pay$9")
    screen.touch(seat(screen, 1))
    screen.tap("Jump and Out $25")
    screen.sees("The payout on show is worked out again.")
    screen.check_layout()
    screen.tap(*PIN)
    expect(seat(screen, 1)).to_contain_text("On $25Pay$15")


def test_after_the_round_it_takes_four_taps_and_a_pin(station, screen):
    dealer = station.dealer
    for number in range(1, 7):
        dealer.does(NameSeat(number, "Bartholomew"))
        dealer.bet(number, 100, doubles=25)
    dealer.round(*LOSE)
    screen.expect_main("Repeat bets")
    screen.tap("Menu", "Correct a stake")
    screen.sees("Tap the seat")
    screen.touch(seat(screen, 2))
    screen.check_layout()
    screen.check_accessibility()
    screen.tap("Jump and Out $10")
    assert screen.taps == 4
    screen.tap(*PIN)
    screen.main("All settled")

    screen.tap("Menu", "Recall", "Previous step")
    screen.sees("Seat 2 (Bartholomew): was $100, Doubles $25; now $10, Doubles $25.")
    screen.check_layout()
    screen.tap("Stake")
    screen.touch(seat(screen, 3))
    screen.tap("Wrong seat", "Seat 7", *PIN)
    screen.expect_main("All settled")
    assert sorted(dealer.state.games.casino.round.bets) == [1, 2, 4, 5, 6, 7]


def test_what_is_owed_stays_with_whoever_played(station, open_screen):
    dealer, screen = station.dealer, open_screen()
    display = open_screen("/display", TELEVISION, None)
    dealer.does(NameSeat(1, "Fred"))
    dealer.bet(1, 40)
    dealer.round(*LOSE)
    dealer.does(LeaveSeat(1))
    dealer.does(NameSeat(1, "Gina"))
    dealer.bet(1, 50)
    dealer.round((4, 5), (5, 6))
    for number in 1, 2:
        dealer.with_supervisor(VoidRound(number, "Late bet"))

    expect(screen.page.get_by_role("group", name="Fred (left)")).to_contain_text("PAY$80")
    expect(screen.page.get_by_role("group", name="Gina")).to_contain_text("COLLECT$80")
    expect(display.page.locator(".leavers")).to_have_text("Fred (left)Is owed $80")
    expect(display.page.locator(".places li").last).to_contain_text("Owes$80")
    screen.check_layout()
    display.check_layout()


def test_a_large_keyed_win_waits_for_the_supervisor(station, screen):
    dealer = station.dealer
    dealer.bet(1, 100, doubles=25)
    dealer.bet(2, 100, doubles=25)
    dealer.round((6, 6), (6, 6))
    dealer.key(6, 6)
    screen.sees("LARGE WIN: call the supervisor first")
    screen.check_layout()
    screen.main("Paid")
    screen.sees("On keyed dice, 6-6, 6-6, 6-6: seat 1 wins $7,660, seat 2 wins $7,660.")
    screen.check_layout()
    screen.tap(*PIN)
    screen.expect_main("Repeat bets")
    steps = station.client().get("/floor/rounds/1").json["steps"]
    assert SUPERVISOR in steps[-1]["signed_by"]


def test_a_reopened_round_says_who_has_left_before_anyone_pays_for_him(station, screen):
    dealer = station.dealer
    for number in 1, 2:
        dealer.bet(number, 10)
    dealer.round(*LOSE)
    dealer.does(LeaveSeat(1))
    dealer.with_supervisor(CorrectRound(1, ((1, 1), (1, 2)), "Misread"))
    for number in 1, 2:
        dealer.does(dealer.resolving(1, number, "paid"))
    dealer.key(1, 2)
    expect(seat(screen, 1)).to_contain_text("Has leftOn $10Take$10")
    expect(seat(screen, 2)).to_contain_text("2On $10Take$10")
    screen.check_layout()
