"""Players under the camera forget to tap, press too soon, and play on past a question."""

from dataclasses import replace
from itertools import islice

import pytest

from controller.devices.faults import Fault
from controller.floor.commands import Hold, Release
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START, facing, side
from controller.games.backgammon.notation import as_written
from controller.games.backgammon.state import Cube
from controller.games.backgammon.terms import ClockTerms, Options
from controller.refusal import Refused
from jumpbar.cli.board.review import reviewing
from simulators.board.following import play_on
from simulators.board.players import Players
from simulators.board.tableau import CENTRED
from simulators.render.board import Die
from tests.cli import json_lines, jumpbar
from tests.dealer_ui.refereed import BLACK, WHITE
from tests.dealer_ui.test_referee import answer, recalled

WHITES_CUBE = replace(CENTRED, value=2, y=0.9)
FOUR_TURNS = "65 24/13", "42 8/4 6/4", "61 13/7 8/7", "54 13/8 13/9"
WHITE_CLOSED_OUT = side({25: 1, 6: 5, 5: 5, 4: 4}), side(dict.fromkeys(range(1, 7), 2) | {13: 3})


@pytest.fixture
def table(bare):
    """Black is to throw."""
    bare.sit()
    bare.opens(3, 1)
    bare.plays(WHITE, "8/5 6/5")
    return bare


def taps(table, *commands):
    for command in commands:
        table.dealer.does(command)
        table.turn()


def test_plays_are_only_tried_again_once_the_clock_is_pressed_back(bare):
    bare.sit(clock=ClockTerms())
    bare.opens(3, 1)
    bare.moves(WHITE, "8/5 6/4")
    taps(bare, c.PressClock(WHITE), c.PressClock(BLACK))
    for moves in "24/20", "8/5 6/5":
        bare.shows(board=START)
        bare.moves(WHITE, moves)
    assert bare.game.board == START
    taps(bare, c.PressClock(WHITE))
    assert bare.game.board == bare.eye.now.board


def test_nobodys_time_runs_under_a_question(bare):
    bare.sit(clock=ClockTerms(delay_s=0, reserve_s=60))
    bare.opens(3, 1)
    bare.moves(WHITE, "8/5 6/4")
    taps(bare, c.PressClock(WHITE))
    bare.dealer.clock.advance(600)
    bare.turn()
    assert (bare.question.kind, bare.game.result) == ("illegal", None)
    bare.moves(WHITE, "4/5")
    clock = bare.dealer.state.games.backgammon.sitting.clock
    assert (clock.turn, clock.stopped, clock.reserve_ms) == (BLACK, None, (60_000, 60_000))


def test_a_press_that_is_in_question_does_not_make_the_reply_final(bare):
    bare.sit(clock=ClockTerms())
    bare.opens(3, 1)
    bare.moves(WHITE, "8/5 6/4")
    taps(bare, c.PressClock(WHITE))
    bare.throws(BLACK, 6, 5)
    bare.moves(BLACK, "24/13")
    answer(bare, len(bare.question.choices) - 1)
    assert (bare.game.turn, bare.game.dice) == (BLACK, (6, 5))


@pytest.mark.parametrize(("choice", "cube"), [(0, (1, None)), (1, (2, WHITE)), (2, (4, WHITE))])
def test_play_goes_on_past_an_untapped_double_which_is_still_asked_about(table, choice, cube):
    table.shows(cube=WHITES_CUBE)
    table.turns(BLACK, *FOUR_TURNS)
    assert (table.game.board, table.question.kind) == (table.eye.now.board, "cube")
    answer(table, choice)
    table.turns(BLACK, "21 13/10")
    assert (table.game.cube.value, table.game.cube.owner) == cube
    assert (table.game.board, table.question) == (table.eye.now.board, None)


def test_an_untapped_double_hides_no_other_question_and_is_asked_about_at_the_result(table):
    table.shows(cube=WHITES_CUBE)
    table.turns(BLACK, *FOUR_TURNS, "21 13/9")
    assert table.question.kind == "illegal"
    table.moves(BLACK, "9/10")
    taps(table, c.Double(), c.Drop())
    table.shows(board=START, cube=CENTRED)
    assert table.question.kind == "cube"
    answer(table, 1)
    assert table.game.result.cube == 2
    taps(table, c.ConfirmPaid())
    table.opens(3, 1)
    assert (table.game.dice, table.question, table.referee.view.advice) == ((3, 1), None, "")


