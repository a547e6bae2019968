"""A tap does what the person saw, or nothing, however fast they are and whoever else is tapping."""

import re
import time

from playwright.sync_api import expect

from controller.floor.commands import BuyIn
from tests.dealer import SUPERVISOR

NOTE_REFUSALS = """() => {
  window.refusals = [];
  const note = ([{ target }]) => target.matches(".refused") && refusals.push(target.classList[1]);
  new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["class"] });
}"""


def test_a_fast_dealer_loses_no_tap_even_when_the_table_is_slower(screen, station, monkeypatch):
    def key(name):
        return screen.place_of(screen.page.get_by_role("button", name=name, exact=True))

    seats = {n: screen.place_of(screen.page.locator(f"[data-seat='{n}']")) for n in range(1, 8)}
    screen.drum([seats[7]], 0)
    stakes = {seat: 20 if seat < 4 else 10 * seat for seat in seats}
    places = [it for n in seats for it in (seats[n], key(f"Jump and Out ${stakes[n]}"))]
    submit = station.dealer.table.submit
    monkeypatch.setattr(station.dealer.table, "submit", lambda it: time.sleep(0.6) or submit(it))
    screen.drum(places, every_ms=250)
    bets = station.dealer.state.games.casino.bets
    assert {seat: bet.stake_cents // 100 for seat, bet in bets.items()} == stakes


def test_a_second_undo_and_a_neighbouring_key_both_count(screen, station):
    for seat in (1, 2, 3, 4):
        station.dealer.bet(seat, 10)
    screen.sees("$80 down")
    undo = screen.page.get_by_role("button", name="Undo")
    (x, y), half = screen.place_of(undo), undo.bounding_box()["width"] / 2
    screen.drum([(x, y), (x + half - 4, y)], 250)
    assert list(station.dealer.state.games.casino.bets) == [1, 2]

    screen.drum([screen.place_of(screen.page.locator("[data-seat='5']"))], 0)
    stake = screen.page.get_by_role("button", name="Jump and Out $30").bounding_box()
    edge, y = stake["x"] + stake["width"], stake["y"] + 20
    screen.drum([(edge - 4, y), (edge + 8, y)], 250)
    assert station.dealer.state.games.casino.bets[5].stake_cents == 35_00


def test_a_key_that_came_up_under_the_finger_shows_that_it_refused(screen, station):
    screen.tap("Buy-in")
    screen.wait_until_settled()
    x, y = screen.place_of(screen.page.get_by_role("button", name="$400"))
    screen.page.evaluate(NOTE_REFUSALS)
    screen.drum([(x, y), (x, y)], 100)
    assert screen.page.evaluate("refusals") == ["seat"]
    assert station.dealer.state.floor.buy_ins_cents == (400_00,)
    expect(screen.page.locator(".bet-pad")).to_be_hidden()


def test_a_finger_that_slides_counts_and_so_do_two_at_once(screen, station):
    def touch(kind, *places):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in places]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    browser = screen.page.context.new_cdp_session(screen.page)
    station.dealer.bet(1, 10)
    screen.main("No more bets")
    screen.expect_main("Rolling…")
    three, five = (screen.place_of(screen.page.get_by_label(f"Key {n}")) for n in (3, 5))
    touch("touchStart", (0, three))
    touch("touchStart", (0, three), (1, five))
    touch("touchMove", (0, (three[0] - 30, three[1] - 30)), (1, five))
    touch("touchEnd")
    screen.expect_main(re.compile("Enter (3–5|5–3)"))

    screen.page.get_by_label("Key 2").evaluate("(key) => { key.dataset.instant = ''; }")
    touch("touchStart", (0, screen.place_of(screen.page.get_by_label("Key 2"))))
    screen.expect_main("Key the other die")
    touch("touchEnd")
    screen.tap("Key 6")
    screen.expect_main("Enter 2–6")


def test_the_menu_has_ten_keys_at_most_and_no_casino_key_at_a_clubs_game(screen, station):
    station.dealer.bet(1, 10)
    station.dealer.round((1, 2), (1, 2))
    screen.expect_main("Repeat bets")
    screen.tap("Menu")
    assert 4 < screen.page.locator(".key-sheet button").count() <= 10
    screen.check_layout()
    screen.touch(screen.page.get_by_role("button", name="Cash"))
    screen.check_layout()
    screen.tap("Back", "Play backgammon")
    for key in "#buy-in", "#hold":
        expect(screen.page.locator(key)).to_be_hidden()
    screen.tap("Menu")
    expect(screen.page.locator(".key-sheet")).not_to_contain_text("round")
    screen.tap("Hold play")
    screen.sees("Play is held")


def test_a_dialog_acts_on_the_table_that_it_opened_on_or_not_at_all(open_screen, station):
    station.dealer.does(BuyIn(20_00))
    screen = open_screen(signed_in=SUPERVISOR)
    screen.tap("Menu", "Cancel buy-in")
    screen.sees("Cancel the buy-in of $20?")
    screen.check_layout()
    station.dealer.does(BuyIn(1000_00))
    station.dealer.bet(1, 10)
    expect(screen.page.locator("#main")).to_contain_text("$20 down")
    screen.tap("Cancel it")
    screen.sees("The table has moved on")
    assert station.dealer.state.floor.buy_ins_cents == (20_00, 1000_00)

    screen.tap("Menu", "Cancel buy-in")
    screen.sees("Cancel which buy-in?")
    screen.check_layout()
    screen.touch(screen.page.get_by_role("button", name="$20 at"))
    screen.tap("Cancel it")
    screen.sees("The buy-in is cancelled")
    assert station.dealer.state.floor.buy_ins_cents == (0, 1000_00)
