"""A dealer's screen under the bet camera, with rendered chips."""

from itertools import pairwise

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from controller.games.casino.commands import SeeBets
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.round import Bet
from controller.games.game import Phase
from controller.table.house import House
from controller.table.order import Order
from simulators.render.chips.felt import ChipStack
from tests.browser.screen import TELEVISION
from vision.chips.layout import Spot

pytestmark = pytest.mark.long
PIN = "9999"


@pytest.fixture
def house():
    return House(casino=replace(DEFAULT_TERMS, paid_confirms=True))


@pytest.fixture
def felt(station, house):
    felt = station.bench.fit_felt(house)
    station.restart()
    felt.follow(lambda: station.dealer.state)
    return felt


def settle(station):
    station.run_until(lambda _: not station.bench.felt.busy)


def put(station, seat, **chips):
    """Neat stacks, each as its chips' dollars."""
    felt = station.bench.felt
    for wager, dollars in chips.items():
        stack = ChipStack(tuple(100 * it for it in dollars), 1, 0.005)
        felt.stacks = felt.stacks | {Spot(seat, wager): (stack,)}
    station.bench.step(2)
    settle(station)


def lands(station, *faces):
    station.bench.world.choose(faces)
    station.run_until(lambda state: state.phase is Phase.PAY)
    settle(station)


def seat(screen, number):
    return screen.page.locator(f"[data-seat='{number}']")


def test_a_round_of_seven_bets_takes_three_taps(station, felt, open_screen):
    screen, display = open_screen(), open_screen("/display", TELEVISION, None)
    for number in range(1, 8):
        put(station, number, jump=[5] * number, out=[5] * number)
    put(station, 7, doubles=[5, 5])
    screen.sees("$290 down")
    display.sees("$35 each")
    screen.check_layout()
    screen.main("No more bets")
    for faces, key in ((4, 5), "Paid"), ((1, 2), "Taken"):
        screen.expect_main("Rolling…")
        lands(station, *faces)
        screen.main(key)
    screen.sees("Place your bets")
    assert screen.taps == 3
    assert station.dealer.state.games.casino.round.bets[7] == Bet(35_00, {"doubles": 10_00})

    screen.tap("Menu", "Recall")
    screen.check_layout()
    screen.tap("Bets", "Seat 7")
    expect(screen.page.locator(".bets-enlarged canvas[width]")).to_be_visible()
    screen.check_layout()


def test_chips_that_are_no_bet_hold_up_the_round(station, felt, open_screen):
    screen, display = open_screen(), open_screen("/display", TELEVISION, None)
    put(station, 1, jump=[25], out=[25, 5])
    put(station, 3, jump=[100, 5], out=[100, 5], doubles=[1])
    put(station, 5, jump=[5] * 26, out=[25, 25], doubles=[5])
    expect(seat(screen, 1)).to_contain_text("UnequalJump$25Out$30")
    expect(seat(screen, 3)).to_contain_text("Limits")
    expect(seat(screen, 5)).to_contain_text("UnsureJump?Out$50")
    display.sees("Check chips")
    for each in screen, display:
        each.check_layout()
        each.check_accessibility()

    put(station, 1, out=[25])
    screen.main("Key seat 3")
    screen.tap("Jump and Out $100")
    expect(seat(screen, 3)).to_contain_text("Chips differ")
    screen.main("Key seat 5")
    screen.tap("Jump and Out $50")
    screen.expect_main("No more bets")
    screen.check_layout()
    assert station.dealer.state.games.casino.bets == {
        1: Bet(25_00),
        3: Bet(100_00, {"doubles": 1_00}),
        5: Bet(50_00, {"doubles": 5_00}),
    }


def test_an_unsure_side_bet_is_not_taken_for_none(station, screen):
    seen = {1: {"jump": 10_00, "out": 10_00, "doubles": "A chip's colour is not clear."}}
    station.dealer.table.submit(Order(SeeBets(seen)))
    screen.main("Key seat 1")
    screen.tap("Jump and Out $15")
    screen.sees("Now key Doubles")
    assert station.dealer.state.games.casino.bets == {}
    screen.tap("Doubles $5")
    screen.expect_main("No more bets")
    assert station.dealer.state.games.casino.bets == {1: Bet(15_00, {"doubles": 5_00})}


def test_a_late_chip_is_shown_with_both_pictures(station, felt, open_screen):
    screen = open_screen()
    put(station, 4, jump=[5, 5], out=[5, 5])
    screen.main("No more bets")
    screen.expect_main("Rolling…")
    lands(station, 4, 5)
    put(station, 4, out=[5, 5, 25])
    screen.sees("Out was $10, and is now $35.")
    expect(screen.page.locator(".floor-late-chips canvas[width]")).to_have_count(2)
    screen.check_layout()
    screen.check_accessibility()
    screen.tap("Correct the stake")
    expect(screen.page.locator(".bets-photo-key canvas[width]")).to_be_visible()
    screen.check_layout()
    screen.main("Back to the table")
    screen.main("Bets stand")
    screen.main("Paid")

    screen.tap("Menu", "Recall", "Previous step", "Previous step")
    screen.sees("Seat 4's Out was $10, and then changed to $35.")
    screen.tap("Bets")
    screen.sees("When the chips had changed")


def test_a_late_stack_too_tall_to_count_is_shown_too(station, felt, screen):
    put(station, 4, jump=[5, 5], out=[5, 5])
    screen.main("No more bets")
    screen.expect_main("Rolling…")
    lands(station, 4, 5)
    put(station, 4, out=[5] * 26)
    station.run_until(lambda state: state.games.casino.late_chips)
    screen.sees("Out was $10, and cannot be read now.")


def test_it_is_set_up_by_touch_with_one_pin(station, felt, open_screen):
    screen = open_screen()
    settle(station)
    screen.tap("Menu", "Bet camera", "Touch the spots")
    picture = screen.page.locator(".floor-bet-camera canvas[width]")
    box = picture.bounding_box()
    spots = sorted(felt.stage.touches().values())
    closer = [(0.5 + 4 * (x - a), 0.5 + 4 * (y - b)) for (a, b), (x, y) in pairwise(spots)]
    for x, y in spots[0], (0.5, 0.5), *closer:
        screen.page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])
    screen.check_layout()
    screen.main("Save")
    screen.tap("It is bare", *PIN)
    screen.sees("Stack ten of one chip on seat 4's Jump")
    station.run_until(lambda state: state.faults)
    screen.sees("The bet camera needs setting up")
    for chip in "$0.50", "$1", "$5", "$25", "$100", "$500":
        screen.tap(chip)
        screen.sees(f"✓ {chip}")
    screen.sees("It is set up.")
    screen.check_layout()
    screen.check_accessibility()
    screen.main("Back to the table")
    put(station, 2, jump=[25, 5], out=[25, 5])
    expect(seat(screen, 2)).to_contain_text("$30each")
