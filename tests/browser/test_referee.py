"""The referee's questions on both screens, and setting its camera up."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from controller.games.backgammon.commands import Accept, CorrectRoll, Resign
from controller.games.backgammon.terms import ClockTerms
from controller.games.chouette import commands as chouette
from controller.table.messages import SwitchGame
from hardware.camera.frames import to_jpeg
from simulators.board.lens import BoardLens
from simulators.render.board import BoardLook
from tests.browser.screen import TELEVISION
from tests.dealer import SUPERVISOR
from tests.dealer_ui.refereed import BLACK, WHITE, refereed
from tests.dealer_ui.test_referee_slips import WHITE_CLOSED_OUT, WHITES_CUBE, taps


@pytest.fixture
def rendered():
    return False


@pytest.fixture
def station(tmp_path, rendered):
    with refereed(tmp_path / "table", rendered=rendered) as station:
        station.start()
        yield station


def test_questions_show_on_both_screens_and_are_cleared_chosen_or_put_aside(station, open_screen):
    station.sit()
    screen, display = open_screen(), open_screen("/display", TELEVISION, None)
    station.opens(3, 1)
    station.plays(WHITE, "8/5 6/4")
    for each in screen, display:
        each.sees("That is not a legal play of 3-1.")
        expect(each.page.locator(".referee-question .point.lit")).to_have_count(2)
    screen.check_layout()
    screen.check_accessibility()
    display.keep_picture()
    station.moves(WHITE, "4/5")
    for each in screen, display:
        expect(each.page.locator(".referee-question")).to_be_hidden()
    screen.sees("The camera is watching")
    screen.check_layout()
    keys = screen.page.locator("#table button:visible:not(.zones *)")
    expect(keys).to_have_count(3)  # More, Double, and the line that says whose throw it is
    screen.tap("More", "Enter by touch", "Key 1", "Clear")

    station.moves(BLACK, "24/18 13/11")
    screen.sees("The dice were not read.")
    screen.check_layout()
    screen.main("Enter by touch")
    screen.check_layout()
    screen.tap("Camera: Which play?")
    screen.touch(screen.page.locator(".referee-choices button").first)
    expect(screen.page.locator(".referee-question")).to_be_hidden()
    assert (station.game.board, station.game.turn) == (station.eye.now.board, WHITE)


def test_the_clock_can_be_seen_and_pressed_through_a_question(station, open_screen):
    station.sit(clock=ClockTerms())
    screen, display = open_screen(), open_screen("/display", TELEVISION, None)
    station.opens(3, 1)
    station.plays(WHITE, "8/5 6/4")
    screen.touch(screen.page.locator(".referee-clocks button").first)
    for each in screen, display:
        expect(each.page.locator(".referee-question .bg-clock.stopped")).to_be_visible()
        expect(each.page.locator(".referee-clocks > :has(.stopped)")).to_contain_text("Bob")
    screen.check_layout()
    display.keep_picture()

    screen.main("Enter by touch")
    station.dealer.does(CorrectRoll((6, 1)))
    screen.sees("6–1")
    expect(screen.page.locator(".referee-question")).to_be_hidden()


def test_a_double_against_a_player_who_is_closed_out_asks_whose_it_is(station, open_screen):
    station.sit()
    station.sets_up(WHITE_CLOSED_OUT, WHITE)
    screen = open_screen()
    screen.tap("Double to 2", "Bob")
    screen.sees("Ann answers")
    assert station.game.offer.player == BLACK


@pytest.mark.parametrize("rendered", [True])
def test_the_corners_are_found_dragged_and_saved(station, open_screen):
    station.bench.step(1)
    screen = open_screen(signed_in=SUPERVISOR)
    screen.tap("Menu", "Board camera")
    screen.sees("White, the lighter colour, bears off at the")
    screen.check_layout()
    x, y = screen.place_of(screen.page.locator(".outline circle").first)
    with screen.page.expect_request("**/referee/survey"):
        screen.page.touchscreen.tap(x + 8, y + 6)
    screen.main("Save")
    screen.sees("The corners are saved")
    saved = json.loads((station.dealer.folder / "board.json").read_text())["corners"]
    stage = station.bench.board.lens.stage
    for (x, y), truth in zip(saved, stage.geometry.corners, strict=True):
        assert (x * stage.size[0], y * stage.size[1]) == pytest.approx(truth, abs=15)


def with_photographs(station):
    lens = BoardLens(BoardLook.random(3_000_001), (640, 360))
    station.eye.photograph = lambda: to_jpeg(lens.draw(station.eye.now))


def test_a_result_whose_cube_is_astray_asks_for_its_value_beside_the_photograph(
    station, open_screen
):
    with_photographs(station)
    station.sit()
    station.opens(3, 1)
    station.eye.now = replace(station.eye.now, cube=WHITES_CUBE)
    screen = open_screen()
    taps(station, Resign(BLACK, "single"), Accept())
    screen.sees("What does it show?")
    expect(screen.page.locator(".referee-photograph")).to_have_js_property("naturalWidth", 640)
    screen.check_layout()
    screen.touch(screen.page.locator(".referee-choices button").nth(1))
    screen.sees("$20")
    screen.main("Paid")


def test_a_chouettes_result_shows_the_photograph(station, open_screen):
    with_photographs(station)
    station.dealer.does(SwitchGame("chouette"))
    taps(station, chouette.Open(10_00, ("Ann", "Bob", "Cy")))
    station.opens(3, 1)
    station.plays(WHITE, "8/5 6/5")
    screen = open_screen()
    taps(station, chouette.Double("team"), chouette.Drop(("Bob", "Cy")))
    expect(screen.page.locator(".referee-photograph")).to_have_js_property("naturalWidth", 640)
    screen.check_layout()


def test_a_silent_chouette_has_no_pip_counts(station, open_screen):
    station.eye.silent = True
    station.dealer.does(SwitchGame("chouette"))
    taps(station, chouette.Open(10_00, ("Ann", "Bob", "Cy")))
    screen = open_screen()
    station.opens(3, 1)
    screen.sees("Play it on the board")
    expect(screen.page.get_by_text("167 pips")).to_have_count(0)


def test_a_silent_sitting_shows_the_players_only_their_clocks(station, open_screen):
    station.eye.silent = True
    station.sit(clock=ClockTerms())
    display = open_screen("/display", TELEVISION, None)
    station.opens(3, 1)
    station.plays(WHITE, "8/5 6/4")
    display.sees("This game is being recorded.")
    expect(display.page.locator(".referee-question")).to_be_hidden()
    display.keep_picture()


def test_a_silent_sitting_gives_no_aid_on_either_screen_nor_when_the_camera_is_blind(
    station, open_screen
):
    station.eye.silent = True
    station.sit()
    screen, display = open_screen(), open_screen("/display", TELEVISION, None)
    station.opens(3, 1)
    screen.sees("Play it on the board")
    pips, rings = screen.page.get_by_text("167 pips"), screen.page.locator(".ring")
    screen.tap("Point 8")
    expect(screen.page.locator(".ring.chosen")).to_have_count(1)
    screen.tap("Point 8")
    expect(rings).to_have_count(0)
    station.eye.sees_board = False
    station.turn()
    screen.sees("The board is not in view")
    expect(pips).to_have_count(0)
    expect(display.page.locator(".referee-advice")).to_have_text("The board is not in view")
    expect(display.page.get_by_text("This game is being recorded.")).to_be_visible()
