"""A tap does what the person saw, or nothing, however fast they are and whoever else is tapping."""

import time

from playwright.sync_api import expect

from controller.floor.commands import BuyIn
from tests.dealer import SUPERVISOR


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


def test_a_double_tap_acts_once_on_a_key_that_stays_where_it_is(screen, station):
    for seat in (1, 2, 3):
        station.dealer.bet(seat, 10)
    screen.sees("$60 down")
    screen.drum(2 * [screen.place_of(screen.page.get_by_role("button", name="Undo"))], 321)
    assert list(station.dealer.state.games.casino.bets) == [1, 2]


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
