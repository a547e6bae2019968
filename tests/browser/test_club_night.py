"""A club's match: the clock, the overlay, the analysis, and the page to take home."""

import cv2
import numpy as np
from playwright.sync_api import expect

from controller.games.backgammon import commands as c
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from dealer_ui.games.board import take_home
from tests.browser.screen import TELEVISION
from tests.browser.test_backgammon import check, game, seat_players, sign
from tests.browser.test_backgammon_slips import OPENING, does
from tests.dealer import DEALER
from tests.dealer_ui.station import PINS
from tests.needs import program

PHONE = (390, 844)


def wait(station, seconds):
    for _ in range(seconds):
        station.dealer.clock.advance(1)
        station.runtime.turn()


def shows_times(screen, *times):
    expect(screen.page.locator(".bg-clock:visible b")).to_have_text(list(times))


def test_a_match_for_no_money_is_lost_on_time_across_a_restart(station, screen, open_screen):
    does(station, SwitchGame("backgammon"))
    screen.hurry().tap("To 5", "No stake", "Clock None", "Other times…", "12 s", "1 min")
    screen.main("Open sitting")
    screen.expect_main("Opening roll")
    does(station, *OPENING)
    wait(station, 25)
    screen.tap("Press for White")
    expect(screen.page.get_by_label("Black player").locator(".running")).to_be_visible()
    wait(station, 12 + 50)

    station.restart()
    wait(station, 120)
    screen.sees(f"{DEALER}, your PIN")
    expect(screen.page.locator(".lock")).to_be_hidden()
    screen.tap(*PINS[DEALER])
    display = open_screen("/display", TELEVISION, signed_in=None)
    for each in (screen, display):
        shows_times(each, "0:47", "0:10")
        each.sees("Stopped")
        each.check_layout()
    screen.tap("More", "Resume clock")
    expect(display.page.get_by_label("Black player").locator(".running")).to_be_visible()
    wait(station, 9)
    assert game(station).result is None
    wait(station, 1)
    for each in (screen, display):
        each.sees("Black ran out of time, which loses the match")
    screen.main("Record it")
    for each in (screen, display):
        each.sees("White wins the match")
        expect(each.page.locator("body")).not_to_contain_text("$")
    screen.main("Close sitting")
    screen.tap("Close the sitting")
    screen.tap("See the players' page")
    screen.sees("This table is not on a network")
    screen.check_layout()
    assert station.dealer.state.games.backgammon.sitting is None


def test_cube_and_result_takes_no_dice_and_an_overtaken_answer_does_nothing(station, screen):
    does(station, SwitchGame("backgammon"))
    screen.hurry().tap("Cube and result only", "Clock None")
    screen.tap("12 seconds a move, and 5 minutes a game", "Gammon")
    screen.main("Open sitting")
    screen.tap("Black", "White doubles", "Pause clock", "Resume clock", "Take Play on at 2")
    screen.sees("Undo")
    check(screen)
    screen.tap("Game over…")
    does(station, c.Double(1), c.Take())  # at another screen
    expect(screen.page.get_by_label("Holds the cube at 4")).to_be_visible()
    screen.tap("White gammon")
    expect(screen.page.locator(".toast.refusal")).to_be_visible()
    assert game(station).result is None
    screen.tap("Game over…", "White single")
    screen.main("Paid")
    screen.sees("+$40")


def test_the_overlay_is_transparent_and_shows_the_game(station, open_screen):
    does(station, SwitchGame("backgammon"))
    overlay = open_screen("/overlay?position", TELEVISION, signed_in=None)
    terms = {"options": c.Options(match_length=7), "clock": c.ClockTerms()}
    does(station, c.OpenSitting(0, ("Ann", "<b>Bob"), **terms), *OPENING, c.Double(), c.Take())
    does(station, KeyRoll((6, 5)), c.PauseClock())
    ann, bob = (overlay.page.get_by_label(it) for it in ("White: Ann", "Black: <b>Bob"))
    expect(ann).to_contain_text("163 pips0 of 7Stopped 14:00")
    expect(ann.get_by_label("Holds the cube at 2")).to_be_visible()
    expect(bob.locator(".die")).to_have_count(2)
    overlay.keep_picture()
    picture = overlay.page.screenshot(omit_background=True)
    opacity = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_UNCHANGED)[..., 3]
    assert 0.5 < (opacity == 0).mean() < 1
    expect(overlay.page.locator(".arrow")).to_have_count(2)
    does(station, c.Resign(1, "gammon"), c.Accept(), c.ConfirmPaid())
    overlay.sees("Ann wins 4 points · Gammon, cube 2, resigned")
    overlay.keep_picture()


