"""Backgammon for money by touch, on the dealer's screen and the player display."""

import pytest
from playwright.sync_api import expect

from controller.floor.commands import Hold
from controller.games.backgammon import commands as c
from controller.games.backgammon.ids import xgid
from controller.games.backgammon.state import Cube, Offer
from controller.games.backgammon.terms import Options
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll
from simulators.bench import Setup
from tests.browser.screen import TELEVISION
from tests.dealer import DEALER, SUPERVISOR
from tests.dealer_ui.station import PINS

FORCED, DANCE = "Forced play", "No move"

# After the beaver: the dice, and the points tapped or the one button that plays the turn.
REST_OF_THE_GAME = [
    ((6, 6), [24, 24, 13, 7, 8]),  # 24/18(2) 13/7 8/2*
    ((6, 6), DANCE),
    ((6, 6), [13, 7, 13, 7, 13, 7, 8]),
    ((2, 2), DANCE),
    ((6, 6), FORCED),
    ((1, 1), DANCE),
    ((5, 5), [18, 8, 8, 3, 7]),  # 18/8 8/3* 7/2
    ((2, 1), DANCE),
    ((5, 5), [18, 3, 7]),
    ((3, 3), DANCE),
    ((6, 6), FORCED),
    ((3, 1), DANCE),
    ((6, 6), FORCED),
    ((1, 2), DANCE),
    ((4, 4), FORCED),
    ((5, 5), [20, 20, 20, 15, 20, 15]),  # out of White's home, which saves the backgammon
    ((4, 4), FORCED),
]


@pytest.fixture
def screen(open_screen):
    return open_screen().hurry()


def seat_players(station, names=("White", "Black"), mode="moves", **options):
    station.dealer.does(SwitchGame("backgammon"))
    station.dealer.does(c.OpenSitting(10_00, names, Options(**options), mode))


def set_position(station, position):
    station.dealer.with_supervisor(c.SetPosition(position, "Test"))


def game(station):
    return station.dealer.state.games.backgammon.sitting.game


def sign(screen):
    screen.tap(*PINS[SUPERVISOR])


def check(screen):
    screen.check_layout()
    screen.check_accessibility()


def key_and_play(screen, faces, play):
    screen.tap(*(f"Key {face}" for face in faces))
    screen.main(f"Enter {faces[0]}\N{EN DASH}{faces[1]}")
    if play not in (FORCED, DANCE):
        expect(screen.page.locator(".ring").first).to_be_visible()
        screen.tap(*(f"Point {point}" for point in play))
    screen.main(play if play in (FORCED, DANCE) else "Confirm play")


@pytest.mark.long
def test_a_whole_game_by_touch_with_a_beaver_a_hit_a_gammon_and_a_restart(station, screen):
    screen.tap("Menu", "Play backgammon", "$20", "White's name: White", "L", "e", "f", "t", "Done")
    check(screen)
    screen.main("Open sitting")
    screen.main("Opening roll")
    station.lands(6, 1)
    expect(screen.page.get_by_label("White player").get_by_role("img", name="6")).to_be_visible()
    screen.main("Confirm 6\N{EN DASH}1")
    screen.expect_main("Left to play")
    screen.tap("Point 13", "Point 7", "Point 8", "Point 7")
    screen.main("Confirm play")
    key_and_play(screen, (2, 1), [24, 23, 24, 22])
    screen.tap("Double to 2", "Beaver Redouble to 4")
    screen.expect_main("Left answers")

    station.restart()
    screen.sees(f"{DEALER}, your PIN")
    expect(screen.page.locator(".lock")).to_be_hidden()
    screen.tap(*PINS[DEALER], "Take Play on at 4")
    screen.expect_main("Roll")
    assert game(station).cube == Cube(4, owner=1)
    for faces, play in REST_OF_THE_GAME:
        key_and_play(screen, faces, play)
    screen.sees("Black pays Left $160")
    screen.sees("$20 stake \N{MULTIPLICATION SIGN} 4 cube \N{MULTIPLICATION SIGN} 2 gammon = $160")
    screen.main("Paid")
    screen.expect_main("Opening roll")
    balances = station.dealer.state.balances
    assert (balances["player:0"], balances["player:1"]) == (160_00, -160_00)
    the_board_turns_and_stays_turned(screen)


