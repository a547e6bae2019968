"""The referee at a real table, and its questions through the API."""

from dataclasses import replace

import pytest

from controller.devices.faults import Fault
from controller.floor.commands import Hold, Release
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START
from controller.games.backgammon.terms import ClockTerms
from controller.games.chouette import commands as chouette
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll
from simulators.board.tableau import CENTRED
from tests.dealer import DEALER
from tests.dealer_ui.refereed import BLACK, WHITE


@pytest.fixture
def table(bare):
    """White has 3-1 to play."""
    bare.sit()
    bare.opens(3, 1)
    return bare


def answer(table, choice, number=None):
    body = {"number": table.referee.view.number if number is None else number, "choice": choice}
    return table.client().post("/referee/answer", json=body)


def recalled(table):
    return table.client().get("/backgammon/sittings/1/games/1").json["frames"]


def test_turns_are_entered_with_no_tap_and_each_keeps_its_photograph(table):
    table.plays(WHITE, "8/5 6/5")
    table.throws(BLACK, 6, 5)
    state = table.client().get("/api/v1/state").json
    assert (state["dice"]["source"], state["referee"]["following"]) == ("camera", True)
    assert (table.game.board, table.game.dice) == (table.eye.now.board, (6, 5))
    photos = [table.client().get(frame["photo"]).data for frame in recalled(table)]
    assert photos == [b"photograph 2", b"photograph 4", b"photograph 5"]
    with JournalReader(table.dealer.folder) as journal:
        assert list(verify(journal))


def test_the_camera_rests_until_there_is_a_game_and_asks_for_the_opening_position(bare):
    bare.turn()
    assert not bare.eye.watching
    bare.moves(WHITE, "13/2 13/3")
    bare.sit()
    assert bare.referee.view.advice == "Lay out the opening position"
    bare.shows(board=START)
    assert bare.referee.view.following


def test_an_illegal_play_that_is_let_stand_is_on_the_record_in_the_dealers_name(table):
    table.plays(WHITE, "8/5 6/4")
    assert (table.question.kind, table.game.board) == ("illegal", START)
    assert answer(table, len(table.question.choices) - 1).status_code == 200
    assert (table.game.board, table.game.turn, table.question) == (table.eye.now.board, BLACK, None)
    last = recalled(table)[-1]
    assert (last["by"], "let it stand" in last["words"]) == (DEALER, True)


def test_an_answer_to_an_earlier_question_or_from_a_stranger_changes_nothing(table):
    table.plays(WHITE, "8/5 6/4")
    number = table.referee.view.number
    table.moves(WHITE, "4/3 13/11")
    assert answer(table, 0, number).status_code == 409
    assert [answer(table, choice).status_code for choice in (-1, 9)] == [422, 422]
    assert table.client(None).post("/referee/answer", json={}).status_code == 401
    assert table.game.board == START


def test_a_roll_that_a_person_chose_is_not_recorded_as_the_cameras(table):
    table.plays(WHITE, "8/5 6/5")
    table.moves(BLACK, "8/4 6/4")
    answer(table, 0)
    assert table.client().get("/api/v1/state").json["dice"]["source"] == "manual"
    assert table.game.board == table.eye.now.board


def test_touch_and_the_camera_can_each_enter_any_turn(table):
    table.dealer.does(c.Play("8/5 6/5"))
    table.plays(WHITE, "8/5 6/5")
    table.dealer.does(ArmRoll())
    table.throws(BLACK, 6, 5)
    table.plays(BLACK, "24/13")
    table.dealer.does(KeyRoll((2, 1)))
    table.turn()
    table.throws(WHITE, 2, 1)
    table.plays(WHITE, "13/11 6/5")
    assert (table.game.board, table.game.turn, table.question) == (table.eye.now.board, BLACK, None)


def test_what_is_played_during_a_hold_is_entered_after_it(table):
    table.dealer.does(Hold())
    table.plays(WHITE, "8/5 6/5")
    table.throws(BLACK, 6, 5)
    assert table.game.board == START
    table.dealer.with_supervisor(Release())
    table.turn()
    assert (table.game.board, table.game.dice) == (table.eye.now.board, (6, 5))


def test_a_turn_in_hand_survives_a_restart(table):
    table.moves(WHITE, "8/5")
    table.restart()
    table.eye.watching = False
    table.turn()
    table.plays(WHITE, "6/5")
    assert (table.game.board, table.game.turn) == (table.eye.now.board, BLACK)


def test_a_press_of_the_clock_makes_the_play_final(bare):
    bare.sit(clock=ClockTerms())
    bare.opens(3, 1)
    bare.moves(WHITE, "8/5 6/5")
    assert bare.game.board == START
    bare.dealer.does(c.PressClock(WHITE))
    bare.turn()
    assert (bare.game.board, bare.game.turn) == (bare.eye.now.board, BLACK)


@pytest.mark.parametrize("doubled", [True, False])
def test_a_roll_waits_while_the_cube_has_crossed_with_no_tap(table, doubled):
    table.plays(WHITE, "8/5 6/5")
    table.shows(cube=replace(CENTRED, value=2, y=0.9))
    table.throws(BLACK, 6, 5)
    assert (table.question.kind, table.game.dice) == ("cube", None)
    if doubled:
        table.dealer.does(c.Double())
        table.turn()
        table.dealer.does(c.Take())
    else:
        answer(table, 0)
    table.turn()
    assert (table.game.cube.value, table.game.dice, table.question) == (1 + doubled, (6, 5), None)


def test_a_lost_camera_is_a_fault_and_no_longer_claims_to_follow(table):
    table.eye.trouble = Fault.BOARD_CAMERA_LOST
    table.turn()
    state = table.client().get("/api/v1/state").json
    assert [fault["code"] for fault in state["faults"]] == ["board-camera-lost"]
    assert not state["referee"]["following"]


def test_a_chouette_is_refereed_too(bare):
    bare.dealer.does(SwitchGame("chouette"))
    bare.dealer.does(chouette.Open(10_00, ("Ann", "Bob", "Cy")))
    bare.turn()
    bare.opens(3, 1)
    bare.plays(WHITE, "8/5 6/5")
    bare.dealer.does(chouette.Double("team"))
    bare.throws(BLACK, 6, 5)
    bare.dealer.does(chouette.Take(("Bob", "Cy")))
    bare.plays(BLACK, "24/14")
    assert answer(bare, len(bare.question.choices) - 1).status_code == 200
    game = bare.dealer.state.games.chouette.running.board.game
    assert (game.board, game.turn, game.dice) == (bare.eye.now.board, WHITE, None)
