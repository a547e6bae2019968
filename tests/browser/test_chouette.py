"""A chouette by touch, on the dealer's screen and the player display."""

import pytest
from playwright.sync_api import expect

from controller.games.backgammon.commands import SetPosition
from controller.games.backgammon.terms import Options
from controller.games.chouette import commands as c
from controller.games.chouette.state import Customs
from controller.table.messages import SwitchGame
from controller.throw import NoRoll
from tests.controller.chouette.night import Night
from tests.dealer import SUPERVISOR
from tests.dealer_ui.station import PINS

EIGHT = ("Wolfgang Amadeus Mozart", "Bob", "Cy", "Di", "Maximiliane", "Flo", "Gus", "<b>Hal</b>")
LAST_CHECKER = "XGID=-A---------------------o--:0:0:1:00"


@pytest.fixture
def screen(open_screen):
    return open_screen().hurry()


def chouette(station):
    return station.dealer.state.games.chouette.chouette


def sign(screen):
    screen.tap(*PINS[SUPERVISOR])


def type_name(screen, name):
    expect(screen.page.locator("dialog[open] .keyboard")).to_be_visible()
    screen.page.keyboard.type(name)
    screen.tap("Done")


def shows_cubes(screen, **cubes):
    for member, (value, whose) in cubes.items():
        tile = screen.page.get_by_role("region", name=f"{member}'s cube")
        expect(tile.locator(".ch-cube")).to_have_text(str(value))
        expect(tile.locator(".whose")).to_have_text(whose)


@pytest.mark.long
def test_four_play_a_chouette_on_the_sheet_alone_and_settle_it(station, screen, open_screen):
    display = open_screen("/display", signed_in=None)
    screen.tap("Menu", "Play a chouette")
    for name in "Ann", "Bob", "Cy", "Di":
        screen.tap("Add…")
        type_name(screen, name)
    screen.tap("Cube and result only")
    assert not screen.layout_problems()
    screen.main("Open chouette")

    screen.tap("Cy doubles", "Box takes Cy", "Box doubles all")
    display.sees("to answer the double")
    screen.tap("Di drops", "Cy takes")
    for each in screen, display:
        shows_cubes(each, Bob=(2, "Offered"), Cy=(4, "Own"), Di=(1, "−$10"))
    screen.check_accessibility()
    screen.tap("Bob takes")
    expect(screen.page.get_by_label("Dice")).to_be_hidden()
    screen.check_layout()
    screen.main("Game over")
    screen.tap("Black single", "Undo The last tap")
    screen.main("Game over")
    screen.tap("Black gammon")
    for each in screen, display:
        each.sees("Ann −$110")
    screen.main("Record it")

    # Bob is in the box. The dealer gives him a drop that Cy never made.
    screen.tap("Box doubles Cy", "Cy drops", "More", "Take back a cube or result")
    screen.tap("Wrong cube action")
    screen.sees("Cy: in the game, with the cube at 1 in the centre, and the double to 2 to answer.")
    sign(screen)
    screen.tap("Cy takes")
    screen.main("Game over")
    screen.tap("White single")
    screen.main("Record it")
    screen.expect_main("Game over")
    assert chouette(station).won_cents == {"Ann": -120_00, "Bob": 80_00, "Cy": 60_00, "Di": -20_00}

    screen.tap("More", "Score sheet")
    screen.touch(screen.page.locator(".bg-ledger button").last)
    screen.tap("Correct result", "Change who won, for all who stayed in", "White gammon")
    assert not screen.layout_problems()
    screen.tap("Go on", "Wrong level")
    screen.sees("The sheet changes: Ann −$10, Bob +$40, Cy −$20, Di −$10.")
    sign(screen)
    screen.sees("2*")
    screen.main("Back to the table")

    screen.tap("Players Game 3", "A player leaves", "Cy")
    screen.sees("Ann pays Cy $40.")
    screen.tap("Cy settles and leaves", "Players Game 3", "Close the chouette")
    screen.tap("Settle up and close")
    for each in screen, display:
        each.sees("Ann pays Bob $90")
        each.sees("Di pays Bob $30")
    screen.sees("Take home chouette 1")
    assert not screen.layout_problems()
    screen.main("New chouette")
    screen.expect_main("Open chouette")


def test_eight_play_with_moves_and_every_cube_stays_in_sight(station, screen, open_screen):
    display = open_screen("/display", signed_in=None)
    dealer, customs = station.dealer, Customs(half_the_cubes=True, no_lone_taker=True)
    dealer.does(SwitchGame("chouette"))
    dealer.does(c.Open(1_000_00, EIGHT, Options(raccoons=True), customs))
    dealer.does(NoRoll("Cocked die"))
    display.sees("No roll.")
    screen.tap("Key 3", "Key 1")
    screen.main("Enter 3–1")
    screen.tap("Point 8", "Point 5", "Point 6", "Point 5")
    screen.main("Confirm play")

    screen.tap("Double…", "Team doubles all")
    screen.tap("Box drops Gus", "Box beavers Flo")
    screen.check_layout()
    screen.tap("Box takes all", "Flo takes")
    for each in screen, display:
        shows_cubes(each, Bob=(2, "Box's"), Flo=(4, "Box's"), Gus=(1, "+$1,000"))
        assert not each.layout_problems()

    dealer.with_supervisor(SetPosition(LAST_CHECKER, "Test"))
    screen.tap("Key 2", "Key 1")
    screen.main("Enter 2–1")
    screen.main("Forced play")
    screen.sees("Box wins a gammon")
    for each in screen, display:
        assert not each.layout_problems()
    screen.main("Record it")
    screen.expect_main("Opening roll")
    assert chouette(station).won_cents[EIGHT[0]] == 27_000_00

    screen.tap("More", "Score sheet")
    screen.sees("The box is ringed")
    assert not screen.layout_problems()
    screen.touch(screen.page.locator(".bg-ledger button"))
    screen.tap("Recall", "First", "Next step", "Next step")
    screen.sees("plays 8/5 6/5")
    screen.tap("Next step")
    shows_cubes(screen, Bob=(2, "To box"))
    assert not screen.layout_problems()


def test_changing_who_won_passes_over_a_ruled_drop_and_the_totals_sum_to_zero(station, screen):
    night = Night(station.dealer).open()
    night.plays("wins box single")
    screen.tap("More", "Score sheet")
    screen.touch(screen.page.locator(".bg-ledger button"))
    screen.tap("Correct result", "Di Loses single at 1")
    screen.check_layout()
    screen.tap("The member dropped", "1", "Go on", "Dispute")
    sign(screen)
    screen.sees("1*")
    screen.touch(screen.page.locator(".bg-ledger button"))
    screen.tap("Correct result", "Change who won, for all who stayed in", "Black gammon")
    screen.tap("Go on", "Wrong winner")
    screen.sees("The sheet changes: Ann −$60, Bob +$30, Cy +$30.")
    sign(screen)
    screen.sees("+$20")
    screen.main("Back to the table")

    night.says("leave Di")
    for _ in range(5):
        night.plays("wins box single")
    screen.sees("Game 7")
    screen.tap("More", "Score sheet")
    expect(screen.page.locator(".bg-ledger header")).to_contain_text("Others−$10")
    screen.check_layout()