def test_a_redouble_that_was_tapped_keeps_its_owner_when_the_double_is_owned_up_to(table):
    table.shows(cube=WHITES_CUBE)
    table.turns(BLACK, *FOUR_TURNS, "21 13/10")
    taps(table, c.Double(), c.Take())
    table.shows(cube=replace(WHITES_CUBE, value=4, y=0.1))
    answer(table, 1)
    assert (table.game.cube.value, table.game.cube.owner, table.question) == (4, BLACK, None)


def test_a_cube_that_is_put_down_on_its_way_to_the_taker_is_one_double(table):
    table.shows(cube=replace(WHITES_CUBE, x=0.3, y=0.2))
    assert table.question is None
    taps(table, c.Double(), c.Take())
    table.shows(cube=WHITES_CUBE)
    table.throws(BLACK, 6, 5)
    assert (table.game.cube.value, table.game.dice, table.question) == (2, (6, 5), None)


def test_a_double_in_the_next_game_is_not_lost_while_a_payment_is_owed(table):
    taps(table, c.Double(), c.Drop())
    table.shows(board=START)
    table.opens(3, 1)
    table.plays(WHITE, "8/5 6/5")
    table.shows(cube=WHITES_CUBE)
    table.throws(BLACK, 6, 5)
    taps(table, c.ConfirmPaid())
    assert (table.game.number, table.game.turn, table.question.kind) == (2, BLACK, "cube")


def test_a_resignation_after_the_throw_is_no_illegal_play(table):
    table.throws(BLACK, 6, 5)
    table.shows(board=START, dice=())
    assert (table.question.kind, table.question.choices) == ("ended", ())


def test_an_opening_play_that_is_taken_back_and_changed_may_be_let_stand(table):
    table.shows(board=START)
    table.moves(WHITE, "24/20")
    answer(table, 0)
    assert (table.game.board, table.question) == (table.eye.now.board, None)


def test_a_game_that_is_won_while_its_cube_is_in_question_waits_unpaid_and_keeps_its_moves(table):
    table.sets_up((side({6: 2, 5: 1}), side({1: 2})), BLACK)
    table.throws(BLACK, 2, 1)
    table.shows(cube=WHITES_CUBE)
    table.plays(BLACK, "1/off 1/off")
    assert (table.game.result.winner, table.question.kind) == (BLACK, "cube")
    assert pays(table).status_code == 422
    answer(table, 1)
    assert (table.game.cube, table.game.result.debit_cents) == (Cube(2, WHITE), 20_00)
    mat = exported(table)
    assert ("8/5 6/5" in mat, mat.count("1/0 1/0"), "Wins 2 points" in mat) == (True, 1, True)
    assert pays(table).status_code == 200


def exported(table):
    return jumpbar("match", "export", "--data", table.dealer.folder).stdout


def test_a_play_that_several_rolls_make_is_entered_though_its_dice_were_not_seen(table):
    table.moves(BLACK, "13/6")
    table.throws(WHITE, 4, 2)
    assert (table.game.board, table.game.dice, table.question) == (
        table.eye.now.board,
        (4, 2),
        None,
    )
    assert "In game 1 the roll was not seen" in exported(table)
    assert "Bob rolls unseen" in recalled(table)[-2]["words"]


@pytest.mark.parametrize("held_up_by", ["a question", "a hold"])
def test_a_double_among_waiting_turns_is_asked_about_in_its_own(table, held_up_by):
    if held_up_by == "a hold":
        table.dealer.does(Hold())
    table.turns(BLACK, "42 8/4 6/4" if held_up_by == "a hold" else "42 8/4 6/3", "61 13/7 8/7")
    table.shows(cube=WHITES_CUBE)
    table.throws(BLACK, 5, 4)
    if held_up_by == "a hold":
        table.dealer.with_supervisor(Release())
        table.turn()
    else:
        answer(table, len(table.question.choices) - 1)
    assert (table.game.board, table.question.kind) == (table.eye.now.board, "cube")
    taps(table, c.Double(), c.Take())
    assert (table.game.cube.owner, table.game.dice, table.question) == (WHITE, (5, 4), None)


