"""Slips on the floor's screens: each asks first, or is refused before anyone keys a PIN."""

import pytest
from playwright.sync_api import expect

from controller.floor import commands as floor
from controller.floor.state import TABLE, Role
from controller.journal.row import Unwritable
from controller.table.house import House
from tests.dealer import DEALER, FLOAT, SUPERVISOR
from tests.dealer_ui.station import PINS


def no_sheet(screen):
    expect(screen.page.locator("dialog.sheet")).to_have_count(0)


def test_a_certain_refusal_comes_before_the_count_and_the_pin(screen, station):
    station.dealer.with_supervisor(floor.Fill("7", {100: 1}))
    screen.hurry().tap("Menu", "Credit", "0", "7", "Done")
    screen.sees("Slip 7 has been used")
    screen.expect_main("Tap a seat")

    screen.tap("Menu", "Staff", "Enrol a dealer")
    screen.page.keyboard.type("DEALER  1\n")
    screen.sees("is taken")
    screen.tap(f"{SUPERVISOR} supervisor", "Retire")
    screen.sees("is the only supervisor")
    no_sheet(screen)
    screen.main("Back to the table")

    station.dealer.bet(1, 10)
    station.dealer.roll(4, 5)
    screen.expect_main("Rolling…")
    for step, refusal in ("Fill", "between rounds"), ("Close shift", "Finish or void the game"):
        screen.tap("Menu", step)
        screen.sees(refusal)
        no_sheet(screen)


def test_a_pin_sheet_says_what_is_signed_and_takes_a_keyboard(screen, station):
    station.dealer.does(floor.Hold("Seat 3 disputes the roll"))
    screen.main("Release")
    screen.sees("Release the hold")
    screen.sees("Held for: Seat 3 disputes the roll")
    screen.check_layout()
    for key in "1", "Backspace", *PINS[SUPERVISOR]:
        screen.page.keyboard.press(key)
    screen.expect_main("Tap a seat")


def test_retiring_asks_first_and_a_new_pin_takes_a_pin(open_screen, station):
    screen, gate = open_screen(signed_in=SUPERVISOR).hurry(), open_screen(signed_in=None)
    gate.sees(DEALER)
    station.dealer.does(floor.EnrolStaff("Zoë", Role.DEALER), actor=TABLE)
    gate.sees("Zoë")

    screen.tap("Menu", "Staff", "Zoë dealer", "Retire")
    screen.sees("Their PIN is erased")
    assert "Zoë" in station.dealer.state.floor.staff
    screen.tap("Retire Zoë")
    expect(gate.page.get_by_text("Zoë")).to_have_count(0)

    screen.tap(f"{SUPERVISOR} supervisor", "New PIN", *"12341234")
    screen.sees(f"A new PIN for {SUPERVISOR}")
    screen.tap(*"1234")
    screen.sees("Wrong PIN")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("can sign in with that PIN")


def test_a_toast_hides_no_key_and_the_fullest_menu_fits(screen, station):
    station.dealer.bet(1, 10)
    station.dealer.round((1, 2), (3, 4))
    station.dealer.does(floor.CashOut(20_00))
    screen.expect_main("Repeat bets")
    screen.touch(screen.page.locator("[data-seat='1']"))
    screen.tap("Buy-in", "$100")
    screen.sees("Changing $100")
    toast = screen.page.locator(".toast").bounding_box()
    stage, menu, buy_in = (
        screen.page.locator(it).bounding_box() for it in ("#table", "#menu", "#buy-in")
    )
    assert toast["y"] + toast["height"] <= stage["y"]
    assert menu["x"] + menu["width"] <= toast["x"] < toast["x"] + toast["width"] <= buy_in["x"]
    screen.tap("Menu")
    screen.check_layout()
    screen.tap("Cancel cash-out")
    screen.sees("Cancel the cash-out of $20")


def test_two_people_make_a_table_solo_and_one_may_still_count_it(open_screen, station):
    station.dealer.with_supervisor(floor.CloseShift(FLOAT))
    screen = open_screen(signed_in=SUPERVISOR).hurry()
    screen.tap("Menu", "Staff", "Make it solo")
    screen.sees("Nobody signs second")
    screen.tap(*PINS[DEALER])
    screen.sees("Make it staffed")
    screen.main("Back to the table")
    screen.tap("Count the float first")
    screen.page.keyboard.type("010" * 6)
    screen.main("Sign")
    screen.expect_main("Tap a seat")
    screen.tap("Menu", "Close shift", "Count the tray")
    screen.page.keyboard.type("010" * 4 + "009" + "010")
    screen.main("Sign")
    screen.sees("Short by $1")


def test_every_page_of_settings_fits_and_odds_are_keyed_as_spoken(screen, station):
    screen.hurry().tap("Menu", "Settings")
    expect(screen.page.locator(".tabs")).to_be_visible()
    for tab in screen.page.locator(".tabs .button").all():
        screen.touch(tab)
        assert not screen.layout_problems()
    screen.tap("Odds", "Point 3 Out 5 to 2", "2", "to", "1", "Enter")
    screen.check_layout()
    screen.main("Sign")
    screen.sees("Casino point 3 out: 5 to 2 → 2 to 1")
    screen.check_layout()
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("in force")
    assert str(station.dealer.state.house.casino.points[2].out) == "2 to 1"


@pytest.mark.parametrize(
    ("house", "typed"),
    [
        (None, {"1,000": 1000_00, "1,000.50": 1000_50, "7,5": 7_50, "1.000": None, "1,0,0": None}),
        (House(currency="EUR", locale="de_DE"), {"1.000": 1000_00, "7.50": 7_50, "1,000": None}),
    ],
)
def test_an_amount_is_booked_as_it_was_typed_or_not_at_all(screen, station, typed):
    screen.hurry()
    for keys, cents in typed.items():
        screen.tap("Buy-in", "Other")
        screen.page.keyboard.type(keys)
        if cents is None:
            expect(screen.page.get_by_role("button", name="Enter")).to_be_disabled()
            screen.tap("Close")
        else:
            screen.tap("Enter")
            screen.wait_until_settled()
    assert station.dealer.state.floor.buy_ins_cents == tuple(filter(None, typed.values()))


def test_a_large_cash_out_asks_for_a_supervisor_and_a_halt_for_a_sign_in(open_screen, station):
    screen = open_screen().hurry()
    screen.tap("Menu", "Cash-out", *"1000", "Enter")
    screen.sees("Cash out $1,000")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("Take $1,000 in chips")
    station.dealer.table.stop_for(Unwritable("The disk is full."))
    stranger = open_screen(signed_in=None)
    stranger.sees("cannot save")
    stranger.check_layout()
    stranger.tap(*PINS[DEALER], "Menu")
    stranger.sees("Recall")