def test_a_slip_is_undone_a_stake_corrected_and_the_terms_offered_again(
    station, screen, open_screen
):
    names = "Alexander Petrov", "Alexander Popov"
    seat_players(station, names, "cube_and_result", match_length=3, cube_cap=8)
    display = open_screen("/display", TELEVISION, signed_in=None)
    screen.hurry().sees("Ale…Pet doubles")
    screen.tap("Game over…", "White backgammon")
    screen.check_layout()
    screen.tap("Undo The last tap", "Game over…", "White gammon")
    screen.main("Record it")
    display.sees("The Crawford game")
    display.check_layout()
    screen.tap("Game over…", "White backgammon")
    screen.main("Paid")
    expect(screen.page.get_by_label("White player")).to_contain_text("Won")

    screen.tap("More")
    screen.check_layout()
    screen.tap("Correct stake", "2", "0", "Enter", "Entered wrongly")
    screen.sees("Alexander Petrov receives $10.")
    sign(screen)
    screen.main("Paid")
    screen.main("Close sitting")
    screen.tap("Close the sitting")
    for key in "$20", "To 3", "Cube and result only":
        expect(
            screen.page.get_by_role("button", name=key, exact=True, pressed=True)
        ).to_be_visible()
    screen.check_layout()
    screen.tap("Options Cube cap 8")
    screen.sees("Cube cap 8")
    screen.check_layout()
    screen.tap("Done", "See the players' page")
    with screen.page.context.expect_page() as opened:
        screen.touch(screen.page.get_by_role("link", name="See the page here"))
    expect(opened.value.get_by_text("Alexander Petrov wins the match.")).to_be_visible()


def test_a_clock_is_pressed_as_the_finger_lands(station, screen):
    does(station, SwitchGame("backgammon"), c.OpenSitting(10_00, clock=c.ClockTerms()), *OPENING)
    x, y = screen.place_of(screen.page.get_by_label("Press for White"))
    fingers = [{"x": x + apart, "y": y} for apart in (-20, 20)]
    touches = screen.page.context.new_cdp_session(screen.page)
    touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    expect(screen.page.get_by_label("Black player").locator(".running")).to_be_visible()
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.wait_until_settled()
    expect(screen.page.locator(".toast.refusal")).to_have_count(0)


def test_the_analysis_is_shown_after_a_game_and_taken_home_on_a_phone(
    station, screen, open_screen, monkeypatch
):
    program("gnubg")
    monkeypatch.setattr(take_home, "network_urls", lambda: ["http://192.0.2.7:8080"])
    seat_players(station, ("Ann", "W" * 24))
    game_ = KeyRoll((3, 1)), c.Play("24/23 24/21"), c.Double(), c.Drop(), c.ConfirmPaid()
    does(station, *game_)
    screen.sees("+$10")
    screen.hurry().tap("More", "Analysis")
    screen.sees("Awful!")
    screen.check_layout()
    screen.tap("The worst 3 decisions", "Next page", "Next page")
    screen.sees("Best 8/5 6/5")
    expect(screen.page.locator(".best .arrow")).to_have_count(2)
    check(screen)
    does(station, KeyRoll((3, 1)))
    screen.expect_main("Ann to play")

    station.dealer.with_supervisor(c.VoidGame(2, "Started by mistake"))
    does(station, c.CloseSitting())
    expect(screen.page.get_by_label("QR code")).to_be_visible()
    check(screen)
    picture = cv2.imdecode(np.frombuffer(screen.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    url, *_ = cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture[:, 600:], None, fx=3, fy=3))
    assert url.startswith("http://192.0.2.7:8080/backgammon/home/")
    screen.tap("QR code")
    screen.sees(url)
    screen.check_layout()

    phone = open_screen(url.removeprefix("http://192.0.2.7:8080"), PHONE, signed_in=None)
    phone.sees("Ann rolls 3-1: 24/23 24/21")
    phone.tap("Next step", "Next step")
    phone.sees("Ann drops")
    expect(phone.page.locator(".bg-error")).to_have_count(3)
    with phone.page.expect_download() as download:
        phone.touch(phone.page.get_by_role("link", name="Download the .mat"))
    assert "Doubles => 2" in download.value.path().read_text()
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    phone.check_accessibility()
    phone.keep_picture()