def test_a_player_may_double_one_who_is_closed_out_and_has_not_thrown(table):
    with pytest.raises(Refused, match="Bob's turn"):
        table.dealer.does(c.Double(WHITE))
    table.sets_up(WHITE_CLOSED_OUT, WHITE)
    taps(table, c.Double(BLACK), c.Take())
    table.shows(cube=WHITES_CUBE)
    table.turns(BLACK, "32 13/10 13/11")
    assert (table.game.cube.owner, table.game.board) == (WHITE, table.eye.now.board)
    assert table.question is None


def test_a_game_whose_end_was_not_tapped_waits_for_it_and_so_does_the_next(table):
    board = table.game.board
    table.shows(board=START)
    assert (table.question.kind, table.question.choices) == ("ended", ())
    table.opens(3, 1)
    table.plays(WHITE, "24/20")
    table.turns(BLACK, *FOUR_TURNS)
    assert (table.question.kind, table.game.board) == ("ended", board)
    taps(table, c.Double(), c.Drop(), c.ConfirmPaid())
    assert (table.game.number, table.game.board, table.question) == (2, table.eye.now.board, None)


def test_checkers_that_are_put_back_to_the_start_and_out_again_end_nothing(table):
    board = table.game.board
    table.shows(board=START)
    table.shows(board=board)
    table.turns(BLACK, "65 24/13")
    assert (table.game.board, table.question) == (table.eye.now.board, None)


@pytest.mark.parametrize("entered", ["by its key", "by touch"])
def test_entering_the_play_that_was_meant_does_not_hide_a_misplaced_checker(table, entered):
    table.turns(BLACK, "31 8/5 6/4")
    if entered == "by touch":
        taps(table, c.Play("8/5 6/5"))
    else:
        answer(table, 0)
    assert table.question.kind == "mismatch"
    table.moves(BLACK, "4/5")
    assert table.question is None


def test_a_knocked_checker_may_be_put_right_after_the_throw(table):
    board = table.game.board
    table.moves(BLACK, "13/10")
    table.throws(BLACK, 6, 5)
    table.shows(board=board)
    assert (table.game.dice, table.question) == ((6, 5), None)


def test_a_play_entered_by_touch_keeps_its_photograph(table):
    table.throws(BLACK, 6, 5)
    table.moves(BLACK, "24/13")
    command = {"type": "bg_play", "moves": "24/13"}
    body = {"id": "touch", "version": table.dealer.state.version, "command": command}
    first, again = (table.client().post("/api/v1/commands", json=body) for _ in range(2))
    assert first.json["seq"] == again.json["seq"]
    photo = table.client().get(recalled(table)[-1]["photo"]).data
    assert photo == f"photograph {table.eye.taken}".encode()


def pays(table):
    body = {"id": f"pay-{table.dealer.state.version}", "version": table.dealer.state.version}
    return table.client().post(
        "/api/v1/commands", json=body | {"command": {"type": "bg_confirm_paid"}}
    )


def resigns(table):
    taps(table, c.Resign(BLACK, "single"), c.Accept())


def test_a_game_is_paid_with_no_question_if_the_cube_is_seen_where_the_books_have_it(table):
    resigns(table)
    assert (table.question, pays(table).status_code) == (None, 200)


@pytest.mark.parametrize(
    "how", ["lost", "restart", "under the question", "laid out", "camera lost"]
)
def test_otherwise_the_result_asks_for_its_value_beside_the_photograph(table, how):
    table.eye.now = replace(table.eye.now, cube=None if how == "lost" else WHITES_CUBE)
    if how == "restart":
        table.restart()
    elif how == "under the question":
        table.shows()
        table.eye.now = replace(table.eye.now, cube=CENTRED)
    elif how == "laid out":
        table.shows(board=START, cube=CENTRED)
    elif how == "camera lost":
        table.eye.trouble, table.eye.look_again = Fault.BOARD_CAMERA_LOST, lambda: None
    resigns(table)
    assert (table.question.kind, pays(table).status_code) == ("cube", 422)
    photograph = table.client().get("/referee/result.jpg").data
    assert photograph == (b"" if how == "camera lost" else f"photograph {table.eye.taken}".encode())
    answer(table, 1)
    assert (table.game.result.debit_cents, pays(table).status_code) == (20_00, 200)


@pytest.mark.parametrize(("choice", "value"), [(1, 2), (2, 4)])
def test_a_take_and_a_beaver_are_offered_from_the_start_and_no_roll_key_is(table, choice, value):
    table.shows(cube=WHITES_CUBE)
    assert table.referee.view.following
    table.throws(BLACK, 6, 5)
    answer(table, choice)
    assert (table.game.cube, table.game.dice) == (Cube(value, WHITE), (6, 5))


