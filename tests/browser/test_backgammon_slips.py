"""Slips at the backgammon screen: a tap does what was seen, and a ruling says what it costs."""

from playwright.sync_api import expect

from controller.games.backgammon import commands as c
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, NoRoll
from tests.browser.screen import TELEVISION
from tests.browser.test_backgammon import seat_players, set_position, sign

OPENING = (KeyRoll((3, 1)), c.Play("8/5 6/5"))
WHITE_WINS = (c.Resign(1, "single"), c.Accept(), c.ConfirmPaid())


def does(station, *commands):
    for command in commands:
        station.dealer.does(command)


def says(screen, *sentences):
    for sentence in sentences:
        expect(screen.page.locator("dialog[open]").last).to_contain_text(sentence)


def is_refused_at_once(screen, why):
    expect(screen.page.locator(".toast")).to_contain_text(why)
    expect(screen.page.locator("dialog[open]")).to_have_count(0)


def test_rulings_say_what_they_discard_or_pay_and_certain_refusals_come_first(station, screen):
    screen.hurry()
    seat_players(station)
    set_position(station, "4HPwATDgc/ABMA")
    screen.sees("167 pips")
    screen.tap("More", "Take back")
    is_refused_at_once(screen, "no roll to go back to")

    does(station, *OPENING, c.Double(), c.Beaver())
    screen.expect_main("Black answers")
    screen.tap("More", "Take back", "Wrong cube action")
    says(screen, "White's beaver to 4 is withdrawn", "from 2 with White to 1 in the centre")
    screen.check_layout()
    screen.tap("Close", "Take Play on at 4")
    screen.main("Roll")
    station.lands(6, 5)
    screen.expect_main("Confirm 6\N{EN DASH}5")
    screen.tap("More", "Set position", "Remove", "Point 6")
    screen.main("Set position")
    says(screen, "Black has only 14 on the board")
    screen.tap("1 is borne off", "To match the board")
    says(screen, "The throw of 6-5 that is showing is discarded", "Black has 1 borne off")
    screen.tap("Close", "Cancel")

    does(station, ConfirmRoll(), *WHITE_WINS, KeyRoll((3, 1)))
    screen.expect_main("White to play")
    screen.tap("More", "Score sheet", "1 Single, cube 4, resigned +$40 \N{MINUS SIGN}$40")
    screen.tap("Correct result")
    is_refused_at_once(screen, "corrected between games")
    screen.main("Back to the table")

    does(station, *WHITE_WINS)
    screen.expect_main("Opening roll")
    screen.tap("More", "Score sheet", "1 Single, cube 4, resigned +$40 \N{MINUS SIGN}$40")
    screen.tap("Correct result", "Black single", "4", "Wrong winner")
    says(screen, "Black wins a single with the cube at 4", "White pays $80", "Black receives $80")
    sign(screen)
    screen.main("Paid")
    screen.tap("More", "Close sitting")
    says(screen, "Only a supervisor can open the sitting again")
    assert station.dealer.state.games.backgammon.sitting


def test_a_stake_that_is_corrected_in_mid_throw_is_settled_once_the_dice_count(station, screen):
    seat_players(station)
    does(station, *OPENING, *WHITE_WINS, *OPENING, ArmRoll())
    station.lands(6, 5)
    station.dealer.with_supervisor(c.CorrectStake(20_00, "Mistyped"))
    screen.hurry().main("Confirm 6\N{EN DASH}5")
    screen.sees("White receives $10")
    screen.main("Paid")
    screen.expect_main("Black to play")


def test_the_display_tells_of_crawford_the_cube_and_a_no_roll(station, open_screen):
    names = ("W" * 24, "Bob")
    seat_players(station, names, match_length=3)
    display = open_screen("/display", TELEVISION, signed_in=None)
    does(station, *OPENING, c.Double(), c.Take(), ArmRoll(), NoRoll("Cocked die"))
    expect(display.page.locator(".call")).to_have_text("No roll. Bob to roll")
    display.sees(f"{names[0]} holds the cube at 2")
    expect(display.page.locator("main")).not_to_contain_text("Crawford")
    does(station, *WHITE_WINS, KeyRoll((3, 1)), c.Resign(0, "backgammon"))
    expect(display.page.locator(".call")).to_have_text(f"{names[0]} resigns a backgammon")
    display.sees("Crawford game")
    display.check_layout()