def the_board_turns_and_stays_turned(screen):
    ace_point = screen.page.get_by_role("button", name="Point 1", exact=True)
    corners = set()
    for _ in range(3):
        screen.tap("More", "Turn the board")
        corners.add(tuple(ace_point.bounding_box().values()))
    screen.page.reload()
    assert len(corners) == 3
    assert tuple(ace_point.bounding_box().values()) in corners


def test_at_a_dealers_pace_a_double_tap_moves_once_and_answers_once(station, open_screen):
    screen = open_screen()
    seat_players(station, raccoons=True)
    a_checker_moves_in_two_taps_and_undo_is_free(station, screen)
    a_double_tap_on_beaver_does_not_answer_for_the_other_player(station, screen)


def a_checker_moves_in_two_taps_and_undo_is_free(station, screen):
    station.dealer.does(KeyRoll((3, 1)))
    rows = station.dealer.table.head.seq
    screen.expect_main("White to play")
    screen.tap("Point 8")
    expect(screen.page.locator(".point.lit")).to_have_count(3)  # 7, 5 and, with both dice, 4
    check(screen)
    screen.tap("Point 4")
    screen.expect_main("Confirm play")
    screen.sees("163 pips")
    screen.tap("Undo", "Point 8")
    screen.page.get_by_role("button", name="Point 5", exact=True).dblclick(delay=20)
    expect(screen.page.locator(".bg-move .play")).to_have_text("8/5")
    assert station.dealer.table.head.seq == rows
    screen.tap("Point 6")  # it has one place to go
    screen.main("Confirm play")
    screen.expect_main("Roll")
    assert game(station).board[0][5] == 2


def a_double_tap_on_beaver_does_not_answer_for_the_other_player(station, screen):
    station.dealer.does(c.Double())
    beaver = screen.place_of(screen.page.get_by_role("button", name="Beaver"))
    screen.drum([beaver, beaver], every_ms=321)
    screen.expect_main("Black answers")
    assert game(station).offer == Offer("beaver", 0, 4)


def test_positions_are_set_and_played_from(station, screen):
    seat_players(station, beavers=False)
    a_supervisor_sets_the_position_by_touch_and_by_id(station, screen)
    a_forced_play_and_a_dance_are_one_tap_each(station, screen)
    only_legal_cube_actions_are_offered_and_arming_ends_them(station, screen)


def a_supervisor_sets_the_position_by_touch_and_by_id(station, screen):
    screen.tap("More", "Set position", "Clear board", "Point 6", "Point 6", "Point 3")
    screen.tap("Add Black 15 missing", "Point 19", "Tap the bar", "Remove", "Point 6")
    screen.tap("Cube 1, centre", "4", "Black", "On roll White")
    screen.check_layout()
    screen.main("Set position")
    screen.tap("13 are borne off", "13 are borne off", "To match the board")
    sign(screen)
    screen.expect_main("Roll")
    assert xgid(station.dealer.state.games.backgammon.sitting).startswith(
        "XGID=a--A--A------------a------:2:-1:-1"
    )

    screen.tap("More", "Set position", "Enter ID")
    screen.sees("Position ID or XGID")
    screen.page.keyboard.type("4HPwATDgc/ABM")
    screen.tap("Shift", "A", "Done")
    screen.sees("0 off")
    screen.main("Set position")
    screen.tap("Proposition")
    sign(screen)
    screen.sees("167 pips")
    assert (game(station).turn, game(station).cube) == (1, Cube(4, 1))


def a_forced_play_and_a_dance_are_one_tap_each(station, screen):
    taps = screen.taps
    set_position(station, "XGID=aBBBBBB------A-----n------:0:0:-1:64")
    screen.main("No move")
    screen.expect_main("Roll")
    set_position(station, "XGID=-B-----------------n------:0:0:1:61")
    screen.main("Forced play")
    screen.sees("Black pays White $10")
    assert screen.taps == taps + 2