@pytest.mark.parametrize("mode", ["moves", "cube_and_result"])
def test_a_silent_sitting_asks_nothing_and_its_doubts_wait_in_its_recording(bare, mode):
    bare.eye.silent = True
    bare.sit(mode=mode)
    bare.opens(3, 1)
    bare.plays(WHITE, "8/5 6/4")
    assert (bare.question, bare.referee.view.advice) == (None, "")
    bare.turns(BLACK, *FOUR_TURNS[:2])
    kept = bare.dealer.folder / "recordings" / "backgammon-1.scenes"
    with kept.open("ab") as file:
        file.write(b"\0\0\1\0cut short")
    bare.restart()
    bare.eye.watching = False
    bare.turn()
    bare.turns(BLACK, *FOUR_TURNS[2:])
    doubt, *turns = json_lines("board", "transcribe", kept)
    assert "not a legal play of 3-1" in doubt["reason"]
    assert [it["dice"] for it in turns] == [[6, 5], [4, 2], [6, 1], [5, 4]]


@pytest.mark.parametrize("mode", ["moves", "cube_and_result"])
def test_a_silent_sittings_names_cube_and_result_reach_its_review(bare, mode, tmp_path):
    """The cube is out of the camera's sight, and the first answers are slips of the finger."""
    bare.eye.silent, bare.eye.now = True, replace(bare.eye.now, cube=None)
    bare.sit(mode=mode, options=Options(match_length=5))
    bare.opens(3, 1)
    bare.plays(WHITE, "8/5 6/5")
    taps(bare, c.Double(BLACK), c.Take(), c.Undo(), c.Drop(), c.Undo(), c.Take())
    bare.turns(BLACK, *FOUR_TURNS)
    taps(bare, c.Resign(BLACK, "gammon"), c.Accept())
    kept = bare.dealer.folder / "recordings" / "backgammon-1.scenes"
    with reviewing([str(kept)], tmp_path / "final.mat") as app:
        state = app.test_client().get("/review/state").json
    assert (state["details"]["names"], state["details"]["length"]) == (["Ann", "Bob"], 5)
    assert [(at, it["words"]) for at, it in enumerate(state["rows"]) if it["kind"] != "turn"] == [
        (0, "Game 1"),
        (2, "Doubles to 2, taken"),
        (7, "Ann wins 4 points with a gammon, by resignation"),
    ]


def restarts(table, **changes):
    table.restart()
    table.eye.now, table.eye.watching = replace(table.eye.now, **changes), False
    table.turn()


def test_a_play_and_the_next_roll_that_come_during_a_restart_are_not_lost(table):
    table.throws(BLACK, 6, 5)
    played = facing(as_written(facing(table.game.board, BLACK), [(24, 13)]), BLACK)
    restarts(table, board=played, dice=(Die(4, 0.7, 0.5), Die(2, 0.8, 0.5)))
    table.plays(WHITE, "8/4 6/4")
    assert (table.game.board, table.game.rolls, table.question) == (table.eye.now.board, 3, None)


def test_an_illegal_play_and_an_untapped_double_are_asked_about_again_after_a_restart(table):
    table.turns(BLACK, "65 24/14")
    restarts(table)
    table.turns(WHITE, "42 8/4 6/4")
    assert table.question.choices[-1].label == "Let it stand"
    answer(table, len(table.question.choices) - 1)
    restarts(table, cube=WHITES_CUBE)
    assert (table.game.board, table.question.kind) == (table.eye.now.board, "cube")


@pytest.mark.parametrize(
    ("fault", "kind"), [("untapped-double", "cube"), ("hidden-throw", "unsure")]
)
def test_the_simulated_players_raise_a_question_and_play_on_once_it_is_answered(table, fault, kind):
    players, asked = Players(1), []
    players.now, players.seated = table.eye.now, True
    players.strike(fault)
    for tableau in islice(play_on(players, lambda: table.dealer.state), 40):
        if tableau.held_s > 0.1:
            table.shows(**vars(tableau))
        if table.question and table.question.kind == kind and tableau.held_s == 0.2:
            asked.append(answer(table, int(kind == "cube")).status_code)
    assert (asked, table.game.rolls > 3) == ([200], True)
