"""Signing in and running a shift by touch, within the tap budgets."""

from playwright.sync_api import expect

from controller.floor.commands import CloseShift, EnrolStaff, RetireStaff
from controller.floor.state import TABLE, Role
from tests.dealer import DEALER, FLOAT, SUPERVISOR
from tests.dealer_ui.station import PINS

LONG_NAME = "Wilhelmina Wollstonecraf"


def test_a_dealer_signs_in_with_five_taps_and_again_after_a_power_cut(open_screen, station):
    for number in range(12):
        station.dealer.does(EnrolStaff(f"{LONG_NAME[:-2]}{number:02}", Role.DEALER), actor=TABLE)
    screen = open_screen(signed_in=None)
    screen.sign_in(DEALER, "0000")
    screen.sees("Wrong PIN: 4 tries left.")
    telling = screen.page.locator(f"[data-name='{LONG_NAME[:-2]}03']").get_by_text("3", exact=True)
    expect(telling).to_be_in_viewport(ratio=1)
    screen.check_layout()
    screen.check_accessibility()

    screen.taps = 0
    screen.sign_in(DEALER, PINS[DEALER])
    screen.expect_main("Tap a seat")
    assert screen.taps == 5

    station.restart()
    screen.sees(f"{DEALER}, your PIN")
    expect(screen.page.locator(".lock")).to_be_hidden()
    screen.tap(*PINS[DEALER])
    screen.expect_main("Tap a seat")


def test_a_relief_is_enrolled_and_takes_the_table_in_five_taps(screen, station):
    screen.tap("Menu", "Staff", "Enrol a dealer", "Z", "o", "àé", "ë")
    screen.check_layout()
    screen.tap("Done", *"2468", *"2468")
    screen.sees("Enrol Zoë as a dealer")
    screen.check_layout()
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("Zoë can sign in")

    screen.taps = 0
    screen.tap("Change dealer")
    screen.sees("Zoë, your PIN")
    screen.tap(*"2468")
    screen.expect_main("Tap a seat")
    assert (screen.taps, station.dealer.state.floor.dealer) == (5, "Zoë")


def test_a_lone_supervisor_is_led_to_enrol_a_dealer_and_open_a_shift(open_screen, station):
    station.dealer.with_supervisor(CloseShift(FLOAT))
    station.dealer.does(RetireStaff(DEALER), actor=SUPERVISOR)
    screen = open_screen(signed_in=SUPERVISOR)
    screen.main("Enrol a dealer")
    screen.page.keyboard.type("Dealer 2\n")
    screen.tap(*"1234", *"1234")
    screen.main("Open a shift")
    screen.tap("Still Set A")

    screen.taps = 0
    for _ in station.dealer.state.house.chips_cents:
        screen.tap(*"100")
    assert screen.taps == 3 * len(station.dealer.state.house.chips_cents)
    screen.check_layout()
    screen.main("Sign")
    screen.sees("your PIN")
    screen.tap(*"1234")
    screen.expect_main("Tap a seat")
    assert station.dealer.state.tray_cents == 100 * sum(station.dealer.state.house.chips_cents)


def test_a_buy_in_takes_two_taps_and_a_fill_takes_a_slip_and_a_second_pin(screen, station):
    opener = station.dealer.state.tray_cents
    screen.tap("Buy-in", "$100")
    screen.sees("Changing $100")
    assert (screen.taps, station.dealer.state.tray_cents) == (2, opener - 100_00)

    screen.tap("Menu", "Fill", "7", "Done", "2")
    screen.main("Sign")
    screen.sees("your PIN")
    screen.tap(*"0000")
    screen.sees("Wrong PIN")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("is booked")
    largest = max(station.dealer.state.house.chips_cents)
    assert station.dealer.state.tray_cents == opener - 100_00 + 2 * largest


def test_the_closing_count_is_blind_and_then_shows_the_variance(screen, station):
    counted = FLOAT | {2_500: FLOAT[2_500] - 1}
    screen.tap("Menu", "Close shift")
    for chip_cents in sorted(station.dealer.state.house.chips_cents, reverse=True):
        screen.tap(*str(counted[chip_cents]) if chip_cents in counted else ["Next"])
    screen.main("Sign")
    screen.sees("your PIN")
    assert "100,000" not in screen.page.content()
    screen.tap(*PINS[DEALER])
    screen.sees("A supervisor must approve this")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("Short by $25")
    screen.sees("$100,000")
    screen.check_layout()