def only_legal_cube_actions_are_offered_and_arming_ends_them(station, screen):
    screen.main("Paid")
    screen.expect_main("Opening roll")
    set_position(station, "4HPwATDgc/ABMA")
    screen.tap("Double to 2")
    screen.expect_main("Black answers")
    expect(screen.page.locator("#main")).to_be_disabled()
    answers = screen.page.locator(".bg-answer button > span")
    expect(answers).to_have_text(["Take", "Drop"])
    screen.check_layout()
    screen.tap("Take Play on at 2")
    screen.expect_main("Roll")
    expect(screen.page.locator(".double")).to_be_hidden()
    station.dealer.does(KeyRoll((2, 1)))
    screen.tap("Misread dice", "Die 6", "Die 5")
    expect(screen.page.locator("#main")).to_have_text("White to play6\N{EN DASH}5")
    screen.tap("Point 24", "Point 13")
    screen.main("Confirm play")
    screen.sees("to 4")
    screen.main("Roll")
    expect(screen.page.locator(".double")).to_be_hidden()


def test_cube_and_result_mode_the_score_sheet_a_correction_and_an_export(station, screen):
    seat_players(station, mode="cube_and_result")
    screen.tap("Key 2", "Key 5")
    screen.main("Enter 2\N{EN DASH}5")
    screen.sees("Black rolled 2\N{EN DASH}5")
    screen.check_layout()
    screen.tap("Game over…", "Black gammon")
    screen.sees("White pays Black $20")
    screen.main("Paid")
    screen.tap("More", "Score sheet")
    with screen.page.expect_download() as download:
        screen.touch(screen.page.get_by_role("link", name="Export .mat"))
    assert download.value.suggested_filename == "sitting-1.mat"
    assert "Wins 2 points" in download.value.path().read_text()
    check(screen)
    screen.touch(screen.page.locator("button.line"))
    screen.tap("Correct result", "Black single", "1", "Wrong level")
    sign(screen)
    screen.sees("White receives $10")
    screen.main("Paid")
    screen.expect_main("Opening roll")
    assert station.dealer.state.games.backgammon.sitting.net_cents == (-10_00, 10_00)


def test_long_names_and_large_sums_fit_every_screen(station, screen, open_screen):
    names = ("W" * 24, "<b>Black & Co.</b> M" + "M" * 4)
    station.dealer.does(SwitchGame("backgammon"))
    display = open_screen("/display", TELEVISION, signed_in=None)
    display.sees("Two players wanted")
    options = Options(jacoby=True, raccoons=True, settlements=True, loss_limit_cents=150_000_50)
    station.dealer.does(c.OpenSitting(999_50, names, options))
    for _ in range(7):
        set_position(station, "XGID=o-O-----------------------:6:1:1:00")
        station.dealer.does(c.Resign(1, "backgammon"))
        station.dealer.does(c.Accept())
        station.dealer.does(c.ConfirmPaid())
    set_position(station, "XGID=o-O-----------------------:6:1:1:00")
    station.dealer.does(c.Resign(1, "backgammon"))
    screen.expect_main("WWWWWW… answers")
    screen.check_layout()
    screen.tap("Accept")
    for each in (screen, display):
        each.sees(f"{names[1]} pays {names[0]} $150,000.50")
        each.sees("The loss limit is $150,000.50")
        check(each)
    screen.tap("More", "Score sheet", "Previous page")
    screen.sees("1 Backgammon, cube 64, resigned")
    screen.check_layout()


@pytest.mark.parametrize("setup", [Setup.CAMERA])
def test_recall_steps_through_a_held_game_and_enlarges_its_photograph(station, screen):
    seat_players(station)
    station.dealer.does(ArmRoll())
    station.lands(3, 1)
    for command in (ConfirmRoll(), c.Play("8/5 6/5"), c.Double(), c.Drop(), Hold()):
        station.dealer.does(command)
    screen.sees("Play is held")
    screen.tap("Menu", "Recall")
    screen.sees("White drops. White pays Black $10")
    check(screen)
    screen.tap("First")
    screen.sees("White rolls 3-1")
    screen.tap("Next step")
    screen.sees("White plays 8/5 6/5")
    screen.sees("163 pips")
    screen.tap("First", "Enlarge the photograph")
    picture = screen.page.locator("dialog img")
    expect(picture).to_be_visible()
    assert picture.bounding_box()["height"] > 300
    screen.check_layout()
