"""The players' display teaches the game, and says what is going on as a player would."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from controller.floor.commands import Hold
from controller.games.backgammon import commands as bg
from controller.games.casino.commands import NameSeat, Paid
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.stakes import Odds
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll
from tests.browser.screen import TELEVISION

EMPTY_BOXES = """() => [...document.querySelectorAll("main :is(li, .panel, figcaption, .blank)")]
  .filter((box) => box.checkVisibility() && !box.innerText?.trim() && !box.closest(".rolling"))
  .filter((box) => !box.querySelector("circle, .rolling"))
  .map((box) => box.outerHTML)"""


@pytest.fixture
def house():
    first, *rest = DEFAULT_TERMS.points
    return House(casino=replace(DEFAULT_TERMS, points=(replace(first, jump=Odds(2, 5)), *rest)))


@pytest.fixture
def display(open_screen):
    return open_screen("/display", TELEVISION, signed_in=None)


def announces(display, words):
    expect(display.page.locator(".announcement .figure")).to_have_text(words)
    expect(display.page.locator(".lock")).to_be_hidden()
    assert display.page.evaluate(EMPTY_BOXES) == []
    display.check_layout()


def test_a_round_is_told_from_the_players_side(display, station):
    dealer = station.dealer
    for seat, name in (1, "Alexander Petrov"), (2, "Alexander Popov"):
        dealer.bet(seat, 10, doubles=seat - 1)
        dealer.does(NameSeat(seat, name))
    dealer.bet(5, 25)
    announces(display, "Place your bets")
    for telling in "Pet", "Pop":
        expect(display.page.get_by_text(telling, exact=True).first).to_be_in_viewport(ratio=1)
    dealer.does(ArmRoll())
    announces(display, "Any roll without a 1 wins Jump")
    station.bench.strike("cocked")
    station.lands(3, 5)
    announces(display, "No roll")

    display.page.evaluate("() => { window.hops = 0; Element.prototype.animate = () => hops++; }")
    dealer.key(3, 5)
    announces(display, "Jump wins, pay two to five")
    assert display.page.evaluate("hops") == 2
    seats = display.page.get_by_role("list", name="Seats").get_by_role("listitem")
    expect(seats.last).to_contain_text("Wins$4")
    dealer.does(Paid())
    announces(display, "5–3 or better wins Out")
    dealer.roll(2, 4)
    announces(display, "Place your bets")
    expect(seats.last).to_contain_text("Last round−$6")
    expect(display.page.get_by_role("list", name="Recent rounds")).to_contain_text("✓ Jump✗ Out")
    expect(display.page.get_by_role("button")).to_have_count(0)
    dealer.does(Hold())
    announces(display, "Play is paused")


def test_an_idle_table_shows_how_the_game_goes_at_its_own_odds(display, station):
    display.page.clock.install()
    station.dealer.bet(1, 10)
    announces(display, "Place your bets")
    station.dealer.round((3, 5), (2, 4))
    display.sees("Last round")
    display.page.clock.fast_forward("00:46")
    announces(display, "Two pieces race home")
    display.sees("in one roll pays 2 to 5")
    display.check_accessibility()
    for headline in "5 and 3: both jump the bar", "6 and 4: both are out":
        display.page.clock.fast_forward("00:06")
        announces(display, headline)
    station.dealer.bet(2, 10)
    announces(display, "Place your bets")


def test_no_empty_dice_are_shown_once_a_game_of_backgammon_is_over(open_screen, station):
    for command in SwitchGame("backgammon"), bg.OpenSitting(10_00), KeyRoll((3, 1)):
        station.dealer.does(command)
    tray = open_screen("/display", TELEVISION).page.locator(".tray")
    expect(tray).to_be_visible()
    for command in bg.Resign(1, "single"), bg.Accept(), bg.ConfirmPaid():
        station.dealer.does(command)
    expect(tray).to_be_hidden()
